// Runs a Node.js solution on a large stack, with any file that it opens kept to the run's folder.
// Arguments: the solution's copy, and the memory limit in megabytes.
"use strict";

const fs = require("fs");
const Module = require("module");
const { Worker, isMainThread, workerData } = require("worker_threads");

/** @type {Set<string>} */
const written = new Set();

/**
 * @param {unknown} file
 * @param {boolean} isWritten
 */
function redirected(file, isWritten) {
  if (file === "/dev/stdin") return ".stdin";
  if (typeof file !== "string" || /^\/dev\/|^\.(read|stdin)$|\.([cm]?js|json)$/.test(file)) {
    return file;
  }
  const own = file.replace(/.*[\\/]/, "");
  if (isWritten) written.add(own);
  if (written.has(own)) return own;
  if (!fs.existsSync(".read")) return file;
  fs.appendFileSync(".read", `${file}\n`);
  return ".stdin";
}

/**
 * @param {object} library
 * @param {string} name One of its functions, whose first argument is a file.
 */
function redirect(library, name) {
  const real = Reflect.get(library, name);
  /** @type {(file: unknown, ...rest: unknown[]) => unknown} */
  const call = (file, ...rest) => {
    const opensToWrite =
      name.startsWith("open") && typeof rest[0] === "string" && /^[wa]/.test(rest[0]);
    return real(redirected(file, opensToWrite || /write|append/i.test(name)), ...rest);
  };
  Reflect.set(library, name, call);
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
  for (const name of ["readFile", "writeFile", "appendFile", "open"]) {
    redirect(fs, name);
    redirect(fs, `${name}Sync`);
    redirect(fs.promises, name);
  }
  redirect(fs, "createReadStream");
  redirect(fs, "createWriteStream");
  // A worker cannot, and a solution only ever changes folder to find its files.
  process.chdir = () => {};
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
