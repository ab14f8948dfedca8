// The page: a header, and the tabs under it.

import "@dripstone/player/styles/theme.css";
import "@dripstone/player/styles/stage.css";
import "./styles/site.css";
import "./styles/terminal.css";
import "./styles/editor.css";
import "./explore/explore.css";
import "./explore/picture/picture.css";
import "./judge/judge.css";
import "./install/install.css";

import { html } from "@dripstone/player/dom";
import { say } from "@dripstone/player/words";
import { exploreView } from "./explore/view";
import { installView } from "./install/view";
import { loadWords, localeSwitch } from "./locale";
import { complain, notices } from "./notice";
import { INSTALL } from "./prose";

interface Tab {
  link: HTMLAnchorElement;
  make(): Promise<HTMLElement>;
  view?: Promise<HTMLElement>;
}

await loadWords();

const explore: Tab = { link: html("a", { href: "#" }, say("Explore")), make: exploreView };
const judge: Tab = {
  link: html("a", { href: "#judge" }, say("Judge my solution")),
  make: async () => (await import("./judge/view")).judgeView(),
};
const install: Tab = {
  link: html("a", { href: INSTALL, class: "aside" }, say("Install the command")),
  make: async () => installView(),
};
const tabs = [explore, judge, install];
const main = html("main");

async function showTab(): Promise<void> {
  const wanted = (): Tab => tabs.find(({ link }) => link.hash === location.hash) ?? explore;
  const tab = wanted();
  for (const other of tabs) {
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
const links = html("div", { class: "links" }, install.link, licences);
document.body.append(
  html("header", {}, name, html("nav", {}, explore.link, judge.link), links, localeSwitch()),
  main,
  notices,
);
addEventListener("hashchange", showTab);
void showTab();
