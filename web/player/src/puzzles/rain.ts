// The rain field in words.

import type { Cell, Frame } from "../replay";
import { grouped, say } from "../words";
import { type Basket, basketAt, type Diagonal, diagonalsOf } from "./baskets";
import type { Puzzle, Sample } from "./puzzle";
import { paintBasket, paintCloud, paintDiagonals, paintField, readableSize } from "./rain-paint";

function describeCopy(gain: number, diagonals: Diagonal[]): string {
  const arrows = (state: Diagonal["state"]): string =>
    diagonals.flatMap((diagonal) => (diagonal.state === state ? [diagonal.arrow] : [])).join(" ");
  const counted = arrows("counted");
  const dry = arrows("dry");
  const outside = arrows("outside");
  const sentences = [
    counted
      ? say("It copied {gain}, from {counted}.", { gain, counted })
      : say("It copied nothing."),
    dry && say("Dry: {dry}.", { dry }),
    outside && say("Off the edge: {outside}.", { outside }),
  ];
  return sentences.filter((sentence) => sentence).join(" ");
}

function describeEvent(frame: Frame, cell: Cell, basket: Basket): string {
  if (basket.change < 0) return say("It lost 2 to a new cloud.");
  if (basket.hasCloud) return say("A cloud is over it.");
  if (!basket.wasRainedOn) return "";
  if (frame.phase === "rain") return say("Rain added 1.");
  if (frame.phase === "copy") return describeCopy(basket.change, diagonalsOf(frame, cell));
  return say("It was rained on, so no cloud forms here.");
}

function describeCell(frame: Frame, cell: Cell): string {
  const basket = basketAt(frame, cell);
  const values = { row: cell.row + 1, column: cell.col + 1, water: grouped(basket.water) };
  const amount = say("Row {row}, column {column}: {water}.", values);
  return `${amount} ${describeEvent(frame, cell, basket)}`.trimEnd();
}

function sample(name: string, basket: Partial<Basket>): Sample {
  const whole = { water: 0, change: 0, hasCloud: false, wasRainedOn: false, ...basket };
  return { name, paint: (brush) => paintBasket(brush, whole, { row: 0, col: 0 }, 4) };
}

export const rain: Puzzle = {
  phases: () => [
    { phase: "drift", name: say("drift") },
    { phase: "rain", name: say("rain") },
    { phase: "copy", name: say("copy") },
    { phase: "evaporate", name: say("evaporate") },
  ],
  measure: () => say("Total water"),
  cellSizes: (frame) => ({ readable: readableSize(frame), ample: 84 }),
  rowNumber: (_frame, row) => row + 1,
  describeGrid: ({ rows, cols }) => say("A rain field, {rows} by {cols}.", { rows, cols }),
  describeCell,
  paint: paintField,
  explain: paintDiagonals,
  legend: () => [
    { name: say("cloud"), paint: (brush) => paintCloud(brush, 8, 12.5, 0.85) },
    sample(say("rained on"), { water: 1, wasRainedOn: true }),
    sample(say("evaporated"), { change: -2 }),
    sample(say("dry"), {}),
  ],
};
