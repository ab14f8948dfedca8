// Runs esbuild, and keeps count of whose code goes into the site.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { dist, project, web } from "./folders.js";

/** @type {Set<string>} */
const packages = new Set();

/** @param {import("esbuild").BuildOptions} options */
export async function bundle(options) {
  const result = await build({
    bundle: true,
    minify: true,
    metafile: true,
    charset: "utf8",
    target: ["es2022", "safari16.4"],
    outdir: dist,
    logLevel: "warning",
    loader: { ".drip": "text", ".py": "text", ".h": "text", ".cpp": "text" },
    ...options,
  });
  for (const input of Object.keys(result.metafile?.inputs ?? {})) {
    const name = /node_modules\/((@[^/]+\/)?[^/]+)/.exec(input)?.[1];
    if (name) packages.add(name);
  }
  return result;
}

/** Of every package that has been bundled. */
export function licences() {
  const notices = [...packages].sort().map((name) => {
    const folder = join(web, "node_modules", name);
    const about = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"));
    const source = about.repository?.url ?? about.repository ?? about.homepage;
    return [`${name} ${about.version} (${about.license})\n${source}\n`, ...texts].join("\n");
  });
  const compilers =
    "Clang and libc++ are under Apache-2.0 with LLVM exceptions: https://llvm.org/LICENSE.txt\n" +
    "Python is under the PSF licence: https://docs.python.org/3/license.html\n";
  const ours = `dripstone\n\n${readFileSync(join(project, "LICENSE"), "utf8")}`;
  return [ours, compilers, ...notices].join(`\n${"-".repeat(80)}\n`);
}
