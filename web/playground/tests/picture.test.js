// Working on the picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  chord,
  clickLine,
  fill,
  HEADING,
  OUTPUT,
  open,
  outputOf,
  paste,
  pointAt,
  run,
  SUMMARY,
  scriptOf,
  undo,
  waitForScript,
  watchRulers,
} from "./explore.js";
import { PHONE, press, textOf, useSite, waitForText } from "./site.js";

const visit = useSite();

async function startDrawing(page) {
  await press(page, "Draw");
  await page.waitForSelector('.picture[data-use="draw"]');
}

async function click(page, row, col) {
  const { x, y } = await pointAt(page, row, col);
  await page.mouse.click(x, y);
}

/** The gutter beside a cave's first or last column. */
async function beside(page, height, col, inner) {
  const edge = await pointAt(page, height, col);
  const cell = edge.x - (await pointAt(page, height, inner)).x;
  return [edge.x + cell / 2 + Math.sign(cell) * 12, edge.y];
}

test("a click beside a row throws, and undo takes it back", async (t) => {
  const page = await visit(t, { prepare: watchRulers });
  const cave = "cave { xxx; .x.; .x. }";
  await run(page, `${cave}\nprint minerals`);
  await page.mouse.click(...(await beside(page, 3, 1, 2)));
  await waitForText(page, HEADING, "throw left 3");
  await page.mouse.click(...(await beside(page, 1, 3, 2)));
  await waitForScript(page, `${cave}\nthrow left 3\nthrow right 1\nprint minerals`);
  await waitForText(page, OUTPUT, "3");
  await page.focus(".cm-content");
  await undo(page);
  await waitForScript(page, `${cave}\nthrow left 3\nprint minerals`);
});

test("a finger throws too", async (t) => {
  const page = await visit(t, { prepare: watchRulers, viewport: PHONE });
  await run(page, "cave { xxx; .x. }");
  await page.touchscreen.tap(...(await beside(page, 2, 3, 2)));
  await waitForScript(page, "cave { xxx; .x. }\nthrow right 2");
});

test("the compass moves the clouds", async (t) => {
  const page = await visit(t);
  await run(page, "rain { 1 2; 3 4 }");
  await fill(page, "Distance", 3);
  await press(page, "Move northeast");
  await waitForScript(page, "rain { 1 2; 3 4 }\nmove ↗ 3");
  await waitForText(page, HEADING, "move ↗ 3");
});

test("drawing a cave changes its literal", async (t) => {
  const page = await visit(t, { prepare: watchRulers });
  await run(page, "cave { ...; x.. }  # mine\nprint minerals");
  await startDrawing(page);
  const from = await pointAt(page, 2, 1);
  const to = await pointAt(page, 2, 3);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
  await waitForScript(page, "cave { xxx; x.. }  # mine\nprint minerals");
  await waitForText(page, OUTPUT, "4");
  await click(page, 2, 3);
  await waitForScript(page, "cave { xx.; x.. }  # mine\nprint minerals");
  await fill(page, "Rows", 3);
  await waitForScript(page, "cave { ...; xx.; x.. }  # mine\nprint minerals");
});

test("baskets and clouds are set by pointer and by keyboard", async (t) => {
  const page = await visit(t, { prepare: watchRulers });
  await run(page, "rain { 0* 0; 0 0 }");
  await startDrawing(page);
  await fill(page, "Water for each basket that you click", 7);
  await click(page, 2, 2);
  await waitForScript(page, "rain { 0* 0; 0 7 }");
  await press(page, "Clouds");
  await page.focus(".board canvas");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowRight"]) await chord(page, "Shift", key);
  await chord(page, "Enter");
  await waitForScript(page, "rain { 0* 0*; 0 7 }");
});

test("an empty size changes nothing, and a larger one restores what a smaller cut", async (t) => {
  const page = await visit(t);
  await run(page, "cave { x.x; xxx }");
  await startDrawing(page);
  await fill(page, "Rows", "");
  await fill(page, "Columns", 1);
  await waitForScript(page, "cave { x; x }");
  await fill(page, "Rows", 1);
  await waitForScript(page, "cave { x }");
  await fill(page, "Columns", 4);
  await fill(page, "Rows", 2);
  await waitForScript(page, "cave { x.x.; xxx. }");
});

