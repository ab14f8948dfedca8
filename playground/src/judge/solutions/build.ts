// Turns a solution's source into a program that runs in the sandbox.

import { BuildError, type BuildOptions, type Language, type Program } from "./contract";

/** The bytes that building in `language` has still to fetch. */
export function downloadSize(_language: Language): number {
  return 0;
}

/** Rejects with a `DownloadError`, a `BuildError`, or the signal's reason. */
export async function build(
  language: Language,
  _name: string,
  _source: string,
  _options: BuildOptions,
): Promise<Program> {
  throw new BuildError(language);
}
