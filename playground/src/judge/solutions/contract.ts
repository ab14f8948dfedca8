// What the judge knows of building and running a solution in the browser.

export type Language = "c" | "cpp" | "python" | "javascript";

/** `bytes` and `total` count what crosses the network. */
export type Progress =
  { stage: "downloading"; bytes: number; total: number } | { stage: "compiling" };

export interface BuildOptions {
  /** Stops the build, and later the program: whatever is waiting rejects with its reason. */
  signal: AbortSignal;
  /** The problem's memory limit. */
  megabytes: number;
  onProgress(progress: Progress): void;
}

export interface RunLimits {
  /** Starting an interpreter does not count. */
  milliseconds: number;
  outputBytes: number;
}

export type Ending =
  /** Status 0 is a normal end. An uncaught exception is status 1, with its trace in `errors`. */
  | { kind: "exited"; status: number }
  /** `reason` is a phrase in the browser's words, such as "memory access out of bounds". */
  | { kind: "crashed"; reason: string }
  /** The browser's stack is far smaller than the judge's, so the solution may yet be right. */
  | { kind: "stack-overflow" }
  | { kind: "timed-out" }
  | { kind: "flooded" }
  | { kind: "out-of-memory" };

/** A file that the solution asked for. It reads the input there, whatever the name. */
export interface Opened {
  name: string;
  isRead: boolean;
}

export interface Run {
  ending: Ending;
  /** What it printed, or else what it wrote to files. Empty after a timeout. */
  output: string;
  /** Both ends of its standard error. Traces name the file as `build` was told to. */
  errors: string;
  milliseconds: number;
  opened: Opened[];
}

export interface Program {
  /** Whether it builds only with standard headers that it does not include. */
  readonly lacksHeaders: boolean;
  /** Runs take turns, and each starts from a fresh state. */
  run(input: string, limits: RunLimits): Promise<Run>;
  dispose(): void;
}

/** A compiler could not be fetched. Building again tries again. */
export class DownloadError extends Error {}

/** The source does not compile. The message is what the compiler said. */
export class BuildError extends Error {}
