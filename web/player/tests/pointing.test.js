// What the mouse reads out, and what moving it costs.

import assert from "node:assert/strict";
import { inEachBrowser, largest } from "./suite.js";

const HUGE_FIELD = `rain {\n${`${"0 9 ".repeat(400)}\n`.repeat(800)}}\nmove → 1`;
const HUGE_CAVE = `cave {\n${`${"x.".repeat(400)}\n`.repeat(800)}}\nthrow 800`;

inEachBrowser((using) => {
  const viewChanges = {
    "a key zooms": (replay) => replay.press("+", "+", "+"),
    "the wheel scrolls": (replay) => replay.page.mouse.wheel({ deltaY: -200 }),
    "the window shrinks": (replay) => replay.page.setViewport({ width: 1280, height: 640 }),
  };
  for (const [change, make] of Object.entries(viewChanges)) {
    using(`the chosen cell is still read when ${change}`, largest("rain"), {}, async (replay) => {
      await replay.clickCell(45, 5);
      await replay.pointAt(41, 9);
      assert.match(await replay.text(".readout"), /^Row 41, column 9:/);
      await make(replay);
      await replay.waitFor(".readout", "Row 45, column 5:");
      await replay.page.mouse.move(replay.pointer[0] + 1, replay.pointer[1]);
      assert.doesNotMatch(await replay.text(".readout"), /^Row 45, column 5:/);
    });
  }

  using("a clicked cell is still read when all is shown", largest("rain"), {}, async (replay) => {
    await replay.clickCell(45, 5);
    await replay.press("0");
    assert.match(await replay.text(".readout"), /^Row 45, column 5:/);
  });

  using("pointing and choosing paint no cell again", largest("rain"), {}, async (replay) => {
    const pointing = await replay.shapesPaintedBy(async () => {
      await replay.pointAt(44, 3);
      await replay.clickCell(45, 5);
    });
    assert.equal(pointing, 0);
    assert.ok((await replay.shapesPaintedBy(() => replay.press("ArrowRight"))) > 100);
  });

  for (const [world, source] of Object.entries({ field: HUGE_FIELD, cave: HUGE_CAVE })) {
    using(`all of a huge ${world} is shown without a shape a cell`, source, {}, async (replay) => {
      await replay.painted();
      assert.ok((await replay.shapesPaintedBy(() => replay.press("0", "ArrowRight"))) < 2000);
      assert.equal(await replay.text(".whole"), "Close up");
      const middleOpacity = await replay.page.$eval(".board canvas", (canvas) => {
        const pen = canvas.getContext("2d");
        return pen.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3];
      });
      assert.equal(middleOpacity, 255);
    });
  }
});
