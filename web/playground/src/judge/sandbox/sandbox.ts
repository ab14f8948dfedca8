// Where a solution runs: a worker in a frame that has no origin, and may not use the network.

import { html } from "@dripstone/player/dom";
import { type Api, Link } from "../../core/link";
import { DownloadError } from "./kits";

/** How long a frame that has loaded may take to say that it is ours. */
const GREETING_MILLISECONDS = 5000;

function openFrame(frame: HTMLIFrameElement): Promise<void> {
  return new Promise((resolve, reject) => {
    const greeted = new AbortController();
    const hear = ({ source }: MessageEvent): void => {
      if (source !== frame.contentWindow) return;
      greeted.abort();
      resolve();
    };
    addEventListener("message", hear, { signal: greeted.signal });
    frame.addEventListener("load", () => {
      setTimeout(() => reject(new DownloadError(frame.src)), GREETING_MILLISECONDS);
    });
    document.body.append(frame);
  });
}

/** It holds one guest at a time, and can be used again after it was closed. */
export class Sandbox {
  private open: { frame: HTMLIFrameElement; isReady: Promise<void> } | undefined;
  private endGuest: (() => void) | undefined;

  /** Starts the worker `script`, which may call `ours`. */
  async start<Theirs extends Api<Theirs>>(
    script: Blob | undefined,
    ours: Record<string, (...args: never[]) => unknown> = {},
  ): Promise<Link<Theirs>> {
    if (!this.open) {
      const frame = html("iframe", { src: "sandbox.html", sandbox: "allow-scripts", hidden: "" });
      this.open = { frame, isReady: openFrame(frame) };
    }
    const { frame, isReady } = this.open;
    await isReady;
    this.endGuest?.();
    const { port1, port2 } = new MessageChannel();
    const link = new Link<Theirs>(port1, ours);
    port1.start();
    this.endGuest = () => {
      link.close(new Error("the sandbox was closed"));
      port1.close();
    };
    frame.contentWindow?.postMessage(script, "*", [port2]);
    return link;
  }

  close(): void {
    this.endGuest?.();
    this.open?.frame.remove();
    this.open = undefined;
  }
}
