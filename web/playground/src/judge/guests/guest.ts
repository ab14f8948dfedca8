// What every worker in the sandbox needs.

import { Link } from "../../core/link";
import type { Ending, HostCalls, Kit, Run } from "../sandbox/protocol";

let host: Link<HostCalls> | undefined;

/** Answers the page's calls with `ours`. */
export function serveHost(ours: Record<string, (...args: never[]) => unknown>): void {
  addEventListener(
    "message",
    ({ ports: [port] }) => {
      if (!port) return;
      host = new Link(port, ours);
      port.start();
    },
    { once: true },
  );
}

export function report(run: Run, isSpent: boolean): void {
  host?.tell("ended", run, isSpent);
}

/** The sandbox has no network, so a library that fetches its own parts gets them from the kit. */
export function fetchFrom(kit: Kit): void {
  globalThis.fetch = async (url) => {
    const name = String(url).split("/").at(-1) ?? "";
    return new Response(kit[name], { headers: { "content-type": "application/wasm" } });
  };
}

/**
 * WebKit cannot end a worker that runs only WebAssembly, so that must call this every so often.
 * An empty function is not enough: the worker ends in a built-in one that may throw.
 */
export function letWorkerEnd(): void {
  JSON.parse("0");
}

/** Chromium and Safari throw a RangeError for this, and Firefox an InternalError. */
export function isStackOverflow(error: unknown): boolean {
  return error instanceof Error && /call stack size|too much recursion/.test(error.message);
}

export function endingAfterTrap(error: unknown): Ending {
  return { kind: isStackOverflow(error) ? "stack-overflow" : "trapped" };
}
