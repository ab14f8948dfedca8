// A script in a URL's fragment: `#v1.` and its UTF-8 bytes, in zlib's format, in URL-safe Base64.

import { say } from "@dripstone/player/words";

const VERSION = 1;
/** Every browser takes this much. The largest judge inputs need about a tenth. */
const LONGEST_LINK = 32_000;
const LARGEST_SCRIPT = 1_000_000;

/** Its message is for people. */
export class LinkError extends Error {}

export function isLink(fragment: string): boolean {
  return /^#v\d+(\.|$)/.test(fragment);
}

/** `undefined` if it comes to more than `most` bytes. */
async function through(
  bytes: Uint8Array<ArrayBuffer>,
  transform: CompressionStream | DecompressionStream,
  most: number,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const reader = new Blob([bytes]).stream().pipeThrough(transform).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    length += part.value.length;
    if (length > most) return reader.cancel().then(() => undefined);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

export async function fragmentFor(script: string): Promise<string> {
  const bytes = new TextEncoder().encode(script);
  const packed = await through(bytes, new CompressionStream("deflate"), (LONGEST_LINK * 3) / 4);
  if (!packed || bytes.length > LARGEST_SCRIPT) {
    throw new LinkError(say("This script is too long for a link. Copy its text instead."));
  }
  const base64 = btoa(String.fromCharCode(...packed));
  return `#v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpack(data: string): Promise<string | undefined> {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
  const bytes = await through(packed, new DecompressionStream("deflate"), LARGEST_SCRIPT);
  return bytes && new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}

export async function scriptIn(fragment: string): Promise<string> {
  // What follows is the punctuation of the sentence that the link was pasted into.
  const [, version, data = ""] = /^#v(\d+)\.?([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > VERSION) {
    throw new LinkError(say("This link was made by a newer playground than this one."));
  }
  const script =
    data.length > LONGEST_LINK
      ? undefined
      : await unpack(data).catch(() => {
          throw new LinkError(
            say("This link is damaged. It may have been cut short when it was copied."),
          );
        });
  if (script === undefined) throw new LinkError(say("This link holds too long a script to open."));
  return script;
}
