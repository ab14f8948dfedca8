// Throwing and moving from the picture.

import type { Tool } from "@dripstone/player/board/tool";
import { button, html } from "@dripstone/player/dom";
import type { Frame } from "@dripstone/player/replay";
import { say } from "@dripstone/player/words";
import { NumberBox } from "../../number-box";
import type { StepRequest } from "../protocol";

/** A tool for the board, and the controls that go with it. */
export interface Kit {
  tool: Tool;
  controls: HTMLElement[];
  /** Hears of each frame that is shown. */
  follow?(frame: Frame): void;
}

export function hint(text: string): HTMLElement {
  return html("p", { class: "hint" }, text);
}

export function steppingKit(frame: Frame, takeStep: (request: StepRequest) => void): Kit {
  return { cave: throwing, rain: moving }[frame.puzzle](takeStep);
}

/** A judge input has its own order of throws and its own counts, so it is not added to. */
export function inputKit(onConvert: () => void): Kit {
  const convert = button({}, say("Turn it into a script"), onConvert);
  return { tool: {}, controls: [hint(say("This is a judge input.")), convert] };
}

function throwing(takeStep: (request: StepRequest) => void): Kit {
  let rows = 1;
  const height = new NumberBox(say("Height"), 1, 1, rows);
  const from = (name: string, arrow: string, isFromLeft: boolean): HTMLElement =>
    button({ "aria-label": name, title: name }, arrow, () =>
      takeStep({ kind: "throw", isFromLeft, height: height.value }),
    );
  const throwers = html(
    "div",
    { class: "row" },
    from(say("Throw from the left"), "→", true),
    height.input,
    from(say("Throw from the right"), "←", false),
  );
  return {
    tool: {
      beside: ({ row, isLeft }) =>
        takeStep({ kind: "throw", isFromLeft: isLeft, height: rows - row }),
    },
    controls: [throwers, hint(say("Click beside a row to throw a stick."))],
    follow(frame) {
      rows = frame.rows;
      height.input.max = String(rows);
    },
  };
}

function moving(takeStep: (request: StepRequest) => void): Kit {
  const distance = new NumberBox(say("Distance"), 1, 0, 999);
  const point = (arrow: string, name: string): HTMLElement =>
    // The selector keeps phones from drawing an emoji.
    button({ "aria-label": name, title: name }, `${arrow}\ufe0e`, () =>
      takeStep({ kind: "move", arrow, distance: distance.value }),
    );
  const compass = html(
    "div",
    { class: "compass", role: "group", "aria-label": say("Compass") },
    point("↖", say("Move northwest")),
    point("↑", say("Move north")),
    point("↗", say("Move northeast")),
    point("←", say("Move west")),
    distance.input,
    point("→", say("Move east")),
    point("↙", say("Move southwest")),
    point("↓", say("Move south")),
    point("↘", say("Move southeast")),
  );
  const advice = say("Click an arrow to move the clouds. The distance is in the middle.");
  return { tool: {}, controls: [compass, hint(advice)] };
}
