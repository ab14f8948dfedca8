import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const playground = fileURLToPath(new URL("..", import.meta.url));
export const web = join(playground, "..");
export const project = join(web, "..");
export const target = resolve(project, process.env.CARGO_TARGET_DIR ?? "target");
/** The Rust core as WebAssembly, with its bindings. */
export const core = join(playground, "core");
/** The whole site. */
export const dist = join(playground, "dist");
