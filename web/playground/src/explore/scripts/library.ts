// The scripts that can be opened, and which of them is.

import { say } from "@dripstone/player/words";
import { keysUnder, read, write } from "../../saved";
import { lessons } from "./tour";

const SCRIPTS = "script/";
const OWN = "own/";
const LAST_OPEN = "open";
const LONGEST_NAME = 40;

/** The texts that the browser would not store, by key. They last as long as the page. */
const unsaved = new Map<string, string>();

export interface Script {
  key: string;
  name: string;
  /**
   * A built-in script keeps its changes beside its `original`. A template is never stored: its
   * first change makes one of the user's own.
   */
  kind: "built-in" | "template" | "own";
  original: string;
}

export function tourScripts(): Script[] {
  return lessons().map(({ name, title, script }, index) => ({
    key: `lesson/${name}`,
    name: `${index + 1}. ${title}`,
    kind: "built-in",
    original: script,
  }));
}

export function exampleScripts(): Script[] {
  return EXAMPLES.map(({ name, text }) => ({
    key: `example/${name}`,
    name,
    kind: "built-in",
    original: text,
  }));
}

export function template(key: string, name: string, original: string): Script {
  return { key, name, kind: "template", original };
}

export function templates(): Script[] {
  return [
    template(
      "new/cave",
      say("New cave"),
      `cave {\n${"  ........\n".repeat(5)}  xxxxxxxx\n}\nprint\n`,
    ),
    template(
      "new/rain",
      say("New rain field"),
      `rain {\n${"  0 0 0 0\n".repeat(4)}}\nprint water\n`,
    ),
    template("new/empty", say("Paste a judge input"), ""),
  ];
}

function storedText(key: string): string | undefined {
  return unsaved.get(key) ?? read(SCRIPTS + key);
}

/** It is named by how it starts, so that a comment gives it a title. */
function ownScript(key: string): Script {
  const words = storedText(key)?.trimStart() ?? "";
  const title = /^#(.*)/.exec(words)?.[1] ?? words.slice(0, 10 * LONGEST_NAME);
  const characters = Array.from(title.replace(/\s+/g, " ").trim() || say("Empty script"));
  const cut = characters.length > LONGEST_NAME ? "…" : "";
  return { key, name: characters.slice(0, LONGEST_NAME).join("") + cut, kind: "own", original: "" };
}

/** The newest first. */
export function ownScripts(): Script[] {
  const saved = keysUnder(SCRIPTS).map((key) => key.slice(SCRIPTS.length));
  const keys = [...new Set([...saved, ...unsaved.keys()])].filter((key) => key.startsWith(OWN));
  return keys.sort().reverse().map(ownScript);
}

export function textOf(script: Script): string {
  return storedText(script.key) ?? script.original;
}

export function hasUnsavedWork(): boolean {
  return unsaved.size > 0;
}

/** Returns the script that now has this text, and whether the browser kept it. */
export function store(script: Script, text: string): { script: Script; isKept: boolean } {
  const key = script.kind === "template" ? OWN + Date.now() : script.key;
  const isOriginal = script.kind === "built-in" && text === script.original;
  const isKept = write(SCRIPTS + key, isOriginal ? undefined : text);
  if (isKept) unsaved.delete(key);
  else unsaved.set(key, text);
  return { script: script.kind === "built-in" ? script : ownScript(key), isKept };
}

export function forget(script: Script): void {
  unsaved.delete(script.key);
  write(SCRIPTS + script.key, undefined);
}

export function find(key: string | undefined): Script | undefined {
  const all = [...tourScripts(), ...exampleScripts(), ...templates(), ...ownScripts()];
  return all.find((script) => script.key === key);
}

/** In this tab, or else in any. On a first visit, the first lesson. */
export function lastOpened(): Script {
  const last = find(read(LAST_OPEN, "sessionStorage")) ?? find(read(LAST_OPEN));
  return last ?? tourScripts()[0] ?? template("", "", "");
}

export function noteOpened(script: Script): void {
  write(LAST_OPEN, script.key, "sessionStorage");
  if (script.kind !== "template") write(LAST_OPEN, script.key);
}
