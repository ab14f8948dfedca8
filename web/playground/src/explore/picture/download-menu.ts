// The menu of files that a replay can become.

import { button, clamp, html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { NumberBox } from "../../number-box";
import { download } from "./download";

const LAST_STEP = 2 ** 32 - 1;

export interface DownloadMenu {
  element: HTMLElement;
  /** A range of steps belongs to the script that it was chosen for. */
  forgetSteps(): void;
}

export function downloadMenu(script: () => { text: string; title: string }): DownloadMenu {
  const first = new NumberBox(say("From step"), 1, 1, LAST_STEP);
  const last = html("input", { type: "number", min: 1, placeholder: say("end") });
  const summary = html("summary", {}, say("Download"));
  const menu = html("details", { class: "downloads" }, summary);
  const choice = (ending: string, name: string, use: string): HTMLElement =>
    button({ "aria-label": name }, html("span", {}, html("b", {}, name), use), () => {
      menu.open = false;
      summary.focus();
      const end = clamp(Math.round(last.valueAsNumber) || LAST_STEP, first.value, LAST_STEP);
      const steps = { first: first.value, last: end };
      void download({ ...script(), ending, steps }, () => summary.focus());
    });
  const range = [first.labelled(), html("label", { class: "number-box" }, say("To step"), last)];
  menu.append(
    html(
      "div",
      { class: "card" },
      choice("gif", "GIF", say("An animation, for any blog")),
      choice("html", "HTML", say("This player, in one file")),
      choice("svg", "SVG", say("Every frame, on one sheet")),
      choice("md", "Markdown", say("A post, with grids as text")),
      html("div", { class: "row" }, ...range),
    ),
  );
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    summary.focus();
  });
  document.addEventListener("pointerdown", (event) => {
    menu.open &&= event.composedPath().includes(menu);
  });
  function forgetSteps(): void {
    first.set(1);
    last.value = "";
  }
  return { element: menu, forgetSteps };
}
