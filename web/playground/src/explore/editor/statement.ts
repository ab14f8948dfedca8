// The mark on the statement that the picture shows.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Stretch } from "../protocol";

const MARK = Decoration.mark({ class: "current-statement" });

export const setStatement = StateEffect.define<Stretch>();

export const currentStatement = StateField.define<Stretch>({
  create: () => ({ from: 0, to: 0 }),
  update({ from, to }, { changes, effects }) {
    const set = effects.find((effect) => effect.is(setStatement));
    return set?.value ?? { from: changes.mapPos(from, 1), to: changes.mapPos(to, -1) };
  },
  provide: (field) =>
    EditorView.decorations.from(field, ({ from, to }) =>
      Decoration.set(from < to ? [MARK.range(from, to)] : []),
    ),
});
