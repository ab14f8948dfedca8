// Runs a file's tests in each browser, and holds the scripts that several files use.

import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { dripstone, launch, project } from "./browser.js";
import { Replay } from "./replay.js";

export const example = (name) => readFileSync(`${project}/examples/${name}.drip`, "utf8");
export const largest = (problem) => dripstone(["gen", problem, "--size", "max", "--seed", "1"]);

export const SMALL = 'cave { xx; .x }\nlet s = "😀"; throw right 1\nthrow 1\nprint "끝"';
/** The clouds end where they began. */
export const FIELD = "rain { 0 0 0; 0 0 0; 0 0 0 }\nmove → 3";

/** `declare` is given `using`, which declares a test of one script's replay. */
export function inEachBrowser(declare) {
  for (const name of ["chromium", "firefox"]) {
    describe(name, () => {
      let browser;
      before(async () => {
        browser = await launch(name, { isStill: true });
      });
      after(() => browser.close());

      function using(title, source, options, steps) {
        test(title, () => Replay.use(browser, source, options, steps));
      }
      declare(using, name);
    });
  }
}
