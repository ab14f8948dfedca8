// One message at a time, and any work in progress, over the foot of the page.

import { button, html, iconButton } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";

const CROSS = "M4 2.6 8 6.6l4-4L13.4 4l-4 4 4 4-1.4 1.4-4-4-4 4L2.6 12l4-4-4-4z";
const MILLISECONDS = 5000;

export const notices = html("div", { class: "notices", role: "status" });

let message: HTMLElement | undefined;

function show(kind: string, content: (Node | string)[]): HTMLElement {
  const close = iconButton(say("Close"), CROSS, () => message?.remove());
  message?.remove();
  message = html("div", { class: `notice card ${kind}` }, html("div", {}, ...content), close);
  notices.prepend(message);
  return message;
}

/** It goes by itself. */
export function mention(text: string): void {
  const notice = show("news", [text]);
  setTimeout(() => notice.remove(), MILLISECONDS);
}

/** It stays until it is closed. */
export function complain(...content: (Node | string)[]): HTMLElement {
  return show("trouble", content);
}

/** It stays, whatever messages come, until the caller removes it. */
export function showProgress(progress: HTMLElement, onCancel: () => void): HTMLElement {
  const cancel = button({}, say("Cancel"), onCancel);
  const notice = html("div", { class: "notice card" }, progress, cancel);
  notices.append(notice);
  return notice;
}
