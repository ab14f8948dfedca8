// The page gives the command's verdict, or says that it cannot.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, project } from "@dripstone/player/tests/browser.js";
import { paste } from "./explore.js";
import { JUDGE, resultOf, sourceOf } from "./judge.js";
import { press, useOnePage } from "./site.js";

const judgeTab = useOnePage(JUDGE);

const FOLDER = "web/playground/tests/solutions";

/** Where the page declines to give a verdict, and why. */
const EXCEPTIONS = {
  "rain/past-malloc.c": ["undecided", /Right answers, but a memory error/],
};
/** Without a way to get a new stack, the browser's own is too small. */
const WITHOUT_STACK_SWITCHING = {
  "cave/recursive.cpp": ["undecided", /Right on every test that ran/],
};

for (const [puzzle, problem] of Object.entries({ cave: "18500", rain: "21610" })) {
  for (const file of readdirSync(join(project, FOLDER, puzzle))) {
    const name = `${puzzle}/${file}`;
    test(name, async () => {
      // The page does not search for an edit.
      const args = ["judge", problem, join(FOLDER, name), "--json", "--quick"];
      const expected = JSON.parse(spawnSync(command, args, { cwd: project }).stdout);
      const page = await judgeTab();
      // The language is left for the page to guess.
      await paste(page, sourceOf(join(FOLDER, name)));
      await page.select("select[name=problem]", problem);
      await press(page, "Judge");
      const { verdict, text } = await resultOf(page);
      if (verdict !== expected.verdict) {
        const canSwitch = await page.evaluate(() => "Suspending" in WebAssembly);
        const allowed = { ...EXCEPTIONS, ...(canSwitch ? {} : WITHOUT_STACK_SWITCHING) };
        const [declined = expected.verdict, why] = allowed[name] ?? [];
        assert.equal(verdict, declined, text);
        assert.match(text, why);
      }
      for (const { kind, line } of expected.notes) {
        if (kind === "memory-error") assert.match(text, new RegExp(`Line ${line} of solution`));
      }
    });
  }
}
