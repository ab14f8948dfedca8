// Colours, completion and descriptions, all asked of the core.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  type Tooltip,
  ViewPlugin,
} from "@codemirror/view";
import { html } from "@dripstone/player/dom";
import { withCode } from "../../prose";
import { language } from "../language";

/** A longer text would keep the page busy at each keystroke. */
const LONGEST_ASSISTED = 300_000;

const setColours = StateEffect.define<DecorationSet>();

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { changes, effects }) =>
    effects.find((effect) => effect.is(setColours))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** The run reports whatever makes the worker fail, so the help just stays away. */
function orNothing(): undefined {
  return undefined;
}

async function recolour(view: EditorView): Promise<void> {
  const { doc } = view.state;
  if (doc.length > LONGEST_ASSISTED) return;
  const found = await language.call("colours", doc.toString()).catch(orNothing);
  if (!found || view.state.doc !== doc) return;
  const marks = found.map(({ from, to, category }) =>
    Decoration.mark({ class: `token-${category}` }).range(from, to),
  );
  view.dispatch({ effects: setColours.of(Decoration.set(marks)) });
}

const colouring = ViewPlugin.define((view) => {
  void recolour(view);
  return { update: ({ docChanged }) => docChanged && void recolour(view) };
});

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (state.doc.length > LONGEST_ASSISTED) return null;
  const found = await language.call("complete", state.doc.toString(), pos).catch(orNothing);
  if (!found) return null;
  const typed = state.sliceDoc(found.from, found.to);
  // With a whole word typed, Enter is meant to end the line.
  const isWanted = typed
    ? found.options.every(({ text }) => text !== typed)
    : found.options[0]?.kind === "way" && state.sliceDoc(pos - 1, pos) === " ";
  if (!explicit && !isWanted) return null;
  const options = found.options.map(({ text, kind, detail, meaning }, rank) => ({
    // An arrow is found by its word.
    ...(kind === "way"
      ? { label: detail, displayLabel: text, apply: text, detail: detail === text ? "" : detail }
      : { label: text, detail: detail === text ? "" : detail }),
    info: meaning ? () => html("div", {}, ...withCode(meaning)) : undefined,
    sortText: String(rank).padStart(6, "0"),
  }));
  return { from: found.from, options };
}

async function describe(view: EditorView, offset: number): Promise<Tooltip | null> {
  const { doc } = view.state;
  if (doc.length > LONGEST_ASSISTED) return null;
  const found = await language.call("describe", doc.toString(), offset).catch(orNothing);
  if (!found) return null;
  const meaning = html("p", {}, ...withCode(found.meaning));
  const dom = html("div", { class: "description" }, html("code", {}, found.code), meaning);
  return { pos: found.from, end: found.to, create: () => ({ dom }) };
}

export function assistance(): Extension {
  return [
    colours,
    colouring,
    autocompletion({ override: [complete], icons: false }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    hoverTooltip(describe, { hideOnChange: true }),
  ];
}
