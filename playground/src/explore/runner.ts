// One run at a time, with its button and its output.

import { button, setText } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { CoreWorker, coreModule, NotLoaded, Stopped } from "../core/worker";
import { Output } from "./output";
import type { Attempt, Outcome, Recording, RunnerCalls, Steps } from "./protocol";

/** For a run that nobody asked for, so that a forgotten loop does not drain a battery. */
const UNASKED_SECONDS = 5;
/** Milliseconds. Most runs end sooner, and the page does not flicker for them. */
const NOTICEABLE = 150;
const MOST_BYTES_KEPT = 128 << 20;
/** In the tab's own storage during a run. It is still there only if the run killed the tab. */
const RUNNING = "dripstone/running";

function noteRunning(isRunning: boolean): void {
  try {
    if (isRunning) sessionStorage.setItem(RUNNING, "");
    else sessionStorage.removeItem(RUNNING);
  } catch {
    // Without storage, there is no saved script to run again either.
  }
}

function wasRunning(): boolean {
  try {
    return sessionStorage.getItem(RUNNING) !== null;
  } catch {
    return false;
  }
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
  readonly button: HTMLButtonElement;
  private readonly worker = new CoreWorker<RunnerCalls>("runner", {
    show: (text: string) => this.output.add(text),
    overflow: () => this.output.overflow(),
    picture: (recording: Recording) => this.onPicture(recording),
  });
  /** Of the work in progress, which they also stand for. */
  private timers: number[] | undefined;
  private hasCrashed = wasRunning();

  constructor(
    onRun: () => void,
    private readonly onPicture: (recording: Recording) => void,
  ) {
    this.button = button({ class: "run primary" }, say("Run"), () => {
      if (this.button.classList.contains("stops")) this.worker.stop(new Stopped(say("Stopped.")));
      else onRun();
    });
    addEventListener("pagehide", () => noteRunning(false));
  }

  /** `undefined` if it did not get to its end. */
  async run(text: string, how: "asked" | "unasked"): Promise<Outcome | undefined> {
    this.output.start();
    const isRisky = this.hasCrashed && how === "unasked";
    this.hasCrashed = false;
    if (isRisky) {
      this.output.breakOff(say("The tab closed during the last run, so this one waits for Run."));
      return undefined;
    }
    const outcome = await this.supervise(how, () =>
      this.worker.call("run", text, this.output.width),
    );
    if (outcome) this.output.finish(outcome);
    if (outcome && outcome.bytesHeld > MOST_BYTES_KEPT) this.worker.stop();
    return outcome;
  }

  render(text: string, title: string, file: string, steps: Steps): Promise<Attempt | undefined> {
    return this.supervise("asked", () => this.worker.call("render", text, title, file, steps));
  }

  private async supervise<T>(
    how: "asked" | "unasked",
    work: () => Promise<T>,
  ): Promise<T | undefined> {
    if (this.timers) this.worker.stop();
    const timers = [setTimeout(() => this.showRunning(true), NOTICEABLE)];
    this.timers = timers;
    noteRunning(true);
    try {
      // A slow download is not the script's time.
      await coreModule();
      if (this.timers !== timers) return undefined;
      if (how === "unasked") timers.push(setTimeout(() => this.timeOut(), UNASKED_SECONDS * 1000));
      return await work();
    } catch (error) {
      if (this.timers === timers) this.output.breakOff(explain(error));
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
    this.button.classList.toggle("stops", isRunning);
    setText(this.button, isRunning ? say("Stop") : say("Run"));
    if (isRunning) this.output.showProgress();
  }
}
