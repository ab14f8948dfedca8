// What survives a reload. Each value is plain text, and its key holds the format's version, so
// that no release ever misreads or overwrites what another format stored.

const PREFIX = "dripstone/1/";

/** Every tab shares `localStorage`, and each has its own `sessionStorage`. */
type Area = "localStorage" | "sessionStorage";

export function read(key: string, area: Area = "localStorage"): string | undefined {
  try {
    return window[area].getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` removes the key. Returns whether the browser allowed it, and had room. */
export function write(key: string, text: string | undefined, area: Area = "localStorage"): boolean {
  try {
    if (text === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

/** What this tab last kept, or else what any tab did. */
export function recall(key: string): string | undefined {
  return read(key, "sessionStorage") ?? read(key);
}

/** For this tab, whatever others go on to keep, and for the next new one. */
export function keep(key: string, text: string): boolean {
  write(key, text, "sessionStorage");
  return write(key, text);
}

export function keysUnder(folder: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + folder));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export function whenAnotherTabWrites(listener: () => void): void {
  addEventListener("storage", listener);
  // A page that Back brings out of the browser's cache heard nothing while it was there.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
