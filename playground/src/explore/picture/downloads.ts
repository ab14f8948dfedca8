// The replay as a file.

import { button, clamp, html } from "@dripstone/player/dom";
import { framesOf } from "@dripstone/player/replay";
import { say } from "@dripstone/player/words";
import { complain, mention } from "../../notice";
import { NumberBox } from "../../number-box";
import { terminalText } from "../../terminal";
import type { Attempt, Steps } from "../protocol";

const LAST_STEP = 2 ** 32 - 1;

export interface Renderer {
  title(): string;
  /** For an ending that the command does not know, the text is the player's JSON. */
  render(file: string, steps: Steps): Promise<Attempt | undefined>;
}

function save(file: string, contents: Blob): void {
  const url = URL.createObjectURL(contents);
  html("a", { href: url, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

async function download(renderer: Renderer, ending: string, steps: Steps): Promise<void> {
  const name = renderer.title().replace(/\.(drip|in)$/, "");
  const file = `${name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "replay"}.${ending}`;
  const rendered = await renderer.render(file, steps);
  if (!rendered) return;
  if ("reports" in rendered) {
    complain(html("pre", { class: "terminal" }, terminalText(rendered.reports.trimEnd())));
  } else if (ending === "gif") {
    const { animatedGif } = await import("./gif");
    const frames = framesOf(JSON.parse(rendered.text));
    const count = frames.length;
    const progress = (number: number): void =>
      mention(say("Drawing frame {number} of {count}…", { number, count }));
    save(file, await animatedGif(frames, progress));
  } else {
    save(file, new Blob([rendered.text], { type: "application/octet-stream" }));
  }
  if ("text" in rendered) mention(say("Downloaded {file}.", { file }));
}

export function downloads(renderer: Renderer): HTMLElement {
  const first = new NumberBox(say("From step"), 1, 1, LAST_STEP);
  const last = html("input", { type: "number", min: 1, placeholder: say("end") });
  const summary = html("summary", {}, say("Download"));
  const menu = html("details", { class: "downloads" }, summary);
  const choice = (ending: string, name: string, use: string): HTMLElement =>
    button({ "aria-label": name }, html("span", {}, html("b", {}, name), use), () => {
      menu.open = false;
      summary.focus();
      const end = clamp(Math.round(last.valueAsNumber) || LAST_STEP, first.value, LAST_STEP);
      download(renderer, ending, { first: first.value, last: end }).catch(() =>
        complain(say("Part of the page could not be loaded. Check the connection, and reload.")),
      );
    });
  const steps = [first.labelled(), html("label", { class: "number-box" }, say("To step"), last)];
  menu.append(
    html(
      "div",
      { class: "card" },
      choice("gif", "GIF", say("An animation, for any blog")),
      choice("html", "HTML", say("This player, in one file")),
      choice("svg", "SVG", say("Every frame, on one sheet")),
      choice("md", "Markdown", say("A post, with grids as text")),
      html("div", { class: "row" }, ...steps),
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
  return menu;
}
