import type { Range } from "../board/camera";
import type { Palette } from "../board/palette";
import type { Cell, Frame, Phase } from "../replay";

/** What one cell is painted with. */
export interface Brush {
  pen: CanvasRenderingContext2D;
  palette: Palette;
  /** The side of a cell. */
  size: number;
}

/** The part of a frame that is in view. The pen's origin is the grid's top left corner. */
export interface Scene extends Brush {
  frame: Frame;
  rows: Range;
  cols: Range;
  /** How much of the frame's motion is over, from 0 to 1. */
  progress: number;
}

export interface Sample {
  name: string;
  paint(brush: Brush): void;
}

/** All that the player knows of one puzzle. */
export interface Puzzle {
  phases(): { phase: Phase; name: string }[];
  /** The name of a frame's total. */
  measure(): string;
  cellSizes(frame: Frame): { readable: number; ample: number };
  rowNumber(frame: Frame, row: number): number;
  describeGrid(frame: Frame): string;
  describeCell(frame: Frame, cell: Cell): string;
  paint(scene: Scene): void;
  /** Paints, over the grid, why the cell is as it is. */
  explain?(scene: Scene, cell: Cell): void;
  legend(): Sample[];
}

export function* visibleCells({ rows, cols }: Scene): Generator<Cell> {
  for (let row = rows.from; row < rows.to; row++) {
    for (let col = cols.from; col < cols.to; col++) yield { row, col };
  }
}
