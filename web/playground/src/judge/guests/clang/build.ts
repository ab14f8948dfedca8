// The two steps from a source to a program: to LLVM assembly, and on to WebAssembly with checks.

import type { Tree } from "@yowasp/clang";
import { type BuildRequest, CALLS_PER_STACK, MEMORY_BYTES } from "../../sandbox/protocol";
import checks from "./checks.h";
import exceptions from "./exceptions.cpp";
import { instrumented } from "./instrument";

/** For local arrays. The calls themselves are on the browser's stack. */
const STACK_BYTES = 256 << 20;
/** The fences of checks.h lie between the stack and the globals. As an array, they link slowly. */
const GLOBALS_ADDRESS = STACK_BYTES + MEMORY_BYTES / 32;
/** The driver would refuse these for WebAssembly, which has no library for them. */
const SANITIZERS = "array-bounds,shift-exponent,integer-divide-by-zero";

const BOTH_STEPS = ["-O2", "-w", "-fno-color-diagnostics", "-ferror-limit=5"];

const TO_ASSEMBLY = [
  // It writes a few bytes at a time, and each write to a file would copy the whole file.
  ...["-o", "-"],
  ...["-S", "-emit-llvm", "-gline-tables-only", "-Xclang", "-disable-llvm-passes"],
  ...["-idirafter", "include", "-include", "checks.h"],
  ...["-Xclang", `-fsanitize=${SANITIZERS}`, "-Xclang", `-fsanitize-recover=${SANITIZERS}`],
  "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
  `-DDRIPSTONE_MEMORY_BYTES=${MEMORY_BYTES}`,
  `-DDRIPSTONE_FENCES_ADDRESS=${STACK_BYTES}`,
  `-DDRIPSTONE_CALLS_PER_STACK=${CALLS_PER_STACK}`,
  // `clock()`.
  "-D_WASI_EMULATED_PROCESS_CLOCKS",
];

const TO_PROGRAM = [
  ...["-o", "program"],
  ...["-lwasi-emulated-process-clocks", "-lc-printscan-long-double"],
  // With the stack first, to overflow it is a trap, and does not overwrite the globals.
  `-Wl,--stack-first,-z,stack-size=${STACK_BYTES},--max-memory=${MEMORY_BYTES},--strip-all`,
  `-Wl,--global-base=${GLOBALS_ADDRESS}`,
  "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free",
  "-Wl,--export=dripstone_state,--export-table",
];

export type Clang = (args: string[], files: Tree) => Promise<{ printed: string; files: Tree }>;

export async function build(clang: Clang, file: string, request: BuildRequest): Promise<Blob> {
  const { flags, text, allHeaders, gccHabits } = request;
  const isCpp = file.endsWith(".cpp");
  const shared = [...BOTH_STEPS, ...(isCpp ? ["-fwasm-exceptions"] : [])];
  const include = { bits: { "stdc++.h": allHeaders }, "gcc-habits.h": gccHabits };
  const sources = { [file]: text, "checks.h": checks, include };
  const assembly = await clang([file, ...shared, ...TO_ASSEMBLY, ...flags], sources);
  const parts = {
    "solution.ll": instrumented(assembly.printed, file),
    ...(isCpp ? { "exceptions.cpp": exceptions } : {}),
  };
  const { files } = await clang([...Object.keys(parts), ...shared, ...TO_PROGRAM], parts);
  return new Blob([files.program as Uint8Array<ArrayBuffer>]);
}
