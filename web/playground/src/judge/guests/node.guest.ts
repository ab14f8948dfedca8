// Runs JavaScript as Node.js would. Each run has a worker to itself.

import { Buffer } from "buffer";
import { FILE_NAMES, type RunnerCalls } from "../sandbox/protocol";
import { serveHost } from "./guest";
import { consoleOf, requireFor } from "./node/modules";
import { Process } from "./node/process";
import { recurse } from "./node/recursion";
import { asFunction, parsed } from "./node/source";
import { Streams } from "./streams";

const FILE = FILE_NAMES.javascript;
const META = { url: `file:///${FILE}`, filename: FILE, dirname: ".", main: true };

type Main = (...args: unknown[]) => unknown;

let text = "";

function syntaxError(): string | undefined {
  try {
    parsed(text);
    return undefined;
  } catch (error) {
    const { message, loc } = error as { message: string; loc?: { line: number } };
    return `${FILE}:${loc?.line ?? 1}\nSyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}`;
  }
}

/** A script of its own, unlike `eval`, has line numbers in every browser's traces. */
function load(process: Process, goesDeep: boolean): (...helpers: unknown[]) => Main {
  const script = `globalThis.__main = ${asFunction(text, goesDeep)}`;
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  process.scriptUrl = url;
  Reflect.get(globalThis, "importScripts")(url);
  return Reflect.get(globalThis, "__main");
}

/** A worker has globals that cannot be set, such as `location`. In Node.js those names are free. */
function freeGlobalNames(): void {
  for (const name in globalThis) {
    const set = (value: unknown): void => {
      Object.defineProperty(globalThis, name, { value, writable: true });
    };
    const get = Reflect.get(globalThis, "__lookupGetter__").call(globalThis, name);
    if (get)
      Object.defineProperty(globalThis, name, {
        get: get.bind(globalThis),
        set,
        configurable: true,
      });
  }
}

serveHost({
  async load(program) {
    text = await program.text();
    return syntaxError();
  },

  run({ input, goesDeep = false, ...limits }) {
    const process = new Process(input, new Streams(limits));
    const module = { exports: {} };
    const require = Object.assign(requireFor(process, input), { main: module });
    const cancel = (timer: number): void => process.cancel(timer);
    Object.assign(globalThis, {
      Buffer,
      process: require("node:process"),
      global: globalThis,
      console: consoleOf(process),
      setTimeout: process.later.bind(process),
      setImmediate: (callback: () => void, ...args: unknown[]) =>
        process.later(callback, 0, ...args),
      clearTimeout: cancel,
      clearImmediate: cancel,
    });
    self.onerror = () => true;
    addEventListener("error", ({ error }) => process.crash(error));
    addEventListener("unhandledrejection", (event) => {
      event.preventDefault();
      process.crash(event.reason);
    });
    freeGlobalNames();
    process.later(() => {
      const main = load(process, goesDeep)(require, META, recurse);
      const result = main.call(module.exports, module.exports, require, module, FILE, ".");
      if (result instanceof Promise) result.catch((error) => process.crash(error));
    });
  },
} satisfies RunnerCalls);
