// The page's end of a worker that runs the core.

import { locale } from "../locale";
import { type Api, Link } from "./link";

/** Why a call failed, when its worker was stopped on purpose. */
export class Stopped extends Error {}

/** Why a call failed, when the core or the worker's script could not be fetched. */
export class NotLoaded extends Error {}

interface Starts {
  start(module: WebAssembly.Module, locale: string): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** Compiled once, so that a new worker starts at once. After a failure it is fetched again. */
export function coreModule(): Promise<WebAssembly.Module> {
  // Streaming would need the host to know the type of a .wasm file.
  compiled ??= fetch("dripstone.wasm")
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((cause: unknown) => {
      compiled = undefined;
      throw new NotLoaded("the core", { cause });
    });
  return compiled;
}

/** It starts at the first call, and again at the first call after it was stopped. */
export class CoreWorker<Theirs extends Api<Theirs>> {
  private running: { worker: Worker; link: Link<Theirs> } | undefined;
  private stops = 0;

  /** `name` is that of a `NAME.worker.ts`, which may call `ours`. */
  constructor(
    private readonly name: string,
    private readonly ours: Record<string, (...args: never[]) => unknown> = {},
  ) {}

  async call<Name extends keyof Theirs>(
    name: Name,
    ...args: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    const stops = this.stops;
    const module = await coreModule();
    if (this.stops !== stops) throw new Stopped();
    this.running ??= this.start(module);
    try {
      return await this.running.link.call(name, ...args);
    } catch (error) {
      // A trap leaves the core's memory in no known state.
      if (this.stops === stops) this.stop();
      throw error;
    }
  }

  stop(reason: Error = new Stopped()): void {
    this.stops++;
    this.running?.worker.terminate();
    this.running?.link.close(reason);
    this.running = undefined;
  }

  private start(module: WebAssembly.Module): { worker: Worker; link: Link<Theirs> } {
    const worker = new Worker(`${this.name}.worker.js`);
    const link = new Link<Theirs>(worker, this.ours);
    worker.addEventListener("error", () => {
      if (this.running?.worker === worker) this.stop(new NotLoaded(this.name));
    });
    (link as unknown as Link<Starts>).tell("start", module, locale);
    return { worker, link };
  }
}
