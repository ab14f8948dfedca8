// The player beside the editor. It shows the last run, or the literal that is being drawn on.

import { button, html, setText } from "@dripstone/player/dom";
import { listenForKeys } from "@dripstone/player/keys";
import { type Frame, framesOf, stepOf } from "@dripstone/player/replay";
import { Stage } from "@dripstone/player/stage";
import { Timeline } from "@dripstone/player/timeline";
import { say } from "@dripstone/player/words";
import { complain } from "../../notice";
import { withCode } from "../../prose";
import type { Editor } from "../editor/editor";
import { language } from "../language";
import type { Change, Recording, StepRequest } from "../protocol";
import { drawingKit } from "./drawing";
import { Edits } from "./edits";
import { inputKit, type Kit, steppingKit } from "./stepping";

/** Which frame of a new run to show. A step that was asked for on the picture is acted out. */
export type Aim = "start" | "cursor" | "step" | "same";

interface Run extends Omit<Recording, "replay"> {
  frames: Frame[];
}

const NO_RUN: Run = { frames: [], isJudgeInput: false, end: "unfinished" };

function whyEmpty(end: Recording["end"]): string {
  if (end === "full") return say("This world is too large to draw.");
  if (end === "unfinished") return say("There is no picture, as the run did not finish.");
  return say("A picture appears here once the script has a `cave` or a `rain` field.");
}

function whyShort(end: Recording["end"], count: number): string {
  if (end === "full")
    return say("The picture stops at step {count}, but the run went on.", { count });
  if (end === "unfinished") return say("The run did not finish, so the picture may lack steps.");
  return "";
}

/** Whether the world in `frame` was, before its steps, the one in `sketch`. */
function startsAs(frame: Frame, sketch: Frame): boolean {
  let start = frame;
  while (start.before) start = start.before;
  const { cols, cells, water } = start;
  const isSameGrid = cols === sketch.cols && cells === sketch.cells;
  return isSameGrid && water.every((amount, index) => amount === sketch.water[index]);
}

export class Picture {
  readonly element: HTMLElement;
  private readonly empty = html("p", { class: "empty card" }, say("Loading…"));
  private readonly tools = html("div", { class: "kit" });
  private readonly shortened = html("p", { class: "shortened" });
  private readonly modes = {
    step: button({ "aria-pressed": "true" }, say("Take steps"), () => this.setDrawing(false)),
    draw: button({ "aria-pressed": "false" }, say("Draw"), () => this.setDrawing(true)),
  };
  private player: { timeline: Timeline; stage: Stage } | undefined;
  private run = NO_RUN;
  private kit: { name: string; kit: Kit } | undefined;
  private isDrawing = false;
  private aim: Aim = "start";
  /** Whether it was the cursor that last chose what is shown, and not the picture's controls. */
  private isAtCursor = false;
  private readonly edits: Edits;

  constructor(
    private readonly editor: Editor,
    private readonly onConvert: () => void,
    downloads: HTMLElement,
  ) {
    const modes = html("div", { class: "modes segments" }, this.modes.step, this.modes.draw);
    const parts = [modes, editor.history.controls(), this.tools, downloads, this.shortened];
    const bar = html("div", { class: "tools card" }, ...parts);
    this.element = html(
      "section",
      { class: "picture is-empty", "aria-label": say("Picture") },
      this.empty,
      bar,
    );
    this.edits = new Edits(editor);
    editor.history.listenForKeys(this.element);
  }

  /** Until the next run ends, the picture is of another text. */
  expect(aim: Aim): void {
    if (aim === "start") {
      this.setDrawing(false);
      this.run = NO_RUN;
    }
    if (this.aim === "same" || aim === "start") this.aim = aim;
    if (aim !== "same") this.element.classList.add("is-stale");
    if (this.isDrawing) void this.showSketch();
  }

  show({ replay, isJudgeInput, end }: Recording): void {
    // A half-typed statement should not take the picture away.
    if (!replay && end === "failed" && this.run.frames.length > 0) return;
    this.run = { frames: replay ? framesOf(replay) : [], isJudgeInput, end };
    setText(this.shortened, whyShort(end, this.run.frames.at(-1)?.step ?? 0));
    this.empty.replaceChildren(html("span", {}, ...withCode(whyEmpty(end))));
    if (!this.isDrawing) this.showRun();
  }

  followCursor(): void {
    const frame = this.frameAt(this.editor.cursor);
    const timeline = this.player?.timeline;
    if (this.isStale) this.aim = "cursor";
    else if (!this.isDrawing && frame && frame !== timeline?.current) timeline?.seek(frame.index);
    this.isAtCursor = true;
    if (this.isDrawing) void this.showSketch(frame);
  }

