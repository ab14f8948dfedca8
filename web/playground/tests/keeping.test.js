// Saved work and links.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  linkTo,
  menuOf,
  open,
  outputOf,
  paste,
  run,
  scriptOf,
  waitForNotice,
  waitForScript,
} from "./explore.js";
import { BROWSER, press, textOf, useSite, waitForText } from "./site.js";

const visit = useSite();

async function load(page, hash = "") {
  const address = page.url().split("#")[0];
  await page.goto("about:blank");
  await page.goto(address + hash);
  return outputOf(page);
}

async function reload(page) {
  await page.bringToFront();
  await page.reload();
  return outputOf(page);
}

/** Another tab of the same browser. */
async function openTab(page, address = page.url()) {
  const tab = await page.browserContext().newPage();
  await tab.setViewport(page.viewport());
  await tab.goto(address);
  await outputOf(tab);
  return tab;
}

/** Presses a button that asks a question, and returns the question. */
async function pressAndAnswer(page, name, answer) {
  await page.evaluate((isAgreed) => {
    window.confirm = (question) => {
      window.question = question;
      return isAgreed;
    };
  }, answer);
  await press(page, name);
  return page.evaluate(() => window.question);
}

test("work survives a reload and a look at other scripts", async (t) => {
  const page = await visit(t);
  await open(page, "New cave");
  await run(page, '# 내 동굴\nprint "mine"');
  await open(page, "hook.drip");
  await run(page, 'print "changed"');
  assert.equal(await load(page), "changed\n");
  await pressAndAnswer(page, "Reset", true);
  await waitForText(page, ".cm-content", "throw left 6");
  assert.equal(await open(page, "내 동굴"), "mine\n");
});

// WebKit's driver has only one profile at a time.
test("a shared link opens elsewhere", { skip: BROWSER === "webkit" }, async (t) => {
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

test("one's own link is a copy in another tab, and still the script after a reload", async (t) => {
  const page = await visit(t);
  await open(page, "New cave");
  await run(page, "# Mine\nprint 1");
  await press(page, "Share");
  await waitForNotice(page, "It holds the whole script.");
  await run(await openTab(page), "# A copy\nprint 2");
  assert.equal(await reload(page), "1\n");
  assert.equal(await textOf(page, ".bar option:checked"), "Mine");
  assert.equal(await open(page, "A copy"), "2\n");
});

test("each tab keeps its own script open", async (t) => {
  const page = await visit(t);
  await run(page, "print 1");
  const other = await openTab(page);
  await open(other, "New cave");
  await run(other, "print 2");
  assert.equal(await reload(page), "1\n");
  assert.equal(await reload(other), "2\n");
});

test("a change in another tab arrives, and can be undone", async (t) => {
  const page = await visit(t);
  await run(page, "print 1");
  await run(await openTab(page), "print 2");
  await page.bringToFront();
  await waitForScript(page, "print 2");
  await press(page, "Undo");
  await waitForScript(page, "print 1");
});

test("a script that another tab deletes stays here, and can be saved again", async (t) => {
  const page = await visit(t);
  await open(page, "New cave");
  await run(page, "# Mine\nprint 1");
  await pressAndAnswer(await openTab(page), "Delete", true);
  await page.bringToFront();
  await waitForNotice(page, "“Mine” was deleted in another tab.");
  assert.equal(await scriptOf(page), "# Mine\nprint 1");
  await page.focus(".cm-content");
  await page.keyboard.type("0");
  assert.equal(await reload(page), "10\n");
});

test("Reset asks first, and can be undone", async (t) => {
  const page = await visit(t);
  await run(page, "print 1");
  assert.match(await pressAndAnswer(page, "Reset", false), /^Reset “1\. Throw a stick”\?/);
  assert.equal(await scriptOf(page), "print 1");
  await pressAndAnswer(page, "Reset", true);
  await waitForText(page, ".cm-content", "throw right 2");
  await press(page, "Undo");
  assert.equal(await reload(page), "1\n");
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

test("every save that fails is reported, and the text is held until one works", async (t) => {
  const page = await visit(t);
  const objectsToLeaving = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await open(page, "New cave");
  await page.evaluate(() => {
    window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  for (const number of [1, 2]) {
    assert.equal(await run(page, `# Mine\nprint ${number}`), `${number}\n`);
    await waitForNotice(page, "would not save");
    await press(page, "Close");
  }
  await open(page, "hook.drip");
  assert.equal(await open(page, "Mine"), "2\n");
  assert.equal(await objectsToLeaving(), true);
  await page.evaluate(() => {
    Storage.prototype.setItem = window.setItem;
  });
  await paste(page, "# Mine\nprint 3");
  assert.equal(await objectsToLeaving(), false);
  assert.equal(await reload(page), "3\n");
});

test("what format 1 stored and shared still opens", async (t) => {
  const sample = new URL("formats/1.json", import.meta.url);
  const { storage, link } = JSON.parse(readFileSync(sample, "utf8"));
  const page = await visit(t);
  await outputOf(page);
  await page.evaluate((saved) => {
    sessionStorage.clear();
    Object.assign(localStorage, saved);
  }, storage);
  assert.equal(await load(page), "mine\n");
  assert.ok((await menuOf(page)).includes("내 동굴"));
  assert.equal(await open(page, "3. Hooks"), "a lesson\n");
  assert.equal(await open(page, "hook.drip"), "an example\n");
  assert.equal(await load(page, link), "높이 2\n");
});
