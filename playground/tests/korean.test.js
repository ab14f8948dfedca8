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

test("a verdict is in the judge's words", async (t) => {
  const page = await visit(t, { ...JUDGE, prepare });
  const { text } = await judge(page, 21610, "javascript", "console.log(8)");
  assert.match(text, /^틀렸습니다/);
  assert.doesNotMatch(text, /\b(the|it|is)\b/i);
});
