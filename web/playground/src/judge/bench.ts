// Judging one solution: the download, the build, the tests and the search for a cause.

import { say } from "@dripstone/player/words";
import { CoreWorker } from "../core/worker";
import type { BenchCalls, JudgeCalls, News, Report } from "./protocol";
import { fetchKit } from "./sandbox/kits";
import { Program } from "./sandbox/program";
import { FILE_NAMES, type Language } from "./sandbox/protocol";

export interface Watcher {
  /** `share` is from 0 to 1, if it is known. */
  progress(doing: string, share?: number): void;
  /** A test has failed, or all have run. The counterexample is yet to be shrunk. */
  tested(report: Report): void;
}

export function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}

/** Turns the judge's news into words. */
function narrator(watcher: Watcher): (news: News) => void {
  let stage: News = { kind: "ran" };
  let runs = 0;
  return (news) => {
    if (news.kind === "ran") runs++;
    else [stage, runs] = [news, 0];
    if (stage.kind === "searching") {
      const { cases } = stage;
      const number = Math.min(runs + 1, cases);
      watcher.progress(say("Running test {number} of {cases}…", { number, cases }), runs / cases);
    } else if (stage.kind === "shrinking") {
      watcher.progress(say("Shrinking the input that it fails on…"));
    } else {
      watcher.progress(say("Looking for the cause…"));
    }
  };
}

/** Once `signal` is aborted, everything ends and this rejects. */
export async function judge(
  problem: number,
  language: Language,
  text: string,
  watcher: Watcher,
  signal: AbortSignal,
): Promise<Report> {
  const kit = await fetchKit(language, signal, (bytes, total) => {
    const sizes = { done: megabytes(bytes), total: megabytes(total) };
    watcher.progress(say("Downloading the compiler: {done} of {total} MB", sizes), bytes / total);
  });
  signal.throwIfAborted();
  watcher.progress(say("Compiling…"));
  const program = new Program(language, text, kit);
  const calls: BenchCalls = {
    build: (request) => program.build(request),
    run: (request) => program.run(request),
    progress: narrator(watcher),
    tested: watcher.tested,
  };
  const worker = new CoreWorker<JudgeCalls>("judge", { ...calls });
  signal.addEventListener("abort", () => worker.stop());
  try {
    return await worker.call("judge", { problem, name: FILE_NAMES[language], text });
  } finally {
    worker.stop();
    program.dispose();
  }
}
