// The grid on a canvas: its view, its chosen cell and its animation.

import { clamp, html } from "../dom";
import { puzzleOf } from "../puzzles/all";
import { type Cell, cellAt, contains, type Frame, isSameCell } from "../replay";
import { say } from "../words";
import { Camera, type Point } from "./camera";
import { listenForGestures } from "./gestures";
import { freshPen, GridLayer } from "./grid-layer";
import { whenPaletteChanges } from "./palette";
import { Pointer } from "./pointer";
import { type Beside, besideAt, cellsBetween, type Tool } from "./tool";
import { type Margins, marginsOf, paintGuides, type View } from "./view";

export class Board {
  readonly canvas = html("canvas", {
    tabindex: 0,
    // Screen readers pass the arrow keys on only to an application.
    role: "application",
    "aria-roledescription": say("grid"),
  });
  readonly element = html("div", { class: "board" }, this.canvas);
  readonly camera = new Camera();
  private readonly gridLayer = new GridLayer();
  private readonly pointer = new Pointer((at) => this.cellUnder(at));
  private chosenCell: Cell | undefined;
  private motion = { start: 0, duration: 0 };
  private nextPaint = 0;
  private tool: Tool = {};
  private marked: Cell[] = [];

  /** `onChange` hears of each change to the view or to the cell that is pointed at. */
  constructor(
    private frame: Frame,
    private readonly onChange: () => void,
  ) {
    listenForGestures(this.canvas, {
      hover: (at) => {
        this.pointer.moveTo(at);
        this.update();
      },
      tap: (at) => this.tap(at),
      drag: (from, to, isStart) => this.drag(from, to, isStart),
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

  /** The cell to read out. */
  get indicated(): Cell | undefined {
    return this.pointer.indicated(this.chosen);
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

  /** Outlines these cells in every frame, until others are marked. */
  mark(cells: Cell[]): void {
    this.marked = cells;
    this.update();
  }

  hold(tool: Tool): void {
    this.tool = tool;
    this.resize();
  }

  /** What a tap on the chosen cell does with the tool, for the keyboard. */
  useTool(): void {
    if (this.chosen) this.tool.stroke?.([this.chosen], true);
  }

  /** With no cell chosen yet, it chooses the one where the action is. */
  moveChoice(down: number, right: number): void {
    const { row, col } = this.subject;
    const steps = this.chosen ? 1 : 0;
    const cell = {
      row: clamp(row + down * steps, 0, this.frame.rows - 1),
      col: clamp(col + right * steps, 0, this.frame.cols - 1),
    };
    this.pointer.moveTo(undefined);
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

  private get hasGutters(): boolean {
    return this.tool.beside !== undefined;
  }

  private get margins(): Margins {
    return marginsOf(this.frame, this.hasGutters);
  }

  private tap(at: Point): void {
    const cell = this.cellUnder(at);
    const beside = this.besideUnder(at);
    if (beside) {
      this.tool.beside?.(beside);
    } else if (cell && this.tool.stroke) {
      this.tool.stroke([cell], true);
    } else {
      this.choose(isSameCell(cell, this.chosen) ? undefined : cell);
    }
  }

  private drag(from: Point, to: Point, isStart: boolean): void {
    if (this.tool.stroke) {
      const first = this.camera.cellUnder(this.inView(from));
      const last = this.camera.cellUnder(this.inView(to));
      const cells = cellsBetween(first, last).filter((cell) => contains(this.frame, cell));
      this.tool.stroke(cells, isStart);
    } else {
      this.camera.pan({ x: to.x - from.x, y: to.y - from.y });
    }
    this.pointer.moveTo(to);
    this.update();
  }

  private inView({ x, y }: Point): Point {
    return { x: x - this.margins.left, y: y - this.margins.top };
  }

  private besideUnder(at: Point | undefined): Beside | undefined {
    return at && this.hasGutters ? besideAt(this.camera, this.inView(at)) : undefined;
  }

  private cellUnder(at: Point): Cell | undefined {
    const point = this.inView(at);
    const cell = this.camera.cellUnder(point);
    return this.camera.sees(point) && contains(this.frame, cell) ? cell : undefined;
  }

  private fitCamera(): void {
    const { rows, cols } = this.frame;
    this.camera.aim({ rows, cols, ...puzzleOf(this.frame).cellSizes(this.frame) });
    const { left, top, right, bottom } = this.margins;
    this.camera.resize(
      this.element.clientWidth - left - right,
      this.element.clientHeight - top - bottom,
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
    this.pointer.noticeView();
    // A finger scrolls the page for as long as the grid has nowhere to go.
    this.canvas.style.touchAction = this.camera.showsAll && !this.tool.stroke ? "pan-y" : "none";
    this.canvas.style.cursor = this.besideUnder(this.pointer.at) ? "pointer" : "";
    this.paint();
    this.onChange();
  }

  private paint(): void {
    cancelAnimationFrame(this.nextPaint);
    const { camera, frame, motion } = this;
    const { clientWidth: width, clientHeight: height } = this.element;
    const elapsed = performance.now() - motion.start;
    const progress = elapsed >= motion.duration ? 1 : elapsed / motion.duration;
    const view: View = {
      frame,
      camera,
      progress,
      indicated: this.indicated,
      chosen: this.chosen,
      marked: this.marked,
      gutters: this.hasGutters ? { pointed: this.besideUnder(this.pointer.at) } : undefined,
    };
    const grid = this.gridLayer.pictureOf(view, width, height);
    const pen = freshPen(this.canvas, width, height);
    if (!pen) return;
    pen.drawImage(grid, 0, 0, grid.width / devicePixelRatio, grid.height / devicePixelRatio);
    paintGuides(pen, view);
    if (progress < 1) this.nextPaint = requestAnimationFrame(() => this.paint());
  }
}
