import { html } from "@dripstone/player/dom";

/** A sentence with what it has between backquotes set as code. */
export function withCode(sentence: string): (Node | string)[] {
  return sentence
    .split("`")
    .map((part, index) => (index % 2 === 1 ? html("code", {}, part) : part));
}
