// On small screens, in both languages, every word can be read and nothing moves between frames.

import assert from "node:assert/strict";
import { example, inEachBrowser } from "./suite.js";

/** Runs in the page: the parts of the stage that hold more than they show. */
function cutParts() {
  const parts = document.querySelectorAll("html, .stage, .stage-parts > *");
  const isCut = (part) =>
    part.scrollWidth > part.clientWidth + 1 ||
    (part.localName !== "html" && part.scrollHeight > part.clientHeight + 2);
  return [...parts].filter(isCut).map((part) => part.className || part.localName);
}

inEachBrowser((using) => {
  for (const [width, height] of [
    [320, 568],
    [390, 844],
    [844, 390],
  ]) {
    for (const language of ["en", "ko"]) {
      const options = { size: { width, height }, args: ["--lang", language] };
      const title = `nothing is cut or jumps at ${width}×${height} in ${language}`;
      using(title, example("hook"), options, async (replay) => {
        const boxes = async () => [await replay.box(".board"), await replay.box(".controls")];
        const [board, controls] = await boxes();
        assert.ok(controls.bottom <= height && controls.right <= width);
        assert.ok(board.height >= 170, `the grid has ${board.height} pixels`);
        await replay.press("End");
        await replay.clickCell(6, 3);
        assert.deepEqual(await replay.page.evaluate(cutParts), []);
        assert.deepEqual(await boxes(), [board, controls]);
      });
    }
  }
});
