// The command's source, which the site offers beside its install steps.

import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { dist, project, target } from "./folders.js";

/** @param {string[]} args */
function cargo(...args) {
  return execFileSync("cargo", args, { cwd: project, encoding: "utf8" });
}

/** Returns the name of the archive without its ending, which is that of the folder in it. */
export function packSource() {
  const [{ name, version }] = JSON.parse(
    cargo("metadata", "--no-deps", "--format-version", "1"),
  ).packages;
  const folder = `${name}-${version}`;
  cargo("package", "--quiet", "--locked", "--no-verify", "--allow-dirty");
  cpSync(join(target, "package", `${folder}.crate`), join(dist, `${folder}.tar.gz`));
  return folder;
}
