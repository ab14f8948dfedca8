// The current frame in the page's address, as `#frame=12`, so that a link can point at it.

import type { Timeline } from "./timeline";

/** Browsers limit how often the address may change. */
const SETTLING = 150;

export function keepInAddress(timeline: Timeline): void {
  let timer: number | undefined;

  function read(): void {
    const number = /^#frame=(\d+)$/.exec(location.hash)?.[1];
    if (number !== undefined) timeline.seek(Number(number) - 1);
  }

  read();
  addEventListener("hashchange", read);
  timeline.listen((frame) => {
    clearTimeout(timer);
    if (frame.index === 0 && location.hash === "") return;
    timer = setTimeout(() => history.replaceState(null, "", `#frame=${frame.index + 1}`), SETTLING);
  });
}
