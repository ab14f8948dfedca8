// Runs scripts. The page stops one by ending this worker.

import * as core from "../../core/dripstone.js";
import { bytesHeld, serve } from "../core/serve";
import { attempt, type Outcome, type RunnerCalls, type ScreenCalls } from "./protocol";

/** A write is a line, a line end or a part of a long line. */
const HEAD = { writes: 2000, characters: 100_000 };
const TAIL_CHARACTERS = 10_000;

function lineEnds(text: string): number {
  return text.split("\n").length - 1;
}

/** Passes on the start of the output as it comes, and keeps only the end of the rest. */
class Screen {
  private writes = 0;
  private characters = 0;
  private tail: string | undefined;
  private skippedLines = 0;

  show(text: string): void {
    if (this.tail === undefined) {
      const room = ++this.writes > HEAD.writes ? 0 : HEAD.characters - this.characters;
      this.characters += text.length;
      page.tell("show", text.slice(0, room));
      if (text.length <= room) return;
      page.tell("overflow");
      this.tail = text.slice(room);
    } else {
      this.tail += text;
    }
    if (this.tail.length > 2 * TAIL_CHARACTERS) {
      const line = this.tail.indexOf("\n", this.tail.length - TAIL_CHARACTERS) + 1;
      const cut = line || this.tail.length - TAIL_CHARACTERS;
      this.skippedLines += Math.max(lineEnds(this.tail.slice(0, cut)), Number(!this.skippedLines));
      this.tail = this.tail.slice(cut);
    }
  }

  picture(json: string): void {
    const recording = JSON.parse(json);
    page.tell("picture", { ...recording, replay: JSON.parse(recording.replay) });
  }

  get rest(): Outcome["rest"] {
    return this.tail === undefined
      ? undefined
      : { skippedLines: this.skippedLines, tail: this.tail };
  }
}

const page = serve<ScreenCalls>({
  run(text, width) {
    const screen = new Screen();
    const outcome = JSON.parse(core.run(text, width, screen));
    return { ...outcome, rest: screen.rest, bytesHeld: bytesHeld() };
  },
  render: (text, title, file, { first, last }) =>
    attempt(() => JSON.parse(core.render(text, title, file, first, last))),
} satisfies RunnerCalls);
