// Bundles the pages, and gathers all that they load in dist/.

import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { core, dist, playground, project } from "./folders.js";

const source = join(playground, "src");

const examples = readdirSync(join(project, "examples"))
  .filter((name) => /\.(drip|in)$/.test(name))
  .sort()
  .map((name) => ({ name, text: readFileSync(join(project, "examples", name), "utf8") }));

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["es2022", "safari16.4"],
  outdir: dist,
  logLevel: "warning",
  loader: { ".drip": "text" },
  define: { EXAMPLES: JSON.stringify(examples) },
};

rmSync(dist, { recursive: true, force: true });
cpSync(join(playground, "public"), dist, { recursive: true });
cpSync(join(core, "dripstone_bg.wasm"), join(dist, "dripstone.wasm"));

await build({ ...common, entryPoints: [join(source, "main.ts")], format: "esm", splitting: true });

const workers = readdirSync(source, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".worker.ts"))
  .map((file) => ({ in: join(source, file), out: basename(file, ".ts") }));
await build({ ...common, entryPoints: workers, format: "iife" });
