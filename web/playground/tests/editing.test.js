// Typing a script, and what runs as it is typed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dripstone } from "@dripstone/player/tests/browser.js";
import {
  chord,
  HEADING,
  linkTo,
  menuOf,
  OUTPUT,
  open,
  outputOf,
  paste,
  run,
  SUMMARY,
  scriptOf,
  waitForNotice,
  waitForScript,
} from "./explore.js";
import { PHONE, press, textOf, useSite, waitForText } from "./site.js";

const visit = useSite();

test("a script runs as it is typed, and the picture follows the cursor", async (t) => {
  const page = await visit(t);
  await run(page, "cave { xx.; .x.; .x. }\n");
  await page.keyboard.type('throw left 2\nprint "fell", fallen');
  await waitForText(page, OUTPUT, "fell 2");
  await waitForText(page, HEADING, "throw left 2");
  await waitForText(page, SUMMARY, "2 minerals fell");
});

test("a mistake is reported and marked, and its fix mends it", async (t) => {
  const page = await visit(t);
  const script = 'cave { x }\nprint "높이😀", minerls';
  assert.match(await run(page, script), /error\[unknown-name\].*Did you mean `minerals`/s);
  assert.equal(await waitForText(page, ".cm-lintRange-error", "minerls"), "minerls");
  await page.hover(".cm-lintRange-error");
  await page.locator(".cm-diagnosticAction").click();
  await waitForText(page, OUTPUT, "높이😀 1");
  assert.equal(await page.$(".cm-lintRange-error"), null);
});

test("words are coloured, completed and formatted", async (t) => {
  const page = await visit(t);
  await run(page, "cave{x}\nprint   ");
  await waitForText(page, ".token-keyword", "cave");
  await page.keyboard.type("miner");
  await page.locator("::-p-aria([role='option'])[aria-selected]").click();
  await waitForScript(page, "cave{x}\nprint   minerals");
  await press(page, "Format");
  await waitForScript(page, dripstone(["fmt", "-"], "cave{x}\nprint   minerals"));
  await paste(page, "print (");
  await chord(page, "Shift", "Alt", "F");
  await waitForNotice(page, "no syntax errors");
});

test("a Mac formats with Cmd, as Alt types characters there", async (t) => {
  const beMac = () => Object.defineProperty(navigator, "platform", { value: "MacIntel" });
  const prepare = (page) => page.evaluateOnNewDocument(beMac);
  const page = await visit(t, { hash: linkTo("print   1"), prepare });
  await outputOf(page);
  await page.focus(".cm-content");
  await chord(page, "Shift", "Meta", "F");
  await waitForScript(page, "print 1\n");
});

for (const [name, script] of Object.entries({
  loop: "while true { }",
  printing: 'while true { print "again" }',
  stepping: "rain { 1 2; 3 4 }; while true { move 1 1 }",
})) {
  test(`Stop ends endless ${name}, and the next run works`, async (t) => {
    const page = await visit(t);
    await paste(page, script);
    await waitForText(page, OUTPUT, "Stopped after 5 s.");
    await press(page, "Run");
    await press(page, "Stop");
    assert.match(await outputOf(page), /Stopped\.$/);
    assert.equal(await scriptOf(page), script);
    assert.equal(await run(page, "print 6 * 7"), "42\n");
  });
}

test("an endless script still has a picture of its first steps", async (t) => {
  const page = await visit(t);
  await paste(page, "rain { 1 2; 3 4 }; while true { move 1 1 }");
  await waitForText(page, ".shortened", "stops at step 250");
});

test("a long output keeps its start and its end", async (t) => {
  const page = await visit(t);
  await paste(page, "for line in 1 to 50000 { print line }");
  const output = await waitForText(page, OUTPUT, "\n50000\n");
  const [, head, skipped, tail] = /^(.*)Lines left out here: (\d+)\.(.*)$/s.exec(output);
  const shown = (head + tail).split("\n").length - 1;
  assert.ok(head.startsWith("1\n2\n") && shown < 10_000);
  assert.equal(shown + Number(skipped), 50_000);
});

