// The page's side of checks.h. Its reports are in the sanitizers' words, which the core reads for
// the command too.

import { CALLS_PER_STACK } from "../../sandbox/protocol";
import { isStackOverflow, letWorkerEnd } from "../guest";

/** The core knows the solution by this name in a report. */
const SOURCE = "solution";
const DEEPEST_CALL = 200_000;
const MOST_REPORTS = 20;
/** Such an item holds pointers, so one from outside a container leads anywhere. */
const HOLDS_POINTERS = /_Tp = std::(vector|(basic_)?string|deque|queue|stack|set|map|list)\b/;
const TYPE_NAMES: Record<string, string> = { i: "int", PKc: "const char*" };

type Call = (...args: unknown[]) => unknown;

/** Where a browser has these, a call that may suspend gets a stack of its own. */
const { promising, Suspending } = WebAssembly as {
  promising?(call: Call): Call;
  Suspending?: new (call: Call) => Call;
};

export function onNewStack(call: Call): Call {
  return promising?.(call) ?? call;
}

export class Checks {
  /** Set once there is an instance. */
  exports: WebAssembly.Exports = {};
  /** A type that has 64 bits on the judge, and proved too narrow here. */
  narrowType: string | undefined;
  private readonly lines = new Map<number, string>();
  private fatal: string | undefined;
  private thrown = "";
  private stacks = 0;

  get imports(): WebAssembly.Imports {
    const checks = {
      index: (data: number, index: number) => this.badIndex(data, index),
      "let-end": letWorkerEnd,
      division: () => this.end(this.undefinedBehaviour("division by zero")),
      shift: (data: number) => {
        // Every `long` that the source itself names was widened, so this is such as `size_t`.
        this.narrowType ??= /^'(.*)' \(aka '(?:unsigned )?long'\)/.exec(this.typeIn(data))?.[1];
      },
      library: (check: number, caller: number) => {
        this.libraryCheck(this.text(check), this.text(caller));
      },
      throw: (type: number) => {
        const name = this.text(type).replace(/^St\d+/, "std::");
        const shown = TYPE_NAMES[name] ?? name.replace(/^\d+/, "");
        this.thrown = this.report("ABRT", `throwing an instance of '${shown}'`);
      },
    };
    const deeper = Suspending
      ? new Suspending((...args) => this.callOnNewStack(args))
      : (...args: unknown[]) => this.callee(...args);
    return { checks, stacks: new Proxy({}, { get: () => deeper }) };
  }

  /** The first error first. `trap` is what ended the run, if anything did. */
  reports(trap?: unknown): string {
    const pastAllocation = this.state(1);
    const overrun = pastAllocation ? this.report("heap-buffer-overflow", "", pastAllocation) : "";
    const ending = trap === undefined ? "" : (this.fatal ?? this.reportOf(trap));
    return [...this.lines.values(), overrun, ending].join("");
  }

  private reportOf(trap: unknown): string {
    if (!(trap instanceof Error)) return this.thrown;
    // The browser may be to blame for that.
    if (isStackOverflow(trap)) return "";
    return this.report(/unreachable/i.test(trap.message) ? "TRAP" : "SEGV");
  }

  private report(kind: string, said = "", line = this.state(0)): string {
    return `${said}\nERROR: AddressSanitizer: ${kind}\n #0 ${SOURCE}:${line}\n\n`;
  }

  private undefinedBehaviour(event: string): string {
    return `${SOURCE}:${this.state(0)}: runtime error: ${event}\n`;
  }

  private end(report: string): never {
    this.fatal ??= report;
    throw new Error(report);
  }

  /** The run goes on, as it would on the judge. */
  private notice(report: () => string): void {
    const line = this.state(0);
    if (this.lines.size < MOST_REPORTS && !this.lines.has(line)) this.lines.set(line, report());
  }

  private libraryCheck(check: string, caller: string): void {
    if (!/index out of bounds|out-of-bounds access/.test(check) || HOLDS_POINTERS.test(caller)) {
      this.end(this.report("ABRT", check));
    }
    this.notice(() => this.report("ABRT", check));
  }

  /** `data` holds a place, the array's type and the index's. A wide index is passed by address. */
  private badIndex(data: number, index: number): void {
    this.notice(() => {
      const { memory } = this;
      const bits = 1 << (memory.getUint16(memory.getUint32(data + 16, true) + 2, true) >> 1);
      const value = bits > 32 ? memory.getBigInt64(index, true) : (index << -bits) >> -bits;
      return this.undefinedBehaviour(`index ${value} out of bounds for type ${this.typeIn(data)}`);
    });
  }

  /** The name of the first type that a sanitizer's `data` describes, after its place. */
  private typeIn(data: number): string {
    return this.text(this.memory.getUint32(data + 12, true) + 4);
  }

  private async callOnNewStack(args: unknown[]): Promise<unknown> {
    const call = onNewStack(this.callee);
    if (++this.stacks * CALLS_PER_STACK > DEEPEST_CALL) throw new RangeError("call stack size");
    try {
      // Otherwise this frame would stay on the browser's own stack, under the new one.
      await undefined;
      return await call(...args);
    } finally {
      this.stacks--;
    }
  }

  private get callee(): Call {
    return (this.exports.__indirect_function_table as WebAssembly.Table).get(this.state(2));
  }

  private get memory(): DataView {
    return new DataView((this.exports.memory as WebAssembly.Memory).buffer);
  }

  private state(field: number): number {
    const start = (this.exports.dripstone_state as WebAssembly.Global).value;
    return this.memory.getInt32(start + 4 * field, true);
  }

  private text(address: number): string {
    const bytes = new Uint8Array(this.memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
