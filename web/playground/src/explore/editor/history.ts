// Undo and redo from outside the editor: by buttons, and by keys pressed elsewhere.

import {
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { Annotation, type EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap, runScopeHandlers } from "@codemirror/view";
import { html, iconButton } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";

const BACK = "M6 1.5v3h3.5a5 5 0 0 1 0 10H5v-2h4.5a3 3 0 0 0 0-6H6v3l-5-4z";
const FORWARD = "M10 1.5v3H6.5a5 5 0 0 0 0 10H11v-2H6.5a3 3 0 0 1 0-6H10v3l5-4z";
const OUTSIDE = "outside";

const continuesStep = Annotation.define<true>();

export class History {
  readonly extension: Extension = [
    history({ joinToEvent: (change, touches) => change.annotation(continuesStep) ?? touches }),
    keymap.of(historyKeymap.map((binding) => ({ ...binding, scope: OUTSIDE }))),
    EditorView.updateListener.of(() => this.describe()),
    // On a phone, scrolling to what was undone would take the picture off the screen.
    EditorView.scrollHandler.of((view) => !view.hasFocus),
  ];
  private readonly buttons: { element: HTMLElement; depth(state: EditorState): number }[] = [];
  private lastBegan: number | undefined;

  constructor(private readonly view: EditorView) {}

  /** Changes that `began` at the same time are one step of undo, however long they took. */
  step(began: number): Annotation<unknown>[] {
    const bond = began === this.lastBegan ? continuesStep.of(true) : isolateHistory.of("before");
    this.lastBegan = began;
    return [bond, Transaction.time.of(began)];
  }

  /** A new pair of buttons. */
  controls(): HTMLElement {
    const back = iconButton(say("Undo"), BACK, () => undo(this.view));
    const forward = iconButton(say("Redo"), FORWARD, () => redo(this.view));
    this.buttons.push({ element: back, depth: undoDepth }, { element: forward, depth: redoDepth });
    this.describe();
    return html("div", { class: "history segments" }, back, forward);
  }

  listenForKeys(scope: HTMLElement): void {
    scope.addEventListener("keydown", (event) => {
      if (runScopeHandlers(this.view, event, OUTSIDE)) event.preventDefault();
    });
  }

  /** A button that was truly disabled would drop the focus. */
  describe(): void {
    for (const { element, depth } of this.buttons) {
      element.setAttribute("aria-disabled", String(depth(this.view.state) === 0));
    }
  }
}
