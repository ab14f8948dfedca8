// A lesson's words, above its script.

import { button, html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { withCode } from "../../prose";
import { tourScripts } from "./library";
import { lessons } from "./tour";

/** Nothing, unless the script with this key is a lesson's. */
export function lessonCard(key: string, open: (key: string) => void): HTMLElement[] {
  const scripts = tourScripts();
  const index = scripts.findIndex((script) => script.key === key);
  const lesson = lessons()[index];
  if (!lesson) return [];
  const previous = scripts[index - 1];
  const next = scripts[index + 1];
  const place = say("Lesson {number} of {count}", { number: index + 1, count: scripts.length });
  return [
    html(
      "header",
      {},
      html("h2", {}, html("small", {}, place), lesson.title),
      previous ? button({}, say("Back"), () => open(previous.key)) : "",
      next ? button({ class: "primary" }, say("Next"), () => open(next.key)) : "",
    ),
    html("p", {}, ...withCode(lesson.text)),
    html("p", { class: "task" }, html("b", {}, say("Try it")), ...withCode(lesson.task)),
  ];
}
