// The input that a solution fails on: both answers, and the right run in the player.

import { button, html } from "@dripstone/player/dom";
import { listenForKeys } from "@dripstone/player/keys";
import { type Cell, framesOf, stepOf } from "@dripstone/player/replay";
import { Stage } from "@dripstone/player/stage";
import { Timeline } from "@dripstone/player/timeline";
import { say } from "@dripstone/player/words";
import { complain, mention } from "../notice";
import { withCode } from "../prose";
import { core } from "./core";
import type { Counterexample } from "./protocol";

function block(title: string, content: (Node | string)[], ...tools: Node[]): HTMLElement {
  return html(
    "figure",
    {},
    html("figcaption", {}, title, ...tools),
    html("pre", { tabindex: 0 }, ...content),
  );
}

function marked(grid: string, cells: Cell[]): (Node | string)[] {
  if (cells.length === 0) return [grid];
  const width = grid.indexOf("\n") + 1;
  const parts: (Node | string)[] = [];
  let from = 0;
  for (const { row, col } of cells) {
    const at = row * width + col;
    parts.push(grid.slice(from, at), html("mark", {}, grid.charAt(at)));
    from = at + 1;
  }
  return [...parts, grid.slice(from)];
}

async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    mention(say("The input was copied."));
  } catch {
    complain(say("The browser would not copy it. Select the input, and copy it yourself."));
  }
}

function answers({ input, expected, actual, differing }: Counterexample): HTMLElement {
  const copyButton = button({}, say("Copy"), () => void copy(input));
  return html(
    "div",
    { class: "answers" },
    block(say("Input"), [input], copyButton),
    block(say("Expected"), marked(expected, differing)),
    actual === "" ? "" : block(say("Yours"), marked(actual, differing)),
  );
}

async function player({ input, differing, landmarks }: Counterexample): Promise<HTMLElement> {
  const frames = framesOf(await core.call("replay", input));
  const timeline = new Timeline(frames);
  const stage = new Stage(timeline);
  listenForKeys(stage.element, timeline, stage.board);
  stage.board.mark(differing);
  const play = (step: number): void => {
    timeline.seekStep(step);
    timeline.play(timeline.current.index, stepOf(frames, timeline.current).at(-1)?.index);
  };
  const links = landmarks.map(({ step, title }) =>
    html(
      "p",
      { class: "landmark" },
      html("span", {}, ...withCode(`${title}.`)),
      button({}, say("Play step {step}", { step }), () => play(step)),
    ),
  );
  const firstWrong = landmarks.at(-1);
  if (firstWrong) timeline.seekStep(firstWrong.step);
  const key = say("The outlined cells are those in which the two answers differ.");
  const legend = differing.length > 0 ? html("p", { class: "aside" }, key) : "";
  return html("div", { class: "replay" }, ...links, stage.element, legend);
}

export async function counterexampleView(found: Counterexample): Promise<HTMLElement> {
  return html(
    "section",
    { class: "counterexample" },
    html("h3", {}, found.headline),
    ...found.remarks.map((remark) => html("p", {}, ...withCode(remark))),
    answers(found),
    found.errors === "" ? "" : block(say("Its standard error"), [found.errors]),
    await player(found),
  );
}
