// The painted grid, kept off screen. A large one is slow to paint, and pointing at it or choosing
// a cell changes only what lies over it.

import { html } from "../dom";
import { currentPalette } from "./palette";
import { paintGrid, type View } from "./view";

/** Gives the canvas this size in CSS pixels, which also clears it. */
export function freshPen(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D | null {
  canvas.width = Math.max(Math.round(width * devicePixelRatio), 1);
  canvas.height = Math.max(Math.round(height * devicePixelRatio), 1);
  const pen = canvas.getContext("2d");
  pen?.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** All that the grid's look depends on. */
function inputsOf({ frame, camera, progress, gutters }: View): unknown[] {
  const { size, across, down } = camera;
  return [
    frame,
    progress,
    size,
    across.offset,
    down.offset,
    gutters !== undefined,
    devicePixelRatio,
    ...Object.values(currentPalette()),
  ];
}

export class GridLayer {
  private readonly canvas = html("canvas");
  private inputs: unknown[] = [];

  pictureOf(view: View, width: number, height: number): HTMLCanvasElement {
    const inputs = [width, height, ...inputsOf(view)];
    if (inputs.some((input, nth) => input !== this.inputs[nth])) {
      this.inputs = inputs;
      const pen = freshPen(this.canvas, width, height);
      if (pen) paintGrid(pen, view);
    }
    return this.canvas;
  }
}
