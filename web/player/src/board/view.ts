// Painting what the camera sees, with the rulers, gutters and outlines around it.

import { puzzleOf } from "../puzzles/all";
import type { Scene } from "../puzzles/puzzle";
import type { Cell, Frame } from "../replay";
import type { Camera } from "./camera";
import { currentPalette } from "./palette";
import { leftRuler, paintRulers, TOP_RULER } from "./rulers";
import type { Beside } from "./tool";

/** Room around the view for the floor, the stick's ends and outlines. */
const BLEED = 5;
const RIGHT_MARGIN = 14;
const GUTTER = 24;
/** The least size of a row that has room for an arrow of its own. */
const ARROW = 12;

export interface View {
  frame: Frame;
  camera: Camera;
  progress: number;
  indicated?: Cell;
  chosen?: Cell;
  marked?: Cell[];
  gutters?: { pointed: Beside | undefined };
}

export interface Margins {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The room that is painted on outside the camera's view. */
export function marginsOf(frame: Frame, hasGutters: boolean): Margins {
  const gutter = hasGutters ? GUTTER : 0;
  return {
    left: leftRuler(frame.rows) + gutter,
    top: TOP_RULER,
    right: RIGHT_MARGIN + gutter,
    bottom: BLEED,
  };
}

/** The pen's origin is the top left corner of the margins, here and for the two layers. */
export function paintView(pen: CanvasRenderingContext2D, view: View): void {
  paintGrid(pen, view);
  paintGuides(pen, view);
}

/** The lower layer, which is the same whatever is pointed at, chosen or marked. */
export function paintGrid(pen: CanvasRenderingContext2D, view: View): void {
  pen.save();
  const scene = enterView(pen, view);
  enterGrid(pen, view.camera);
  puzzleOf(view.frame).paint(scene);
  pen.restore();
}

/** The upper layer: the rulers, the gutters and the outlines. */
export function paintGuides(pen: CanvasRenderingContext2D, view: View): void {
  const { frame, camera, gutters, indicated } = view;
  const puzzle = puzzleOf(frame);
  pen.save();
  const scene = enterView(pen, view);
  const rowNumber = (row: number): number => puzzle.rowNumber(frame, row);
  paintRulers(scene, camera, rowNumber, gutters ? GUTTER : 0, indicated);
  if (gutters) paintGutters(scene, camera, gutters.pointed);

  enterGrid(pen, camera);
  if (indicated) puzzle.explain?.(scene, indicated);
  for (const cell of view.marked ?? []) outline(scene, cell, 2.5, scene.palette.stick);
  if (indicated) outline(scene, indicated, 1.5, scene.palette.accent);
  if (view.chosen) outline(scene, view.chosen, 3, scene.palette.accent);
  pen.restore();
}

/** Moves the pen's origin from the corner of the margins to that of the view. */
function enterView(pen: CanvasRenderingContext2D, view: View): Scene {
  const { frame, camera, progress, gutters } = view;
  const { left, top } = marginsOf(frame, gutters !== undefined);
  pen.translate(left, top);
  pen.textBaseline = "middle";
  return {
    pen,
    frame,
    palette: currentPalette(),
    size: camera.size,
    rows: camera.down.visible(camera.size),
    cols: camera.across.visible(camera.size),
    progress,
  };
}

/** Keeps the pen within the view, and moves its origin on to the corner of the grid. */
function enterGrid(pen: CanvasRenderingContext2D, { across, down }: Camera): void {
  pen.beginPath();
  pen.rect(-BLEED, -BLEED, across.length + 2 * BLEED, down.length + 2 * BLEED);
  pen.clip();
  pen.translate(Math.round(across.offset), Math.round(down.offset));
}

/** An arrowhead on each side of each row, pointing in. */
function paintGutters(scene: Scene, camera: Camera, pointed: Beside | undefined): void {
  const { pen, palette, size, rows } = scene;
  const { offset, length, cells } = camera.across;
  const every = Math.ceil(ARROW / size);
  for (let row = rows.from; row < rows.to; row++) {
    const { y } = camera.middleOf({ row, col: 0 });
    for (const isLeft of [true, false]) {
      const isPointed = pointed?.row === row && pointed.isLeft === isLeft;
      if (y < 0 || y > camera.down.length || !(isPointed || row % every === 0)) continue;
      const inward = isLeft ? 1 : -1;
      const edge = isLeft ? Math.max(offset, 0) : Math.min(offset + cells * size, length);
      const tip = edge - inward * 9;
      const arm = isPointed ? 8 : Math.min(size * every * 0.3, 6);
      pen.globalAlpha = isPointed ? 1 : 0.45;
      pen.fillStyle = isPointed ? palette.stick : palette.accent;
      pen.beginPath();
      pen.moveTo(tip, y);
      pen.lineTo(tip - inward * arm * 1.6, y - arm);
      pen.lineTo(tip - inward * arm * 1.6, y + arm);
      pen.fill();
    }
  }
  pen.globalAlpha = 1;
}

/** A pale edge keeps the line clear against any cell. */
function outline(scene: Scene, { row, col }: Cell, width: number, colour: string): void {
  const { pen, palette, size } = scene;
  const grown = size < 10 ? 2 : 0;
  pen.beginPath();
  pen.rect(col * size - grown, row * size - grown, size + 2 * grown, size + 2 * grown);
  pen.lineJoin = "round";
  pen.strokeStyle = palette.card;
  pen.lineWidth = width + 2;
  pen.stroke();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
