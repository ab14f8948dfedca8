// A solution's streams, timers and exit, as Node.js has them.

import { Buffer } from "buffer";
import { EventEmitter } from "events";
import { type Ending, FILE_NAMES } from "../../sandbox/protocol";
import { isStackOverflow, report } from "../guest";
import type { Stream, Streams } from "../streams";

type Callback = (...args: unknown[]) => void;

const { setTimeout, clearTimeout } = globalThis;

/** Thrown to unwind the solution, once its run has been reported. */
class Ended extends Error {}

export class Process extends EventEmitter {
  readonly platform = "linux";
  readonly argv = ["node", "solution.js"];
  readonly env = { ONLINE_JUDGE: "1" };
  readonly stdout = this.writer("output");
  readonly stderr = this.writer("errors");
  exitCode: number | undefined;
  /** What the browser calls the solution in a trace. */
  scriptUrl = "";
  readonly #timers = new Set<number>();
  #input: Buffer;
  #stdin: EventEmitter | undefined;
  #hasEnded = false;

  constructor(
    input: string,
    readonly streams: Streams,
  ) {
    super();
    this.#input = Buffer.from(input);
  }

  get stdin(): EventEmitter {
    this.#stdin ??= this.reader((size) => this.read(size));
    return this.#stdin;
  }

  /** Takes the next bytes of standard input. */
  read(size = this.#input.length): Buffer {
    const taken = this.#input.slice(0, size);
    this.#input = this.#input.slice(taken.length);
    return taken;
  }

  /** A stream that gives all that `take` has, once the solution has had its turn to listen. */
  reader(take: (size?: number) => Buffer): EventEmitter {
    let encoding: string | undefined;
    const next = (): Buffer | string | null => {
      const bytes = take();
      return bytes.length === 0 ? null : encoding ? bytes.toString(encoding) : bytes;
    };
    const stream = Object.assign(new EventEmitter(), {
      fd: 0,
      read: next,
      resume: () => stream,
      pause: () => stream,
      destroy: () => stream,
      setEncoding(name: string) {
        encoding = name;
        return stream;
      },
      async *[Symbol.asyncIterator]() {
        yield next() ?? "";
      },
    });
    stream.once("newListener", () =>
      this.later(() => {
        stream.emit("readable");
        const chunk = next();
        if (chunk !== null) stream.emit("data", chunk);
        stream.emit("end");
        stream.emit("close");
      }),
    );
    return stream;
  }

  writer(stream: Stream): { fd: number; write: Callback; end: Callback } {
    const write = (chunk: unknown, ...rest: unknown[]): boolean => {
      this.streams.write(stream, chunk instanceof Uint8Array ? chunk : String(chunk ?? ""));
      if (this.streams.isCutOff) this.end({ kind: "flooded" });
      const done = rest.at(-1);
      if (typeof done === "function") this.later(() => done());
      return true;
    };
    return { fd: stream === "errors" ? 2 : 1, write, end: write };
  }

  /** The run goes on for as long as something is left to do. */
  later(callback: Callback, milliseconds = 0, ...args: unknown[]): number {
    const timer = setTimeout(() => {
      this.guarded(() => callback(...args));
      this.cancel(timer);
    }, milliseconds);
    this.#timers.add(timer);
    return timer;
  }

  cancel(timer: number): void {
    clearTimeout(timer);
    this.#timers.delete(timer);
    // Promises settle first, and then the browser tells of any that was rejected.
    const exitIfIdle = (): void => {
      if (this.#timers.size === 0) this.exit();
    };
    setTimeout(() => setTimeout(exitIfIdle));
  }

  nextTick(callback: Callback, ...args: unknown[]): void {
    queueMicrotask(() => this.guarded(() => callback(...args)));
  }

  readonly exit = (status = this.exitCode ?? 0): never => {
    const listeners = this.listeners("exit");
    this.removeAllListeners("exit");
    for (const listener of listeners) listener(status);
    return this.end({ kind: "exited", status: Number(status) & 0xff });
  };

  /** Every browser words a trace in its own way. This is Node.js's, with only the solution's lines. */
  crash(error: unknown): void {
    if (error instanceof Ended) return;
    const frames = error instanceof Error ? (error.stack ?? "").split(this.scriptUrl).slice(1) : [];
    const places = frames.map(
      (frame) => `    at ${FILE_NAMES.javascript}${/^[:\d]*/.exec(frame)}\n`,
    );
    this.streams.write("errors", `${String(error)}\n${places.slice(0, 10).join("")}`);
    this.report(
      isStackOverflow(error) ? { kind: "stack-overflow" } : { kind: "exited", status: 1 },
    );
  }

  /** WebKit hides an error that is left uncaught in a sandbox. */
  private guarded(callback: Callback): void {
    try {
      callback();
    } catch (error) {
      this.crash(error);
    }
  }

  /** Only the first ending counts. */
  private report(ending: Ending): void {
    if (!this.#hasEnded) report(this.streams.close(ending), true);
    this.#hasEnded = true;
  }

  private end(ending: Ending): never {
    this.report(ending);
    throw new Ended();
  }
}
