// The grid on a canvas: its view, its chosen cell and its animation.

import { clamp, html } from "../dom";
import { puzzleOf } from "../puzzles/all";
import type { Scene } from "../puzzles/puzzle";
import { type Cell, cellAt, contains, type Frame } from "../replay";
import { say } from "../words";
import { Camera, type Point } from "./camera";
import { listenForGestures } from "./gestures";
import { currentPalette, whenPaletteChanges } from "./palette";
import { leftRuler, paintRulers, TOP_RULER } from "./rulers";

/** Room around the view for the floor, the stick's ends and outlines. */
const BLEED = 5;
const RIGHT_MARGIN = 14;

export class Board {
  readonly canvas = html("canvas", {
    tabindex: 0,
    // Screen readers pass the arrow keys on only to an application.
    role: "application",
    "aria-roledescription": say("grid"),
  });
  readonly element = html("div", { class: "board" }, this.canvas);
  readonly camera = new Camera();
  private chosenCell: Cell | undefined;
  /** From the canvas's corner. */
  private pointer: Point | undefined;
  private motion = { start: 0, duration: 0 };
  private nextPaint = 0;

  /** `onChange` hears of each change to the view or to the cell that is pointed at. */
  constructor(
    private frame: Frame,
    private readonly onChange: () => void,
  ) {
    listenForGestures(this.canvas, {
      hover: (at) => {
        this.pointer = at;
        this.update();
      },
      tap: (at) => {
        const cell = this.cellUnder(at);
        const isChosen = cell?.row === this.chosen?.row && cell?.col === this.chosen?.col;
        this.choose(isChosen ? undefined : cell);
      },
      pan: (by) => {
        const hasMoved = this.camera.pan(by);
        this.update();
        return hasMoved;
      },
      zoom: (factor, at) => {
        this.camera.scale(factor, this.inView(at));
        this.update();
      },
    });
    new ResizeObserver(() => this.resize()).observe(this.element);
    whenPaletteChanges(() => this.update());
  }

  /** It outlasts frames whose grid is too small for it. */
  get chosen(): Cell | undefined {
    return this.chosenCell && contains(this.frame, this.chosenCell) ? this.chosenCell : undefined;
  }

  /** The cell under the pointer, or else the chosen one. */
  get indicated(): Cell | undefined {
    return (this.pointer && this.cellUnder(this.pointer)) ?? this.chosen;
  }

  /** What happens in the frame takes `duration` milliseconds. */
  show(frame: Frame, duration: number): void {
    this.frame = frame;
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.motion = { start: performance.now(), duration: isStill ? 0 : duration };
    this.fitCamera();
    this.camera.reveal(this.subject, "centre");
    this.update();
  }

  choose(cell: Cell | undefined): void {
    this.chosenCell = cell;
    this.update();
  }

  /** With no cell chosen yet, it chooses the one where the action is. */
  moveChoice(down: number, right: number): void {
    const { row, col } = this.subject;
    const steps = this.chosen ? 1 : 0;
    const cell = {
      row: clamp(row + down * steps, 0, this.frame.rows - 1),
      col: clamp(col + right * steps, 0, this.frame.cols - 1),
    };
    this.pointer = undefined;
    this.camera.reveal(cell, "nearest");
    this.choose(cell);
  }

  zoom(how: "in" | "out" | "toggle"): void {
    const middle = this.camera.middleOf(this.subject);
    const isInView = this.camera.sees(middle);
    const anchor = isInView ? middle : this.camera.centre;
    if (how === "toggle") this.camera.toggleWhole(anchor);
    else this.camera.scale(how === "in" ? 1.5 : 1 / 1.5, anchor);
    if (isInView) this.camera.reveal(this.subject, "centre");
    this.update();
  }

  /** What the view follows. */
  private get subject(): Cell {
    return this.chosen ?? cellAt(this.frame, this.frame.focus);
  }

  private inView({ x, y }: Point): Point {
    return { x: x - leftRuler(this.frame.rows), y: y - TOP_RULER };
  }

  private cellUnder(at: Point): Cell | undefined {
    const point = this.inView(at);
    const cell = this.camera.cellUnder(point);
    return this.camera.sees(point) && contains(this.frame, cell) ? cell : undefined;
  }

  private fitCamera(): void {
    const { rows, cols } = this.frame;
    this.camera.aim({ rows, cols, ...puzzleOf(this.frame).cellSizes(this.frame) });
    this.camera.resize(
      this.element.clientWidth - leftRuler(rows) - RIGHT_MARGIN,
      this.element.clientHeight - TOP_RULER - BLEED,
    );
  }

  private resize(): void {
    const wasInView = this.camera.sees(this.camera.middleOf(this.subject));
    const wasHidden = this.camera.down.length <= 1;
    this.fitCamera();
    if (wasInView || wasHidden) this.camera.reveal(this.subject, "centre");
    this.update();
  }

  private update(): void {
    // A finger scrolls the page for as long as the grid has nowhere to go.
    this.canvas.style.touchAction = this.camera.showsAll ? "pan-y" : "none";
    this.paint();
    this.onChange();
  }

  private paint(): void {
    cancelAnimationFrame(this.nextPaint);
    const { canvas, camera, frame, motion } = this;
    // Setting the size also clears the canvas.
    canvas.width = Math.round(this.element.clientWidth * devicePixelRatio);
    canvas.height = Math.round(this.element.clientHeight * devicePixelRatio);
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const elapsed = performance.now() - motion.start;
    const scene: Scene = {
      pen,
      frame,
      palette: currentPalette(),
      size: camera.size,
      rows: camera.down.visible(camera.size),
      cols: camera.across.visible(camera.size),
      progress: elapsed >= motion.duration ? 1 : elapsed / motion.duration,
      indicated: this.indicated,
    };
    const puzzle = puzzleOf(frame);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(leftRuler(frame.rows), TOP_RULER);
    pen.textBaseline = "middle";
    paintRulers(scene, camera, (row) => puzzle.rowNumber(frame, row), scene.indicated);

    pen.beginPath();
    pen.rect(-BLEED, -BLEED, camera.across.length + 2 * BLEED, camera.down.length + 2 * BLEED);
    pen.clip();
    pen.translate(Math.round(camera.across.offset), Math.round(camera.down.offset));
    puzzle.paint(scene);
    if (scene.indicated) outline(scene, scene.indicated, 1.5);
    if (this.chosen) outline(scene, this.chosen, 3);
    if (scene.progress < 1) this.nextPaint = requestAnimationFrame(() => this.paint());
  }
}

/** A pale edge keeps the line clear against any cell. */
function outline({ pen, palette, size }: Scene, { row, col }: Cell, width: number): void {
  const grown = size < 10 ? 2 : 0;
  pen.beginPath();
  pen.rect(col * size - grown, row * size - grown, size + 2 * grown, size + 2 * grown);
  pen.lineJoin = "round";
  pen.strokeStyle = palette.card;
  pen.lineWidth = width + 2;
  pen.stroke();
  pen.strokeStyle = palette.accent;
  pen.lineWidth = width;
  pen.stroke();
}