test("Undo takes back a whole stroke, and leaves the picture on a phone's screen", async (t) => {
  const page = await visit(t, { prepare: watchRulers, viewport: { ...PHONE, height: 600 } });
  await run(page, "cave { ...; ... }");
  await startDrawing(page);
  await click(page, 1, 3);
  await waitForScript(page, "cave { ...; ..x }");
  const from = await pointAt(page, 2, 1);
  const to = await pointAt(page, 1, 1);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + 12, from.y);
  await waitForScript(page, "cave { x..; ..x }");
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  await waitForScript(page, "cave { x..; x.x }");
  await page.$eval(".tools", (tools) => tools.scrollIntoView());
  const scrolled = await page.evaluate(() => scrollY);
  await page.tap('.tools [aria-label="Undo"]');
  await waitForScript(page, "cave { ...; ..x }");
  await waitForText(page, SUMMARY, "1 mineral");
  assert.equal(await page.evaluate(() => scrollY), scrolled);
  await page.tap('.tools [aria-label="Redo"]');
  await waitForScript(page, "cave { x..; x.x }");
  await undo(page);
  await waitForScript(page, "cave { ...; ..x }");
});

for (const [how, second, rest] of [
  ["by name, beside its twin", "..", "use a\nthrow 1"],
  ["through a function", ".x", "fn f(w) { use w }\nf(a)"],
]) {
  test(`Draw edits the cave in the picture, used ${how}`, async (t) => {
    const page = await visit(t, { prepare: watchRulers });
    const script = (a) =>
      `let b = cave { ${second} }\nlet a = cave { ${a} }\nlet c = cave { ${second} }\n${rest}`;
    await run(page, script(".."));
    await startDrawing(page);
    await click(page, 1, 1);
    await waitForScript(page, script("x."));
  });
}

test("Draw edits the cave that the cursor is put in", async (t) => {
  const page = await visit(t, { prepare: watchRulers });
  await run(page, "let a = cave { .. }\nlet b = cave { ... }\nuse a");
  await clickLine(page, 2);
  await startDrawing(page);
  await click(page, 1, 3);
  await waitForScript(page, "let a = cave { .. }\nlet b = cave { ..x }\nuse a");
  await clickLine(page, 1);
  await waitForText(page, SUMMARY, "1×2");
  await click(page, 1, 1);
  await waitForScript(page, "let a = cave { x. }\nlet b = cave { ..x }\nuse a");
});

test("the picture follows a cursor that only moves", async (t) => {
  const page = await visit(t);
  await run(page, "cave { xx; xx }\nthrow left 2\nthrow right 1");
  await clickLine(page, 2);
  await page.keyboard.press("ArrowDown");
  await waitForText(page, HEADING, "throw right 1");
  await page.keyboard.press("ArrowUp");
  await waitForText(page, HEADING, "throw left 2");
  await page.keyboard.press("ArrowUp");
  await waitForText(page, HEADING, "Start");
});

test("a stopped run has its own picture, or says that it has none", async (t) => {
  const page = await visit(t);
  await outputOf(page);
  await paste(page, "rain { 1 2; 3 4 }\nmove ↗ 3\nwhile true { }");
  await waitForText(page, OUTPUT, "Stopped after");
  await waitForText(page, ".shortened", "The run did not finish");
  await clickLine(page, 2);
  await waitForText(page, HEADING, "move ↗ 3");
  await paste(page, "while true { }");
  await press(page, "Stop");
  await waitForText(page, ".is-empty > .empty", "the run did not finish");
  await page.reload();
  await press(page, "Stop");
  await waitForText(page, ".is-empty > .empty", "the run did not finish");
});

test("the picture of a broken claim is its shrunk counterexample", async (t) => {
  const page = await visit(t);
  await open(page, "8. Find a counterexample");
  const script = (await scriptOf(page)).replace("minerals >= before - 1", "fallen == 0");
  assert.match(await run(page, script), /start = cave \{ x; x \}/);
  assert.match(await textOf(page, SUMMARY), /^1 mineral fell 1 row/);
  await clickLine(page, 2);
  await waitForText(page, SUMMARY, "2×1");
});
