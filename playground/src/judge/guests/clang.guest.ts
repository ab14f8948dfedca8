// Compiles C and C++ to WebAssembly.

import type { Tree } from "@yowasp/clang";
import { type CompilerCalls, MEMORY_BYTES } from "../sandbox/protocol";
import { fetchFrom, serveHost } from "./guest";

/** For local arrays. The calls themselves are on the browser's stack, which is far smaller. */
const STACK_BYTES = 256 << 20;

const FLAGS = [
  "-O2",
  // This build of the standard library has none.
  "-fno-exceptions",
  "-fno-color-diagnostics",
  "-ferror-limit=5",
  ...["-idirafter", "include"],
  // `clock()`.
  ...["-D_WASI_EMULATED_PROCESS_CLOCKS", "-lwasi-emulated-process-clocks"],
  // With the stack first, to overflow it is a trap, and does not overwrite the globals.
  `-Wl,--stack-first,-z,stack-size=${STACK_BYTES},--max-memory=${MEMORY_BYTES},--strip-all`,
];

serveHost({
  async load(kit) {
    // It keeps the `fetch` that it finds when it is imported.
    fetchFrom(kit);
    const { runLLVM } = await import("@yowasp/clang");
    await runLLVM(undefined, {}, { fetchProgress() {} });
  },

  async compile(file, { flags, text, allHeaders, gccHabits }) {
    const { commands, Exit } = await import("@yowasp/clang");
    const include = { bits: { "stdc++.h": allHeaders }, "gcc-habits.h": gccHabits };
    const files: Tree = { [file]: text, include };
    const decoder = new TextDecoder();
    let said = "";
    const hear = (bytes: Uint8Array | null): void => {
      if (bytes) said += decoder.decode(bytes, { stream: true });
    };
    const compiler = file.endsWith(".c") ? commands.clang : commands["clang++"];
    const options = { stdout: hear, stderr: hear, decodeASCII: false, synchronously: true };
    try {
      const made = await compiler([file, ...flags, ...FLAGS, "-o", "program"], files, options);
      return new Blob([made?.program as Uint8Array<ArrayBuffer>]);
    } catch (error) {
      if (error instanceof Exit) return said;
      throw error;
    }
  },
} satisfies CompilerCalls);
