type Attributes = Record<string, string | number>;

function filled<E extends Element>(
  made: E,
  attributes: Attributes,
  children: (Node | string)[],
): E {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Children that are strings become text, and never markup. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Node[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(
  attributes: Attributes,
  content: Node | string,
  onClick: () => void,
): HTMLButtonElement {
  const made = html("button", { type: "button", ...attributes }, content);
  made.addEventListener("click", onClick);
  return made;
}

/** A button that shows only a picture, drawn by `path` on a 16×16 grid. */
export function iconButton(name: string, path: string, onClick: () => void): HTMLButtonElement {
  const icon = svg(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: path }),
  );
  return button({ class: "icon", "aria-label": name, title: name }, icon, onClick);
}

/** Screen readers repeat a live region that is rewritten, even with the same words. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Passes the focus, if `control` has it, to the part of the page around it. A control that is hidden,
 * removed or disabled with the focus would leave the keyboard nowhere.
 */
export function handOnFocus(control: Element): void {
  if (!control.contains(document.activeElement)) return;
  control.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}
