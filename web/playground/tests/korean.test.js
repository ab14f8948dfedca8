// The playground in Korean.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run, scriptOf } from "./explore.js";
import { JUDGE, judge } from "./judge.js";
import { PHONE, press, textOf, useSite, waitForText } from "./site.js";

const visit = useSite();

function prepare(page) {
  return page.evaluateOnNewDocument(() => {
    Object.defineProperty(navigator, "languages", { value: ["ko-KR", "en"] });
  });
}

test("it follows the browser, and the switch keeps the work and the choice", async (t) => {
  const page = await visit(t, { prepare, viewport: PHONE });
  await waitForText(page, ".picture", "미네랄");
  assert.doesNotMatch(await textOf(page, "main"), /\b(the|to|a)\b/i);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  assert.match(await run(page, "print oops"), /^오류\[unknown-name\]/);
  await Promise.all([page.waitForNavigation(), press(page, "English")]);
  await waitForText(page, ".output", "error[unknown-name]");
  assert.equal(await scriptOf(page), "print oops");
});

test("on a narrow phone the download menu fits, and long lines wrap", async (t) => {
  const width = 320;
  const page = await visit(t, { prepare, viewport: { ...PHONE, width } });
  await run(page, `cave { x }  # ${"아주 긴 주석 ".repeat(20)}`);
  // Without a Korean font, the boxes that stand in for letters are narrower than letters.
  await page.addStyleTag({ content: ".downloads { letter-spacing: 4px }" });
  await page.click(".downloads summary");
  const outside = (parts, width) =>
    parts.filter((part) => {
      const { left, right } = part.getBoundingClientRect();
      return left < 0 || right > width;
    }).length;
  assert.equal(await page.$$eval("body > header *, .bar > *, .downloads *", outside, width), 0);
  assert.equal(await page.$eval(".cm-scroller", (pane) => pane.scrollWidth - pane.clientWidth), 0);
});

test("a verdict is in the judge's words", async (t) => {
  const page = await visit(t, { ...JUDGE, prepare });
  const { text } = await judge(page, 21610, "javascript", "console.log(8)");
  assert.match(text, /^틀렸습니다/);
  assert.doesNotMatch(text, /\b(the|it|is)\b/i);
});
