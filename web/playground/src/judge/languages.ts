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

/** What is C++ and no C, even among C's headers. */
const CPP_ONLY = [
  /^\s*(#\s*include\s*<(\w+|bits\/.*)>|using |template\b|class \w+|namespace )/m,
  /\w::\w|\bnullptr\b|\bauto\b|\bnew \w|\boperator\b/,
  // A reference, as a parameter.
  /[(,]\s*(const )?(int|char|bool|long)\s*&/,
];

function isCpp(code: string): boolean {
  const lacksBool =
    /\b(bool|true|false)\b/.test(code) && !/stdbool|(define|typedef).*bool/.test(code);
  const namesStructBare = Array.from(code.matchAll(/^\s*struct (\w+)\s*\{/gm)).some(
    ([, name]) =>
      !new RegExp(String.raw`typedef[^;]*\b${name}\b`).test(code) &&
      new RegExp(String.raw`(?<!struct\s+)\b${name}[\s*]+\w`).test(code),
  );
  return lacksBool || namesStructBare || CPP_ONLY.some((sign) => sign.test(code));
}

/** The first that matches wins. */
const SIGNS: [Choice, RegExp][] = [
  ["java", /\bstatic\s+(public\s+)?void\s+main\b/],
  ["kotlin", /^\s*fun main\b/m],
  ["go", /^func main\b/m],
  ["rust", /^fn main\b/m],
  ["javascript", /\brequire\(|\bconsole\.log\(|\bprocess\.std|^import .* from ["']/m],
  ["python", /\b(input|print)\(|\bsys\.stdin\b|^\s*def .*:|^(from \w+ )?import \w/m],
];

export function guessLanguage(text: string): Choice | undefined {
  if (/^\s*#\s*include\s*[<"]/m.test(text)) {
    return isCpp(text.replace(/\/\/.*|\/\*[\s\S]*?\*\/|"(\\.|[^"\\\n])*"/g, " ")) ? "cpp" : "c";
  }
  return SIGNS.find(([, sign]) => sign.test(text))?.[0];
}
