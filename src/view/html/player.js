// @ts-check
"use strict";

/**
 * @typedef {{listing: number, from: [number, number], to: [number, number]}} Place
 * @typedef {{row: number, hit: number | null, fliesRight: boolean}} Stick
 * @typedef {{step: number, phase: string, command: string | null, summary: string,
 *   caption: string, total: string, place: Place, cols: number, isCave: boolean,
 *   stick: Stick | null, cells: string, water: ArrayLike<number> | null}} Shot
 * @typedef {{name: string, lines: [number, string][]}} Listing
 * @typedef {{preface: string, deepest: number, listings: Listing[], frames: Shot[]}} Replay
 * @typedef {CanvasRenderingContext2D} Pen
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {Pen} */ (canvas.getContext("2d"));

/** @type {Replay} */
const replay = JSON.parse(byId("replay").textContent ?? "");
const shots = replay.frames;
const grid = /** @type {HTMLCanvasElement} */ (byId("grid"));
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

/** Room for the numbers of the rows and the columns. */
const GUTTER = 26;
/** The least size of a basket that can hold its number. */
const LEGIBLE = Math.max(22, String(replay.deepest).length * 7 + 2);
let isOverview = false;
let current = 0;
let timer = 0;
let cellSize = 1;
let shownListing = -1;
/** @type {Record<string, string>} */
let colours = {};

/** @param {string} letter A basket's letter: `a` is -2, and capitals have a cloud. */
const changeOf = (letter) => (letter.charCodeAt(0) | 32) - 99;

shots.forEach((shot, index) => {
  if (shot.isCave || shot.water) return;
  shot.water = Float64Array.from(shots[index - 1].water ?? []).map(
    (amount, cell) => amount + changeOf(shot.cells[cell]),
  );
});

// Drawing

/** @param {Pen} pen @param {string} letter @param {number} x @param {number} y @param {number} size */
function drawRock(pen, letter, x, y, size) {
  const side = size - (size > 20 ? 2 : size > 6 ? 1 : 0);
  pen.fillStyle = letter === "x" ? colours.mineral : letter === "o" ? colours.falling : colours.air;
  if (size > 12) {
    pen.beginPath();
    pen.roundRect(x, y, side, side, size / 9);
    pen.fill();
  } else pen.fillRect(x, y, side, side);
  if (letter === "o") {
    pen.fillStyle = colours.card;
    pen.fillRect(x + side * 0.36, y + side * 0.36, side * 0.28, side * 0.28);
  } else if (letter === ":") {
    pen.strokeStyle = colours.dried;
    pen.lineWidth = size > 20 ? 1.5 : 1;
    pen.setLineDash([size / 7, size / 9]);
    pen.strokeRect(x + side * 0.14, y + side * 0.14, side * 0.72, side * 0.72);
    pen.setLineDash([]);
  }
}

/** @param {Pen} pen @param {Stick} stick @param {number} cols @param {number} size */
function drawStick(pen, stick, cols, size) {
  const forward = stick.fliesRight ? 1 : -1;
  const [from, far] = stick.fliesRight ? [-1, cols * size + 3] : [cols * size + 3, -1];
  const [y, arm] = [(stick.row + 0.5) * size - 0.5, Math.max(size * 0.24, 3.5)];
  const x = stick.hit === null ? far : (stick.hit + 0.5) * size - 0.5;
  pen.strokeStyle = colours.stick;
  pen.lineWidth = Math.max(size / 11, 2);
  pen.lineCap = "round";
  pen.beginPath();
  pen.moveTo(from, y);
  pen.lineTo(stick.hit === null ? x : x - (forward * size) / 2, y);
  // A cross where it hit, or an arrowhead where it left.
  const beyond = stick.hit === null ? 0 : arm;
  for (const up of [-1, 1]) {
    pen.moveTo(x - forward * arm, y + up * arm);
    pen.lineTo(x + forward * beyond, y - up * beyond);
  }
  pen.stroke();
  pen.lineCap = "butt";
}

