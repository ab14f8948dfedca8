// What the editors of both tabs share.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { say } from "@dripstone/player/words";
import { complain } from "./notice";

/** Browsers save no more than about this. */
const LARGEST_FILE = 5_000_000;

export interface EditingEvents {
  /** `isWhole` if nothing is left of the text before. */
  change(isWhole: boolean): void;
  run(): void;
  drop(file: File): void;
}

export function shortcut(key: string, action: () => void, mac = key): Extension {
  const run = (): boolean => {
    action();
    return true;
  };
  return keymap.of([{ key, mac, run }]);
}

/** `name` is for screen readers, and `hint` shows while the editor is empty. */
export function basics(editor: EditingEvents & { name: string; hint: string }): Extension {
  return [
    EditorState.phrases.of({
      Completions: say("Completions"),
      "Control character": say("Control character"),
      Diagnostics: say("Diagnostics"),
      "No diagnostics": say("No diagnostics"),
      close: say("Close"),
    }),
    lineNumbers(),
    highlightSpecialChars(),
    drawSelection(),
    history(),
    placeholder(editor.hint),
    shortcut("Mod-Enter", editor.run),
    // Tab is left alone, so that it leads out of the editor.
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.contentAttributes.of({ "aria-label": editor.name, tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, changes }) => {
      let kept = 0;
      changes.iterGaps((_old, _new, length) => {
        kept += length;
      });
      if (docChanged) editor.change(kept === 0);
    }),
    EditorView.domEventHandlers({
      drop({ dataTransfer }) {
        const file = dataTransfer?.files[0];
        if (file) editor.drop(file);
        return file !== undefined;
      },
    }),
  ];
}

/** If there is none, the user has been told why. */
export async function textOfFile(
  file: File,
  decode: (bytes: Uint8Array) => Promise<string | undefined>,
): Promise<string | undefined> {
  const { name } = file;
  if (file.size > LARGEST_FILE) {
    complain(say("{name} is too large for the playground.", { name }));
    return undefined;
  }
  const text = await file
    .arrayBuffer()
    .then((bytes) => decode(new Uint8Array(bytes)))
    .catch(() => undefined);
  if (text !== undefined && !text.includes("\0")) return text;
  complain(say("{name} cannot be read as text.", { name }));
  return undefined;
}
