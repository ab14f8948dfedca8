// Pointers and wheels, as hovering, tapping, dragging and pinching.

import type { Point } from "./camera";

export interface Gestures {
  hover(at: Point | undefined): void;
  tap(at: Point): void;
  /** Of one pointer. A drag starts where the pointer was pressed. */
  drag(from: Point, to: Point, isStart: boolean): void;
  /** Returns whether anything moved. If not, a wheel scrolls the page. */
  pan(by: Point): boolean;
  zoom(factor: number, at: Point): void;
}

/** How far a pointer may slip in a tap. */
const SLIP = 6;
const PIXELS_IN_A_LINE = 16;

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function listenForGestures(surface: HTMLElement, gestures: Gestures): void {
  const pressed = new Map<number, Point>();
  let isDragging = false;

  function pointOf(event: MouseEvent): Point {
    const box = surface.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    isDragging = pressed.size > 1;
  });

  surface.addEventListener("pointermove", (event) => {
    const now = pointOf(event);
    const last = pressed.get(event.pointerId);
    if (!last) {
      gestures.hover(now);
      return;
    }
    const isStart = !isDragging;
    isDragging ||= distance(now, last) > SLIP;
    if (!isDragging) return;
    pressed.set(event.pointerId, now);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      gestures.pan({ x: (now.x - last.x) / pressed.size, y: (now.y - last.y) / pressed.size });
      const between = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
      gestures.zoom(distance(now, other) / Math.max(distance(last, other), 1), between);
    } else {
      gestures.drag(last, now, isStart);
    }
  });

  surface.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && !isDragging) gestures.tap(pointOf(event));
    if (event.pointerType === "mouse") gestures.hover(pointOf(event));
  });
  surface.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  surface.addEventListener("pointerleave", () => gestures.hover(undefined));

  function onWheel(event: WheelEvent): void {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_IN_A_LINE;
    const x = -event.deltaX * unit;
    const y = -event.deltaY * unit;
    // A pinch on a trackpad arrives as a wheel with Ctrl.
    if (event.ctrlKey || event.metaKey) {
      gestures.zoom(Math.exp((Math.sign(y) * Math.min(Math.abs(y), 35)) / 100), pointOf(event));
      event.preventDefault();
    } else if (gestures.pan(event.shiftKey && x === 0 ? { x: y, y: 0 } : { x, y })) {
      event.preventDefault();
    }
  }
  surface.addEventListener("wheel", onWheel, { passive: false });
}
