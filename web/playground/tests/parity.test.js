// The core in WebAssembly, beside the native command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { command, dripstone, project } from "@dripstone/player/tests/browser.js";
import { core } from "../build/folders.js";
import { initSync, run } from "../core/dripstone.js";

const WIDTH = 80;

initSync({ module: readFileSync(join(core, "dripstone_bg.wasm")) });

function inWebAssembly(text) {
  let printed = "";
  const screen = {
    show(part) {
      printed += part;
    },
    picture() {},
  };
  const { reports } = JSON.parse(run(text, WIDTH, screen));
  return stripVTControlCharacters(printed + reports).replaceAll("<script>", "<stdin>");
}

function natively(input) {
  const options = { input, encoding: "utf8", shell: true, maxBuffer: 1 << 26 };
  return spawnSync(`"${command}" run --color never 2>&1`, options).stdout;
}

function compare(name, text) {
  test(name, () => {
    const native = natively(text);
    assert.notEqual(native, "");
    assert.equal(inWebAssembly(text), native);
  });
}

for (const folder of ["examples", "web/playground/tour"]) {
  for (const file of readdirSync(join(project, folder))) {
    if (/\.(drip|in)$/.test(file)) compare(file, readFileSync(join(project, folder, file), "utf8"));
  }
}

for (const script of [
  "print random(1, 1000000000000), random_cave(6, 70), random_rain(3, 3)",
  "use random_cave(40, 130); repeat 500 { throw random(1, 40) }; print minerals, clusters",
  "use random_rain(9, 70); repeat 500 { move random(1, 8) 5000000001 }; print water",
  "forall 50 { use random_cave(random(1, 8), 8); throw random(1, rows); expect fallen == 0 }",
  "let xs = [1, 2]; print xs; print xs[4294967296]",
]) {
  compare(script, script);
}
compare("10,000 operators", `print 0${" + 1".repeat(10_000)}`);
compare("the largest cave", dripstone(["gen", "cave", "--size", "max"]));
compare("the largest field", dripstone(["gen", "rain", "--size", "max"]));
compare("an input with a warning", "3 1\nx\n.\n.\n1\n3");

test("a list that outgrows 32-bit memory is a report, not a trap", () => {
  assert.match(inWebAssembly("let all = [0]; while true { all += all }"), /^error\[memory-limit\]/);
});
