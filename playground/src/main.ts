// The page: a header, and the two tabs under it.

import "@dripstone/player/styles/theme.css";
import "@dripstone/player/styles/stage.css";
import "./styles/site.css";
import "./styles/terminal.css";
import "./styles/editor.css";
import "./explore/explore.css";
import "./explore/picture/picture.css";
import "./judge/judge.css";

import { html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { exploreView } from "./explore/view";
import { loadWords, localeSwitch } from "./locale";
import { complain, notices } from "./notice";

const JUDGE = "#judge";

interface Tab {
  link: HTMLAnchorElement;
  make(): Promise<HTMLElement>;
  view?: Promise<HTMLElement>;
}

await loadWords();

const explore: Tab = { link: html("a", { href: "#" }, say("Explore")), make: exploreView };
const judge: Tab = {
  link: html("a", { href: JUDGE }, say("Judge my solution")),
  make: async () => (await import("./judge/view")).judgeView(),
};
const main = html("main");

async function showTab(): Promise<void> {
  const wanted = (): Tab => (location.hash === JUDGE ? judge : explore);
  const tab = wanted();
  for (const other of [explore, judge]) {
    other.link.setAttribute("aria-current", other === tab ? "page" : "false");
  }
  try {
    tab.view ??= tab.make();
    const view = await tab.view;
    if (view.parentNode !== main) main.append(view);
    if (wanted() !== tab) view.hidden = true;
    else for (const other of main.children) other.toggleAttribute("hidden", other !== view);
  } catch {
    complain(say("Part of the page could not be loaded. Check the connection, and reload."));
  }
}

const name = html(
  "h1",
  {},
  html("img", { src: "icon.svg", alt: "" }),
  html("span", {}, "dripstone"),
);
const licences = html("a", { href: "licences.txt", class: "aside" }, say("Licences"));
document.body.append(
  html("header", {}, name, html("nav", {}, explore.link, judge.link), licences, localeSwitch()),
  main,
  notices,
);
addEventListener("hashchange", showTab);
void showTab();
