// Answers questions about the text. It runs no script, so an endless one never holds it up.

import * as core from "../../core/dripstone.js";
import { serve } from "../core/serve";
import { attempt, type LanguageCalls } from "./protocol";

serve({
  colours: (text) => JSON.parse(core.colours(text)),
  complete: (text, offset) => JSON.parse(core.complete(text, offset)),
  describe: (text, offset) => JSON.parse(core.describe(text, offset)),
  format: core.format,
  decode: core.decode,
  toScript: (input) => attempt(() => core.toScript(input)),
  addStep: (text, offset, request) =>
    JSON.parse(core.addStep(text, offset, JSON.stringify(request)) ?? "null"),
  sketches: (text, offset) => core.sketches(text, offset).map((sketch) => JSON.parse(sketch)),
  draw: (text, offset, change) =>
    JSON.parse(core.draw(text, offset, JSON.stringify(change)) ?? "null"),
} satisfies LanguageCalls);
