// One run at a time, with its button and its output.

import { say } from "@dripstone/player/words";
import { CoreWorker, coreModule, NotLoaded, Stopped } from "../core/worker";
import { RunButton } from "../run-button";
import { read, write } from "../saved";
import { Output } from "./output";
import type { Outcome, Recording, RunnerCalls } from "./protocol";

/** For a run that nobody asked for, so that a forgotten loop does not drain a battery. */
const UNASKED_SECONDS = 5;
/** Milliseconds. Most runs end sooner, and the page does not flicker for them. */
const NOTICEABLE = 150;
const MOST_BYTES_KEPT = 128 << 20;
/** In the tab's own storage during a run. It is still there only if the run killed the tab. */
const RUNNING = "running";
const NO_PICTURE: Recording = { replay: null, isJudgeInput: false, end: "unfinished" };

function noteRunning(isRunning: boolean): void {
  write(RUNNING, isRunning ? "" : undefined, "sessionStorage");
}

function explain(error: unknown): string {
  if (error instanceof Stopped) return error.message;
  if (error instanceof NotLoaded) {
    return say("Part of the page could not be loaded. Check the connection, and press Run.");
  }
  return say("The browser ran out of memory or stack for this script. `dripstone run` has more.");
}

export class Runner {
  readonly output = new Output();
  readonly button: RunButton;
  private readonly worker = new CoreWorker<RunnerCalls>("runner", {
    show: (text: string) => this.output.add(text),
    overflow: () => this.output.overflow(),
    picture: (recording: Recording) => this.receive(recording),
  });
  /** Of the run in progress, which they also stand for. */
  private timers: number[] | undefined;
  private hasCrashed = read(RUNNING, "sessionStorage") !== undefined;
  /** What to show if the run ends now. There is none once its whole picture has been shown. */
  private draft: Recording | undefined;

  constructor(
    onRun: () => void,
    private readonly onPicture: (recording: Recording) => void,
  ) {
    const stop = (): void => this.worker.stop(new Stopped(say("Stopped.")));
    this.button = new RunButton(say("Run"), onRun, stop);
    addEventListener("pagehide", () => noteRunning(false));
  }

  /** `undefined` if it did not get to its end. */
  async run(text: string, how: "asked" | "unasked"): Promise<Outcome | undefined> {
    this.output.start();
    this.draft = NO_PICTURE;
    const isRisky = this.hasCrashed && how === "unasked";
    this.hasCrashed = false;
    if (isRisky) {
      this.breakOff(say("The tab closed during the last run, so this one waits for Run."));
      return undefined;
    }
    const outcome = await this.supervise(text, how);
    if (outcome) this.output.finish(outcome);
    if (outcome && outcome.bytesHeld > MOST_BYTES_KEPT) this.worker.stop();
    return outcome;
  }

  private receive(recording: Recording): void {
    this.draft = recording.end === "unfinished" ? recording : undefined;
    if (!this.draft) this.onPicture(recording);
  }

  private breakOff(why: string): void {
    if (this.draft) this.onPicture(this.draft);
    this.output.breakOff(why);
  }

  private async supervise(text: string, how: "asked" | "unasked"): Promise<Outcome | undefined> {
    if (this.timers) this.worker.stop();
    const timers = [setTimeout(() => this.showRunning(true), NOTICEABLE)];
    this.timers = timers;
    noteRunning(true);
    try {
      // A slow download is not the script's time.
      await coreModule();
      if (this.timers !== timers) return undefined;
      if (how === "unasked") timers.push(setTimeout(() => this.timeOut(), UNASKED_SECONDS * 1000));
      return await this.worker.call("run", text, this.output.width);
    } catch (error) {
      if (this.timers === timers) this.breakOff(explain(error));
      return undefined;
    } finally {
      timers.forEach(clearTimeout);
      if (this.timers === timers) {
        this.timers = undefined;
        this.showRunning(false);
        noteRunning(false);
      }
    }
  }

  private timeOut(): void {
    const seconds = UNASKED_SECONDS;
    const why = say("Stopped after {seconds} s. Run has no time limit.", { seconds });
    this.worker.stop(new Stopped(why));
  }

  private showRunning(isRunning: boolean): void {
    this.button.showRunning(isRunning);
    if (isRunning) this.output.showProgress();
  }
}
