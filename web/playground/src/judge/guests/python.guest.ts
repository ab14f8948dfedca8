// Runs Python. The interpreter takes seconds to start, so one serves every run.

import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import launcher from "../../../../../src/judge/native/shims/launch.py";
import { type Ending, FILE_NAMES, MEMORY_BYTES, type RunnerCalls } from "../sandbox/protocol";
import { endingAfterTrap, fetchFrom, letWorkerEnd, report, serveHost } from "./guest";
import sessionSource from "./session.py";
import { type Stream, Streams } from "./streams";

const SIGINT = 2;

let python: PyodideAPI;
let session: {
  syntax_error(): string | undefined;
  run(): number;
  take_opened(): string;
  take_written(): string;
  lacked(): string | undefined;
};
let streams = new Streams({ milliseconds: 0, outputBytes: 0 });

/** Python then raises a MemoryError, where it would take the tab's memory. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number): number {
    if (this.buffer.byteLength + pages * 2 ** 16 > MEMORY_BYTES) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** Python looks here every so often. A buffer that another thread writes needs special headers. */
function interruptOnce(isDue: () => boolean): void {
  let wasSent = false;
  const buffer = {
    get 0() {
      // A solution may catch the interrupt and go on.
      if (wasSent) letWorkerEnd();
      const isSent = !wasSent && isDue();
      wasSent ||= isSent;
      return isSent ? SIGINT : 0;
    },
    set 0(_cleared) {},
  };
  python.setInterruptBuffer(buffer as unknown as Int32Array);
}

function writerTo(stream: Stream): { write(bytes: Uint8Array): number } {
  return {
    write(bytes) {
      streams.write(stream, bytes);
      return bytes.length;
    },
  };
}

function execute(): Ending {
  interruptOnce(() => streams.isLate || streams.isCutOff);
  try {
    const status = session.run();
    streams.opened = session.take_opened();
    streams.write("file", session.take_written());
    streams.lacked = session.lacked();
    if (status !== 0 && /^MemoryError/m.test(streams.errors)) return { kind: "out-of-memory" };
    return streams.isLate ? { kind: "timed-out" } : { kind: "exited", status };
  } catch (error) {
    return streams.isLate ? { kind: "timed-out" } : endingAfterTrap(error);
  }
}

serveHost({
  async load(program, kit) {
    fetchFrom(kit);
    limitMemory();
    python = await loadPyodide({ indexURL: import.meta.url, createPyodideModule });
    python.setStdout(writerTo("output"));
    python.setStderr(writerTo("errors"));
    const files = {
      [FILE_NAMES.python]: await program.text(),
      "launch.py": launcher,
      "session.py": sessionSource,
    };
    for (const [name, text] of Object.entries(files)) python.FS.writeFile(name, text);
    session = python.pyimport("session");
    return session.syntax_error();
  },

  run({ input, ...limits }) {
    python.FS.writeFile(".stdin", input);
    streams = new Streams(limits);
    const ending = execute();
    report(streams.close(ending), ending.kind !== "exited" && ending.kind !== "timed-out");
  },
} satisfies RunnerCalls);
