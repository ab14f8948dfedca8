// The player beside the editor. It shows the last run, or the literal that is being drawn on.

import { button, html, setText } from "@dripstone/player/dom";
import { listenForKeys } from "@dripstone/player/keys";
import { type Frame, framesOf, type Replay, stepOf } from "@dripstone/player/replay";
import { Stage } from "@dripstone/player/stage";
import { Timeline } from "@dripstone/player/timeline";
import { say } from "@dripstone/player/words";
import { complain } from "../../notice";
import { withCode } from "../../prose";
import type { Editor } from "../editor/editor";
import { language } from "../language";
import type { Change, Edit, Recording, Wish } from "../protocol";
import { drawingKit } from "./drawing";
import { inputKit, type Kit, steppingKit } from "./stepping";

/** Which frame of a new run to show. A step that was asked for on the picture is acted out. */
export type Aim = "start" | "cursor" | "step" | "same";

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
  private run: { frames: Frame[]; isJudgeInput: boolean } = { frames: [], isJudgeInput: false };
  private kit: { name: string; kit: Kit } | undefined;
  private isDrawing = false;
  private aim: Aim = "start";
  private edits = Promise.resolve();

  constructor(
    private readonly editor: Editor,
    private readonly onConvert: () => void,
    downloads: HTMLElement,
  ) {
    const modes = html("div", { class: "modes segments" }, this.modes.step, this.modes.draw);
    const bar = html("div", { class: "tools card" }, modes, this.tools, downloads, this.shortened);
    this.element = html(
      "section",
      { class: "picture is-empty", "aria-label": say("Picture") },
      this.empty,
      bar,
    );
  }

  /** Until the next run ends, the picture is of another text. */
  expect(aim: Aim): void {
    if (aim === "start") this.setDrawing(false);
    if (this.aim === "same" || aim === "start") this.aim = aim;
    if (aim !== "same") this.element.classList.add("is-stale");
    if (this.isDrawing) void this.showSketch();
  }

  show({ replay, hasFailed, isJudgeInput, isCutShort }: Recording): void {
    // A half-typed statement should not take the picture away.
    if (!replay && hasFailed && this.aim !== "start" && this.run.frames.length > 0) return;
    this.run = { frames: replay ? framesOf(replay) : [], isJudgeInput };
    const count = this.run.frames.at(-1)?.step ?? 0;
    const cut = say("The picture stops at step {count}, but the run went on.", { count });
    setText(this.shortened, isCutShort ? cut : "");
    const hint = isCutShort
      ? say("This world is too large to draw.")
      : say("A picture appears here once the script has a `cave` or a `rain` field.");
    this.empty.replaceChildren(html("span", {}, ...withCode(hint)));
    if (!this.isDrawing) this.showRun();
  }

  private showRun(): void {
    const { frames } = this.run;
    const aim = this.aim;
    this.aim = "same";
    const wanted = {
      start: () => frames[0],
      same: () => frames[this.player?.timeline.current.index ?? 0],
      cursor: () => this.frameAt(this.editor.cursor),
      step: () => this.frameAt(this.editor.cursor),
    }[aim]();
    const timeline = this.load(frames, wanted?.index ?? 0);
    const first = wanted && stepOf(frames, wanted)[0];
    if (aim === "step" && first?.before) {
      timeline?.seek(first.before.index);
      timeline?.play(first.index, wanted?.index);
    }
  }

  /** The last frame of the statement there, or else of one above it. */
  private frameAt(offset: number): Frame | undefined {
    const above = this.run.frames.filter(({ place }) => this.editor.offsetOf(place.from) <= offset);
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
      if (this.element.classList.contains("is-stale")) return;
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
        draw: () => drawingKit(frame, (change) => this.draw(change)),
        input: () => inputKit(this.onConvert),
        step: () => steppingKit(frame, (wish) => this.addStep(wish)),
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

  private async showSketch(): Promise<Replay | null> {
    const { text, statement } = this.editor;
    const sketch = await language.call("sketch", text, statement).catch(() => null);
    if (sketch && this.isDrawing && text === this.editor.text) this.load(framesOf(sketch), 0);
    return sketch;
  }

  private addStep(wish: Wish): void {
    this.edit(
      (text, offset) => language.call("addStep", text, offset, wish),
      (edit) => {
        this.aim = "step";
        this.editor.addStatement(edit);
      },
    );
  }

  private draw(change: Change): void {
    this.edit(
      (text, offset) => language.call("draw", text, offset, change),
      (edit) => this.editor.replace(edit.insert, edit),
    );
  }

  /** Each edit is worked out on the text that the one before it left. */
  private edit(
    ask: (text: string, offset: number) => Promise<Edit | null>,
    apply: (edit: Edit) => void,
  ): void {
    this.edits = this.edits.then(async () => {
      const { text, statement } = this.editor;
      const edit = await ask(text, statement).catch(() => null);
      if (edit && text === this.editor.text) apply(edit);
    });
  }
}
