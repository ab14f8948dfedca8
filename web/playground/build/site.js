// Bundles the pages, and gathers all that they load in dist/.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { po } from "gettext-parser";
import { bundle, licences } from "./bundle.js";
import { core, dist, playground, project } from "./folders.js";
import { packKits } from "./kits.js";
import { packSource } from "./source.js";

const source = join(playground, "src");

const examples = readdirSync(join(project, "examples"))
  .filter((name) => /\.(drip|in)$/.test(name))
  .sort()
  .map((name) => ({ name, text: readFileSync(join(project, "examples", name), "utf8") }));

rmSync(dist, { recursive: true, force: true });
cpSync(join(playground, "public"), dist, { recursive: true });
cpSync(join(core, "dripstone_bg.wasm"), join(dist, "dripstone.wasm"));

const entries = ["player", "playground"].flatMap((name) => {
  const catalogue = po.parse(readFileSync(join(project, "locales", "ko", `${name}.po`)));
  return Object.values(catalogue.translations[""] ?? {});
});
const korean = entries.filter(({ msgid }) => msgid).map(({ msgid, msgstr }) => [msgid, msgstr[0]]);
writeFileSync(join(dist, "ko.json"), JSON.stringify(Object.fromEntries(korean)));

const define = {
  EXAMPLES: JSON.stringify(examples),
  KITS: JSON.stringify(await packKits()),
  PACKAGE: JSON.stringify(packSource()),
};
await bundle({ define, entryPoints: [join(source, "main.ts")], format: "esm", splitting: true });

const workers = readdirSync(source, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".worker.ts"))
  .map((file) => ({ in: join(source, file), out: basename(file, ".ts") }));
await bundle({ entryPoints: workers, format: "iife" });

writeFileSync(join(dist, "licences.txt"), licences());
