// What the command writes to a terminal, as text and coloured spans.

import { html } from "@dripstone/player/dom";

// biome-ignore lint/suspicious/noControlCharactersInRegex: this is how a terminal's colours start.
const STYLE = /\x1b\[([\d;]*)m/;

/** styles/terminal.css has a class for each code that the command uses. */
export function terminalText(text: string): DocumentFragment {
  const fragment = document.createDocumentFragment();
  let codes: string[] = [];
  for (const [index, part] of text.split(STYLE).entries()) {
    if (index % 2 === 1) {
      codes = part === "0" || part === "" ? [] : [...codes, ...part.split(";")];
    } else if (part !== "") {
      const classes = codes.map((code) => `sgr-${code}`).join(" ");
      fragment.append(classes ? html("span", { class: classes }, part) : part);
    }
  }
  return fragment;
}
