const NAMES = [
  "card",
  "edge",
  "ink",
  "faint",
  "accent",
  "air",
  "mineral",
  "falling",
  "stick",
  "shallow",
  "deep",
  "cloud",
  "dried",
] as const;

export type Palette = Record<(typeof NAMES)[number], string>;

/** A canvas cannot use the style sheet's variables, so they are read out for it. */
export function currentPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const entries = NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return Object.fromEntries(entries) as Palette;
}

export function whenPaletteChanges(listener: () => void): void {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener);
}
