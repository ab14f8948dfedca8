// A replay as an animated GIF, painted as the player paints it.

import { Camera } from "@dripstone/player/board/camera";
import { currentPalette } from "@dripstone/player/board/palette";
import { marginsOf, paintView } from "@dripstone/player/board/view";
import { html } from "@dripstone/player/dom";
import { puzzleOf } from "@dripstone/player/puzzles/all";
import type { Frame, Phase } from "@dripstone/player/replay";
import { applyPalette, GIFEncoder, quantize } from "gifenc";

const PADDING = 14;
const HEADING = 56;
const LEAST_WIDTH = 440;
/** A grid is this large at the most, unless its cells could then not be read. */
const USUAL_SIDE = 440;
const LONGEST_SIDE = 1300;
/** In milliseconds. */
const DELAY = { moving: 50, still: 800, last: 2500 };
const MOVING: Phase[] = ["hit", "fall", "drift"];
const MOTION = [1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6];
/** A longer replay has no motion, which would make it several times larger. */
const MOST_FRAMES_WITH_MOTION = 60;

function gridSize(frame: Frame): { width: number; height: number } {
  const { readable, ample } = puzzleOf(frame).cellSizes(frame);
  const side = Math.max(frame.rows, frame.cols);
  const cell = Math.min(Math.max(USUAL_SIDE / side, readable), ample, LONGEST_SIDE / side);
  const { left, top, right, bottom } = marginsOf(frame, false);
  return {
    width: Math.ceil(cell * frame.cols) + left + right,
    height: Math.ceil(cell * frame.rows) + top + bottom,
  };
}

function paint(pen: CanvasRenderingContext2D, frame: Frame, progress: number): void {
  const { width, height } = pen.canvas;
  const palette = currentPalette();
  const room = width - 2 * PADDING;
  pen.resetTransform();
  pen.fillStyle = palette.card;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = palette.ink;
  pen.font = "700 17px system-ui, sans-serif";
  pen.fillText(frame.heading, PADDING, 28, room);
  pen.fillStyle = palette.faint;
  pen.font = "13px system-ui, sans-serif";
  pen.fillText(frame.summary, PADDING, 47, room);

  const { left, top, right, bottom } = marginsOf(frame, false);
  const camera = new Camera();
  camera.aim({ ...frame, ...puzzleOf(frame).cellSizes(frame), readable: 0 });
  camera.resize(room - left - right, height - HEADING - PADDING - top - bottom);
  pen.translate(PADDING, HEADING);
  paintView(pen, { frame, camera, progress });
}

export async function animatedGif(
  frames: Frame[],
  signal: AbortSignal,
  onFrame: (number: number) => void,
): Promise<Blob> {
  const sizes = frames.map(gridSize);
  const width = Math.max(LEAST_WIDTH, ...sizes.map((size) => size.width + 2 * PADDING));
  const height = Math.max(...sizes.map((size) => size.height)) + HEADING + PADDING;
  const pen = html("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("no canvas");
  const gif = GIFEncoder();
  for (const frame of frames) {
    onFrame(frame.index + 1);
    const moves = frames.length <= MOST_FRAMES_WITH_MOTION && MOVING.includes(frame.phase);
    for (const progress of moves ? [...MOTION, 1] : [1]) {
      // The page stays alive between pictures.
      await new Promise((resume) => setTimeout(resume));
      signal.throwIfAborted();
      paint(pen, frame, progress);
      const { data } = pen.getImageData(0, 0, width, height);
      const palette = quantize(data, 128);
      const rest = frame === frames.at(-1) ? DELAY.last : DELAY.still;
      const delay = progress < 1 ? DELAY.moving : rest;
      gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
    }
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
