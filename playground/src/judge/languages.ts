// The languages in the menu, and a guess at which of them some pasted code is in.

import { FILE_NAMES, type Language } from "./sandbox/protocol";

/** The rest need the command. */
export const LANGUAGES = {
  c: { name: "C", file: FILE_NAMES.c },
  cpp: { name: "C++", file: FILE_NAMES.cpp },
  python: { name: "Python", file: FILE_NAMES.python },
  javascript: { name: "JavaScript", file: FILE_NAMES.javascript },
  java: { name: "Java", file: "Main.java" },
  kotlin: { name: "Kotlin", file: "Main.kt" },
  go: { name: "Go", file: "main.go" },
  rust: { name: "Rust", file: "main.rs" },
};

export type Choice = keyof typeof LANGUAGES;

export function isChoice(name: string | undefined): name is Choice {
  return name !== undefined && Object.hasOwn(LANGUAGES, name);
}

export function runsHere(choice: Choice): choice is Language {
  return choice in FILE_NAMES;
}

/** The first that matches wins. */
const SIGNS: [Choice, RegExp][] = [
  ["cpp", /^\s*(#\s*include\s*<(\w+|bits\/.*)>|using namespace )/m],
  ["c", /^\s*#\s*include\s*</m],
  ["java", /\bstatic\s+(public\s+)?void\s+main\b/],
  ["kotlin", /^\s*fun main\b/m],
  ["go", /^func main\b/m],
  ["rust", /^fn main\b/m],
  ["javascript", /\brequire\(|\bconsole\.log\(/],
  ["python", /\binput\(|\bsys\.stdin\b|^\s*def .*:/m],
];

export function guessLanguage(text: string): Choice | undefined {
  return SIGNS.find(([, sign]) => sign.test(text))?.[0];
}
