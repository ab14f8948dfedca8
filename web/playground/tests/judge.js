// The Judge tab, as a person uses it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { project } from "@dripstone/player/tests/browser.js";
import { paste } from "./explore.js";
import { BROWSER, textOf } from "./site.js";

export const JUDGE = { hash: "#judge" };

export function sourceOf(path) {
  return readFileSync(join(project, path), "utf8");
}

export async function enter(page, problem, language, text) {
  await paste(page, text);
  await page.select("select[name=problem]", String(problem));
  await page.select("select[name=language]", language);
}

/** The verdict's name, if there is one, and all the text of the result. */
export async function resultOf(page) {
  // Clang takes several times as long to start in WebKit.
  await page.waitForSelector('.result[aria-busy="false"] :is(.verdict, .failure)', {
    timeout: BROWSER === "webkit" ? 600_000 : 170_000,
  });
  const verdict = await page.$$eval(".verdict", ([header]) => header?.dataset.verdict);
  return { verdict, text: await textOf(page, ".result") };
}

export async function judge(page, problem, language, text) {
  await enter(page, problem, language, text);
  await page.click(".judge .run");
  return resultOf(page);
}

/** The input, the right answer and the solution's. */
export function answersOf(page) {
  return page.$$eval(".answers pre", (blocks) => blocks.map((block) => block.textContent));
}
