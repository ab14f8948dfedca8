// The page's language: the one that was chosen here, or else the browser's.

import { button } from "@dripstone/player/dom";
import { useWords } from "@dripstone/player/words";
import * as saved from "./saved";

const KEY = "language";
/** Each in its own words. */
const NAMES = { en: "English", ko: "한국어" };

type Locale = keyof typeof NAMES;

function isLocale(code: string | undefined): code is Locale {
  return code !== undefined && Object.hasOwn(NAMES, code);
}

const wanted = [
  new URLSearchParams(location.search).get("lang") ?? undefined,
  saved.read(KEY),
  ...navigator.languages.map((tag) => tag.split("-")[0]),
];
export const locale: Locale = wanted.find(isLocale) ?? "en";

/** If the catalogue cannot be fetched, the page is still of use in English. */
export async function loadWords(): Promise<void> {
  document.documentElement.lang = locale;
  if (locale === "en") return;
  const catalogue = await fetch(`${locale}.json`)
    .then((response) => response.json())
    .catch(() => ({}));
  useWords(catalogue);
}

/** It reloads the page, which keeps all work. The address holds the choice if storage will not. */
export function localeSwitch(): HTMLElement {
  const other = locale === "ko" ? "en" : "ko";
  return button({ class: "locale", lang: other }, NAMES[other], () => {
    const address = new URL(location.href);
    if (saved.write(KEY, other)) address.searchParams.delete("lang");
    else address.searchParams.set("lang", other);
    history.replaceState(history.state, "", address);
    location.reload();
  });
}
