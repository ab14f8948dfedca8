// Packs what each language needs into dist/kits/, and writes the sandbox that runs it.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle.js";
import { dist, playground, target } from "./folders.js";

/** @typedef {{ name: string, path: string, bytes: number }} KitFile */

/** Gzipping Clang takes seconds. */
const cache = join(target, "kits");

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";

/** @param {string} file */
async function script(file) {
  const { outputFiles } = await bundle({
    entryPoints: [join(playground, "src", "judge", file)],
    format: "iife",
    write: false,
    // The libraries use these only under Node.js, and resolve their files' names against this.
    external: ["node:*", "ws"],
    define: { "import.meta.url": '"https://kit.invalid/"' },
  });
  return outputFiles?.[0]?.text ?? "";
}

/**
 * A file is named for its content, so that a browser's copy is never out of date.
 * @param {string} name
 * @param {string | Buffer} content
 * @returns {KitFile}
 */
function pack(name, content) {
  const file = `${createHash("sha256").update(content).digest("hex").slice(0, 16)}.bin`;
  if (!existsSync(join(cache, file))) writeFileSync(join(cache, file), gzipSync(content));
  copyFileSync(join(cache, file), join(dist, "kits", file));
  return { name, path: `kits/${file}`, bytes: readFileSync(join(cache, file)).length };
}

/**
 * @param {string} library
 * @param {string[]} names Files beside its script.
 */
function partsOf(library, names) {
  const folder = dirname(fileURLToPath(import.meta.resolve(library)));
  return names.map((name) => pack(name, readFileSync(join(folder, name))));
}

/** @returns {Promise<Record<string, KitFile[]>>} */
export async function packKits() {
  for (const folder of [cache, join(dist, "kits")]) mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(dist, "sandbox.html"),
    `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">` +
      `<script>${await script("sandbox/frame.ts")}</script>`,
  );
  const modules = ["", 2, 3, 4].map((number) => `llvm.core${number}.wasm`);
  return {
    clang: [
      pack("clang.js", await script("guests/clang.guest.ts")),
      pack("runner.js", await script("guests/wasi.guest.ts")),
      ...partsOf("@yowasp/clang", ["llvm-resources.tar", ...modules]),
    ],
    python: [
      pack("runner.js", await script("guests/python.guest.ts")),
      ...partsOf("pyodide", ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]),
    ],
    javascript: [pack("runner.js", await script("guests/node.guest.ts"))],
  };
}
