// Measures the built site against its three targets, and fails if one is missed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch } from "@dripstone/player/tests/browser.js";
import { dist } from "../build/folders.js";
import { serve } from "../build/server.js";
import { menuOf, open, outputOf } from "./explore.js";
import { enter, resultOf, sourceOf } from "./judge.js";
import { DESKTOP, waitForText } from "./site.js";

const KEYSTROKES = 11;

function report(what, value, unit, target) {
  console.log(`${what}: ${value.toFixed(value < 20 ? 1 : 0)} ${unit} (target ${target})`);
  if (value >= target) process.exitCode = 1;
}

async function kilobytesToFirstPicture(page, url) {
  const files = new Set();
  page.on("request", (request) => files.add(request.url().slice(url.length) || "index.html"));
  await page.goto(url);
  await page.waitForSelector(".picture:not(.is-empty)");
  const sizes = Array.from(files, (file) => gzipSync(readFileSync(join(dist, file))).length);
  return sizes.reduce((sum, size) => sum + size) / 1000;
}

/** Runs in the page: from the next key going down until the new picture has been painted. */
function timeNextKey() {
  window.timing = new Promise((done) => {
    const picture = document.querySelector(".picture");
    const time = ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (picture.classList.contains("is-stale")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
      });
      observer.observe(picture, { attributeFilter: ["class"] });
    };
    addEventListener("keydown", time, { once: true, capture: true });
  });
}

async function medianKeystroke(page, example) {
  await open(page, example);
  await page.focus(".cm-content");
  const times = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    await page.evaluate(timeNextKey);
    await page.keyboard.press("Space");
    times.push(await page.evaluate(() => window.timing));
    await outputOf(page);
  }
  return times.sort((a, b) => a - b)[KEYSTROKES >> 1];
}

/** From the end of the download, so Clang's own start counts. */
async function secondsToVerdict(page, url) {
  await page.goto(`${url}#judge`);
  await enter(page, 18500, "cpp", sourceOf("examples/solutions/column-bottoms.cpp"));
  await page.click(".judge .run");
  await waitForText(page, ".progress", "Compiling");
  const started = performance.now();
  const { verdict, text } = await resultOf(page);
  if (verdict !== "wrong-answer") throw new Error(text);
  return (performance.now() - started) / 1000;
}

const server = await serve(0);
const browser = await launch("chromium");
try {
  const page = await browser.newPage();
  await page.setViewport(DESKTOP);
  report("first picture", await kilobytesToFirstPicture(page, server.url), "kB gzipped", 1200);
  for (const example of (await menuOf(page)).filter((name) => /\.(drip|in)$/.test(name))) {
    report(`keystroke, ${example}`, await medianKeystroke(page, example), "ms", 100);
  }
  const seconds = await secondsToVerdict(await browser.newPage(), server.url);
  report("C++, to a shrunk counterexample", seconds, "s", 20);
} finally {
  await browser.close();
  server.close();
}
