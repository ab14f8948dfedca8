// Working on the picture, and downloading it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { command, project } from "@dripstone/player/tests/browser.js";
import {
  chord,
  HEADING,
  OUTPUT,
  open,
  pointAt,
  run,
  undo,
  waitForNotice,
  waitForScript,
  watchRulers,
} from "./explore.js";
import { PHONE, press, useSite, waitForText } from "./site.js";

const visit = useSite();

async function fill(page, name, value) {
  await page.locator(`input[aria-label="${name}"]`).fill(String(value));
  await page.keyboard.press("Enter");
}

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

/** The bytes of the file that the page hands to the browser. */
async function download(page, format) {
  await page.evaluate(() => {
    URL.createObjectURL = (contents) => {
      window.downloaded = contents;
      return "blob:";
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click(".downloads summary");
  await press(page, format);
  await waitForNotice(page, "Downloaded hook.");
  await press(page, "Close");
  const bytes = () => window.downloaded.arrayBuffer().then((all) => [...new Uint8Array(all)]);
  return Buffer.from(await page.evaluate(bytes));
}

test("a download is what the command renders", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "replay-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const page = await visit(t);
  await open(page, "hook.drip");
  for (const [format, ending] of Object.entries({ SVG: "svg", Markdown: "md", HTML: "html" })) {
    const file = join(folder, `hook.${ending}`);
    const options = { cwd: join(project, "examples"), stdio: "pipe" };
    execFileSync(command, ["render", "hook.drip", "-o", file], options);
    assert.equal(String(await download(page, format)), readFileSync(file, "utf8"));
  }
});

test("a GIF is an animation that a browser decodes", async (t) => {
  const page = await visit(t);
  await open(page, "hook.drip");
  await download(page, "GIF");
  const track = await page.evaluate(async () => {
    const decoder = new ImageDecoder({ data: window.downloaded.stream(), type: "image/gif" });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
    const { complete } = await decoder.decode({ frameIndex: frameCount - 1 });
    return { frameCount, loops: repetitionCount === Infinity, complete };
  });
  // The start, and six pictures each of the stick and of the fall.
  assert.deepEqual(track, { frameCount: 13, loops: true, complete: true });
});
