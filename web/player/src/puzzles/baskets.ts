// What a frame says of one basket.

import { type Cell, changeAt, contains, type Frame, hasCloudAt, indexOf } from "../replay";

export interface Basket {
  water: number;
  /** In this phase. */
  change: number;
  hasCloud: boolean;
  /** From the rain phase to the end of the move. */
  wasRainedOn: boolean;
}

export interface Diagonal {
  arrow: string;
  cell: Cell;
  state: "counted" | "dry" | "outside";
}

const DIAGONALS = [
  { arrow: "↖", down: -1, right: -1 },
  { arrow: "↗", down: -1, right: 1 },
  { arrow: "↙", down: 1, right: -1 },
  { arrow: "↘", down: 1, right: 1 },
];

export function basketAt(frame: Frame, cell: Cell): Basket {
  const index = indexOf(frame, cell);
  let rain: Frame | undefined = frame;
  while (rain?.phase === "copy" || rain?.phase === "evaporate") rain = rain.before;
  return {
    water: frame.water[index] ?? 0,
    change: changeAt(frame.cells, index),
    hasCloud: hasCloudAt(frame.cells, index),
    wasRainedOn: rain?.phase === "rain" && changeAt(rain.cells, index) > 0,
  };
}

/** The neighbours that a basket looked at, if it copied in this frame. */
export function diagonalsOf(frame: Frame, from: Cell): Diagonal[] {
  if (frame.phase !== "copy" || !basketAt(frame, from).wasRainedOn) return [];
  return DIAGONALS.map(({ arrow, down, right }) => {
    const cell = { row: from.row + down, col: from.col + right };
    if (!contains(frame, cell)) return { arrow, cell, state: "outside" };
    return { arrow, cell, state: basketAt(frame, cell).water > 0 ? "counted" : "dry" };
  });
}
