// The cave in paint.

import { type Cell, cellAt, type Frame, indexOf, type Stick } from "../replay";
import { type Brush, type Scene, visibleCells } from "./puzzle";
import { paintSpecks, SPECK } from "./specks";

/** Below this size, cells have no gaps and no detail. */
const TINY = 5;
/** Dark in both themes, as what it is drawn on is bright in both. */
const ON_FALLING = "#22303c";

/** `row` may be a fraction. */
export function paintRock(
  { pen, palette, size }: Brush,
  letter: string,
  row: number,
  col: number,
): void {
  const x = col * size;
  const y = row * size;
  const side = size - (size > 20 ? 2 : size >= TINY ? 1 : 0);
  pen.fillStyle = { x: palette.mineral, o: palette.falling }[letter] ?? palette.air;
  if (size > 12) {
    pen.beginPath();
    pen.roundRect(x, y, side, side, size / 9);
    pen.fill();
  } else {
    pen.fillRect(x, y, side, side);
  }
  if (letter === "o" && size >= TINY) {
    pen.fillStyle = palette.card;
    pen.fillRect(x + side * 0.36, y + side * 0.36, side * 0.28, side * 0.28);
  } else if (letter === ":") {
    pen.strokeStyle = palette.dried;
    pen.lineWidth = Math.min(size / 10, 1.5);
    pen.setLineDash(size < TINY ? [] : [size / 7, size / 9]);
    pen.strokeRect(x + side * 0.14, y + side * 0.14, side * 0.72, side * 0.72);
    pen.setLineDash([]);
  }
}

/** An arrowhead that points at what the mineral lies on. */
export function paintRest({ pen, palette, size }: Brush, { row, col }: Cell): void {
  const arm = Math.max(size * 0.3, 3);
  const x = (col + 0.5) * size - 0.5;
  const y = (row + 1) * size - 1 - size * 0.14;
  pen.fillStyle = palette.falling;
  pen.fillRect((col + 0.25) * size, (row + 0.25) * size, size * 0.45, size * 0.45);
  pen.fillStyle = ON_FALLING;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(x - arm, y - arm * 1.6);
  pen.lineTo(x + arm, y - arm * 1.6);
  pen.fill();
}

/** It ends in a cross once it has hit, and until then in an arrowhead. */
export function paintStick(brush: Brush, stick: Stick, cols: number, progress: number): void {
  const { pen, palette, size } = brush;
  const forward = stick.fliesRight ? 1 : -1;
  const start = stick.fliesRight ? -2 : cols * size + 1;
  const exit = stick.fliesRight ? cols * size + 1 : -2;
  const end = stick.hit === null ? exit : (stick.hit + 0.5) * size - 0.5;
  const hasHit = stick.hit !== null && progress === 1;
  const x = start + (end - start) * progress;
  const y = (stick.row + 0.5) * size - 0.5;
  const arm = Math.max(size * 0.24, 3.5);
  const beyond = hasHit ? arm : 0;
  pen.strokeStyle = palette.stick;
  pen.lineWidth = Math.max(size / 11, 2);
  pen.lineCap = "round";
  pen.beginPath();
  pen.moveTo(start, y);
  pen.lineTo(hasHit ? x - (forward * size) / 2 : x, y);
  for (const up of [-1, 1]) {
    pen.moveTo(x - forward * arm, y + up * arm);
    pen.lineTo(x + forward * beyond, y - up * beyond);
  }
  pen.stroke();
  pen.lineCap = "butt";
}

function fallingRows(frame: Frame, col: number): number[] {
  const rows = Array.from({ length: frame.rows }, (_, row) => row);
  return rows.filter((row) => frame.cells[indexOf(frame, { row, col })] === "o");
}

/** Minerals never pass each other, so a column's are paired with their landings in order. */
function paintFall(scene: Scene, before: Frame): void {
  const drops: (Cell & { rows: number })[] = [];
  for (let col = scene.cols.from; col < scene.cols.to; col++) {
    const landings = fallingRows(scene.frame, col);
    for (const [nth, row] of fallingRows(before, col).entries()) {
      drops.push({ row, col, rows: (landings[nth] ?? row) - row });
    }
  }
  const fallen = drops.reduce((most, drop) => Math.max(most, drop.rows), 0) * scene.progress ** 2;
  for (const { row, col, rows } of drops) paintRock(scene, "o", row + Math.min(fallen, rows), col);
}

/** The letters of the cells that stand still at this point of the motion. */
function stillCells({ frame, progress }: Scene): string {
  if (progress === 1 || !frame.before) return frame.cells;
  if (frame.phase === "fall") return frame.before.cells.replaceAll("o", ".");
  return frame.before.cells.replaceAll("o", "x").replaceAll(":", ".");
}

function paintStillCells(scene: Scene): void {
  const { pen, palette, frame, size } = scene;
  const cells = stillCells(scene);
  const letterAt = (cell: Cell): string => cells.charAt(indexOf(frame, cell));
  if (size < SPECK) {
    const colours = [palette.air, palette.mineral, palette.falling, palette.edge];
    paintSpecks(scene, colours, (cell) => ".xo:".indexOf(letterAt(cell)));
    return;
  }
  if (size < TINY) {
    pen.fillStyle = palette.air;
    pen.fillRect(0, 0, frame.cols * size, frame.rows * size);
  }
  for (const cell of visibleCells(scene)) {
    const letter = letterAt(cell);
    if (letter !== "." || size >= TINY) paintRock(scene, letter, cell.row, cell.col);
  }
}

export function paintCave(scene: Scene): void {
  const { pen, palette, frame, size, progress } = scene;
  paintStillCells(scene);
  pen.fillStyle = palette.ink;
  pen.fillRect(0, frame.rows * size, frame.cols * size - 1, 3);
  if (frame.stick) paintStick(scene, frame.stick, frame.cols, progress);
  if (progress === 1) {
    for (const rest of frame.rests) paintRest(scene, cellAt(frame, rest.cell));
  } else if (frame.phase === "fall" && frame.before) {
    paintFall(scene, frame.before);
  }
}
