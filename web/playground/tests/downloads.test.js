// Downloading a replay.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { command, dripstone, project } from "@dripstone/player/tests/browser.js";
import { fill, open, paste, run, waitForNotice } from "./explore.js";
import { press, textOf, useSite, waitForText } from "./site.js";

const visit = useSite();

async function choose(page, format, firstStep) {
  await page.evaluate(() => {
    URL.createObjectURL = (contents) => {
      window.downloaded = contents;
      return "blob:";
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click(".downloads summary");
  if (firstStep) await fill(page, "From step", firstStep);
  await press(page, format);
}

/** The bytes of the file that the page hands to the browser. */
async function download(page, format, notice = "Downloaded hook.") {
  await choose(page, format);
  await waitForNotice(page, notice);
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

test("a run is downloaded up to an expect that fails", async (t) => {
  const page = await visit(t);
  await run(page, "cave { xx; .x }\nthrow left 1\nexpect fallen == 0\nthrow left 1");
  const post = String(await download(page, "Markdown", "an expectation that failed"));
  assert.deepEqual(post.match(/^## Step \d/gm), ["## Step 1"]);
});

test("a range of steps is explained in the menu's words, and stays with its script", async (t) => {
  const page = await visit(t);
  await run(page, dripstone(["gen", "18500", "--size", "max"]));
  await choose(page, "SVG");
  assert.doesNotMatch(await waitForNotice(page, "“To step”"), /--steps/);
  await choose(page, "SVG", 500);
  await waitForNotice(page, "“From step” is past the end");
  await open(page, "hook.drip");
  assert.match(String(await download(page, "Markdown")), /^## Step 1/m);
});

test("a GIF can be cancelled", async (t) => {
  const page = await visit(t);
  await run(page, dripstone(["gen", "18500", "--size", "max"]));
  await choose(page, "GIF");
  await waitForNotice(page, "Drawing frame");
  await press(page, "Cancel");
  await page.waitForSelector(".notice", { hidden: true });
  assert.equal(await page.evaluate(() => "downloaded" in window), false);
  assert.equal(await textOf(page, ":focus"), "Download");
});

test("the download of an endless script can be cancelled", async (t) => {
  const page = await visit(t);
  await paste(page, "cave { x }; while true { }");
  await waitForText(page, ".shortened", "did not finish");
  await choose(page, "SVG");
  await press(page, "Cancel");
  await page.waitForSelector(".notice", { hidden: true });
  assert.equal(await page.evaluate(() => "downloaded" in window), false);
});
