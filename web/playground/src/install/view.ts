// How to get the command, from the source that this site was built from.

import { html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { withCode } from "../prose";

function commands(...lines: string[]): HTMLElement {
  return html("pre", { tabindex: 0 }, lines.join("\n"));
}

function step(sentence: string, ...rest: HTMLElement[]): HTMLElement {
  return html("li", {}, html("p", {}, ...withCode(sentence)), ...rest);
}

export function installView(): HTMLElement {
  const archive = `${PACKAGE}.tar.gz`;
  const purpose = say(
    "The command also judges Java, Kotlin, Go and Rust, measures time and memory, and grades whole folders. It uses the compilers that you have installed.",
  );
  const rust = say(
    "Install Rust. On Windows, let its installer add the Visual Studio build tools. On a Mac, run `xcode-select --install` first.",
  );
  return html(
    "section",
    { class: "install card" },
    html("h2", {}, say("Install the command")),
    html("p", {}, purpose),
    html(
      "ol",
      {},
      step(rust, html("a", { href: "https://rustup.rs", rel: "noreferrer" }, "rustup.rs")),
      step(say("Download the source."), html("a", { href: archive, download: archive }, archive)),
      step(
        say("Open a terminal in the folder that holds it, and build it. This takes some minutes."),
        commands(`tar -xf ${archive}`, `cargo install --locked --path ${PACKAGE}`),
      ),
      step(say("Judge a solution."), commands("dripstone judge 18500 Main.java")),
    ),
  );
}
