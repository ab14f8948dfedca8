import assert from "node:assert/strict";
import { test } from "node:test";
import { dripstone } from "@dripstone/player/tests/browser.js";
import { answersOf, JUDGE, judge, sourceOf } from "./judge.js";
import { textOf, useOnePage } from "./site.js";

const judgeTab = useOnePage(JUDGE);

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
  test(`${language}: a right solution passes, and a wrong one gets a small input`, async () => {
    const page = await judgeTab();
    await expectVerdict(page, [21610, language, right], "accepted", /cannot judge time/);
    const wrong = right.replace(/(\]|amount) >= 2/, "$1 > 2");
    await expectVerdict(page, [21610, language, wrong], "wrong-answer", /holds exactly 2/);
    const [input, expected, actual] = await answersOf(page);
    assert.match(input, /^2 [12]\n/);
    assert.equal(expected.trim(), dripstone(["solve"], input).trim());
    assert.notEqual(actual.trim(), expected.trim());
  });
}

test("C++: the verdict and the counterexample are the command's", async () => {
  const page = await judgeTab();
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
  assert.ok(sourceOf("docs/judging.md").includes(`Input\n${input}`));
  assert.equal(await page.$$eval(".answers mark", (marks) => marks.length), 2 * 9);
  assert.match(await textOf(page, ".counterexample .stage"), /throw left 6/);
});

test("C and C++: errors, crashes, habits and files", async () => {
  const page = await judgeTab();
  const main = (body) => [21610, "cpp", `#include <bits/stdc++.h>\nint main() { ${body} }`];
  await expectVerdict(page, main("lost = 1;"), "build-error", /solution\.cpp:2:14/);
  await expectVerdict(page, main("std::vector<int>().at(3);"), "crash", /out_of_range/);
  await expectVerdict(page, main("return 3;"), "crash", /status 3/);
  await expectVerdict(page, main('for (;;) puts("........");'), "output-limit");
  const reading = RAIN.c.replace("#ifndef", "#ifdef").replaceAll("    ", "\u00a0\u00a0");
  await expectVerdict(page, [21610, "c", reading], "accepted", /input\.txt/);
});

test("C and C++: a memory error is named with its line, and no condition is made up", async () => {
  const page = await judgeTab();
  const starting = (code) => [21610, "c", `${code}\n${RAIN.c}`];
  const first = (code) => starting(`__attribute__((constructor)) void f() {\n${code} }`);
  const pastArray = first("static int a[4], i = 4; volatile int x = a[i];");
  await expectVerdict(page, pastArray, "undecided", /Line 2 of .*index 4 of 4/);
  for (const code of ["int *p = 0; *p = 1;", "static int zero; volatile int x = 1 / zero;"]) {
    const { verdict, text } = await judge(page, ...first(code));
    assert.equal(verdict, "crash");
    assert.match(text, /Line 2 of solution\.c/);
    assert.doesNotMatch(text, /null function|only when/i);
  }
  await expectVerdict(page, starting(""), "accepted", /Nor can it check a pointer/);
});

test("C++: exceptions are thrown and caught, but not by the library", async () => {
  const page = await judgeTab();
  const main = (body) => [21610, "cpp", `#include <stdexcept>\n#include <string>\n${body}`];
  const unwinding = `int ended;
struct Guard { ~Guard() { ended++; } };
void down(int n) { Guard guard; if (n == 0) throw std::range_error("ab"); down(n - 1); }
int main() {
  try { down(2599); } catch (int) { return 1; } catch (const std::exception &error) {
    return ended / 100 + 10 * std::string(error.what()).size();
  }
}`;
  await expectVerdict(page, main(unwinding), "crash", /status 46/);
  const longHandler =
    "int main() { try { throw 0; } catch (int n) { while (n < 1e5) n++; return 7; } }";
  await expectVerdict(page, main(longHandler), "crash", /status 7/);
  await expectVerdict(page, main("int main() { throw 1; }"), "crash", /Line 3.*throws `?int/s);
  const fromLibrary = 'int main() { try { std::stoi("x"); } catch (...) {} }';
  await expectVerdict(page, main(fromLibrary), "not-judged", /inside the C\+\+ library/);
});

test("C++: a size acts as it does with 64 bits, or the page declines", async () => {
  const page = await judgeTab();
  const main = (body) => [21610, "cpp", `#include <vector>\nint main() { ${body} }`];
  const last = "std::vector<int> v; long i = v.size() - 1; return i == -1 ? 3 : 4;";
  await expectVerdict(page, main(last), "crash", /status 3/);
  const mask = "int bit = 40; return (size_t)1 << bit > 0;";
  await expectVerdict(page, main(mask), "not-judged", /shifts a size_t/);
});

test("JavaScript: methods and arrow functions recurse as deep as a cave is large", async () => {
  const page = await judgeTab();
  const deep = `class Walk { one = 1; down(n) { return n && this.one + this.down(n - 1) } }
const down = (n) => n && 1 + down(n - 1)
if (new Walk().down(12000) + down(12000) !== 24000) process.exit(1);
${RAIN.javascript}`;
  await expectVerdict(page, [21610, "javascript", deep], "accepted");
});

test("what a language has and the page lacks is not the solution's fault", async () => {
  const page = await judgeTab();
  const missing = 'require("fs").mkdtempSync("a")';
  await expectVerdict(page, [21610, "javascript", missing], "not-judged", /fs\.mkdtempSync/);
  await expectVerdict(page, [21610, "javascript", 'require("lodash")'], "crash", /Cannot find/);
  await expectVerdict(page, [21610, "python", "import resource"], "not-judged", /resource/);
});

test("a solution to the other puzzle is told so", async () => {
  const page = await judgeTab();
  assert.match((await judge(page, 18500, "javascript", RAIN.javascript)).text, /Judge it as 21610/);
});

test("endless printing is named without running every test", async () => {
  const page = await judgeTab();
  await expectVerdict(page, [21610, "python", 'while True: print("debug")'], "output-limit");
  assert.equal(await page.$$eval(".tests td:first-child", (names) => names.length), 1);
});

test("endless printing is named even where it is too slow to reach the limit", async () => {
  const page = await judgeTab();
  const slowly = `for (;;) {
  console.log("x".repeat(10_000));
  for (const end = Date.now() + 20; Date.now() < end; );
}`;
  await expectVerdict(page, [21610, "javascript", slowly], "output-limit");
});

test("Python: errors name their line, and each run starts afresh", async () => {
  const page = await judgeTab();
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

test("JavaScript: errors name their line, and lines can be read as in Node.js", async () => {
  const page = await judgeTab();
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
  test(`${language}: a run that never ends is stopped, and named with its input`, async () => {
    const page = await judgeTab();
    await expectVerdict(page, [21610, language, endless], "too-slow");
    const [input, expected] = await answersOf(page);
    assert.equal(expected.trim(), dripstone(["solve"], input).trim());
  });
}
