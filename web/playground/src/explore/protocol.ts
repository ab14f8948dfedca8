// The JSON of src/wasm/, and the two workers' calls. Offsets count UTF-16 units.

import type { Replay } from "@dripstone/player/replay";

export interface Stretch {
  from: number;
  to: number;
}

export interface Edit extends Stretch {
  insert: string;
}

export interface Mark extends Stretch {
  severity: "error" | "warning";
  message: string;
  fix: { title: string; edit: Edit } | null;
}

export interface Outcome {
  /** The end of the output, if there was too much to show as it came. */
  rest: { skippedLines: number; tail: string } | undefined;
  reports: string;
  marks: Mark[];
  bytesHeld: number;
}

export interface Recording {
  replay: Replay | null;
  isJudgeInput: boolean;
  /** A run goes on past a recording that is `full`. One that is `unfinished` is a draft. */
  end: "unfinished" | "full" | "failed" | "finished";
}

export interface Completions extends Stretch {
  options: { text: string; kind: string; detail: string; meaning: string }[];
}

export type StepRequest =
  | { kind: "throw"; isFromLeft: boolean; height: number }
  | { kind: "move"; arrow: string; distance: number };

type Cells = [row: number, col: number][];

export type Change =
  | { kind: "mineral" | "cloud"; cells: Cells; isThere: boolean }
  | { kind: "water"; cells: Cells; amount: number }
  | { kind: "size"; rows: number; cols: number };

export interface Steps {
  first: number;
  last: number;
}

/** A failure comes as its reports, drawn for a terminal. */
export type Attempt<T> = { value: T } | { reports: string };

export interface Rendering {
  /** For an ending that the command does not know, it is the player's JSON. */
  contents: string;
  hasFailedExpect: boolean;
}

/** Whatever may never end. */
export interface RunnerCalls {
  run(text: string, width: number): Outcome;
  render(text: string, title: string, file: string, steps: Steps): Attempt<Rendering>;
}

export interface ScreenCalls {
  show(text: string): void;
  overflow(): void;
  picture(recording: Recording): void;
}

export interface LanguageCalls {
  colours(text: string): (Stretch & { category: string })[];
  complete(text: string, offset: number): Completions;
  describe(text: string, offset: number): (Stretch & { code: string; meaning: string }) | null;
  format(text: string): string | undefined;
  decode(bytes: Uint8Array): string | undefined;
  toScript(input: string): Attempt<string>;
  addStep(text: string, offset: number, request: StepRequest): Edit | null;
  sketches(text: string, offset: number): Replay[];
  draw(text: string, offset: number, change: Change): Edit | null;
}

/** The core throws a string for a failure of the script's. Anything else is a trap. */
export function attempt<T>(work: () => T): Attempt<T> {
  try {
    return { value: work() };
  } catch (error) {
    if (typeof error === "string") return { reports: error };
    throw error;
  }
}
