// One solution: building it, and running it within bounds.

import type { Link } from "../../core/link";
import {
  type BuildRequest,
  type CompilerCalls,
  FILE_NAMES,
  type HostCalls,
  type Kit,
  type Language,
  type Run,
  type RunnerCalls,
  type RunRequest,
} from "./protocol";
import { Sandbox } from "./sandbox";

/** A guest that can stop a run by itself does so sooner, and need not start again. */
const GRACE_MILLISECONDS = 250;

/** Clang takes seconds to start, so it is kept for the next solution. No solution runs in it. */
class Compiler {
  private readonly sandbox = new Sandbox();
  private link: Link<CompilerCalls> | undefined;
  private isBusy = false;

  async compile(kit: Kit, ...job: Parameters<CompilerCalls["compile"]>): Promise<Blob | string> {
    this.isBusy = true;
    if (!this.link) {
      this.link = await this.sandbox.start<CompilerCalls>(kit["clang.js"]);
      await this.link.call("load", kit);
    }
    const result = await this.link.call("compile", ...job);
    this.isBusy = false;
    return result;
  }

  /** Ends a build that is under way, or that broke down. */
  abandon(): void {
    if (!this.isBusy) return;
    this.sandbox.close();
    this.link = undefined;
    this.isBusy = false;
  }
}

const compiler = new Compiler();

export class Program {
  private readonly sandbox = new Sandbox();
  private code: Blob;
  private runner: Link<RunnerCalls> | undefined;
  private onEnd: HostCalls["ended"] | undefined;
  private watchdog: number | undefined;
  private goesDeep = false;

  constructor(
    private readonly language: Language,
    text: string,
    private readonly kit: Kit,
  ) {
    this.code = new Blob([text]);
  }

  /** Gives what the compiler said, if it refused. */
  async build(request: BuildRequest): Promise<string | undefined> {
    if (this.language === "c" || this.language === "cpp") {
      const built = await compiler.compile(this.kit, FILE_NAMES[this.language], request);
      if (typeof built === "string") return built;
      this.code = built;
    }
    return this.startRunner();
  }

  /** Runs take turns, and each starts from a fresh state. */
  async run(request: RunRequest): Promise<Run> {
    const run = await this.runOnce({ ...request, goesDeep: this.goesDeep });
    const mayGoDeeper = this.language === "javascript" && !this.goesDeep;
    if (run.ending.kind !== "stack-overflow" || !mayGoDeeper) return run;
    this.goesDeep = true;
    return this.run(request);
  }

  private async runOnce(request: RunRequest): Promise<Run> {
    if (!this.runner) await this.startRunner();
    return new Promise((resolve) => {
      this.onEnd = (run, isSpent) => {
        clearTimeout(this.watchdog);
        if (isSpent) {
          this.runner?.close(undefined);
          this.runner = undefined;
        }
        resolve(run);
      };
      const { milliseconds } = request;
      this.watchdog = setTimeout(() => {
        // A solution that fills the memory can take the whole frame with it.
        this.sandbox.close();
        const ending = { kind: "timed-out" } as const;
        this.onEnd?.({ ending, output: "", errors: "", milliseconds, opened: "" }, true);
      }, milliseconds + GRACE_MILLISECONDS);
      this.runner?.tell("run", request);
    });
  }

  dispose(): void {
    clearTimeout(this.watchdog);
    this.sandbox.close();
    compiler.abandon();
  }

  private async startRunner(): Promise<string | undefined> {
    const host: HostCalls = { ended: (run, isSpent) => this.onEnd?.(run, isSpent) };
    this.runner = await this.sandbox.start<RunnerCalls>(this.kit["runner.js"], { ...host });
    return this.runner.call("load", this.code, this.kit);
  }
}
