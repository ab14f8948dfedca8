// A solution's streams, timers and exit, as Node.js has them.

import { Buffer } from "buffer";
import { EventEmitter } from "events";
import type { Ending } from "../../sandbox/protocol";
import { report } from "../guest";
import type { Stream, Streams } from "../streams";

type Callback = (...args: unknown[]) => void;

const { setTimeout, clearTimeout } = globalThis;

/** Thrown to unwind the solution, once its run has been reported. */
export class Ended extends Error {}

export class Process extends EventEmitter {
  readonly platform = "linux";
  readonly argv = ["node", "solution.js"];
  readonly env = { ONLINE_JUDGE: "1" };
  readonly stdout = this.writer("output");
  readonly stderr = this.writer("errors");
  exitCode: number | undefined;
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
      if (this.streams.isFlooded) this.end({ kind: "flooded" });
      const done = rest.at(-1);
      if (typeof done === "function") this.later(() => done());
      return true;
    };
    return { fd: stream === "errors" ? 2 : 1, write, end: write };
  }

  /** The run goes on for as long as something is left to do. */
  later(callback: Callback, milliseconds = 0, ...args: unknown[]): number {
    const timer = setTimeout(() => {
      callback(...args);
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
    queueMicrotask(() => callback(...args));
  }

  readonly exit = (status = this.exitCode ?? 0): never => {
    const listeners = this.listeners("exit");
    this.removeAllListeners("exit");
    for (const listener of listeners) listener(status);
    return this.end({ kind: "exited", status: Number(status) & 0xff });
  };

  /** Only the first ending counts. */
  report(ending: Ending): void {
    if (!this.#hasEnded) report(this.streams.close(ending), true);
    this.#hasEnded = true;
  }

  private end(ending: Ending): never {
    this.report(ending);
    throw new Ended();
  }
}
