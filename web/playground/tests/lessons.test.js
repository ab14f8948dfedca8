// The tour's scripts, and that each lesson's task turns out as its words lead one to expect.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dripstone } from "@dripstone/player/tests/browser.js";

function runChanged(lesson, old, replacement) {
  const script = readFileSync(new URL(`../tour/${lesson}.drip`, import.meta.url), "utf8");
  assert.ok(script.includes(old));
  return dripstone(["run"], script.replace(old, replacement));
}

test("the lessons are formatted, and give their golden output", () => {
  assert.equal(dripstone(["fmt", "--check", "web/playground/tour"]), "");
  assert.match(dripstone(["test", "--exact", "web/playground/tour"]), /8 passed/);
});

test("another height breaks the claim about the fall", () => {
  assert.throws(() => runChanged("clusters", "left 4", "left 5"), /expect fallen == 7/);
});

test("some direction leaves more water", () => {
  const most = (arrow) => Number(/most was (\d+)/.exec(runChanged("loops", "↗", arrow))[1]);
  assert.ok(Math.max(...Array.from("←↖↑→↘↓↙", most)) > most("↗"));
});

test("the best height is another from the right", () => {
  const best = (side) => /best height: \d+/.exec(runChanged("functions", "left", side))[0];
  assert.notEqual(best("right"), best("left"));
});

test("the claim that nothing falls has a counterexample", () => {
  assert.throws(() => runChanged("properties", "minerals >= before - 1", "fallen == 0"), /cave/);
});
