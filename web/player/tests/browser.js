// Browsers and the `dripstone` command, for tests. CHROMIUM and FIREFOX name other browsers than
// those on the PATH.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const project = fileURLToPath(new URL("../../..", import.meta.url));
export const command = resolve(
  project,
  process.env.CARGO_TARGET_DIR ?? "target",
  "debug/dripstone",
);

export function dripstone(args, input = "") {
  const options = { input, cwd: project, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 };
  return execFileSync(command, args, options);
}

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH`);
  return found;
}

export function launch(name, { isStill = false } = {}) {
  if (name === "firefox") {
    return puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"),
      extraPrefsFirefox: { "ui.prefersReducedMotion": Number(isStill) },
    });
  }
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      ...(isStill ? ["--force-prefers-reduced-motion"] : []),
      // Chromium refuses to start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
}
