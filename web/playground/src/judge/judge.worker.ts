// Judges, shrinks and explains. It has the page build and run the solution, in the sandbox.

import * as core from "../../core/dripstone.js";
import { serve } from "../core/serve";
import type { BenchCalls, JudgeCalls } from "./protocol";

const EVERY_STEP = 2 ** 32 - 1;

function rejectWithText(error: unknown): never {
  throw String(error);
}

/** A solution can print half of a character, which the core's JSON reader would refuse. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

/** What src/wasm/judge/browser.rs calls. */
const page = {
  build: (request: string) => bench.call("build", JSON.parse(request)).catch(rejectWithText),
  async run(input: string, milliseconds: number, outputBytes: number): Promise<string> {
    const run = await bench.call("run", { input, milliseconds, outputBytes }).catch(rejectWithText);
    return JSON.stringify(run, wellFormed);
  },
  now: () => performance.now(),
  progress: (news: string) => bench.tell("progress", JSON.parse(news)),
  tested: (report: string) => bench.tell("tested", JSON.parse(report)),
};

const bench = serve<BenchCalls>({
  judge: async (submission) =>
    JSON.parse(await core.judge(JSON.stringify(submission, wellFormed), page)),
  replay(input) {
    const { contents } = JSON.parse(core.render(input, "", "replay.json", 1, EVERY_STEP));
    return JSON.parse(contents);
  },
  decode: core.decodeSolution,
  languageOf: core.languageOfFile,
  withPlainSpaces: core.withPlainSpaces,
} satisfies JudgeCalls);
