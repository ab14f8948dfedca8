// A replay as src/replay/html/ writes it, and its frames as the player uses them.

export type PuzzleName = "cave" | "rain";
export type Phase = "start" | "hit" | "fall" | "drift" | "rain" | "copy" | "evaporate";
export type Support = "floor" | "mineral" | "hook";

/** Printed text. A block is a world, whose rows must stay aligned. */
export interface Passage {
  kind: "prose" | "block";
  text: string;
}

/** Its ends count characters from 0. */
export type Token = [from: number, to: number, kind: string];

export interface Line {
  number: number;
  text: string;
  tokens: Token[];
}

export interface Source {
  name: string;
  lines: Line[];
}

/** A statement. Lines and columns count from 1. */
export interface Place {
  listing: number;
  from: [line: number, column: number];
  to: [line: number, column: number];
}

export interface Stick {
  row: number;
  /** The column of the mineral that it broke. */
  hit: number | null;
  fliesRight: boolean;
}

interface StoredFrame {
  puzzle: PuzzleName;
  step: number;
  phase: Phase;
  heading: string;
  summary: string;
  landing: string;
  caption: Passage[];
  total: string;
  place: Place;
  cols: number;
  /** A letter for each cell. In a cave `.` is air, `x` a mineral, `o` falling and `:` vacated. */
  cells: string;
  /** A field's amounts, where they do not follow from the frame before. */
  water: number[] | null;
  focus: number;
  stick: Stick | null;
  rests: { cell: number; on: Support }[];
  drift: [down: number, right: number] | null;
}

export interface Replay {
  deepest: number;
  listings: Source[];
  frames: StoredFrame[];
  closing: Passage[];
}

export interface Frame extends Omit<StoredFrame, "water"> {
  index: number;
  rows: number;
  water: Float64Array;
  /** The most water in any basket of the replay. */
  deepest: number;
  /** The same world one phase earlier. */
  before: Frame | undefined;
}

/** Rows and columns from 0 at the top left. */
export interface Cell {
  row: number;
  col: number;
}

export function indexOf(frame: Frame, { row, col }: Cell): number {
  return row * frame.cols + col;
}

export function cellAt(frame: Frame, index: number): Cell {
  return { row: Math.floor(index / frame.cols), col: index % frame.cols };
}

export function isSameCell(a: Cell | undefined, b: Cell | undefined): boolean {
  return a?.row === b?.row && a?.col === b?.col;
}

export function contains(frame: Frame, { row, col }: Cell): boolean {
  return row >= 0 && row < frame.rows && col >= 0 && col < frame.cols;
}

/** A basket's letter is its change in this phase, from `a` for -2, in capitals under a cloud. */
export function changeAt(cells: string, index: number): number {
  return (cells.charCodeAt(index) | 32) - "c".charCodeAt(0);
}

export function hasCloudAt(cells: string, index: number): boolean {
  return cells.charAt(index) < "a";
}

export function framesOf(replay: Replay): Frame[] {
  const frames: Frame[] = [];
  for (const stored of replay.frames) {
    const before = stored.phase === "start" ? undefined : frames.at(-1);
    const water =
      stored.water === null && before
        ? before.water.map((amount, index) => amount + changeAt(stored.cells, index))
        : Float64Array.from(stored.water ?? []);
    const rows = stored.cells.length / stored.cols;
    frames.push({ ...stored, index: frames.length, rows, water, deepest: replay.deepest, before });
  }
  return frames;
}

/** The frames of the step that `frame` belongs to, or just `frame` if it is a start. */
export function stepOf(frames: Frame[], frame: Frame): Frame[] {
  if (frame.phase === "start") return [frame];
  return frames.filter((other) => other.step === frame.step && other.phase !== "start");
}
