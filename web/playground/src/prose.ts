import { html } from "@dripstone/player/dom";

export const INSTALL = "#install";

/** The command's name leads to its install steps. */
function code(text: string): HTMLElement {
  const made = html("code", {}, text);
  return /^dripstone\b/.test(text) ? html("a", { href: INSTALL }, made) : made;
}

/** A sentence with what it has between backquotes set as code. */
export function withCode(sentence: string): (Node | string)[] {
  return sentence.split("`").map((part, index) => (index % 2 === 1 ? code(part) : part));
}
