// The parts of Node.js's modules that solutions use.

import { Buffer } from "buffer";
import { EventEmitter } from "events";
import { format, inspect } from "node-inspect-extracted";
import type { Process } from "./process";

const OTHER_MODULES =
  /^(assert|console|constants|crypto|perf_hooks|readline|stream|string_decoder|timers|tty|v8|vm|worker_threads)\b/;

type File = string | number;
type Encoding = string | { encoding?: string } | undefined;

/** Every file that is read holds the input, and every other takes output. */
function fs(process: Process, input: string): object {
  function readFileSync(file: File, options?: Encoding): Buffer | string {
    if (typeof file === "string") process.streams.open(file, true);
    const bytes = typeof file === "string" ? Buffer.from(input) : process.read();
    const encoding = typeof options === "string" ? options : options?.encoding;
    return encoding ? bytes.toString(encoding) : bytes;
  }
  function writerOf(file: File): Process["stdout"] {
    if (typeof file === "number") return file === 2 ? process.stderr : process.stdout;
    process.streams.open(file, false);
    return process.writer("file");
  }
  const writeFileSync = (file: File, data: unknown): void => writerOf(file).write(data);
  return {
    readFileSync,
    readFile(file: File, ...rest: unknown[]) {
      const done = rest.pop() as (error: null, data: unknown) => void;
      process.later(() => done(null, readFileSync(file, rest[0] as Encoding)));
    },
    readSync(_file: number, into: Uint8Array, offset: unknown = 0, length?: number) {
      const start = typeof offset === "number" ? offset : 0;
      const bytes = process.read(length ?? into.length - start);
      into.set(bytes, start);
      return bytes.length;
    },
    createReadStream(file: File) {
      if (typeof file === "string") process.streams.open(file, true);
      return process.stdin;
    },
    existsSync: (file: string) => file === "/dev/stdin",
    promises: { readFile: async (file: File, options?: Encoding) => readFileSync(file, options) },
    writeFileSync,
    appendFileSync: writeFileSync,
    writeSync: writeFileSync,
    createWriteStream: writerOf,
  };
}

class Lines extends EventEmitter {
  private readonly lines: string[];
  private isClosed = false;

  constructor(process: Process) {
    super();
    this.lines = process.read().toString().trimEnd().split("\n").reverse();
    process.later(() => {
      while (this.listenerCount("line") > 0 && this.lines.length > 0) {
        this.emit("line", this.lines.pop());
      }
      this.close();
    });
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.emit("close");
  }

  question(_prompt: string, answered: (line: string) => void): void {
    this.once("line", answered);
  }

  async *[Symbol.asyncIterator](): AsyncIterator<string | undefined> {
    while (this.lines.length > 0) yield this.lines.pop();
  }

  prompt(): void {}
  setPrompt(): void {}
}

function modulesOf(process: Process, input: string): Record<string, object> {
  const join = (...parts: string[]): string => parts.join("/");
  function assert(isTrue: unknown, message = "The expression evaluated to a falsy value"): void {
    if (!isTrue) throw Object.assign(new Error(message), { name: "AssertionError" });
  }
  const files = fs(process, input);
  return {
    assert: Object.assign(assert, { ok: assert }),
    buffer: { Buffer },
    events: EventEmitter,
    fs: files,
    "fs/promises": Reflect.get(files, "promises"),
    module: { createRequire: () => requireFor(process, input) },
    os: { EOL: "\n", platform: () => process.platform },
    path: { join, resolve: join, dirname: () => "." },
    process,
    readline: { createInterface: () => new Lines(process) },
    url: { fileURLToPath: String },
    util: { format, inspect },
  };
}

/** Notes what is asked for and missing, as a crash after that may be the page's fault. */
export function requireFor(process: Process, input: string): (name: string) => object {
  const modules = new Map(Object.entries(modulesOf(process, input)));
  return (asked) => {
    const name = asked.replace(/^node:/, "");
    const found = modules.get(name);
    if (!found) {
      if (name !== asked || OTHER_MODULES.test(name)) process.streams.lacked = name;
      throw new Error(`Cannot find module '${asked}'`);
    }
    return new Proxy(found, {
      get(module, key) {
        if (key === "default") return module;
        const part = Reflect.get(module, key);
        if (typeof key === "string" && key !== "then" && !(key in module)) {
          process.streams.lacked = `${name}.${key}`;
        }
        return module === process && typeof part === "function" ? part.bind(module) : part;
      },
    });
  };
}

export function consoleOf({ stdout, stderr }: Process): object {
  const printTo =
    (stream: Process["stdout"]) =>
    (...values: unknown[]): void =>
      stream.write(`${format(...values)}\n`);
  const [log, error] = [stdout, stderr].map(printTo);
  return { ...console, log, info: log, debug: log, dir: log, table: log, error, warn: error };
}
