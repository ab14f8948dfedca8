// The cave in words.

import { type Cell, type Frame, indexOf } from "../replay";
import { say } from "../words";
import { paintCave, paintRest, paintRock, paintStick } from "./cave-paint";
import type { Puzzle } from "./puzzle";

function describeCell(frame: Frame, cell: Cell): string {
  const at = { height: frame.rows - cell.row, column: cell.col + 1 };
  const index = indexOf(frame, cell);
  if (frame.stick?.row === cell.row && frame.stick.hit === cell.col) {
    return say("Height {height}, column {column}: air, where the stick broke a mineral.", at);
  }
  switch (frame.rests.find((rest) => rest.cell === index)?.on) {
    case "floor":
      return say("Height {height}, column {column}: a mineral that landed on the floor.", at);
    case "mineral":
      return say("Height {height}, column {column}: a mineral that landed on a mineral.", at);
    case "hook":
      return say(
        "Height {height}, column {column}: a mineral that landed as a hook, above more of its own cluster.",
        at,
      );
  }
  switch (frame.cells[index]) {
    case "x":
      return say("Height {height}, column {column}: a mineral.", at);
    case "o":
      return frame.phase === "hit"
        ? say("Height {height}, column {column}: a loose mineral, about to fall.", at)
        : say("Height {height}, column {column}: a mineral that fell.", at);
    case ":":
      return say("Height {height}, column {column}: air, which a falling mineral left.", at);
    default:
      return say("Height {height}, column {column}: air.", at);
  }
}

export const cave: Puzzle = {
  phases: () => [
    { phase: "hit", name: say("hit") },
    { phase: "fall", name: say("fall") },
  ],
  measure: () => say("Minerals"),
  cellSizes: () => ({ readable: 3, ample: 56 }),
  rowNumber: (frame, row) => frame.rows - row,
  describeGrid: ({ rows, cols }) => say("A cave, {rows} high and {cols} wide.", { rows, cols }),
  describeCell,
  paint: paintCave,
  legend: () => [
    { name: say("mineral"), paint: (brush) => paintRock(brush, "x", 0, 0) },
    {
      name: say("broken"),
      paint: (brush) => paintStick(brush, { row: 0, hit: 0, fliesRight: true }, 1, 1),
    },
    { name: say("falling"), paint: (brush) => paintRock(brush, "o", 0, 0) },
    { name: say("was here"), paint: (brush) => paintRock(brush, ":", 0, 0) },
    {
      name: say("landed"),
      paint: (brush) => {
        paintRock(brush, "o", 0, 0);
        paintRest(brush, { row: 0, col: 0 });
      },
    },
  ],
};
