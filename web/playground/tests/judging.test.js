// What surrounds a verdict: the form, the download and the sandbox.

import assert from "node:assert/strict";
import { test } from "node:test";
import { paste, scriptOf, waitForScript } from "./explore.js";
import { answersOf, enter, JUDGE, judge, resultOf, sourceOf } from "./judge.js";
import { IN_CHROMIUM, PHONE, press, textOf, useSite, waitForText } from "./site.js";

const visit = useSite();

const RIGHT = sourceOf("tests/solutions/rain.js");

test(
  "a compiler is fetched only when needed, and again after a failure",
  IN_CHROMIUM,
  async (t) => {
    const kits = [];
    let isOffline = true;
    async function prepare(page) {
      await page.setRequestInterception(true);
      page.on("request", (request) => {
        const isKit = request.url().includes("/kits/");
        if (isKit) kits.push(request.url());
        void (isKit && isOffline && kits.length > 1 ? request.abort() : request.continue());
      });
    }
    const page = await visit(t, { ...JUDGE, prepare });
    await enter(page, 21610, "python", "print(");
    await waitForText(page, ".introduction", " MB for Python");
    assert.deepEqual(kits, []);
    await press(page, "Judge");
    assert.match((await resultOf(page)).text, /The download failed/);
    isOffline = false;
    await press(page, "Try again");
    assert.equal((await resultOf(page)).verdict, "build-error");
    assert.equal(kits.filter((url) => url === kits[0]).length, 1);
  },
);

test("a solution reaches neither the page, the saved work nor the server", async (t) => {
  const page = await visit(t, JUDGE);
  const prying = `const reached = [];
const tries = {
  page: () => document.title,
  saved: () => localStorage.length,
  database: () => indexedDB.open("dripstone"),
  server: () => fetch(${JSON.stringify(new URL("icon.svg", page.url()))}, { mode: "no-cors" }),
  nothing: () => {},
};
const alive = setTimeout(() => {}, 2000);
(async () => {
  for (const [name, attempt] of Object.entries(tries)) {
    try { await attempt(); reached.push(name); } catch {}
  }
  console.log("<b>" + origin + "</b>", reached.join());
  clearTimeout(alive);
})();`;
  await judge(page, 21610, "javascript", prying);
  assert.equal((await answersOf(page))[2].trim(), "<b>null</b> nothing");
  assert.equal(await page.$(".result b"), null);
});

test("Stop ends a judging, and the next one works", async (t) => {
  const page = await visit(t, JUDGE);
  await enter(page, 21610, "javascript", "for (;;);");
  await press(page, "Judge");
  await waitForText(page, ".progress", "Running test 1");
  await press(page, "Stop");
  await page.waitForSelector('.result[aria-busy="false"] .introduction');
  assert.equal((await judge(page, 21610, "javascript", RIGHT)).verdict, "accepted");
});

test("the solution survives a reload, is in no link, and does not run unasked", async (t) => {
  const page = await visit(t, JUDGE);
  await enter(page, 2933, "python", "print(1)");
  assert.equal(new URL(page.url()).hash, "#judge");
  await page.reload();
  await waitForScript(page, "print(1)");
  const chosen = await page.$$eval(".judge select", (menus) => menus.map(({ value }) => value));
  assert.deepEqual(chosen, ["2933", "python"]);
  assert.ok(await page.$('.result[aria-busy="false"] .introduction'));
});

test("the first failure shows at once, and stays after Stop", async (t) => {
  const page = await visit(t, JUDGE);
  const slowlyWrong = "for (const end = Date.now() + 1000; Date.now() < end; ); console.log(-1)";
  await enter(page, 21610, "javascript", slowlyWrong);
  await press(page, "Judge");
  await waitForText(page, ".result", "not every test has run");
  await press(page, "Stop");
  assert.equal((await resultOf(page)).verdict, "wrong-answer");
  assert.equal((await answersOf(page))[2].trim(), "-1");
});

test("a double click judges once", IN_CHROMIUM, async (t) => {
  const page = await visit(t, JUDGE);
  await enter(page, 21610, "javascript", RIGHT);
  await page.click(".judge .run", { count: 2 });
  assert.equal((await resultOf(page)).verdict, "accepted");
});

test("a verdict is out of date for as long as the code differs", async (t) => {
  const page = await visit(t, JUDGE);
  const isStale = () => page.$eval(".stale", (mark) => mark.textContent.includes("out of date"));
  await judge(page, 21610, "javascript", "let");
  assert.equal(await isStale(), false);
  await paste(page, "let x");
  assert.equal(await isStale(), true);
  await paste(page, "let");
  assert.equal(await isStale(), false);
});

test("a chosen language is kept, and a build error questions it", async (t) => {
  const page = await visit(t, JUDGE);
  const language = () => page.$eval("select[name=language]", (menu) => menu.value);
  await paste(page, "print(1)");
  assert.equal(await language(), "python");
  await page.select("select[name=language]", "javascript");
  await page.reload();
  await paste(page, sourceOf("tests/solutions/rain.py"));
  assert.equal(await language(), "javascript");
  await press(page, "Judge");
  assert.match((await resultOf(page)).text, /This looks like Python, and was built as JavaScript/);
  await press(page, "Choose Python");
  assert.equal(await language(), "python");
});

test("each tab keeps its own solution", async (t) => {
  const page = await visit(t, JUDGE);
  await enter(page, 2933, "python", "print(1)");
  const other = await page.browserContext().newPage();
  await other.goto(page.url());
  await enter(other, 21610, "javascript", "console.log(2)");
  await page.bringToFront();
  await page.reload();
  await waitForScript(page, "print(1)");
});

test("pasted Java is answered with the command, and the way to get it", async (t) => {
  const page = await visit(t, JUDGE);
  await paste(page, sourceOf("tests/solutions/rain.java"));
  assert.equal(await textOf(page, ".command"), "dripstone judge 18500 Main.java");
  assert.ok(await page.$(".judge .run:disabled"));
  await page.click(".introduction a");
  const steps = await waitForText(page, ".install", "cargo install");
  const archive = await fetch(await page.$eval(".install a[download]", (link) => link.href));
  const folder = /--path (dripstone-[\d.]+\d)/.exec(steps)[1];
  // `fetch` has undone the compression.
  assert.ok((await archive.text()).includes(`${folder}/Cargo.lock`));
});

test("a dropped file is decoded, and its name gives the language", async (t) => {
  const page = await visit(t, JUDGE);
  await page.waitForSelector(".cm-content");
  await page.$eval(".cm-content", (editor) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array([0x23, 0x20, 0xba, 0xf1])], "mine.py"));
    editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await waitForText(page, ".introduction", "Python");
  assert.equal(await scriptOf(page), "# 비");
});

test("a counterexample fits a phone", IN_CHROMIUM, async (t) => {
  const page = await visit(t, { ...JUDGE, viewport: PHONE });
  await judge(page, 18500, "javascript", 'console.log("x".repeat(300))');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
});
