// The rain field in paint.

import type { Palette } from "../board/palette";
import { type Cell, contains, type Frame, hasCloudAt, indexOf } from "../replay";
import { type Basket, basketAt, diagonalsOf } from "./baskets";
import { type Brush, type Scene, visibleCells } from "./puzzle";
import { paintSpecks, SPECK } from "./specks";

/** The least size of a basket that has room for its change too. */
const ROOMY = 44;
/** How many shades of water specks have, besides dry. */
const SPECK_SHADES = 64;
const CLOUD = new Path2D("M-6 0a3 3 0 0 1 0-6a5 5 0 0 1 9-1a3.5 3.5 0 0 1 2 7z");
/** Dark in both themes, as a cloud is white in both. */
const CLOUD_EDGE = "#22303c";

/** The least size of a basket that can hold its number. */
export function readableSize(frame: Frame): number {
  return Math.max(26, String(frame.deepest).length * 8 + 4);
}

function shade(palette: Palette, depth: number): string {
  if (depth === 0) return palette.air;
  const deep = palette.deep.split(" ").map(Number);
  const shallow = palette.shallow.split(" ").map(Number);
  const parts = shallow.map((part, i) => part + ((deep[i] ?? 0) - part) * Math.sqrt(depth));
  return `rgb(${parts.map(Math.round).join(" ")})`;
}

export function paintCloud({ pen, palette }: Brush, x: number, y: number, scale: number): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  pen.fillStyle = palette.cloud;
  pen.strokeStyle = CLOUD_EDGE;
  pen.lineWidth = 0.8;
  pen.fill(CLOUD);
  pen.stroke(CLOUD);
  pen.restore();
}

export function paintBasket(
  brush: Brush,
  basket: Basket,
  { row, col }: Cell,
  deepest: number,
): void {
  const { pen, palette, size } = brush;
  const inset = size > 30 ? 2 : Math.min(size / 10, 1);
  const side = size - 2 * inset;
  pen.fillStyle = shade(palette, basket.water / deepest);
  pen.beginPath();
  pen.roundRect(col * size + inset, row * size + inset, side, side, size / 8);
  pen.fill();
  const hasDried = basket.change < 0;
  if (!hasDried && !basket.wasRainedOn) return;
  pen.strokeStyle = hasDried ? palette.dried : palette.ink;
  pen.lineWidth = inset;
  pen.setLineDash(hasDried ? [Math.max(size / 8, 3), Math.max(size / 14, 2)] : []);
  pen.stroke();
  pen.setLineDash([]);
}

function paintAmounts(scene: Scene): void {
  const { pen, palette, frame, size } = scene;
  const type = Math.min(size * 0.42, (size * 1.35) / String(frame.deepest).length);
  pen.fillStyle = palette.ink;
  pen.textAlign = "center";
  pen.font = `500 ${type}px system-ui, sans-serif`;
  for (const cell of visibleCells(scene)) {
    const amount = String(basketAt(frame, cell).water);
    pen.fillText(amount, (cell.col + 0.5) * size, (cell.row + 0.62) * size);
  }
  if (size < ROOMY) return;
  pen.textAlign = "right";
  pen.font = `600 ${size * 0.2}px system-ui, sans-serif`;
  for (const cell of visibleCells(scene)) {
    const { change, wasRainedOn } = basketAt(frame, cell);
    if (change === 0 && !(wasRainedOn && frame.phase === "copy")) continue;
    const text = change < 0 ? `−${-change}` : `+${change}`;
    pen.fillText(text, (cell.col + 0.9) * size, (cell.row + 0.22) * size);
  }
}

/** While they drift, clouds are short of their places, and cross the edges as the rule says. */
function paintClouds(scene: Scene): void {
  const { pen, frame, size, progress } = scene;
  const [down, right] = frame.drift ?? [0, 0];
  const remaining = (1 + Math.cos(progress * Math.PI)) / 2;
  const look =
    size < readableSize(frame)
      ? { x: 0.5, y: 0.75, scale: size / 20 }
      : { x: 0.32, y: 0.36, scale: size / 42 };
  const wrapped = (place: number, length: number): number => (place + length) % length;
  pen.save();
  pen.beginPath();
  pen.rect(0, -2, frame.cols * size, frame.rows * size + 2);
  pen.clip();
  for (let index = 0; index < frame.cells.length; index++) {
    if (!hasCloudAt(frame.cells, index)) continue;
    const x = wrapped((index % frame.cols) + look.x - right * remaining, frame.cols);
    const y = wrapped(Math.floor(index / frame.cols) + look.y - down * remaining, frame.rows);
    const isNearView =
      x > scene.cols.from - 1 &&
      x < scene.cols.to + 1 &&
      y > scene.rows.from - 1 &&
      y < scene.rows.to + 1;
    if (isNearView) paintCloud(scene, x * size, y * size, look.scale);
  }
  pen.restore();
}

/** A badge on each corner that the basket shares with a diagonal: a plus if that one counted. */
export function paintDiagonals({ pen, palette, frame, size }: Scene, from: Cell): void {
  const radius = Math.max(size * 0.15, 4);
  const arm = radius * 0.55;
  for (const { cell, state } of diagonalsOf(frame, from)) {
    if (!contains(frame, cell)) continue;
    const hasCounted = state === "counted";
    pen.strokeStyle = hasCounted ? palette.accent : palette.faint;
    pen.lineWidth = hasCounted ? 2.5 : 1;
    pen.setLineDash(hasCounted ? [] : [3, 3]);
    pen.beginPath();
    pen.roundRect(cell.col * size + 1, cell.row * size + 1, size - 2, size - 2, size / 8);
    pen.stroke();
    pen.setLineDash([]);
    if (!hasCounted) continue;
    const x = ((from.col + 0.5) * 0.35 + (cell.col + 0.5) * 0.65) * size;
    const y = ((from.row + 0.5) * 0.35 + (cell.row + 0.5) * 0.65) * size;
    pen.fillStyle = palette.accent;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = palette.card;
    pen.fillRect(x - arm, y - arm / 4, 2 * arm, arm / 2);
    pen.fillRect(x - arm / 4, y - arm, arm / 2, 2 * arm);
  }
}

/** A speck shows a cloud, or else how deep its water is. */
function paintFieldAsSpecks(scene: Scene): void {
  const { palette, frame } = scene;
  const shades = Array.from({ length: SPECK_SHADES + 1 }, (_, nth) =>
    shade(palette, nth / SPECK_SHADES),
  );
  paintSpecks(scene, [...shades, palette.cloud], (cell) => {
    const index = indexOf(frame, cell);
    if (hasCloudAt(frame.cells, index)) return shades.length;
    return Math.ceil((SPECK_SHADES * (frame.water[index] ?? 0)) / frame.deepest);
  });
}

export function paintField(scene: Scene): void {
  const { frame } = scene;
  if (scene.size < SPECK) {
    paintFieldAsSpecks(scene);
    return;
  }
  for (const cell of visibleCells(scene)) {
    paintBasket(scene, basketAt(frame, cell), cell, frame.deepest);
  }
  if (scene.size >= readableSize(frame) - 1) paintAmounts(scene);
  paintClouds(scene);
}
