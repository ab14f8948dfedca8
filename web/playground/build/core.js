// Compiles the Rust core to WebAssembly, first installing the target and wasm-bindgen if they are
// missing. The argument is a Cargo profile: `dev` builds sooner, and is larger.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { core, project, target } from "./folders.js";

const TRIPLE = "wasm32-unknown-unknown";
/** Enough for the deepest expression that the language allows. */
const STACK_BYTES = 16 << 20;

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, ...args) {
  execFileSync(program, args, { cwd: project, stdio: "inherit" });
}

function installTarget() {
  const args = ["--print", "target-libdir", "--target", TRIPLE];
  const library = execFileSync("rustc", args, { encoding: "utf8" }).trim();
  if (!existsSync(library)) run("rustup", "target", "add", TRIPLE);
}

/** The program must have exactly the library's version. Returns its path. */
function installBindgen() {
  const lock = readFileSync(join(project, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\s+version = "(.*)"/.exec(lock)?.[1] ?? "";
  const root = join(target, `wasm-bindgen-${version}`);
  if (!existsSync(join(root, "bin"))) {
    const what = ["wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen"];
    // It runs once, and needs no TLS, so the quickest build will do.
    const quickly = ["--debug", "--config", "profile.dev.debug=false", "--no-default-features"];
    run("cargo", "install", "--root", root, ...what, ...quickly);
  }
  return join(root, "bin", "wasm-bindgen");
}

const profile = process.argv[2] ?? "playground";
installTarget();
const bindgen = installBindgen();
run(
  "cargo",
  ...["rustc", "--locked", "--lib", "--crate-type", "cdylib", "--target", TRIPLE],
  ...["--no-default-features", "--features", "playground", "--profile", profile],
  ...["--", "-C", `link-arg=-zstack-size=${STACK_BYTES}`],
);
run(
  bindgen,
  ...["--target", "web", "--omit-default-module-path", "--remove-name-section", "--out-dir", core],
  join(target, TRIPLE, profile === "dev" ? "debug" : profile, "dripstone.wasm"),
);
