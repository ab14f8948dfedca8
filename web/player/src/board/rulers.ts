// The numbers of the rows and the columns, which stay in view however the grid is moved.

import type { Scene } from "../puzzles/puzzle";
import type { Cell } from "../replay";
import type { Camera, Range } from "./camera";

const DIGIT = 7;
const LINE = 14;

export const TOP_RULER = 20;

export function leftRuler(rows: number): number {
  return String(rows).length * DIGIT + 14;
}

interface Ruler {
  cells: Range;
  /** The room that one number needs along the ruler. */
  room: number;
  length: number;
  marked: number | undefined;
  numberOf(cell: number): number;
  middleOf(cell: number): number;
  write(text: string, along: number): void;
}

/** Numbers every cell if there is room, and else a round interval. A marked cell always is. */
function paintRuler({ pen, palette, size }: Scene, ruler: Ruler): void {
  const { cells, room, marked } = ruler;
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((n) => n * size >= room) ?? 1000;
  for (let cell = cells.from; cell < cells.to; cell++) {
    const isMarked = cell === marked;
    const isCrowded = marked !== undefined && Math.abs(cell - marked) * size < room;
    const along = ruler.middleOf(cell);
    if (along < 0 || along > ruler.length) continue;
    if (!isMarked && (isCrowded || ruler.numberOf(cell) % every !== 0)) continue;
    pen.font = `${isMarked ? 700 : 400} 11px system-ui, sans-serif`;
    pen.fillStyle = isMarked ? palette.accent : palette.faint;
    ruler.write(String(ruler.numberOf(cell)), along);
  }
}

/** The pen's origin is the view's top left corner, and the rulers lie outside the view. */
export function paintRulers(
  scene: Scene,
  camera: Camera,
  rowNumber: (row: number) => number,
  gutter: number,
  marked: Cell | undefined,
): void {
  const { pen, frame } = scene;
  pen.textAlign = "right";
  paintRuler(scene, {
    cells: scene.rows,
    room: LINE,
    length: camera.down.length,
    marked: marked?.row,
    numberOf: rowNumber,
    middleOf: (row) => camera.middleOf({ row, col: 0 }).y,
    write: (text, y) => pen.fillText(text, Math.max(camera.across.offset, 0) - gutter - 9, y),
  });
  pen.textAlign = "center";
  paintRuler(scene, {
    cells: scene.cols,
    room: String(frame.cols).length * DIGIT + 5,
    length: camera.across.length,
    marked: marked?.col,
    numberOf: (col) => col + 1,
    middleOf: (col) => camera.middleOf({ row: 0, col }).x,
    write: (text, x) => pen.fillText(text, x, Math.max(camera.down.offset, 0) - 11),
  });
}
