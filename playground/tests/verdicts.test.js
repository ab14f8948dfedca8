import assert from "node:assert/strict";
import { test } from "node:test";
import { dripstone } from "@dripstone/player/tests/browser.js";
import { answersOf, JUDGE, judge, sourceOf } from "./judge.js";
import { textOf, useSite } from "./site.js";

const visit = useSite();

const RAIN = {
  c: sourceOf("tests/solutions/rain.c"),
  python: sourceOf("tests/solutions/rain.py"),
  javascript: sourceOf("tests/solutions/rain.js"),
};

async function expectVerdict(page, submission, verdict, words = /./) {
  const result = await judge(page, ...submission);
  assert.equal(result.verdict, verdict, result.text);
  assert.match(result.text, words);
}

for (const [language, right] of Object.entries(RAIN)) {
  test(`${language}: a right solution passes, and a wrong one gets a small input`, async (t) => {
    const page = await visit(t, JUDGE);
    await expectVerdict(page, [21610, language, right], "accepted", /gives no verdict/);
    const wrong = right.replace(/(\]|amount) >= 2/, "$1 > 2");
    await expectVerdict(page, [21610, language, wrong], "wrong-answer", /holds exactly 2/);
    const [input, expected, actual] = await answersOf(page);
    assert.match(input, /^2 [12]\n/);
    assert.equal(expected.trim(), dripstone(["solve"], input).trim());
    assert.notEqual(actual.trim(), expected.trim());
  });
}

test("C++: the verdict and the counterexample are the command's", async (t) => {
  const page = await visit(t, JUDGE);
  const right = sourceOf("benches/baseline.cpp").replace(
    /int main.*/s,
    "int main() { solve_cave(); }",
  );
  await expectVerdict(page, [18500, "cpp", right], "accepted");
  const wrong = sourceOf("examples/solutions/column-bottoms.cpp");
  await expectVerdict(page, [2933, "cpp", wrong], "accepted");
  await expectVerdict(page, [18500, "cpp", wrong], "wrong-answer", /passed 82 of 91/);
  assert.match(await textOf(page, '.note[data-kind="mistake"]'), /column-bottoms-only/);
  const [input] = await answersOf(page);
  assert.ok(sourceOf("README.md").includes(`Input\n${input}`));
  assert.equal((await page.$$(".answers mark")).length, 2 * 9);
  assert.match(await textOf(page, ".counterexample .stage"), /throw left 6/);
});

test("C and C++: errors, crashes, habits and files", async (t) => {
  const page = await visit(t, JUDGE);
  const main = (body) => [21610, "cpp", `#include <bits/stdc++.h>\nint main() { ${body} }`];
  await expectVerdict(page, main("lost = 1;"), "build-error", /solution\.cpp:2:14/);
  await expectVerdict(page, main("std::vector<int>().at(3);"), "crash", /out_of_range/);
  await expectVerdict(page, main("return 3;"), "crash", /status 3/);
  await expectVerdict(page, main('for (;;) puts("........");'), "output-limit");
  const reading = RAIN.c.replace("#ifndef", "#ifdef").replaceAll("    ", "\u00a0\u00a0");
  await expectVerdict(page, [21610, "c", reading], "accepted", /input\.txt/);
});

test("Python: errors name their line, and each run starts afresh", async (t) => {
  const page = await visit(t, JUDGE);
  await expectVerdict(page, [21610, "python", "x = 1\nif x\n"], "build-error", /line 2/);
  await expectVerdict(page, [21610, "python", "x = []\nx[0]"], "crash", /line 2.*IndexError/s);
  const habits = `import sys, threading
sys.setrecursionlimit(10**6)
sys.stdin = open("sample.txt")
def depth(n): return n and depth(n - 1) + 1
def main():
    assert depth(10000) == 10000
    exec(${JSON.stringify(RAIN.python)}, {})
    sys.stdin.close()
    exit()
threading.stack_size(1 << 26)
threading.Thread(target=main).start()`;
  await expectVerdict(page, [21610, "python", habits], "accepted", /sample\.txt/);
});

test("JavaScript: errors name their line, and lines can be read as in Node.js", async (t) => {
  const page = await visit(t, JUDGE);
  const script = (text) => [21610, "javascript", text];
  await expectVerdict(page, script("let x;\nlet x;"), "build-error", /solution\.js:2/);
  await expectVerdict(page, script("let x;\nx.y;"), "crash", /TypeError.*solution\.js:2/s);
  await expectVerdict(page, script("(function f() { f(); })();"), "crash", /stack/);
  const body = RAIN.javascript.replace(/require.*"utf8"\)/, 'lines.join(" ")');
  const byLines = `const lines = [];
require("readline").createInterface({ input: process.stdin })
  .on("line", (line) => lines.push(line))
  .on("close", () => { ${body}; process.exit(); });`;
  await expectVerdict(page, script(byLines), "accepted");
});

for (const [language, endless] of [
  ["c", "int main() { for (volatile int i = 0; ; ) i; }"],
  ["python", "while True: pass"],
  ["javascript", "for (;;);"],
]) {
  test(`${language}: a run that never ends is stopped, and named with its input`, async (t) => {
    const page = await visit(t, JUDGE);
    await expectVerdict(page, [21610, language, endless], "too-slow");
    const [input, expected] = await answersOf(page);
    assert.equal(expected.trim(), dripstone(["solve"], input).trim());
  });
}
