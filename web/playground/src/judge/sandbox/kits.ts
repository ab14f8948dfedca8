// Downloading what a language needs, once.

import type { Kit, Language } from "./protocol";

/** Trying again fetches only the files that are still missing. */
export class DownloadError extends Error {}

const fetched = new Map<KitFile, Blob>();

function filesOf(language: Language): KitFile[] {
  return KITS[language === "c" || language === "cpp" ? "clang" : language];
}

/** What has still to cross the network, unless the browser has kept it from another visit. */
export function bytesToFetch(language: Language): number {
  const missing = filesOf(language).filter((file) => !fetched.has(file));
  return missing.reduce((sum, file) => sum + file.bytes, 0);
}

/** The files are gzipped by the build, as a plain host would send them whole. */
async function fetchFile(
  file: KitFile,
  signal: AbortSignal,
  onBytes: (bytes: number) => void,
): Promise<Blob> {
  const { ok, body } = await fetch(file.path, { signal });
  if (!ok || !body) throw new Error(file.path);
  const counter = new TransformStream({
    transform(chunk: Uint8Array, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const unpacked = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).blob();
}

export async function fetchKit(
  language: Language,
  signal: AbortSignal,
  onProgress: (bytes: number, total: number) => void,
): Promise<Kit> {
  const total = bytesToFetch(language);
  let done = 0;
  const kit: Kit = {};
  for (const file of filesOf(language)) {
    try {
      const blob =
        fetched.get(file) ??
        (await fetchFile(file, signal, (bytes) => {
          done += bytes;
          onProgress(done, total);
        }));
      fetched.set(file, blob);
      kit[file.name] = blob;
    } catch (cause) {
      signal.throwIfAborted();
      throw new DownloadError(file.name, { cause });
    }
  }
  return kit;
}
