// The JSON of src/wasm/judge/ and src/judge/report/page.rs, and the judge's calls.

import type { Cell, Replay } from "@dripstone/player/replay";
import type { BuildRequest, Run, RunRequest } from "./sandbox/protocol";

export interface Submission {
  problem: number;
  /** Its ending gives the language. */
  name: string;
  text: string;
}

export interface Test {
  name: string;
  verdict: string;
  title: string;
  seconds: number;
}

export interface Note {
  kind: string;
  title: string | null;
  message: string;
  line: { number: number; code: string } | null;
}

export interface Counterexample {
  headline: string;
  remarks: string[];
  input: string;
  expected: string;
  actual: string;
  errors: string;
  differing: Cell[];
  landmarks: { step: number; title: string }[];
}

export interface Report {
  verdict: string;
  title: string;
  score: string;
  /** Why the command or the judge may say otherwise. */
  caveat: string | null;
  /** What the compiler said, or why it cannot be judged here. */
  setback: string | null;
  testCount: number;
  tests: Test[];
  notes: Note[];
  counterexample: Counterexample | null;
}

export type News =
  { kind: "searching"; cases: number } | { kind: "shrinking" | "explaining" | "ran" };

export interface JudgeCalls {
  judge(submission: Submission): Promise<Report>;
  replay(input: string): Replay;
  decode(bytes: Uint8Array): string;
  /** In lower case, such as `cpp`. */
  languageOf(file: string): string | undefined;
  withPlainSpaces(text: string): string;
}

export interface BenchCalls {
  build(request: BuildRequest): Promise<string | undefined>;
  run(request: RunRequest): Promise<Run>;
  progress(news: News): void;
  tested(report: Report): void;
}
