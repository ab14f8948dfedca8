import { currentPalette, whenPaletteChanges } from "./board/palette";
import { html } from "./dom";
import { puzzleOf } from "./puzzles/all";
import type { Puzzle, Sample } from "./puzzles/puzzle";
import type { Timeline } from "./timeline";

const SIZE = 16;
const DENSITY = 3;

function entry({ name, paint }: Sample): HTMLElement {
  const icon = html("canvas", { width: SIZE * DENSITY, height: SIZE * DENSITY });
  const pen = icon.getContext("2d");
  if (pen) {
    pen.scale(DENSITY, DENSITY);
    paint({ pen, palette: currentPalette(), size: SIZE });
  }
  return html("span", {}, icon, name);
}

/** A key to the marks, which the grid's own text makes needless for screen readers. */
export function legend(timeline: Timeline): HTMLElement {
  const element = html("p", { class: "legend", "aria-hidden": "true" });
  let shown: Puzzle | undefined;

  function draw(): void {
    shown = puzzleOf(timeline.current);
    element.replaceChildren(...shown.legend().map(entry));
  }

  timeline.listen((frame) => {
    if (puzzleOf(frame) !== shown) draw();
  });
  whenPaletteChanges(draw);
  return element;
}