/** @param {number} amount */
function shadeOf(amount) {
  if (amount === 0) return colours.air;
  const depth = Math.sqrt(amount / replay.deepest);
  const deep = colours.deep.split(" ").map(Number);
  const parts = colours.shallow.split(" ").map((part, i) => +part + (deep[i] - +part) * depth);
  return `rgb(${parts.map(Math.round).join(" ")})`;
}

const CLOUD = new Path2D("M-6 0a3 3 0 0 1 0-6a5 5 0 0 1 9-1a3.5 3.5 0 0 1 2 7z");

/** @param {Pen} pen @param {number} x @param {number} y @param {number} scale */
function drawCloud(pen, x, y, scale) {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  pen.fillStyle = colours.cloud;
  pen.strokeStyle = "#22303c";
  pen.lineWidth = 0.8;
  pen.fill(CLOUD);
  pen.stroke(CLOUD);
  pen.restore();
}

/**
 * @param {Pen} pen @param {string} letter @param {number} amount
 * @param {number} x @param {number} y @param {number} size
 */
function drawBasket(pen, letter, amount, x, y, size) {
  const [change, inset] = [changeOf(letter), size > 30 ? 2 : 1];
  pen.fillStyle = shadeOf(amount);
  pen.beginPath();
  pen.roundRect(x + inset, y + inset, size - 2 * inset, size - 2 * inset, size / 8);
  pen.fill();
  if (change === 0) return;
  pen.strokeStyle = change > 0 ? colours.ink : colours.dried;
  pen.lineWidth = size > 30 ? 2 : 1;
  pen.setLineDash(change > 0 ? [] : [Math.max(size / 8, 3), Math.max(size / 14, 2)]);
  pen.stroke();
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {Shot} shot @param {number} size */
function drawField(pen, shot, size) {
  const type = Math.min(size * 0.42, (size * 1.35) / String(replay.deepest).length);
  pen.font = `500 ${type}px system-ui, sans-serif`;
  Array.from(shot.water ?? []).forEach((amount, cell) => {
    const [x, y] = [(cell % shot.cols) * size, Math.floor(cell / shot.cols) * size];
    const letter = shot.cells[cell];
    drawBasket(pen, letter, amount, x, y, size);
    if (size < LEGIBLE) {
      if (letter < "a") drawCloud(pen, x + size / 2, y + size * 0.75, size / 20);
      return;
    }
    if (letter < "a") drawCloud(pen, x + size * 0.32, y + size * 0.36, size / 42);
    pen.fillStyle = colours.ink;
    pen.fillText(String(amount), x + size / 2, y + size * 0.62);
  });
  if (size < 44) return;
  pen.font = `600 ${type * 0.48}px system-ui, sans-serif`;
  pen.textAlign = "right";
  Array.from(shot.cells, changeOf).forEach((change, cell) => {
    const [x, y] = [((cell % shot.cols) + 0.92) * size, (Math.floor(cell / shot.cols) + 0.2) * size];
    if (change !== 0) pen.fillText(change > 0 ? `+${change}` : `−${-change}`, x, y);
  });
}

/** @param {Pen} pen @param {Shot} shot @param {number} rows @param {number} size */
function drawNumbering(pen, shot, rows, size) {
  const every = size >= 18 ? 1 : size >= 5 ? 5 : 10;
  pen.font = "11px system-ui, sans-serif";
  pen.fillStyle = colours.faint;
  pen.textAlign = "right";
  for (let number = every; number <= rows; number += every) {
    pen.fillText(String(number), -7, ((shot.isCave ? rows - number : number - 1) + 0.5) * size);
  }
  pen.textAlign = "center";
  for (let number = every; number <= shot.cols; number += every) {
    pen.fillText(String(number), (number - 0.5) * size, -10);
  }
}

/**
 * Outside the overview, a field's cells never shrink below their numbers: the board scrolls.
 * @param {Shot} shot
 */
function drawGrid(shot) {
  const [board, rows] = [byId("board"), shot.cells.length / shot.cols];
  const fit = Math.min((board.offsetWidth - GUTTER - 10) / shot.cols, (board.offsetHeight - GUTTER - 6) / rows);
  const least = shot.isCave || isOverview ? 2 : LEGIBLE;
  byId("overview").hidden = shot.isCave || fit >= LEGIBLE;
  const size = (cellSize = Math.max(least, Math.min(Math.floor(fit), shot.isCave ? 56 : 84)));
  const [width, height] = [shot.cols * size + GUTTER + 10, rows * size + GUTTER + 4];
  // Browsers refuse a canvas much larger than this.
  const density = Math.min(devicePixelRatio, 4096 / Math.max(width, height));
  Object.assign(grid, { width: width * density, height: height * density });
  Object.assign(grid.style, { width: `${width}px`, height: `${height}px` });
  const pen = penOf(grid);
  pen.scale(density, density);
  pen.translate(GUTTER, GUTTER - 4);
  pen.textBaseline = "middle";
  drawNumbering(pen, shot, rows, size);
  if (!shot.isCave) return drawField(pen, shot, size);
  for (let cell = 0; cell < shot.cells.length; cell++) {
    drawRock(pen, shot.cells[cell], (cell % shot.cols) * size, Math.floor(cell / shot.cols) * size, size);
  }
  pen.fillStyle = colours.ink;
  pen.fillRect(0, rows * size, shot.cols * size - 1, 3);
  if (shot.stick) drawStick(pen, shot.stick, shot.cols, size);
}

// The page around the grid

/** @param {string} tag @param {(string | Node)[]} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {boolean} isCave */
function showLegend(isCave) {
  /** @type {[string, (pen: Pen) => void][]} */
  const entries = isCave
    ? [
        ["mineral", (pen) => drawRock(pen, "x", 0, 0, 16)],
        ["hit", (pen) => drawStick(pen, { row: 0, hit: 0, fliesRight: true }, 1, 16)],
        ["falling", (pen) => drawRock(pen, "o", 0, 0, 16)],
        ["was here", (pen) => drawRock(pen, ":", 0, 0, 16)],
      ]
    : [
        ["cloud", (pen) => drawCloud(pen, 8, 12.5, 0.85)],
        ["gained", (pen) => drawBasket(pen, "d", replay.deepest / 4, 0, 0, 16)],
        ["evaporated", (pen) => drawBasket(pen, "a", 0, 0, 0, 16)],
        ["dry", (pen) => drawBasket(pen, "c", 0, 0, 0, 16)],
      ];
  byId("legend").replaceChildren(
    ...entries.map(([name, draw]) => {
      const icon = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
      penOf(icon).scale(2, 2);
      draw(penOf(icon));
      return element("span", icon, name);
    }),
  );
}

/** @param {Place} place */
function showSource({ listing, from, to }) {
  const [source, { name, lines }] = [byId("source"), replay.listings[listing]];
  if (listing !== shownListing) {
    shownListing = listing;
    byId("file").textContent = name;
    source.replaceChildren();
    for (const [number, text] of lines) source.appendChild(element("div", text)).dataset.number = String(number);
  }
  lines.forEach(([number, text], index) => {
    const row = source.children[index];
    const isCurrent = from[0] <= number && number <= to[0];
    if (!isCurrent && !row.className) return;
    const characters = Array.from(text);
    const [start, end] = [number === from[0] ? from[1] - 1 : 0, number === to[0] ? to[1] - 1 : Infinity];
    const [before, inside, after] = [[0, start], [start, end], [end]].map((ends) => characters.slice(...ends).join(""));
    row.className = isCurrent ? "current" : "";
    row.replaceChildren(...(isCurrent ? [before, element("mark", inside), after] : [text]));
  });
  const mark = source.querySelector("mark");
  if (mark && (mark.offsetTop < source.scrollTop || mark.offsetTop > source.scrollTop + source.clientHeight - 40)) {
    source.scrollTop = mark.offsetTop - source.clientHeight / 3;
  }
}

/** @param {number} index */
const plotX = (index) => (300 * index) / Math.max(shots.length - 1, 1);

function showPlot() {
  const totals = shots.map((shot) => Number(shot.total));
  const [least, most] = [Math.min(...totals), Math.max(...totals)];
  const points = totals.map((total, index) => `${plotX(index)} ${56 - (52 * (total - least)) / (most - least || 1)}`);
  byId("curve").setAttribute("d", `M${points.join("L")}`);
  byId("area").setAttribute("d", `M0 64L${points.join("L")}V64z`);
  byId("scale").textContent = `over the whole run: least ${least}, most ${most}`;
}

/** @param {number} index */
function show(index) {
  current = Math.max(0, Math.min(index, shots.length - 1));
  const shot = shots[current];
  const phases = !shot.command ? ["start"] : shot.isCave ? ["hit", "fall"] : ["drift", "rain", "copy", "evaporate"];
  const start = shot.step ? `After step ${shot.step}` : "Start";
  byId("command").textContent = shot.command ? `Step ${shot.step}: ${shot.command}` : start;
  byId("phases").replaceChildren(
    ...phases.map((phase) =>
      Object.assign(element("li", phase), { ariaCurrent: phase === shot.phase ? "step" : null }),
    ),
  );
  byId("summary").textContent = grid.ariaLabel = shot.summary;
  byId("caption").textContent = ((current === 0 ? replay.preface : "") + shot.caption).trimEnd();
  byId("position").textContent = `${current + 1} / ${shots.length}`;
  byId("measure").textContent = shot.isCave ? "Minerals" : "Total water";
  byId("total").textContent = shot.total;
  byId("cell").textContent = "";
  byId("now").setAttribute("d", `M${plotX(current)} 0v64`);
  scrubber.value = String(current);
  showLegend(shot.isCave);
  showSource(shot.place);
  drawGrid(shot);
}

// Controls

function pause() {
  clearTimeout(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

function play() {
  show(current + 1 < shots.length ? current + 1 : 0);
  if (current + 1 === shots.length) return pause();
  byId("play").textContent = "Pause";
  timer = window.setTimeout(play, Number(speed.value));
}

/** @param {number} index */
function seek(index) {
  pause();
  show(index);
}

const toggle = () => (timer ? pause() : play());

function restyle() {
  const style = getComputedStyle(document.documentElement);
  const names = "card ink faint air mineral falling stick shallow deep cloud dried".split(" ");
  colours = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
  show(current);
}

byId("play").onclick = toggle;
byId("overview").onclick = () => {
  isOverview = !isOverview;
  byId("overview").textContent = isOverview ? "Numbers" : "Overview";
  show(current);
};
byId("back").onclick = () => seek(current - 1);
byId("forward").onclick = () => seek(current + 1);
scrubber.oninput = () => seek(Number(scrubber.value));
grid.onpointermove = grid.onpointerdown = (event) => {
  const shot = shots[current];
  const rows = shot.cells.length / shot.cols;
  const [row, col] = [event.offsetY - GUTTER + 4, event.offsetX - GUTTER].map((at) => Math.floor(at / cellSize));
  const isInside = row >= 0 && row < rows && col >= 0 && col < shot.cols;
  const place = `${shot.isCave ? `height ${rows - row}` : `row ${row + 1}`}, column ${col + 1}`;
  byId("cell").textContent = isInside ? place + (shot.water ? `: ${shot.water[row * shot.cols + col]}` : "") : "";
};
document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === speed) return;
  /** @type {Record<string, number | undefined>} */
  const targets = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: shots.length };
  const target = targets[event.key];
  if (target !== undefined) seek(target);
  else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) toggle();
  else return;
  event.preventDefault();
};
window.onresize = () => show(current);
matchMedia("(prefers-color-scheme: dark)").onchange = restyle;

scrubber.max = String(shots.length - 1);
showPlot();
restyle();
