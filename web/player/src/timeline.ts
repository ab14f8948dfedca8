// Which frame is shown, and playing through them.

import { clamp } from "./dom";
import type { Frame } from "./replay";

/** Milliseconds to a frame at 1×. */
const PACE = 900;
const LONGEST_MOTION = 450;

/** `motion` is how long the frame may take to act itself out. It is 0 after a jump. */
type Listener = (frame: Frame, motion: number) => void;

export class Timeline {
  private timer: number | undefined;
  private readonly listeners: Listener[] = [];
  current: Frame;
  speed = 1;

  constructor(public frames: Frame[]) {
    const [first] = frames;
    if (!first) throw new Error("a replay has at least one frame");
    this.current = first;
  }

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  /** The listener hears of the current frame at once, and then of every change. */
  listen(listener: Listener): void {
    this.listeners.push(listener);
    listener(this.current, 0);
  }

  /** Goes on with another replay, which has at least one frame. */
  load(frames: Frame[], index: number): void {
    this.frames = frames;
    this.seek(index);
  }

  seek(index: number): void {
    this.stop();
    this.show(index);
  }

  skip(frames: number): void {
    this.seek(this.current.index + frames);
  }

  /** Goes to the step's first phase, or to the nearest step that there is. */
  seekStep(step: number): void {
    const last = this.frames.at(-1)?.step ?? 0;
    const wanted = Math.min(step, last);
    const first = this.frames.find((frame) => frame.step >= wanted && frame.phase !== "start");
    this.seek(step <= (this.frames[0]?.step ?? 0) ? 0 : (first?.index ?? 0));
  }

  toggle(): void {
    if (this.isPlaying) this.skip(0);
    else this.play(this.current.index + 1 < this.frames.length ? this.current.index + 1 : 0);
  }

  play(index: number, last = this.frames.length - 1): void {
    this.stop();
    if (index < last) this.timer = setTimeout(() => this.play(index + 1, last), PACE / this.speed);
    this.show(index);
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private show(index: number): void {
    const last = this.current;
    this.current = this.frames[clamp(index, 0, this.frames.length - 1)] ?? last;
    const room = this.isPlaying ? (0.7 * PACE) / this.speed : LONGEST_MOTION;
    const motion = this.current.before === last ? Math.min(room, LONGEST_MOTION) : 0;
    for (const listener of this.listeners) listener(this.current, motion);
  }
}
