// The source, coloured, with the current statement marked.

import { html, setText } from "./dom";
import type { Line, Place, Source } from "./replay";
import type { Timeline } from "./timeline";
import { say } from "./words";

/** The characters from `from` up to `to`, coloured. */
function coloured(line: Line, from: number, to: number): (Node | string)[] {
  const characters = Array.from(line.text);
  const slice = (start: number, end: number): string =>
    characters.slice(Math.max(start, from), Math.min(end, to)).join("");
  const parts: (Node | string)[] = [];
  let done = 0;
  for (const [start, end, kind] of line.tokens) {
    parts.push(slice(done, start));
    if (slice(start, end)) parts.push(html("span", { class: `token-${kind}` }, slice(start, end)));
    done = end;
  }
  return [...parts, slice(done, to)];
}

function marked(line: Line, { from, to }: Place): (Node | string)[] {
  const start = line.number === from[0] ? from[1] - 1 : 0;
  const end = line.number === to[0] ? to[1] - 1 : Infinity;
  const mark = html("mark", {}, ...coloured(line, start, end));
  return [...coloured(line, 0, start), mark, ...coloured(line, end, Infinity)];
}

function scrollTo(mark: HTMLElement, pane: HTMLElement): void {
  const fromTop = mark.offsetTop - pane.scrollTop;
  if (fromTop < 0 || fromTop > pane.clientHeight - 40) {
    pane.scrollTop = mark.offsetTop - pane.clientHeight / 3;
  }
}

export function listing(timeline: Timeline, sources: Source[]): HTMLElement {
  const name = html("h3");
  const pane = html("div", {
    class: "source",
    tabindex: 0,
    role: "region",
    "aria-label": say("Source"),
  });
  let shown: Source | undefined;
  let rows: { line: Line; element: HTMLElement }[] = [];

  function follow(): void {
    const mark = pane.querySelector("mark");
    if (mark) scrollTo(mark, pane);
  }

  timeline.listen(({ place }) => {
    const source = sources[place.listing];
    if (!source) return;
    if (source !== shown) {
      shown = source;
      setText(name, source.name);
      rows = source.lines.map((line) => ({
        line,
        element: html("div", { "data-number": line.number }, ...coloured(line, 0, Infinity)),
      }));
      pane.replaceChildren(...rows.map((row) => row.element));
    }
    for (const { line, element } of rows) {
      const isCurrent = place.from[0] <= line.number && line.number <= place.to[0];
      if (!isCurrent && !element.classList.contains("current")) continue;
      element.classList.toggle("current", isCurrent);
      element.replaceChildren(...(isCurrent ? marked(line, place) : coloured(line, 0, Infinity)));
    }
    follow();
  });
  new ResizeObserver(follow).observe(pane);
  return html("section", { class: "listing card" }, name, pane);
}
