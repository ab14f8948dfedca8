// The script's text, in CodeMirror.

import { isolateHistory } from "@codemirror/commands";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { basics, type EditingEvents, shortcut } from "../../editing";
import type { Edit, Mark, Stretch } from "../protocol";
import { assistance } from "./assistance";
import { History } from "./history";
import { indentation } from "./indentation";
import { currentStatement, setStatement } from "./statement";

export interface EditorEvents extends EditingEvents {
  format(): void;
  /** The user moved the cursor, and changed nothing. */
  move(): void;
}

export class Editor {
  readonly element = html("div", { class: "editor card" });
  private readonly view = new EditorView({ parent: this.element });
  readonly history = new History(this.view);
  private readonly extensions: Extension;

  constructor(events: EditorEvents) {
    const hint = say("Write a script, or paste a judge input.");
    this.extensions = [
      assistance(),
      indentation,
      currentStatement,
      this.history.extension,
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (!docChanged && transactions.some((done) => done.isUserEvent("select"))) events.move();
      }),
      // On a Mac, Alt and a letter type a character.
      shortcut("Shift-Alt-f", events.format, "Shift-Cmd-f"),
      keymap.of(lintKeymap),
      basics({ ...events, name: say("Script"), hint }),
    ];
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get cursor(): number {
    return this.view.state.selection.main.head;
  }

  /** Where the statement in the picture starts. It follows edits. */
  get statement(): number {
    return this.view.state.field(currentStatement).from;
  }

  /** Starts on another script, with nothing to undo. It is no change. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
    this.history.describe();
  }

  /**
   * Changes as little as it can, so that the cursor keeps its place. It is one step of undo,
   * together with any others that `began` at the same time.
   */
  replace(text: string, began = Date.now()): void {
    const old = this.text;
    const most = Math.min(old.length, text.length);
    let start = 0;
    while (start < most && old[start] === text[start]) start++;
    let end = 0;
    while (end < most - start && old.at(-1 - end) === text.at(-1 - end)) end++;
    if (old === text) return;
    const insert = text.slice(start, text.length - end);
    const changes = { from: start, to: old.length - end, insert };
    this.view.dispatch({ changes, annotations: this.history.step(began) });
  }

  /** Adds a statement, which becomes the current one and gets the cursor. */
  addStatement(edit: Edit): void {
    const end = edit.from + edit.insert.length;
    this.view.dispatch({
      changes: edit,
      selection: { anchor: end },
      effects: setStatement.of({ from: end - 1, to: end }),
      annotations: isolateHistory.of("full"),
    });
  }

  /** Lines and characters count from 1. */
  offsetOf([line, character]: [number, number]): number {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    let offset = 0;
    for (let passed = 1; passed < character && offset < text.length; passed++) {
      offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    }
    return from + offset;
  }

  /** It scrolls only the editor, and not while someone is typing in it. */
  showStatement(stretch: Stretch): void {
    this.view.dispatch({ effects: setStatement.of(stretch) });
    if (this.view.hasFocus) return;
    const pane = this.view.scrollDOM;
    const { top, bottom } = this.view.lineBlockAt(stretch.from);
    if (top < pane.scrollTop || bottom + 20 > pane.scrollTop + pane.clientHeight) {
      pane.scrollTop = top - pane.clientHeight / 3;
    }
  }

  /** They are of the text as it is now. */
  showMarks(marks: Mark[]): void {
    const { doc } = this.view.state;
    const diagnostics = marks.map(({ fix, ...mark }) => ({
      ...mark,
      actions: (fix ? [fix] : []).map(({ title, edit }) => ({
        name: title.replaceAll("`", ""),
        apply: () => this.view.state.doc === doc && this.view.dispatch({ changes: edit }),
      })),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
