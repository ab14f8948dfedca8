// A verdict, with its notes and its tests.

import { button, html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { withCode } from "../prose";
import type { Note, Report } from "./protocol";

function outcome({ verdict, score, setback }: Report): HTMLElement {
  if (verdict === "build-error") return html("pre", { tabindex: 0 }, setback ?? "");
  return html("p", {}, ...withCode(setback ?? score));
}

export function verdictView(report: Report): HTMLElement {
  const { verdict, title, caveat } = report;
  return html(
    "header",
    { class: "verdict", "data-verdict": verdict },
    html("h2", {}, title),
    outcome(report),
    caveat === null ? "" : html("p", { class: "caveat" }, ...withCode(caveat)),
  );
}

export function noteView(note: Note, showLine: (number: number) => void): HTMLElement {
  const { kind, title, message, line } = note;
  const view = html("div", { class: "note", "data-kind": kind });
  if (title) view.append(html("h3", {}, title));
  view.append(html("p", {}, ...withCode(message)));
  if (line) {
    const { number, code } = line;
    const link = button({}, say("Line {number}", { number }), () => showLine(number));
    view.append(html("p", { class: "line" }, link, html("code", {}, code)));
  }
  return view;
}

function milliseconds(seconds: number): string {
  return say("{count} ms", { count: Math.round(seconds * 1000) });
}

export function testsView({ tests }: Report): HTMLElement | string {
  if (tests.length === 0) return "";
  const time = milliseconds(Math.max(...tests.map((test) => test.seconds)));
  const row = (tag: "th" | "td", cells: string[], verdict = ""): HTMLElement =>
    html("tr", { "data-verdict": verdict }, ...cells.map((cell) => html(tag, {}, cell)));
  const rows = tests.map(({ name, verdict, title, seconds }) =>
    row("td", [name, title, milliseconds(seconds)], verdict),
  );
  return html(
    "details",
    { class: "tests" },
    html(
      "summary",
      {},
      say("The longest test took {time}. A time in a browser gives no verdict.", { time }),
    ),
    html("table", {}, row("th", [say("Test"), say("Verdict"), say("Time")]), ...rows),
  );
}
