// Where the mouse is, and whether it or the chosen cell has the reader's attention.

import { type Cell, isSameCell } from "../replay";
import type { Point } from "./camera";

export class Pointer {
  /** From the canvas's corner. */
  at: Point | undefined;
  /** The cell that it was moved to, until the view carries that cell away. */
  private aim: Cell | undefined;

  constructor(private readonly cellUnder: (at: Point) => Cell | undefined) {}

  moveTo(at: Point | undefined): void {
    this.at = at;
    this.aim = this.cell;
  }

  noticeView(): void {
    if (!isSameCell(this.aim, this.cell)) this.aim = undefined;
  }

  /** A cell that only slid under a resting mouse does not displace the chosen one. */
  indicated(chosen: Cell | undefined): Cell | undefined {
    return this.aim ?? chosen ?? this.cell;
  }

  private get cell(): Cell | undefined {
    return this.at && this.cellUnder(this.at);
  }
}
