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
import { indentation } from "./indentation";
import { currentStatement, setStatement } from "./statement";

export interface EditorEvents extends EditingEvents {
  format(): void;
}

export class Editor {
  readonly element = html("div", { class: "editor card" });
  private readonly view = new EditorView({ parent: this.element });
  private readonly extensions: Extension;

  constructor(events: EditorEvents) {
    const hint = say("Write a script, or paste a judge input.");
    this.extensions = [
      assistance(),
      indentation,
      currentStatement,
      shortcut("Shift-Alt-f", events.format),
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
  }

  /** One step of undo, which changes as little as it can so that the cursor keeps its place. */
  replace(text: string, { from, to }: Stretch = { from: 0, to: this.view.state.doc.length }): void {
    const old = this.view.state.sliceDoc(from, to);
    const most = Math.min(old.length, text.length);
    let start = 0;
    while (start < most && old[start] === text[start]) start++;
    let end = 0;
    while (end < most - start && old.at(-1 - end) === text.at(-1 - end)) end++;
    if (old === text) return;
    const insert = text.slice(start, text.length - end);
    this.view.dispatch({ changes: { from: from + start, to: to - end, insert } });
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
