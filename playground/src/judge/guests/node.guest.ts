// Runs JavaScript as Node.js would. Each run has a worker to itself.

import { Buffer } from "buffer";
import { FILE_NAMES, type RunnerCalls } from "../sandbox/protocol";
import { isStackOverflow, serveHost } from "./guest";
import { consoleOf, modulesOf } from "./node/modules";
import { Ended, Process } from "./node/process";
import { Streams } from "./streams";

const FILE = FILE_NAMES.javascript;

/** The solution, as a function of what Node.js gives to a module. */
let main: (...args: unknown[]) => void;

/** Every browser words a trace in its own way. This is Node.js's, with only the solution's lines. */
function traceOf(error: unknown): string {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const places = stack.match(/solution\.js:\d+:\d+/g) ?? [];
  return [String(error), ...places.map((place) => `    at ${place}`), ""].join("\n");
}

/** A syntax error has a line only when it is left uncaught. */
function compile(text: string): Promise<string | undefined> {
  const head = "(function (exports, require, module, __filename, __dirname) {";
  const source = `${head}${text.replace(/^#!/, "//")}\n})\n//# sourceURL=${FILE}`;
  return new Promise((resolve) => {
    self.onerror = (_message, _file, line, _column, error) => {
      resolve(`${FILE}:${line}\n${error}`);
      return true;
    };
    queueMicrotask(() => {
      // biome-ignore lint/security/noGlobalEval: running the user's code is this worker's job.
      main = globalThis.eval(source);
      resolve(undefined);
    });
  });
}

function crash(process: Process, error: unknown): void {
  if (error instanceof Ended) return;
  process.streams.write("errors", traceOf(error));
  process.report(
    isStackOverflow(error) ? { kind: "stack-overflow" } : { kind: "exited", status: 1 },
  );
}

serveHost({
  load: async (program) => compile(await program.text()),

  run({ input, outputBytes }) {
    const process = new Process(input, new Streams(outputBytes));
    const modules = modulesOf(process, input);
    const module = { exports: {} };
    function require(name: string): unknown {
      const found = modules[name.replace(/^node:/, "")];
      if (!found) throw new Error(`Cannot find module '${name}'`);
      return found;
    }
    const cancel = (timer: number): void => process.cancel(timer);
    Object.assign(globalThis, {
      Buffer,
      process,
      global: globalThis,
      console: consoleOf(process),
      setTimeout: process.later.bind(process),
      setImmediate: (callback: () => void, ...args: unknown[]) =>
        process.later(callback, 0, ...args),
      clearTimeout: cancel,
      clearImmediate: cancel,
    });
    self.onerror = () => true;
    addEventListener("error", ({ error }) => crash(process, error));
    addEventListener("unhandledrejection", (event) => {
      event.preventDefault();
      crash(process, event.reason);
    });
    process.later(() => {
      main(module.exports, Object.assign(require, { main: module }), module, FILE, ".");
    });
  },
} satisfies RunnerCalls);
