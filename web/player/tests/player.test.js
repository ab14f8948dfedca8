// The page that `dripstone render` writes, used with a real mouse and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dripstone, launch } from "./browser.js";
import { Replay } from "./replay.js";
import { example, FIELD, inEachBrowser, largest, SMALL } from "./suite.js";

const TOWER = `cave {\n${"x.\n".repeat(1200)}}\nthrow right 1100\nthrow right 3`;

inEachBrowser((using, name) => {
  using("buttons, keys and the slider step", SMALL, {}, async (replay) => {
    const now = () => replay.texts("h2", "[aria-current=step]", ".total", "mark");
    assert.deepEqual(await now(), ["Start", null, "3", "cave { xx; .x }"]);
    await replay.press("ArrowRight");
    assert.deepEqual(await now(), ["Step 1: throw right 1", "hit", "2", "throw right 1"]);
    await replay.click("Step forward");
    assert.deepEqual(await now(), ["Step 1: throw right 1", "fall", "2", "throw right 1"]);
    await replay.page.focus("[type=range]");
    await replay.press("ArrowUp", "End", "ArrowLeft");
    assert.equal(
      await replay.attribute("[type=range]", "aria-valuetext"),
      "Step 2: throw left 1, hit. Frame 4 of 5.",
    );
    assert.match(await replay.attribute(".board canvas", "aria-label"), /2 high and 2 wide/);
  });

  using("the keys work after any click", largest("cave"), { frame: 10 }, async (replay) => {
    await replay.click("Step back");
    await replay.press("Space");
    assert.equal(await replay.text(".play"), "Pause");
    await replay.press("Space");
    assert.equal(await replay.text(".play"), "Play");
    assert.ok((await replay.frame()) >= 10);
    for (const control of ["3×", "hit", "Zoom in"]) {
      await replay.click(control);
      const frame = await replay.frame();
      await replay.press("ArrowRight");
      assert.equal(await replay.frame(), frame + 1);
    }
    assert.equal(await replay.text("[aria-pressed=true]"), "3×");
  });

  using("a button reached with Tab keeps Space", SMALL, { frame: 3 }, async (replay) => {
    await replay.tabTo("[aria-label='Step back']");
    await replay.press("Space");
    assert.deepEqual([await replay.frame(), await replay.text(".play")], [2, "Play"]);
  });

  using("playing stops at the end", SMALL, {}, async (replay) => {
    await replay.click("10×");
    await replay.click("Play");
    await replay.waitFor(".captions", "끝");
    assert.equal(await replay.text(".play"), "Play");
  });

  using("a cell of the largest cave can be read", largest("cave"), {}, async (replay) => {
    await replay.goToStep(57);
    await replay.press("ArrowRight");
    assert.deepEqual(await replay.texts("h2", "[aria-current=step]"), [
      "Step 57: throw left 19",
      "fall",
    ]);
    await replay.pointAt(19, 2);
    assert.equal(await replay.text(".readout"), "Height 19, column 2: air.");
    await replay.click("Close up");
    const { rows, cols } = await replay.rulers();
    assert.ok(rows.has(19) && rows.has(18) && cols.has(2) && !rows.has(100));
  });

  using("the readout follows scrolling and dragging", largest("rain"), {}, async (replay) => {
    await replay.pointAt(45, 5);
    assert.match(await replay.text(".readout"), /^Row 45, column 5:/);
    const { rows } = await replay.rulers();
    await replay.page.mouse.wheel({ deltaY: -10 * (rows.get(45) - rows.get(44)) });
    await replay.waitFor(".readout", "Row 35, column 5:");
    await replay.drag(-100, 0);
    assert.ok(!(await replay.rulers()).cols.has(1));
    assert.match(await replay.text(".readout"), /^Row 35, column 5:/);
  });

  using("the place is kept when the view changes", largest("rain"), {}, async (replay) => {
    await replay.click("Show all");
    await replay.clickCell(20, 40);
    await replay.click("Close up");
    await replay.page.setViewport({ width: 900, height: 600 });
    await replay.press("ArrowRight", "+");
    const { rows, cols } = await replay.rulers();
    assert.ok(rows.has(20) && cols.has(40) && !cols.has(1));
  });

  if (name === "chromium") {
    const size = { width: 390, height: 844, hasTouch: true };
    using("fingers pinch and tap", largest("cave"), { size }, async (replay) => {
      const { x, y, width, height } = await replay.box(".board");
      const [middle, level] = [x + width / 2, y + height / 2];
      const left = await replay.page.touchscreen.touchStart(middle - 10, level);
      const right = await replay.page.touchscreen.touchStart(middle + 10, level);
      for (const spread of [20, 40, 80]) {
        await left.move(middle - spread, level);
        await right.move(middle + spread, level);
      }
      await left.end();
      await right.end();
      const { rows } = await replay.rulers();
      assert.ok(rows.has(50) && rows.has(51) && !rows.has(100));
      await replay.page.touchscreen.tap(middle, rows.get(51));
      await replay.waitFor(".readout", "Height 51, column");
    });
  }

  using("the action comes into view", TOWER, { frame: 2 }, async (replay) => {
    assert.ok((await replay.rulers()).rows.has(1100));
    await replay.goToStep(2);
    const { rows } = await replay.rulers();
    assert.ok(rows.has(5) && !rows.has(1100));
  });

  using("the keyboard reaches every cell", SMALL, {}, async (replay) => {
    await replay.tabTo(".board canvas");
    const read = [];
    for (const key of ["ArrowDown", "ArrowUp", "ArrowRight", "ArrowDown", "ArrowDown"]) {
      await replay.press(key);
      read.push(await replay.text(".readout"));
    }
    assert.deepEqual(read, [
      "Height 1, column 1: air.",
      "Height 2, column 1: a mineral.",
      "Height 2, column 2: a mineral.",
      "Height 1, column 2: a mineral.",
      "Height 1, column 2: a mineral.",
    ]);
  });

  using("a chosen basket is followed through a move", FIELD, {}, async (replay) => {
    await replay.clickCell(3, 1);
    await replay.page.mouse.move(0, 0);
    const read = [];
    for (const phase of ["drift", "rain", "copy", "evaporate"]) {
      await replay.click(phase);
      read.push(await replay.text(".readout"));
    }
    assert.deepEqual(read, [
      "Row 3, column 1: 0. A cloud is over it.",
      "Row 3, column 1: 1. Rain added 1.",
      "Row 3, column 1: 2. It copied 1, from ↗. Off the edge: ↖ ↙ ↘.",
      "Row 3, column 1: 2. It was rained on, so no cloud forms here.",
    ]);
  });

  const lonely = "use rain_of([[0, 0], [0, 0]], [[1, 1]])\nmove → 2";
  using("a basket that copied nothing stays marked", lonely, { frame: 4 }, async (replay) => {
    assert.ok((await replay.painted()).grid.some(({ text }) => text === "+0"));
    await replay.pointAt(1, 1);
    assert.match(await replay.text(".readout"), /It copied nothing. Dry: ↘\./);
  });

  using("a landing is explained", example("hook"), { frame: 3 }, async (replay) => {
    assert.match(await replay.text(".summary"), /hook.*still in the air/);
    await replay.pointAt(6, 3);
    assert.match(await replay.text(".readout"), /landed as a hook/);
    await replay.pointAt(2, 3);
    assert.match(await replay.text(".readout"), /a mineral that fell/);
  });

  using("the water is rebuilt rightly", largest("rain"), { frame: 401 }, async (replay) => {
    await replay.page.setViewport({ width: 2600, height: 1800 });
    await replay.page.addStyleTag({ content: "body { max-width: none }" });
    const amounts = (await replay.painted()).grid;
    const total = amounts.reduce((sum, { text }) => sum + Number(text), 0);
    assert.equal(`${total}\n`, dripstone(["solve"], largest("rain")));
  });

  using("the address keeps the frame", example("best-move"), {}, async (replay) => {
    await replay.goToStep(32);
    const hash = `#frame=${await replay.frame()}`;
    await replay.page.waitForFunction((wanted) => location.hash === wanted, {}, hash);
    await replay.page.reload();
    assert.match(await replay.text("h2"), /^Step 32: /);
  });

  const both = `${SMALL}\n${FIELD}`;
  using("the plot keeps the puzzles apart", both, {}, async (replay) => {
    assert.equal(await replay.text(".scale"), "In steps 1 to 2: least 1, most 3.");
    await replay.press("End");
    assert.equal(await replay.text(".scale"), "In step 3: least 0, most 8.");
  });

  using("the plot names a part of a run", both, { args: ["--steps", "2-2"] }, async (replay) => {
    assert.equal(await replay.text(".scale"), "In step 2: least 1, most 2.");
  });

  const wordy = `cave { x }\nprint ${"10, minerals, ".repeat(30)}"끝"`;
  using("the source is coloured, and wraps at spaces", wordy, {}, async (replay) => {
    const tokens = await replay.page.$$eval(".source span", (spans) =>
      spans.map((span) => `${span.className} ${span.getClientRects().length}`),
    );
    const kinds = ["keyword", "number", "builtin", "text"].map((kind) => `token-${kind} 1`);
    assert.deepEqual([...new Set(tokens)], kinds);
  });

  const lesson = `cave { xx; .x }\nprint "${"A long caption. ".repeat(400)}"\nthrow 1`;
  using("a caption introduces its step, in the window", lesson, {}, async (replay) => {
    assert.equal(await replay.text(".captions"), "");
    await replay.press("End");
    assert.match(await replay.text(".captions"), /^A long caption/);
    assert.ok((await replay.box(".captions")).bottom <= 800);
    assert.ok((await replay.box(".controls")).bottom <= 800);
  });

  const deep = "rain { 1000 2000; 3000 4000 }\nmove → 1000";
  using("amounts are grouped, and commands stay as typed", deep, {}, async (replay) => {
    await replay.pointAt(1, 2);
    assert.deepEqual(await replay.texts(".summary", ".total", ".readout"), [
      "rain field 2×2, water 10,000, 4 clouds",
      "10,000",
      "Row 1, column 2: 2,000. A cloud is over it.",
    ]);
    await replay.press("End");
    assert.deepEqual(await replay.texts("h2", ".summary", ".scale"), [
      "Step 1: move → 1000",
      "0 clouds formed; water 10,008",
      "In step 1: least 10,000, most 10,008.",
    ]);
  });

  const hostile = 'cave { x }\nprint "</script><img src=x onerror=alert(1)> <!--" # </script><b>';
  using("the source's text stays text", hostile, {}, async (replay) => {
    assert.equal(await replay.page.evaluate(() => document.images.length), 0);
    assert.match(await replay.text(".captions"), /^<\/script><img/);
  });

  for (const isStill of [false, true]) {
    test(`the stick, the fall and the drift ${isStill ? "can be stilled" : "move"}`, async () => {
      const browser = await launch(name, { isStill });
      try {
        for (const [source, frame] of [
          [example("hook"), 1],
          [example("hook"), 2],
          [example("first-rain"), 1],
        ]) {
          await Replay.use(browser, source, { frame }, async (replay) => {
            assert.equal(await replay.movesOnStepping(), !isStill);
          });
        }
      } finally {
        await browser.close();
      }
    });
  }
});
