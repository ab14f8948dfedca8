// Bundles the client into dist/, with the licences of the project and of what is bundled.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap(
    (file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  ),
);
const licences = [...packages].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file === undefined) throw new Error(`${folder} has no licence file`);
  const name = folder.replace(/.*node_modules\//, "");
  return `Bundled: ${name}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
});
writeFileSync("LICENSE.txt", [readFileSync("../../LICENSE", "utf8"), ...licences].join("\n\n"));