test("running out of memory is reported, and loses nothing", async (t) => {
  const page = await visit(t);
  const script = 'let all = "abc"; while true { all += all }';
  if ((await run(page, script)).includes("Stopped after")) await press(page, "Run");
  await waitForText(page, OUTPUT, "error[memory-limit]", 120_000);
  assert.equal(await scriptOf(page), script);
  assert.equal(await run(page, "print 6 * 7"), "42\n");
});

test("the deepest expression and the deepest calls fit a worker's stack", async (t) => {
  const page = await visit(t);
  assert.equal(await run(page, `print ${"abs(".repeat(200)}1${")".repeat(200)}`), "1\n");
  assert.match(await run(page, "fn f(n) { return f(n + 1) }\nprint f(0)"), /^error\[/);
});

test("a pasted judge input is answered and stepped through, and becomes a script", async (t) => {
  const page = await visit(t);
  const input = dripstone(["gen", "21610", "--seed", "3"]);
  await open(page, "Paste a judge input");
  const answer = dripstone(["solve"], input);
  assert.equal(await run(page, input.replaceAll(" ", "\u00a0").replaceAll("\n", "\r\n")), answer);
  await press(page, "Step forward");
  await waitForText(page, HEADING, "Step 1");
  await press(page, "Turn it into a script");
  await waitForText(page, ".cm-content", "rain {");
  assert.equal(await outputOf(page), answer);
});

test("the tour leads through every lesson", async (t) => {
  const page = await visit(t);
  for (let number = 1; number <= 8; number++) {
    await waitForText(page, ".lesson", `Lesson ${number} of 8`);
    assert.doesNotMatch(await outputOf(page), /error\[|warning\[/);
    await page.waitForSelector(".picture:not(.is-empty)");
    if (number < 8) await press(page, "Next");
  }
});

test("an example opens from the menu", async (t) => {
  const page = await visit(t);
  const printed = dripstone(["run", "examples/best-move.drip"]);
  assert.equal(await open(page, "best-move.drip"), printed);
});

test("markup in a script stays text", async (t) => {
  const page = await visit(t);
  const markup = "<img src=x class=made>";
  await open(page, "New cave");
  const output = await run(page, `# ${markup}\ncave { x }\nprint "${markup}"\nerror "${markup}"`);
  assert.ok(output.includes(markup));
  assert.ok((await menuOf(page)).includes(markup));
  assert.equal(await page.$(".made"), null);
});

test("Tab reaches every part, and leads out of the editor", async (t) => {
  const page = await visit(t);
  await page.waitForSelector(".picture:not(.is-empty)");
  const reached = [];
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    const nameOf = (element) => element.getAttribute("aria-label") ?? element.textContent;
    reached.push(await page.$eval(":focus", nameOf).catch(() => ""));
  }
  const parts = [
    "Open a script",
    "Run",
    "Next",
    "Script",
    "Play",
    "Throw from the left",
    "Download",
  ];
  assert.deepEqual(
    parts.filter((part) => !reached.includes(part)),
    [],
  );
});

test("a phone's page never scrolls sideways", async (t) => {
  const page = await visit(t, { viewport: PHONE });
  for (const name of ["1. Throw a stick", "4. Move the clouds", "shrunk-hook.drip"]) {
    await open(page, name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  }
});

test("when the core cannot be fetched, Run fetches it again", async (t) => {
  let isDown = true;
  const prepare = async (page) => {
    await page.setRequestInterception(true);
    page.on("request", (request) =>
      isDown && request.url().endsWith(".wasm") ? request.abort() : request.continue(),
    );
  };
  const page = await visit(t, { prepare });
  assert.match(await outputOf(page), /could not be loaded/);
  isDown = false;
  await press(page, "Run");
  await page.waitForSelector(".picture:not(.is-empty)");
  assert.doesNotMatch(await textOf(page, OUTPUT), /could not be loaded/);
});
