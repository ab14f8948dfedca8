// The buttons, the slider and the box that move through a timeline.

import { button, handOnFocus, html, iconButton, setText } from "./dom";
import { puzzleOf } from "./puzzles/all";
import { type Frame, type Phase, stepOf } from "./replay";
import { stepBox } from "./step-box";
import type { Timeline } from "./timeline";
import { say } from "./words";

function slider(timeline: Timeline): HTMLElement {
  const input = html("input", { type: "range", min: 0, "aria-label": say("Frame") });
  input.addEventListener("input", () => timeline.seek(Number(input.value)));
  timeline.listen((frame) => {
    const count = timeline.frames.length;
    const phase = puzzleOf(frame)
      .phases()
      .find(({ phase }) => phase === frame.phase);
    const title = phase ? `${frame.heading}, ${phase.name}` : frame.heading;
    const values = { title, number: frame.index + 1, count };
    input.max = String(count - 1);
    input.value = String(frame.index);
    input.setAttribute("aria-valuetext", say("{title}. Frame {number} of {count}.", values));
  });
  return input;
}

function speeds(timeline: Timeline): HTMLElement {
  const buttons = [1, 3, 10].map((speed) => {
    const made = button({ "aria-pressed": String(speed === timeline.speed) }, `${speed}×`, () => {
      timeline.speed = speed;
      for (const other of buttons) other.setAttribute("aria-pressed", String(other === made));
    });
    return made;
  });
  return html("div", { class: "segments", role: "group", "aria-label": say("Speed") }, ...buttons);
}

export function controls(timeline: Timeline): HTMLElement {
  const play = button({ class: "play primary" }, "", () => timeline.toggle());
  timeline.listen(() => setText(play, timeline.isPlaying ? say("Pause") : say("Play")));
  return html(
    "div",
    { class: "controls", role: "group", "aria-label": say("Player") },
    iconButton(say("Step back"), "M3 3h2v10H3zM13 3v10L6 8z", () => timeline.skip(-1)),
    play,
    iconButton(say("Step forward"), "M11 3h2v10h-2zM3 3v10l7-5z", () => timeline.skip(1)),
    slider(timeline),
    stepBox(timeline),
    speeds(timeline),
  );
}

/** A button for each phase of the current step. At a start, they lead into the step after it. */
export function phasePills(timeline: Timeline): HTMLElement {
  const group = html("div", { class: "phases", role: "group", "aria-label": say("Phase") });
  let pills = new Map<Phase, HTMLButtonElement>();

  function target(phase: Phase): Frame | undefined {
    const { frames, current } = timeline;
    const inStep = current.phase === "start" ? frames[current.index + 1] : current;
    return inStep && stepOf(frames, inStep).find((frame) => frame.phase === phase);
  }

  timeline.listen((frame) => {
    const phases = puzzleOf(frame).phases();
    // Making them anew for each frame would drop the focus.
    if (!phases.every(({ phase }) => pills.has(phase))) {
      for (const pill of pills.values()) handOnFocus(pill);
      pills = new Map();
      for (const { phase, name } of phases) {
        pills.set(
          phase,
          button({}, name, () => timeline.seek(target(phase)?.index ?? 0)),
        );
      }
      group.replaceChildren(...pills.values());
    }
    for (const [phase, pill] of pills) {
      const leadsNowhere = target(phase) === undefined;
      if (leadsNowhere) handOnFocus(pill);
      pill.disabled = leadsNowhere;
      pill.setAttribute("aria-current", phase === frame.phase ? "step" : "false");
    }
  });
  return group;
}
