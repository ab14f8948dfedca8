// The minerals or the water over time. Only frames of the current puzzle are plotted.

import { html, setText, svg } from "./dom";
import { puzzleOf } from "./puzzles/all";
import type { Frame } from "./replay";
import type { Timeline } from "./timeline";
import { grouped, say } from "./words";

const WIDTH = 300;
const HEIGHT = 56;

function describe(series: Frame[], least: number, most: number): string {
  const steps = series.filter((frame) => frame.phase !== "start");
  const first = steps[0]?.step;
  const last = steps.at(-1)?.step;
  if (first === undefined || last === undefined) return say("No steps were taken.");
  const values = { first, last, least: grouped(least), most: grouped(most) };
  return first === last
    ? say("In step {first}: least {least}, most {most}.", values)
    : say("In steps {first} to {last}: least {least}, most {most}.", values);
}

export function plot(timeline: Timeline): HTMLElement {
  const measure = html("span");
  const total = html("b", { class: "total" });
  const curve = svg("path", { class: "curve" });
  const now = svg("path", { class: "now" });
  const scale = html("p", { class: "scale" });
  const size = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };

  timeline.listen((current) => {
    const series = timeline.frames.filter((frame) => frame.puzzle === current.puzzle);
    const totals = series.map((frame) => Number(frame.total));
    const least = Math.min(...totals);
    const most = Math.max(...totals);
    const x = (nth: number): number => (WIDTH * nth) / Math.max(series.length - 1, 1);
    const y = (amount: number): number =>
      4 + ((HEIGHT - 8) * (most - amount)) / (most - least || 1);
    // Each world has a line of its own, which starts as a dot.
    const points = series.map((frame, nth) => {
      const point = `${x(nth)} ${y(Number(frame.total))}`;
      return frame.phase === "start" ? `M${point}h0` : `L${point}`;
    });
    curve.setAttribute("d", points.join(""));
    now.setAttribute("d", `M${x(series.indexOf(current))} 0v${HEIGHT}`);
    setText(measure, puzzleOf(current).measure());
    setText(total, grouped(current.total));
    setText(scale, describe(series, least, most));
  });
  const picture = svg("svg", { ...size, "aria-hidden": "true" }, now, curve);
  return html("section", { class: "plot card" }, html("h3", {}, measure, total), picture, scale);
}
