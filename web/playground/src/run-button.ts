// The button that starts some work, and stops it while it lasts.

import { html, setText } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";

export class RunButton {
  readonly element = html("button", { type: "button", class: "run primary" });

  constructor(
    private readonly name: string,
    start: () => void,
    stop: () => void,
  ) {
    this.showRunning(false);
    this.element.addEventListener("click", ({ detail: clicks }) => {
      // The second half of a double click would undo the first.
      if (clicks > 1) return;
      if (this.element.classList.contains("stops")) stop();
      else start();
    });
  }

  showRunning(isRunning: boolean): void {
    this.element.classList.toggle("stops", isRunning);
    setText(this.element, isRunning ? say("Stop") : this.name);
  }
}
