// The box that shows the current step, and goes to one that is typed.

import { handOnFocus, html, setText } from "./dom";
import type { Timeline } from "./timeline";
import { say } from "./words";

export function stepBox(timeline: Timeline): HTMLElement {
  const name = say("Go to step");
  const input = html("input", { type: "number", min: 0, "aria-label": name, title: name });
  const last = html("span");
  let isTyping = false;

  function showStep(): void {
    const step = String(timeline.current.step);
    if (isTyping || input.value === step) return;
    input.value = step;
    // The next digit starts a new number, however often playing has changed this one.
    if (input === document.activeElement) input.select();
  }

  function finishTyping(isWanted: boolean): void {
    if (!isTyping) return;
    isTyping = false;
    if (isWanted && !Number.isNaN(input.valueAsNumber)) timeline.seekStep(input.valueAsNumber);
    showStep();
  }

  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", () => {
    isTyping = true;
  });
  // Typing the number that the box last showed is no `change`, though playing has gone past it.
  for (const type of ["change", "blur"]) input.addEventListener(type, () => finishTyping(true));
  input.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" && key !== "Escape") return;
    finishTyping(key === "Enter");
    // The arrow keys are the player's again.
    handOnFocus(input);
  });
  timeline.listen(() => {
    const steps = String(timeline.frames.at(-1)?.step);
    input.style.width = `${steps.length + 2.5}ch`;
    setText(last, `/ ${steps}`);
    showStep();
  });
  return html("label", { class: "go-to" }, html("span", {}, say("Step")), input, last);
}
