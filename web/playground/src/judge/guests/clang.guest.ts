// Compiles C and C++ to WebAssembly.

import type { CompilerCalls } from "../sandbox/protocol";
import { build, type Clang } from "./clang/build";
import { fetchFrom, serveHost } from "./guest";

class Listener {
  text = "";
  private readonly decoder = new TextDecoder();

  readonly hear = (bytes: Uint8Array | null): void => {
    if (bytes) this.text += this.decoder.decode(bytes, { stream: true });
  };
}

serveHost({
  async load(kit) {
    // It keeps the `fetch` that it finds when it is imported.
    fetchFrom(kit);
    const { runLLVM } = await import("@yowasp/clang");
    await runLLVM(undefined, {}, { fetchProgress() {} });
  },

  async compile(file, request) {
    const { commands, Exit } = await import("@yowasp/clang");
    const compiler = file.endsWith(".c") ? commands.clang : commands["clang++"];
    const errors = new Listener();
    const clang: Clang = async (args, files) => {
      const output = new Listener();
      const streams = { stdout: output.hear, stderr: errors.hear };
      const made = await compiler(args, files, {
        ...streams,
        decodeASCII: false,
        synchronously: true,
      });
      return { printed: output.text, files: made ?? {} };
    };
    try {
      return await build(clang, file, request);
    } catch (error) {
      if (error instanceof Exit) return errors.text;
      throw error;
    }
  },
} satisfies CompilerCalls);
