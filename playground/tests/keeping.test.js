// Saved work and links.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { menuOf, open, outputOf, paste, run, scriptOf, waitForNotice } from "./explore.js";
import { press, useSite, waitForText } from "./site.js";

const visit = useSite();

const linkTo = (script) => `#v1.${deflateSync(script).toString("base64url")}`;

async function load(page, hash = "") {
  const address = page.url().split("#")[0];
  await page.goto("about:blank");
  await page.goto(address + hash);
  return outputOf(page);
}

test("work survives a reload and a look at other scripts", async (t) => {
  const page = await visit(t);
  await open(page, "New cave");
  await run(page, '# 내 동굴\nprint "mine"');
  await open(page, "hook.drip");
  await run(page, 'print "changed"');
  assert.equal(await load(page), "changed\n");
  await press(page, "Reset");
  await waitForText(page, ".cm-content", "throw left 6");
  assert.equal(await open(page, "내 동굴"), "mine\n");
});

test("a shared link opens elsewhere", async (t) => {
  const page = await visit(t);
  const script = 'print "높이 😀 ↗"';
  await run(page, script);
  await press(page, "Share");
  await waitForNotice(page, "It holds the whole script.");
  const friend = await visit(t, { hash: new URL(page.url()).hash });
  assert.equal(await outputOf(friend), "높이 😀 ↗\n");
  assert.equal(await scriptOf(friend), script);
});

test("opening and changing a link overwrites nothing", async (t) => {
  const page = await visit(t);
  await open(page, "New cave");
  await run(page, "# Mine\nprint 1");
  assert.equal(await load(page, linkTo("print 2")), "2\n");
  await run(page, "# Theirs\nprint 3");
  assert.equal(await load(page), "3\n");
  assert.equal(await open(page, "Mine"), "1\n");
});

test("a bad link is explained, and the saved work opens", async (t) => {
  const page = await visit(t);
  await run(page, "print 1");
  for (const [hash, why] of [
    [linkTo("print 2").slice(0, -3), "damaged"],
    [linkTo(Buffer.from([0xff, 0xfe])), "damaged"],
    ["#v1.", "damaged"],
    [linkTo("\n".repeat(20_000_000)), "too long a script"],
    [`#v1.${"A".repeat(100_000)}`, "too long a script"],
    ["#v2.AAAA", "newer playground"],
  ]) {
    assert.equal(await load(page, hash), "1\n");
    await waitForNotice(page, why);
  }
});

test("a script that fits no link says so", async (t) => {
  const page = await visit(t);
  await run(page, `# ${randomBytes(40_000).toString("hex")}`);
  await press(page, "Share");
  await waitForNotice(page, "too long for a link");
});

test("when the browser will not save, the page says so and works on", async (t) => {
  const refuse = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const page = await visit(t, { prepare: (page) => page.evaluateOnNewDocument(refuse) });
  await paste(page, "print 1");
  await waitForNotice(page, "would not save");
  assert.equal(await outputOf(page), "1\n");
});

test("what format 1 stored and shared still opens", async (t) => {
  const sample = new URL("formats/1.json", import.meta.url);
  const { storage, link } = JSON.parse(readFileSync(sample, "utf8"));
  const page = await visit(t);
  await outputOf(page);
  await page.evaluate((saved) => Object.assign(localStorage, saved), storage);
  assert.equal(await load(page), "mine\n");
  assert.ok((await menuOf(page)).includes("내 동굴"));
  assert.equal(await open(page, "3. Hooks"), "a lesson\n");
  assert.equal(await open(page, "hook.drip"), "an example\n");
  assert.equal(await load(page, link), "높이 2\n");
});
