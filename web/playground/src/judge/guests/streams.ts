// What a solution writes in one run.

import type { Ending, Run, RunRequest } from "../sandbox/protocol";

/** What is kept of a flood, and of each end of the standard error. */
const KEPT_CHARACTERS = 8000;

export type Stream = "output" | "errors" | "file";

export class Streams {
  private readonly started = performance.now();
  private readonly decoder = new TextDecoder();
  private readonly texts: Record<Stream, string> = { output: "", errors: "", file: "" };
  private written = 0;
  /** Why it may write no more. */
  private cutOff: Ending | undefined;
  // As `Run` has them.
  opened = "";
  findings = "";
  lacked: string | undefined;
  narrowType: string | undefined;

  constructor(private readonly limits: Pick<RunRequest, "milliseconds" | "outputBytes">) {}

  private get milliseconds(): number {
    return performance.now() - this.started;
  }

  get isLate(): boolean {
    return this.milliseconds > this.limits.milliseconds;
  }

  get isCutOff(): boolean {
    return this.cutOff !== undefined;
  }

  get errors(): string {
    return this.texts.errors;
  }

  write(stream: Stream, data: Uint8Array | string): void {
    if (this.isCutOff) return;
    this.texts[stream] +=
      typeof data === "string" ? data : this.decoder.decode(data, { stream: true });
    const { errors } = this.texts;
    if (stream !== "errors") {
      this.written += data.length;
    } else if (errors.length > 4 * KEPT_CHARACTERS) {
      this.texts.errors = `${errors.slice(0, KEPT_CHARACTERS)}\n${errors.slice(-KEPT_CHARACTERS)}`;
    }
    if (this.written > this.limits.outputBytes) this.cutOff = { kind: "flooded" };
    // The page would end it too, but its output would then be lost.
    else if (this.isLate) this.cutOff = { kind: "timed-out" };
  }

  open(name: string, isRead: boolean): void {
    const line = `${isRead ? "r" : "w"} ${name}\n`;
    if (this.opened.length < KEPT_CHARACTERS) this.opened += line;
  }

  close(ending: Ending): Run {
    const { output, errors, file } = this.texts;
    const answer = output.trim() === "" ? output + file : output;
    return {
      ending: this.cutOff ?? ending,
      output: this.cutOff?.kind === "flooded" ? answer.slice(0, KEPT_CHARACTERS) : answer,
      errors,
      milliseconds: this.milliseconds,
      opened: this.opened,
      findings: this.findings,
      lacked: this.lacked,
      narrowType: this.narrowType,
    };
  }
}
