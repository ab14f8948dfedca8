// What the command writes to a terminal, as text and coloured spans.

import { html } from "@dripstone/player/dom";

// biome-ignore lint/suspicious/noControlCharactersInRegex: this is how a terminal's colours start.
const STYLE = /\x1b\[([\d;]*)m/;

/** Hangul and its kin, which a terminal gives exactly two columns. A page's fonts do not. */
const WIDE = /([\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60])/;
/** More than this is no table or report, and would be slow to lay out. */
const MOST_ALIGNED = 5000;

function inColumns(text: string): (Node | string)[] {
  const parts = text.split(WIDE);
  if (parts.length > 2 * MOST_ALIGNED) return [text];
  return parts.map((part, index) => (index % 2 ? html("span", { class: "wide" }, part) : part));
}

/** styles/terminal.css has a class for each code that the command uses. */
export function terminalText(text: string): DocumentFragment {
  const fragment = document.createDocumentFragment();
  let codes: string[] = [];
  for (const [index, part] of text.split(STYLE).entries()) {
    if (index % 2 === 1) {
      codes = part === "0" || part === "" ? [] : [...codes, ...part.split(";")];
    } else if (part !== "") {
      const classes = codes.map((code) => `sgr-${code}`).join(" ");
      fragment.append(html("span", { class: classes }, ...inColumns(part)));
    }
  }
  return fragment;
}
