let translations: Record<string, string | undefined> = {};

/** Takes a catalogue from locales/, by its English. Do this before anything is said. */
export function useWords(catalogue: Record<string, string>): void {
  translations = catalogue;
}

/** A sentence for people, with each `{name}` replaced by its value. It must be a literal. */
export function say(sentence: string, values: Record<string, string | number> = {}): string {
  const template = translations[sentence] ?? sentence;
  return template.replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole));
}

/**
 * An amount, with commas between its thousands as the command writes them. A number that names a
 * step, a row or a line is left as one would type it.
 */
export function grouped(amount: number | string): string {
  return BigInt(amount).toLocaleString("en-US");
}
