// Runs a Node.js solution on a large stack, with files of ours for any that it opens.
// Arguments: the solution's copy, and the memory limit in megabytes.
"use strict";

const fs = require("fs");
const Module = require("module");
const { Worker, isMainThread, workerData } = require("worker_threads");

/**
 * @param {string} name A function of `fs` whose first argument is a file.
 * @param {"r" | "w"} mode
 */
function redirect(name, mode) {
  const real = Reflect.get(fs, name);
  /** @type {(file: unknown, ...rest: unknown[]) => unknown} */
  const redirected = (file, ...rest) => {
    if (typeof file !== "string" || /\.([cm]?js|json)$/.test(file)) return real(file, ...rest);
    const list = fs.openSync(".opened", "a");
    fs.writeSync(list, `${mode} ${file}\n`);
    fs.closeSync(list);
    return real(mode === "r" ? ".stdin" : ".written", ...rest);
  };
  Reflect.set(fs, name, redirected);
}

/**
 * A worker's own streams pass through the main thread, and lose what is pending at an exit.
 * @param {"stdout" | "stderr"} name
 * @param {number} descriptor
 */
function writeDirectly(name, descriptor) {
  /** @type {(chunk: string | Uint8Array, ...rest: unknown[]) => boolean} */
  const write = (chunk, ...rest) => {
    let bytes = Buffer.from(chunk);
    while (bytes.length > 0) {
      try {
        bytes = bytes.subarray(fs.writeSync(descriptor, bytes));
      } catch (error) {
        if (Reflect.get(Object(error), "code") !== "EAGAIN") throw error;
      }
    }
    const done = rest.at(-1);
    if (typeof done === "function") process.nextTick(done);
    return true;
  };
  Object.assign(process[name], { write, fd: descriptor });
}

/** @param {string} copy */
function run(copy) {
  const source = fs.readFileSync(copy, "utf8");
  const stdin = fs.createReadStream("", { fd: 0, autoClose: false });
  Object.defineProperty(process, "stdin", { value: stdin });
  writeDirectly("stdout", 1);
  writeDirectly("stderr", 2);
  for (const name of ["readFileSync", "readFile", "createReadStream"]) redirect(name, "r");
  for (const name of ["writeFileSync", "writeFile", "createWriteStream"]) redirect(name, "w");
  const main = new Module(".");
  main.filename = copy;
  Reflect.set(process, "mainModule", main);
  Reflect.get(main, "_compile").call(main, source, copy);
}

if (isMainThread) {
  const [copy, megabytes] = process.argv.slice(2);
  // Only a new thread's stack can be chosen on every system.
  const resourceLimits = {
    stackSizeMb: 64,
    maxYoungGenerationSizeMb: 12,
    maxOldGenerationSizeMb: Number(megabytes),
  };
  const worker = new Worker(__filename, { workerData: copy, resourceLimits });
  worker.on("error", (error) => console.error(error));
  worker.on("exit", (status) => (process.exitCode = status));
} else {
  run(workerData);
}
