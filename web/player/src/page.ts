// The page that `dripstone render` writes. src/replay/html/page.html is its shell.

import "./styles/theme.css";
import "./styles/stage.css";
import "./styles/page.css";

import { keepInAddress } from "./address";
import { captions } from "./captions";
import { html } from "./dom";
import { listenForKeys } from "./keys";
import { listing } from "./listing";
import { plot } from "./plot";
import { framesOf, type Replay } from "./replay";
import { Stage } from "./stage";
import { Timeline } from "./timeline";
import { say, useWords } from "./words";

useWords(JSON.parse(document.getElementById("words")?.textContent ?? ""));
const replay: Replay = JSON.parse(document.getElementById("replay")?.textContent ?? "");
const timeline = new Timeline(framesOf(replay));
const stage = new Stage(timeline);
const aside = html(
  "aside",
  { tabindex: -1 },
  plot(timeline),
  captions(timeline, replay.closing),
  listing(timeline, replay.listings),
);
const keys = say("Space plays · ← → step · Shift+arrows choose a cell · + − 0 zoom");

document.querySelector("header")?.append(html("span", { class: "keys" }, keys));
document.body.append(html("main", {}, stage.element, aside));
listenForKeys(document.body, timeline, stage.board);
keepInAddress(timeline);
