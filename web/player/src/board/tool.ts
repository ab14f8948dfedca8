// What pressing on the board does, where it is more than choosing a cell.

import type { Cell } from "../replay";
import type { Camera, Point } from "./camera";

/** A place in one of the gutters, which run down both sides of the grid. */
export interface Beside {
  row: number;
  isLeft: boolean;
}

export interface Tool {
  /** The board has gutters only for a tool with this. */
  beside?(place: Beside): void;
  /** Takes the place of choosing and of panning by one pointer. */
  stroke?(cells: Cell[], isStart: boolean): void;
}

export function besideAt(camera: Camera, point: Point): Beside | undefined {
  const { row, col } = camera.cellUnder(point);
  const isLevel =
    point.y >= 0 && point.y < camera.down.length && row >= 0 && row < camera.down.cells;
  const isLeft = col < 0 || point.x < 0;
  const isRight = col >= camera.across.cells || point.x >= camera.across.length;
  return isLevel && (isLeft || isRight) ? { row, isLeft } : undefined;
}

/** With both ends, as a quick pointer skips cells. */
export function cellsBetween(first: Cell, last: Cell): Cell[] {
  const down = last.row - first.row;
  const right = last.col - first.col;
  const steps = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    row: first.row + Math.round((down * step) / (steps || 1)),
    col: first.col + Math.round((right * step) / (steps || 1)),
  }));
}
