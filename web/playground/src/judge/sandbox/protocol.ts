// The calls between the page and a guest, which is a worker inside the sandbox.

export type Language = "c" | "cpp" | "python" | "javascript";

/** Reports and traces name the solution so, whatever its file was called. */
export const FILE_NAMES: Record<Language, string> = {
  c: "solution.c",
  cpp: "solution.cpp",
  python: "solution.py",
  javascript: "solution.js",
};

/** What is downloaded for a language, by file name. */
export type Kit = Record<string, Blob>;

export interface BuildRequest {
  flags: string[];
  /** The source, which may have been mended for Clang. */
  text: string;
  /** The text of `bits/stdc++.h`. */
  allHeaders: string;
  /** The text of `gcc-habits.h`. */
  gccHabits: string;
}

export interface RunRequest {
  input: string;
  /** Starting an interpreter does not count. */
  milliseconds: number;
  outputBytes: number;
  /** A run has overflowed the stack. JavaScript then recurses in a slower way, which takes none. */
  goesDeep?: boolean;
}

export type Ending =
  /** An uncaught exception is status 1, with its trace in `errors`. */
  | { kind: "exited"; status: number }
  | { kind: "trapped" | "stack-overflow" | "timed-out" | "flooded" | "out-of-memory" };

export interface Run {
  ending: Ending;
  /** What it printed, or else what it wrote to files. */
  output: string;
  /** Both ends of its standard error. */
  errors: string;
  milliseconds: number;
  /** A line for each file that it opened: `r` or `w`, a space, and the name. */
  opened: string;
  /** What the checks on C and C++ found, as the sanitizers would put it. */
  findings?: string;
  /** The last thing that it asked for which its language has, but not in this page. */
  lacked?: string;
  /** A type such as `size_t` that it shifted by more bits than the type has here. */
  narrowType?: string;
}

/** The most memory that WebAssembly may take. */
export const MEMORY_BYTES = 1 << 30;
/** A new stack has room for this many calls of C or C++. Switching stacks is slow in Firefox. */
export const CALLS_PER_STACK = 1024;

export interface CompilerCalls {
  load(kit: Kit): Promise<void>;
  /** Gives the program, or else what the compiler said. */
  compile(file: string, request: BuildRequest): Promise<Blob | string>;
}

export interface RunnerCalls {
  /** `program` is a source, or WebAssembly. Gives its syntax error, if it has one. */
  load(program: Blob, kit: Kit): Promise<string | undefined>;
  /** It answers by calling `ended`, which it can do even if the solution never returns. */
  run(request: RunRequest): void;
}

export interface HostCalls {
  /** A guest that is spent cannot start another run from a fresh state. */
  ended(run: Run, isSpent: boolean): void;
}
