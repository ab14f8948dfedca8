// The Judge tab: a solution beside its verdict.

import { button, html, setText } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { NotLoaded } from "../core/worker";
import { mention } from "../notice";
import { RunButton } from "../run-button";
import { afterword, introduction, otherLanguage } from "./advice";
import { judge, type Watcher } from "./bench";
import { counterexampleView } from "./counterexample";
import { Form } from "./form";
import { runsHere } from "./languages";
import type { Report } from "./protocol";
import { noteView, testsView, verdictView } from "./report";
import { DownloadError } from "./sandbox/kits";

class JudgeTab {
  readonly element: HTMLElement;
  private readonly form = new Form({
    choose: () => this.reset(),
    edit: () => this.markIfStale(),
    submit: () => void this.start(),
  });
  private readonly button = new RunButton(
    say("Judge"),
    () => void this.start(),
    () => this.stop(),
  );
  private readonly stale = html("p", { class: "stale", role: "status" });
  private readonly doing = html("p");
  private readonly bar = html("progress", { max: 1, "aria-label": say("Progress") });
  private readonly progress = html("div", { class: "progress" }, this.doing, this.bar);
  private readonly verdict = html("div", { role: "status" });
  private readonly details = html("div", { class: "details" });
  private readonly result = html(
    "section",
    { class: "result card", "aria-label": say("Result") },
    this.stale,
    this.verdict,
    this.progress,
    this.details,
  );
  private running: AbortController | undefined;
  /** The code that the verdict in view is about. */
  private judged: string | undefined;

  constructor() {
    const promise = say("Your code never leaves this tab. It is built and run in your browser.");
    this.element = html(
      "div",
      { class: "judge" },
      html("div", { class: "bar" }, ...this.form.controls, this.button.element),
      this.form.editor,
      html("p", { class: "promise aside" }, promise),
      this.result,
    );
    this.reset();
  }

  private reset(): void {
    this.setRunning(undefined);
    this.clear();
    this.details.append(introduction(this.form.problem, this.form.language));
  }

  private clear(): void {
    this.verdict.replaceChildren();
    this.details.replaceChildren();
    this.judged = undefined;
    this.markIfStale();
  }

  private markIfStale(): void {
    const isStale = this.judged !== undefined && this.judged !== this.form.text;
    const warning = say("This verdict is out of date: the code has changed since it was judged.");
    setText(this.stale, isStale ? warning : "");
  }

  private stop(): void {
    this.setRunning(undefined);
    if (!this.verdict.hasChildNodes()) this.reset();
  }

  private setRunning(running: AbortController | undefined): void {
    this.running?.abort();
    this.running = running;
    this.progress.hidden = !running;
    this.result.setAttribute("aria-busy", String(running !== undefined));
    this.button.element.disabled = !runsHere(this.form.language);
    this.button.showRunning(running !== undefined);
  }

  private showProgress(doing: string, share?: number): void {
    setText(this.doing, doing);
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  private async showReport(report: Report, text: string, signal: AbortSignal): Promise<void> {
    const { form } = this;
    const { problem, language } = form;
    const found = report.counterexample ? await counterexampleView(report.counterexample) : "";
    if (signal.aborted) return;
    this.verdict.replaceChildren(verdictView(report));
    this.details.replaceChildren(
      otherLanguage(report, { text, language }, (other) => {
        form.setLanguage(other);
        form.focusLanguage();
      }),
      ...report.notes.map((note) => noteView(note, (line) => form.showLine(line))),
      found,
      testsView(report),
      afterword(report, problem, language),
    );
    this.judged = text;
    this.markIfStale();
  }

  private async start(): Promise<void> {
    const { form } = this;
    const { problem, language } = form;
    if (!runsHere(language)) return;
    if (form.text.trim() === "") return mention(say("Paste a solution first."));
    const running = new AbortController();
    const { signal } = running;
    this.setRunning(running);
    this.clear();
    this.showProgress(say("Starting…"));
    this.result.scrollIntoView({ block: "nearest" });
    try {
      await form.mendSpaces();
      const { text } = form;
      // Each report is shown after those that came before it.
      let shown = Promise.resolve();
      const watcher: Watcher = {
        progress: (doing, share) => this.showProgress(doing, share),
        tested: (report) => {
          shown = shown.then(() => this.showReport(report, text, signal));
        },
      };
      watcher.tested(await judge(problem, language, text, watcher, signal));
      await shown;
      signal.throwIfAborted();
    } catch (error) {
      if (signal.aborted) return;
      this.showFailure(error);
    }
    this.setRunning(undefined);
  }

  private showFailure(error: unknown): void {
    const reason = error instanceof Error ? error.message : String(error);
    const text =
      error instanceof DownloadError || error instanceof NotLoaded
        ? say("The download failed. Check the connection. What has arrived is kept.")
        : say("This browser could not finish judging: {reason}", { reason });
    const retry = button({ class: "primary" }, say("Try again"), () => void this.start());
    this.verdict.append(html("div", { class: "failure" }, html("p", {}, text), retry));
  }
}

export function judgeView(): HTMLElement {
  return new JudgeTab().element;
}
