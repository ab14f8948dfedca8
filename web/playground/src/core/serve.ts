// The worker's end of a `CoreWorker`.

import { initSync, speak } from "../../core/dripstone.js";
import { type Api, Link } from "./link";

let memory: WebAssembly.Memory | undefined;

/** Answers the page's calls with `ours`, once the core is there. Returns the way to the page. */
export function serve<Page extends Api<Page>>(
  ours: Record<string, (...args: never[]) => unknown>,
): Link<Page> {
  function start(module: WebAssembly.Module, locale: string): void {
    memory = initSync({ module }).memory;
    speak(locale);
  }
  return new Link<Page>(self, { ...ours, start });
}

/** The core's memory never shrinks, so only stopping the worker gives it back. */
export function bytesHeld(): number {
  return memory?.buffer.byteLength ?? 0;
}
