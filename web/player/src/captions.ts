// What the script printed: before this step, and on the last frame after it too.

import { handOnFocus, html } from "./dom";
import { type Passage, stepOf } from "./replay";
import type { Timeline } from "./timeline";
import { say } from "./words";

function passage({ kind, text }: Passage): HTMLElement {
  return html(kind === "block" ? "pre" : "p", {}, text);
}

export function captions(timeline: Timeline, closing: Passage[]): HTMLElement {
  const element = html("section", {
    class: "captions card",
    tabindex: 0,
    "aria-label": say("Caption"),
  });
  let shown: Passage[] = [];

  timeline.listen((frame) => {
    const opening = stepOf(timeline.frames, frame)[0]?.caption ?? [];
    const ending = frame === timeline.frames.at(-1) ? closing : [];
    const all = [...opening, ...ending];
    // The reader's place in a long caption is kept through the phases.
    if (all.length === shown.length && all.every((one, nth) => one === shown[nth])) return;
    shown = all;
    // An empty pane is hidden.
    if (all.length === 0) handOnFocus(element);
    const rule = opening.length > 0 && ending.length > 0 ? [html("hr")] : [];
    element.replaceChildren();
    for (const part of [...opening.map(passage), ...rule, ...ending.map(passage)])
      element.append(part);
    element.scrollTop = 0;
  });
  return element;
}
