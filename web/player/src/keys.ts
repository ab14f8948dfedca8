// The keyboard. A control that was reached with Tab keeps its own keys; one that was clicked does
// not, so the player's keys work after any click. A pane keeps the keys that it can scroll by.

import type { Board } from "./board/board";
import type { Timeline } from "./timeline";

const ARROWS: Record<string, [down: number, right: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const SCROLLING_DOWN = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];
const SCROLLING_ACROSS = ["ArrowLeft", "ArrowRight"];

/** Whether `target` is a pane with more than it shows, in the direction of `key`. */
function scrollsBy(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof Element) || getComputedStyle(target).overflow !== "auto") return false;
  if (SCROLLING_DOWN.includes(key)) return target.scrollHeight > target.clientHeight;
  return SCROLLING_ACROSS.includes(key) && target.scrollWidth > target.clientWidth;
}

export function listenForKeys(scope: HTMLElement, timeline: Timeline, board: Board): void {
  const shortcuts: Record<string, (() => void) | undefined> = {
    " ": () => timeline.toggle(),
    ArrowLeft: () => timeline.skip(-1),
    ArrowRight: () => timeline.skip(1),
    PageUp: () => timeline.skip(-1),
    PageDown: () => timeline.skip(1),
    Home: () => timeline.seek(0),
    End: () => timeline.seek(timeline.frames.length),
    "+": () => board.zoom("in"),
    "=": () => board.zoom("in"),
    "-": () => board.zoom("out"),
    "0": () => board.zoom("toggle"),
    Escape: () => board.choose(undefined),
  };
  let wasClicked = false;

  function actionOf({ key, shiftKey, target }: KeyboardEvent): (() => void) | undefined {
    const tabbedTo = wasClicked ? null : target;
    const arrow = ARROWS[key];
    if (target instanceof HTMLInputElement && target.type === "number" && key !== " ")
      return undefined;
    if (key === " " && tabbedTo instanceof HTMLButtonElement) return undefined;
    if (key === "Enter" && target === board.canvas) return () => board.useTool();
    if (arrow && (shiftKey || tabbedTo === board.canvas)) return () => board.moveChoice(...arrow);
    if (key === " " && scrollsBy(tabbedTo, "PageDown")) return undefined;
    return scrollsBy(target, key) ? undefined : shortcuts[key];
  }

  document.addEventListener(
    "pointerdown",
    () => {
      wasClicked = true;
    },
    { capture: true },
  );
  document.addEventListener(
    "keydown",
    (event) => {
      wasClicked &&= event.key !== "Tab";
    },
    { capture: true },
  );
  scope.addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
  scope.addEventListener("keyup", (event) => {
    // Firefox presses a button when Space comes up, whatever became of its going down.
    if (event.key === " " && actionOf(event)) event.preventDefault();
  });
}
