// What the tab says when it has no verdict to show, and where the command does better.

import { button, html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { INSTALL } from "../prose";
import { megabytes } from "./bench";
import { type Choice, guessLanguage, LANGUAGES, runsHere } from "./languages";
import type { Report } from "./protocol";
import { bytesToFetch } from "./sandbox/kits";

const WORTH_MENTIONING = 500_000;

function command(problem: number, language: Choice): HTMLElement {
  const line = `dripstone judge ${problem} ${LANGUAGES[language].file}`;
  return html(
    "div",
    {},
    html("pre", { class: "command", tabindex: 0 }, line),
    html("a", { href: INSTALL }, say("Install the command")),
  );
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

/** For a source that got nowhere, and looks like another language than the chosen one. */
export function otherLanguage(
  { verdict, tests }: Report,
  { text, language }: { text: string; language: Choice },
  choose: (language: Choice) => void,
): HTMLElement | string {
  const gotNowhere = verdict !== "not-judged" && tests.every((test) => test.verdict === "crash");
  const guess = guessLanguage(text);
  if (!gotNowhere || !guess || guess === language) return "";
  const [name, chosen] = [LANGUAGES[guess].name, LANGUAGES[language].name];
  return html(
    "div",
    { class: "note", "data-kind": "language" },
    html(
      "p",
      {},
      say("Check the language. This looks like {name}, and was built as {chosen}.", {
        name,
        chosen,
      }),
    ),
    html(
      "p",
      { class: "line" },
      button({}, say("Choose {name}", { name }), () => choose(guess)),
    ),
  );
}

function whyUseCommand({ verdict }: Report, language: Choice): string {
  const isCompiled = language === "c" || language === "cpp";
  if (verdict === "not-judged") return say("The command can judge it:");
  if (!isCompiled) return say("The command also judges time and memory:");
  return verdict === "build-error"
    ? say("The compiler here is Clang. The command uses your own compiler:")
    : say("The command also judges time and memory, and finds more memory errors:");
}

export function afterword(report: Report, problem: number, language: Choice): HTMLElement {
  const why = html("p", { class: "aside" }, whyUseCommand(report, language));
  return html("footer", {}, why, command(problem, language));
}
