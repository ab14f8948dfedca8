// Cells that are too small for a shape, painted as one picture with a pixel for each. A screen
// holds a million of them, and as many shapes would take seconds.

import { html } from "../dom";
import type { Cell } from "../replay";
import type { Scene } from "./puzzle";

/** Below this size, a cell is a speck. */
export const SPECK = 3;

/** A CSS colour, as the four bytes of a pixel. */
function pixelOf(pen: CanvasRenderingContext2D, colour: string): number {
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  return new Uint32Array(pen.getImageData(0, 0, 1, 1).data.buffer)[0] ?? 0;
}

/** `nthColour` picks each cell's colour from `colours`. */
export function paintSpecks(
  { pen, size, rows, cols }: Scene,
  colours: string[],
  nthColour: (cell: Cell) => number,
): void {
  const width = cols.to - cols.from;
  const height = rows.to - rows.from;
  if (width <= 0 || height <= 0) return;
  const canvas = html("canvas", { width, height });
  const speckPen = canvas.getContext("2d", { willReadFrequently: true });
  if (!speckPen) return;
  const choices = colours.map((colour) => pixelOf(speckPen, colour));
  const image = speckPen.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  let next = 0;
  for (let row = rows.from; row < rows.to; row++) {
    for (let col = cols.from; col < cols.to; col++) {
      pixels[next++] = choices[nthColour({ row, col })] ?? 0;
    }
  }
  speckPen.putImageData(image, 0, 0);
  pen.save();
  // Cells that share a pixel are blended, so that none is left out.
  pen.imageSmoothingEnabled = size * devicePixelRatio < 2;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(canvas, cols.from * size, rows.from * size, width * size, height * size);
  pen.restore();
}
