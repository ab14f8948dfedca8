// What the tab says when it has no verdict to show, and where the command does better.

import { html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { megabytes } from "./bench";
import { type Choice, LANGUAGES, runsHere } from "./languages";
import type { Report } from "./protocol";
import { bytesToFetch } from "./sandbox/kits";

const WORTH_MENTIONING = 500_000;

function command(problem: number, language: Choice): HTMLElement {
  const line = `dripstone judge ${problem} ${LANGUAGES[language].file}`;
  return html("pre", { class: "command", tabindex: 0 }, line);
}

export function introduction(problem: number, language: Choice): HTMLElement {
  const { name } = LANGUAGES[language];
  if (!runsHere(language)) {
    return html(
      "div",
      { class: "introduction" },
      html("h2", {}, say("{name} needs the command", { name })),
      html("p", {}, say("A browser cannot build it. With dripstone installed, run this:")),
      command(problem, language),
    );
  }
  const bytes = bytesToFetch(language);
  const download = say("The first run downloads {size} MB for {name}.", {
    size: megabytes(bytes),
    name,
  });
  return html(
    "div",
    { class: "introduction" },
    html("h2", {}, say("Is it right? If not, why not?")),
    html(
      "ol",
      {},
      html("li", {}, say("Choose the problem, and paste your solution.")),
      html("li", {}, say("It is run on tests that catch the usual mistakes.")),
      html("li", {}, say("An input that it fails on is shrunk, and replayed step by step.")),
    ),
    bytes < WORTH_MENTIONING ? "" : html("p", { class: "aside" }, download),
  );
}

export function afterword(report: Report, problem: number, language: Choice): HTMLElement {
  const isCompiled = language === "c" || language === "cpp";
  const text =
    isCompiled && report.buildError !== null
      ? say("The compiler here is Clang, with no exceptions. The command uses your own compiler:")
      : isCompiled
        ? say("The command also judges time and memory, and finds memory errors:")
        : say("The command also judges time and memory:");
  return html("footer", {}, html("p", { class: "aside" }, text), command(problem, language));
}
