// Runs compiled C and C++.

import {
  ConsoleStdout,
  Fd,
  File,
  OpenFile,
  WASI,
  WASIProcExit,
  wasi,
} from "@bjorn3/browser_wasi_shim";
import type { Ending, RunnerCalls } from "../sandbox/protocol";
import { Checks, onNewStack } from "./clang/checks";
import { endingAfterTrap, report, serveHost } from "./guest";
import { type Stream, Streams } from "./streams";

/** The C library would write to a terminal a line at a time, which is far slower. */
class Pipe extends ConsoleStdout {
  override fd_fdstat_get(): ReturnType<ConsoleStdout["fd_fdstat_get"]> {
    const fdstat = new wasi.Fdstat(wasi.FILETYPE_REGULAR_FILE, 0);
    fdstat.fs_rights_base = BigInt(wasi.RIGHTS_FD_WRITE);
    return { ret: 0, fdstat };
  }
}

/** A folder in which every file that is read holds the input, and every other takes output. */
class AnyFile extends Fd {
  constructor(private readonly openFile: (name: string, isRead: boolean) => Fd) {
    super();
  }

  override fd_prestat_get(): ReturnType<Fd["fd_prestat_get"]> {
    return { ret: 0, prestat: wasi.Prestat.dir("/") };
  }

  override fd_fdstat_get(): ReturnType<Fd["fd_fdstat_get"]> {
    const fdstat = new wasi.Fdstat(wasi.FILETYPE_DIRECTORY, 0);
    // The C library asks for no more rights to a file than its folder passes on.
    fdstat.fs_rights_inherited = BigInt.asUintN(64, -1n);
    return { ret: 0, fdstat };
  }

  override path_open(
    _lookup: number,
    path: string,
    _flags: number,
    rights: bigint,
  ): ReturnType<Fd["path_open"]> {
    const isRead = (rights & BigInt(wasi.RIGHTS_FD_READ)) !== 0n;
    // The library takes the slash off a path from the root.
    return { ret: 0, fd_obj: this.openFile(path.replace(/^dev\//, "/dev/"), isRead) };
  }
}

async function execute(
  module: WebAssembly.Module,
  input: string,
  streams: Streams,
): Promise<Ending> {
  const reader = (): Fd => new OpenFile(new File(new TextEncoder().encode(input)));
  const writer = (stream: Stream): Fd =>
    new Pipe((bytes) => {
      streams.write(stream, bytes);
      if (streams.isCutOff) throw new Error("it may write no more");
    });
  const folder = new AnyFile((name, isRead) => {
    streams.open(name, isRead);
    return isRead ? reader() : writer("file");
  });
  const descriptors = [reader(), writer("output"), writer("errors"), folder];
  const system = new WASI(["solution"], ["ONLINE_JUDGE=1"], descriptors, { debug: false });
  const checks = new Checks();
  let status: number | undefined;
  const wasi_snapshot_preview1 = {
    ...system.wasiImport,
    // Unwinding may run destructors, which must not change how it ended.
    proc_exit(code: number): never {
      status ??= code;
      throw new WASIProcExit(code);
    },
  };
  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1, ...checks.imports });
  checks.exports = instance.exports;
  system.initialize(instance as unknown as Parameters<WASI["initialize"]>[0]);
  let trap: unknown;
  try {
    await onNewStack(instance.exports._start as () => void)();
  } catch (error) {
    if (status === undefined) trap = error;
  }
  streams.narrowType = checks.narrowType;
  streams.findings = checks.reports(streams.isCutOff ? undefined : trap);
  if (trap === undefined) return { kind: "exited", status: (status ?? 0) & 0xff };
  return streams.errors.includes("bad_alloc") ? { kind: "out-of-memory" } : endingAfterTrap(trap);
}

let module: WebAssembly.Module;

serveHost({
  async load(program) {
    module = await WebAssembly.compile(await program.arrayBuffer());
    return undefined;
  },

  async run({ input, ...limits }) {
    const streams = new Streams(limits);
    report(streams.close(await execute(module, input, streams)), false);
  },
} satisfies RunnerCalls);