  private get isStale(): boolean {
    return this.element.classList.contains("is-stale");
  }

  private showRun(): void {
    const { frames, end } = this.run;
    const aim = this.aim;
    this.aim = "same";
    const wanted = {
      // The last world is the one that the report is about, such as a shrunk counterexample.
      start: () => (end === "failed" ? frames.at(-1) : frames[0]),
      same: () => frames[this.player?.timeline.current.index ?? 0],
      cursor: () => this.frameAt(this.editor.cursor),
      step: () => this.frameAt(this.editor.cursor),
    }[aim]();
    const timeline = this.load(frames, wanted?.index ?? 0);
    this.isAtCursor = aim === "cursor";
    const first = wanted && stepOf(frames, wanted)[0];
    if (aim === "step" && first?.before) {
      timeline?.seek(first.before.index);
      timeline?.play(first.index, wanted?.index);
    }
  }

  /** The last frame of the statement there, or else of one above it, or else of the first. */
  private frameAt(cursor: number): Frame | undefined {
    const { frames } = this.run;
    const starts = frames.map(({ place }) => this.editor.offsetOf(place.from));
    const offset = Math.max(cursor, Math.min(...starts));
    const above = frames.filter((_, index) => (starts[index] ?? 0) <= offset);
    return above.findLast(({ place }) => offset <= this.editor.offsetOf(place.to)) ?? above.at(-1);
  }

  private load(frames: Frame[], index: number): Timeline | undefined {
    this.element.classList.remove("is-stale");
    this.element.classList.toggle("is-empty", frames.length === 0);
    if (frames.length === 0) return undefined;
    this.player ??= this.newPlayer(frames);
    this.player.timeline.load(frames, index);
    return this.player.timeline;
  }

  private newPlayer(frames: Frame[]): { timeline: Timeline; stage: Stage } {
    const timeline = new Timeline(frames);
    const stage = new Stage(timeline);
    this.element.prepend(stage.element);
    listenForKeys(stage.element, timeline, stage.board);
    timeline.listen((frame) => {
      this.equip(stage, frame);
      this.isAtCursor &&= this.isDrawing;
      if (this.isStale) return;
      const { from, to } = frame.place;
      this.editor.showStatement({ from: this.editor.offsetOf(from), to: this.editor.offsetOf(to) });
    });
    return { timeline, stage };
  }

  private equip(stage: Stage, frame: Frame): void {
    const use = this.isDrawing ? "draw" : this.run.isJudgeInput ? "input" : "step";
    const name = `${use} ${frame.puzzle}`;
    if (this.kit?.name !== name) {
      const kit = {
        draw: () => drawingKit(frame, (change, began) => this.draw(change, began)),
        input: () => inputKit(this.onConvert),
        step: () => steppingKit(frame, (request) => this.addStep(request)),
      }[use]();
      this.kit = { name, kit };
      this.element.dataset.use = use;
      this.tools.replaceChildren(...kit.controls);
      stage.board.hold(kit.tool);
    }
    this.kit.kit.follow?.(frame);
  }

  private async setDrawing(isDrawing: boolean): Promise<void> {
    if (isDrawing === this.isDrawing) return;
    this.isDrawing = isDrawing;
    this.modes.step.setAttribute("aria-pressed", String(!isDrawing));
    this.modes.draw.setAttribute("aria-pressed", String(isDrawing));
    if (!isDrawing) {
      this.load(this.run.frames, this.frameAt(this.editor.statement)?.index ?? 0);
      this.aim = "same";
    } else if (!(await this.showSketch())) {
      complain(
        ...withCode(
          say(
            "To draw, the script needs a `cave { … }` or a `rain { … }` outside any block, with up to 100 rows and columns.",
          ),
        ),
      );
      void this.setDrawing(false);
    }
  }

  /** It prefers the literal that `pictured` came from. Returns whether there is one to draw on. */
  private async showSketch(pictured = this.player?.timeline.current): Promise<boolean> {
    const { text, cursor, statement } = this.editor;
    const offset = this.isAtCursor ? cursor : statement;
    const replays = await language.call("sketches", text, offset).catch(() => []);
    const sketches = replays.flatMap(framesOf);
    const sketch = sketches.find((one) => pictured && startsAs(pictured, one)) ?? sketches[0];
    if (sketch && this.isDrawing && text === this.editor.text) this.load([sketch], 0);
    return sketch !== undefined;
  }

  private addStep(request: StepRequest): void {
    this.edits.addStep(request, () => {
      this.aim = "step";
    });
  }

  private draw(change: Change, began?: number): void {
    this.isAtCursor = false;
    this.edits.draw(change, began);
  }
}
