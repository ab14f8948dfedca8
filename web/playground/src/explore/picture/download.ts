// Making a replay into a file.

import { html, setText } from "@dripstone/player/dom";
import { framesOf } from "@dripstone/player/replay";
import { say } from "@dripstone/player/words";
import { CoreWorker, NotLoaded } from "../../core/worker";
import { complain, mention, showProgress } from "../../notice";
import { withCode } from "../../prose";
import { terminalText } from "../../terminal";
import type { RunnerCalls, Steps } from "../protocol";

export interface Order {
  text: string;
  title: string;
  ending: string;
  steps: Steps;
}

function fileName({ title, ending }: Order): string {
  const words = title.replace(/\.(drip|in)$/, "").match(/[\p{L}\p{N}]+/gu) ?? ["replay"];
  return `${words.join("-")}.${ending}`;
}

function save(file: string, contents: Blob): void {
  const url = URL.createObjectURL(contents);
  html("a", { href: url, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

async function gifOf(json: string, progress: HTMLElement, signal: AbortSignal): Promise<Blob> {
  const { animatedGif } = await import("./gif").catch((cause: unknown) => {
    throw new NotLoaded("the GIF encoder", { cause });
  });
  const frames = framesOf(JSON.parse(json));
  const count = frames.length;
  return animatedGif(frames, signal, (number) =>
    setText(progress, say("Drawing frame {number} of {count}…", { number, count })),
  );
}

function explain(error: unknown): string {
  return error instanceof NotLoaded
    ? say("Part of the page could not be loaded. Check the connection, and reload.")
    : say("The browser ran out of memory or stack for this script. `dripstone run` has more.");
}

/** It has a worker of its own, so that it neither stops a run nor is stopped by typing. */
export async function download(order: Order, onCancel: () => void): Promise<void> {
  const file = fileName(order);
  const worker = new CoreWorker<RunnerCalls>("runner");
  const canceller = new AbortController();
  const progress = html("div", {}, say("Making {file}…", { file }));
  const notice = showProgress(progress, () => {
    canceller.abort();
    worker.stop();
    onCancel();
  });
  try {
    const rendered = await worker.call("render", order.text, order.title, file, order.steps);
    if ("reports" in rendered) {
      complain(html("pre", { class: "terminal" }, terminalText(rendered.reports.trimEnd())));
      return;
    }
    const { contents, hasFailedExpect } = rendered.value;
    const blob =
      order.ending === "gif"
        ? await gifOf(contents, progress, canceller.signal)
        : new Blob([contents], { type: "application/octet-stream" });
    save(file, blob);
    mention(
      hasFailedExpect
        ? say("Downloaded {file}. The run ended at an expectation that failed.", { file })
        : say("Downloaded {file}.", { file }),
    );
  } catch (error) {
    if (!canceller.signal.aborted) complain(...withCode(explain(error)));
  } finally {
    worker.stop();
    notice.remove();
  }
}
