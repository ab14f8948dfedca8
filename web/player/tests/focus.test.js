// The control that has the focus keeps its keys and its text, and never takes the focus away.

import assert from "node:assert/strict";
import { FIELD, inEachBrowser, largest, SMALL } from "./suite.js";

const LONG_CAPTION = `print "${"A long caption. ".repeat(400)}"`;
const LONG_PANES = `${LONG_CAPTION}\ncave { xx }\nthrow 1\n${"# A remark.\n".repeat(200)}`;

inEachBrowser((using) => {
  async function playWithBoxFocused(replay) {
    await replay.click("10×");
    await replay.click("Play");
    await replay.page.focus("[type=number]");
  }

  using("a step can be typed during play", largest("cave"), {}, async (replay) => {
    await playWithBoxFocused(replay);
    for (const digit of "57") {
      await replay.waitForFrames(4);
      await replay.press(digit);
    }
    await replay.waitForFrames(4);
    await replay.press("Enter");
    assert.deepEqual(await replay.texts("h2", ".play"), ["Step 57: throw left 19", "Play"]);
  });

  using("Escape gives up a typed step", largest("cave"), { frame: 2 }, async (replay) => {
    await replay.page.focus("[type=number]");
    await replay.press("5", "Escape", "ArrowRight");
    assert.equal(await replay.frame(), 3);
    assert.equal(await replay.page.$eval("[type=number]", (box) => box.value), "1");
  });

  using("the step box shows where it really went", SMALL, {}, async (replay) => {
    await replay.goToStep(99);
    assert.equal(await replay.page.$eval("[type=number]", (box) => box.value), "2");
  });

  for (const pane of [".captions", ".source"]) {
    const waitForScroll = (replay) =>
      replay.page.waitForFunction((one) => document.querySelector(one).scrollTop > 0, {}, pane);

    for (const key of ["PageDown", "End", "Space"]) {
      using(`${key} scrolls ${pane}, reached with Tab`, LONG_PANES, {}, async (replay) => {
        await replay.tabTo(pane);
        await replay.press(key);
        await waitForScroll(replay);
        assert.equal(await replay.frame(), 1);
      });
    }

    using(`a click on ${pane} gives it only its scroll keys`, LONG_PANES, {}, async (replay) => {
      await replay.page.click(pane);
      await replay.press("PageDown");
      await waitForScroll(replay);
      assert.equal(await replay.frame(), 1);
      await replay.press("ArrowRight");
      assert.equal(await replay.frame(), 2);
    });
  }

  const departures = [
    ["a caption that ends", SMALL, 5, ".captions", "Home", "aside"],
    ["a phase of another puzzle", `${SMALL}\n${FIELD}`, 1, ".phases button", "End", ".stage"],
    ["a phase that leads nowhere", `${SMALL}\ncave { x }`, 1, ".phases button", "End", ".stage"],
  ];
  for (const [what, source, frame, control, key, heir] of departures) {
    using(`${what} hands on the focus`, source, { frame }, async (replay) => {
      await replay.tabTo(control);
      await replay.press(key);
      assert.ok(await replay.page.$(`${heir}:focus`));
    });
  }
});
