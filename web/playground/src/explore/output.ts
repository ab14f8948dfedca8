// What a run printed, and its reports.

import { html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { withCode } from "../prose";
import { terminalText } from "../terminal";
import type { Outcome } from "./protocol";

const CHARACTER_WIDTH = 7.9;

function remark(text: string): HTMLElement {
  return html("p", { class: "remark" }, ...withCode(text));
}

export class Output {
  private readonly text = html("pre", { class: "terminal", tabindex: 0 });
  readonly element = html(
    "section",
    { class: "output card", "aria-label": say("Output") },
    html("h2", {}, say("Output")),
    this.text,
  );
  private head = "";
  private hasOverflowed = false;
  /** The last run's output stays until this one ends, or is seen to take a while. */
  private state: "starting" | "running" | "ended" = "ended";
  private nextPaint = 0;

  /** In columns. */
  get width(): number {
    return Math.floor(this.text.clientWidth / CHARACTER_WIDTH) || 80;
  }

  start(): void {
    cancelAnimationFrame(this.nextPaint);
    this.head = "";
    this.hasOverflowed = false;
    this.state = "starting";
    this.element.setAttribute("aria-busy", "true");
  }

  add(text: string): void {
    this.head += text;
    if (this.state === "running") this.showProgress();
  }

  overflow(): void {
    this.hasOverflowed = true;
    this.add("");
  }

  showProgress(): void {
    if (this.state === "ended") return;
    this.state = "running";
    cancelAnimationFrame(this.nextPaint);
    this.nextPaint = requestAnimationFrame(() =>
      this.paint(...this.cutMark(), remark(say("Running…"))),
    );
  }

  breakOff(why: string): void {
    this.end(...this.cutMark(), remark(why));
    this.text.scrollTop = this.text.scrollHeight;
  }

  finish({ rest, reports }: Outcome): void {
    const skipped = rest?.skippedLines ?? 0;
    const firstReport = html("span");
    this.end(
      skipped > 0 ? remark(say("Lines left out here: {skipped}.", { skipped })) : "",
      terminalText(rest?.tail ?? ""),
      firstReport,
      terminalText(reports.trimEnd()),
      this.head || reports ? "" : remark(say("Nothing was printed.")),
    );
    if (reports) this.text.scrollTop = firstReport.offsetTop;
  }

  private cutMark(): HTMLElement[] {
    return this.hasOverflowed ? [remark(say("The rest of the output is left out."))] : [];
  }

  private end(...rest: (Node | string)[]): void {
    cancelAnimationFrame(this.nextPaint);
    this.state = "ended";
    this.element.setAttribute("aria-busy", "false");
    this.paint(...rest);
  }

  private paint(...rest: (Node | string)[]): void {
    this.text.replaceChildren(terminalText(this.head), ...rest);
  }
}
