// Which part of a grid is in view, and how large. Lengths are in CSS pixels.

import { clamp } from "../dom";
import type { Cell } from "../replay";

export interface Point {
  x: number;
  y: number;
}

/** From `from` up to, but not including, `to`. */
export interface Range {
  from: number;
  to: number;
}

export interface Subject {
  rows: number;
  cols: number;
  /** The least size at which a cell can be read. */
  readable: number;
  /** The size past which a small grid is not stretched to fill the view. */
  ample: number;
}

const LARGEST_CELL = 120;

/** One direction of the view. */
class Axis {
  length = 1;
  cells = 1;
  /** Where the grid starts, from the start of the view. */
  offset = 0;

  /** Centres a grid that fits, and leaves no gap beside one that does not. */
  settle(size: number): void {
    const spare = this.length - this.cells * size;
    this.offset = spare >= 0 ? spare / 2 : clamp(this.offset, spare, 0);
  }

  visible(size: number): Range {
    return {
      from: Math.max(0, Math.floor(-this.offset / size)),
      to: Math.min(this.cells, Math.ceil((this.length - this.offset) / size)),
    };
  }

  /** Moves only if the cell or a neighbour is out of view. */
  reveal(cell: number, size: number, how: "centre" | "nearest"): void {
    const margin = clamp((this.length - size) / 2, 0, size);
    const start = this.offset + cell * size;
    const nearest = clamp(start, margin, this.length - size - margin);
    if (nearest === start) return;
    this.offset += (how === "centre" ? (this.length - size) / 2 : nearest) - start;
    this.settle(size);
  }
}

export class Camera {
  readonly across = new Axis();
  readonly down = new Axis();
  private subject: Subject = { rows: 1, cols: 1, readable: 1, ample: 1 };
  /** The two words follow the size of the view. */
  private zoom: number | "readable" | "whole" = "readable";

  /** The side of a cell: whole device pixels where it can be, so that edges are sharp. */
  get size(): number {
    const pixels = this.exactSize * devicePixelRatio;
    return (pixels < 2 ? pixels : Math.floor(pixels)) / devicePixelRatio;
  }

  get showsAll(): boolean {
    return this.exactSize <= this.wholeSize;
  }

  get centre(): Point {
    return { x: this.across.length / 2, y: this.down.length / 2 };
  }

  private get wholeSize(): number {
    const { rows, cols, ample } = this.subject;
    return Math.min(this.across.length / cols, this.down.length / rows, ample);
  }

  private get exactSize(): number {
    if (this.zoom === "whole") return this.wholeSize;
    return Math.max(this.wholeSize, this.zoom === "readable" ? this.subject.readable : this.zoom);
  }

  /** The view stays as it is for a grid of the same shape. */
  aim(subject: Subject): void {
    const { rows, cols } = this.subject;
    if (subject.rows !== rows || subject.cols !== cols) this.zoom = "readable";
    this.subject = subject;
    this.across.cells = subject.cols;
    this.down.cells = subject.rows;
    this.pan({ x: 0, y: 0 });
  }

  resize(width: number, height: number): void {
    const middle = this.gridPoint(this.centre);
    this.across.length = Math.max(width, 1);
    this.down.length = Math.max(height, 1);
    this.pin(middle, this.centre);
  }

  /** Returns whether there was anywhere to go. */
  pan(by: Point): boolean {
    const x = this.across.offset;
    const y = this.down.offset;
    this.across.offset += by.x;
    this.down.offset += by.y;
    this.across.settle(this.size);
    this.down.settle(this.size);
    return x !== this.across.offset || y !== this.down.offset;
  }

  /** What is under `anchor` stays under it. */
  scale(factor: number, anchor: Point): void {
    const held = this.gridPoint(anchor);
    const size = Math.min(this.exactSize * factor, LARGEST_CELL);
    this.zoom = size <= this.wholeSize ? "whole" : size;
    this.pin(held, anchor);
  }

  /** Between the whole grid and a size at which it is easily read. */
  toggleWhole(anchor: Point): void {
    const close = Math.max(this.subject.readable, 20, this.wholeSize * 2);
    this.scale(this.showsAll ? close / this.exactSize : 0, anchor);
  }

  reveal({ row, col }: Cell, how: "centre" | "nearest"): void {
    this.across.reveal(col, this.size, how);
    this.down.reveal(row, this.size, how);
  }

  /** The cell may lie outside the grid. */
  cellUnder(point: Point): Cell {
    const { x, y } = this.gridPoint(point);
    return { row: Math.floor(y), col: Math.floor(x) };
  }

  middleOf({ row, col }: Cell): Point {
    return {
      x: this.across.offset + (col + 0.5) * this.size,
      y: this.down.offset + (row + 0.5) * this.size,
    };
  }

  sees({ x, y }: Point): boolean {
    return x >= 0 && x < this.across.length && y >= 0 && y < this.down.length;
  }

  /** In cells, with fractions. */
  private gridPoint({ x, y }: Point): Point {
    return { x: (x - this.across.offset) / this.size, y: (y - this.down.offset) / this.size };
  }

  private pin(gridPoint: Point, to: Point): void {
    this.across.offset = to.x - gridPoint.x * this.size;
    this.down.offset = to.y - gridPoint.y * this.size;
    this.pan({ x: 0, y: 0 });
  }
}
