// WebKit lets a worker that was ended go on, for as long as it runs only WebAssembly.

import assert from "node:assert/strict";
import { test } from "node:test";
import { paste, run } from "./explore.js";
import { JUDGE, judge } from "./judge.js";
import { BROWSER, useSite, waitForText } from "./site.js";
import { waitForIdleWorkers } from "./webkit.js";

const visit = useSite();
const IN_WEBKIT = { skip: BROWSER !== "webkit" };

test("a script that was stopped leaves nothing running", IN_WEBKIT, async (t) => {
  const page = await visit(t);
  await paste(page, "while true { }");
  await waitForText(page, ".output", "Stopped after");
  // This starts another worker.
  await run(page, "print 1");
  await waitForIdleWorkers();
});

test("a solution that was stopped leaves nothing running", IN_WEBKIT, async (t) => {
  const page = await visit(t, JUDGE);
  for (const [language, endless] of [
    ["c", "int main() { again: goto again; }"],
    ["c", "int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }\nint main() { return f(99); }"],
    ["python", "while True:\n  try:\n    while True: pass\n  except: pass"],
  ]) {
    assert.equal((await judge(page, 21610, language, endless)).verdict, "too-slow", endless);
    await waitForIdleWorkers();
  }
});
