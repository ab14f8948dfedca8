// Drawing a cave, and setting baskets and clouds.

import { button, html } from "@dripstone/player/dom";
import { type Cell, type Frame, hasCloudAt, indexOf } from "@dripstone/player/replay";
import { say } from "@dripstone/player/words";
import { NumberBox } from "../../number-box";
import type { Change } from "../protocol";
import { hint, type Kit } from "./stepping";

const LONGEST_SIDE = 100;
const MOST_WATER = 1_000_000_000;

type Brush = { kind: "mineral" | "cloud" } | { kind: "water"; amount: number };

function isAt(frame: Frame, cell: Cell, kind: "mineral" | "cloud"): boolean {
  const index = indexOf(frame, cell);
  return kind === "cloud" ? hasCloudAt(frame.cells, index) : frame.cells[index] !== ".";
}

function caveBrush(): { controls: HTMLElement[]; current(): Brush } {
  const controls = [hint(say("Click or drag to add and remove minerals."))];
  return { controls, current: () => ({ kind: "mineral" }) };
}

function rainBrush(): { controls: HTMLElement[]; current(): Brush } {
  let isCloud = false;
  const amount = new NumberBox(say("Water for each basket that you click"), 5, 0, MOST_WATER);
  const water = button({}, say("Water"), () => choose(false));
  const clouds = button({}, say("Clouds"), () => choose(true));
  function choose(wantsCloud: boolean): void {
    isCloud = wantsCloud;
    water.setAttribute("aria-pressed", String(!isCloud));
    clouds.setAttribute("aria-pressed", String(isCloud));
    amount.input.disabled = isCloud;
  }
  choose(false);
  const choice = html("div", { class: "segments" }, clouds, water);
  return {
    controls: [html("div", { class: "row" }, choice, amount.input)],
    current: () => (isCloud ? { kind: "cloud" } : { kind: "water", amount: amount.value }),
  };
}

/** The changes of one stroke come with the time at which it began. */
export function drawingKit(first: Frame, change: (change: Change, began?: number) => void): Kit {
  let frame = first;
  const brush = { cave: caveBrush, rain: rainBrush }[frame.puzzle]();
  const least = { cave: 1, rain: 2 }[frame.puzzle];
  const rows = new NumberBox(say("Rows"), frame.rows, least, LONGEST_SIDE);
  const cols = new NumberBox(say("Columns"), frame.cols, least, LONGEST_SIDE);
  const size = html("div", { class: "row" }, rows.labelled(), cols.labelled());
  size.addEventListener("change", () =>
    change({ kind: "size", rows: rows.value, cols: cols.value }),
  );
  // A stroke adds all along its way or removes, as its first cell decides.
  let isThere = true;
  let began = 0;

  function stroke(touched: Cell[], isStart: boolean): void {
    const [start] = touched;
    if (!start) return;
    if (isStart) began = Date.now();
    const cells = touched.map(({ row, col }): [number, number] => [row, col]);
    const paint = brush.current();
    if (paint.kind === "water") {
      change({ ...paint, cells }, began);
    } else {
      if (isStart) isThere = !isAt(frame, start, paint.kind);
      change({ ...paint, cells, isThere }, began);
    }
  }

  return {
    tool: { stroke },
    controls: [size, ...brush.controls],
    follow(shown) {
      // A box may hold half of a number that is being typed.
      if (shown.rows !== frame.rows) rows.set(shown.rows);
      if (shown.cols !== frame.cols) cols.set(shown.cols);
      frame = shown;
    },
  };
}
