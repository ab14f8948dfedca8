// A line after an open brace is indented, and a closing brace goes back out.

import { EditorView, keymap } from "@codemirror/view";

const INDENT = "  ";

export const indentation = [
  EditorView.inputHandler.of((view, from, to, text) => {
    const before = view.state.sliceDoc(view.state.doc.lineAt(from).from, from);
    if (text !== "}" || before.trim() !== "" || !before.endsWith(INDENT)) return false;
    const start = from - INDENT.length;
    view.dispatch({ changes: { from: start, to, insert: text }, selection: { anchor: start + 1 } });
    return true;
  }),
  keymap.of([
    {
      key: "Enter",
      run(view) {
        const { from } = view.state.selection.main;
        const before = view.state.sliceDoc(view.state.doc.lineAt(from).from, from);
        const indent = /^ */.exec(before)?.[0] + (before.trimEnd().endsWith("{") ? INDENT : "");
        const typed = { scrollIntoView: true, userEvent: "input" };
        view.dispatch(view.state.replaceSelection(`\n${indent}`), typed);
        return true;
      },
    },
  ]),
];
