// A rendered replay, open in a browser.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dripstone } from "./browser.js";

/**
 * Runs in the page: keeps the text of the board's latest painting, and where it is on screen. The
 * grid is painted off screen, and the rulers on the board itself.
 */
function watchPainting() {
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, scale } = pen;
  const layerOf = ({ canvas }) => (canvas.isConnected ? "rulers" : "grid");
  window.painted = { grid: [], rulers: [] };
  pen.scale = function (x, y) {
    if (this.getTransform().isIdentity) window.painted[layerOf(this)] = [];
    scale.call(this, x, y);
  };
  pen.fillText = function (text, x, y) {
    const at = this.getTransform().transformPoint({ x, y });
    const box = this.canvas.getBoundingClientRect();
    const isRow = this.textAlign === "right";
    const isWhole = !isRow || at.x >= this.measureText(text).width;
    if (isWhole)
      window.painted[layerOf(this)].push({ text, isRow, x: box.x + at.x, y: box.y + at.y });
    fillText.call(this, text, x, y);
  };
  window.shapes = 0;
  for (const name of ["fill", "fillRect"]) {
    const paint = pen[name];
    pen[name] = function (...values) {
      window.shapes++;
      paint.apply(this, values);
    };
  }
}

export class Replay {
  static async use(browser, source, { frame, args = [], size }, steps) {
    const folder = mkdtempSync(join(tmpdir(), "replay-"));
    const file = join(folder, "replay.html");
    const page = await browser.newPage();
    const errors = [];
    try {
      dripstone(["render", "-o", file, ...args], source);
      page.on("pageerror", (error) => errors.push(error));
      await page.setViewport(size ?? { width: 1280, height: 800 });
      await page.evaluateOnNewDocument(watchPainting);
      await page.goto(pathToFileURL(file) + (frame ? `#frame=${frame}` : ""));
      await steps(new Replay(page));
      assert.deepEqual(errors, []);
    } finally {
      await page.close();
      rmSync(folder, { recursive: true });
    }
  }

  constructor(page) {
    this.page = page;
  }

  texts(...selectors) {
    const read = (all) => all.map((one) => document.querySelector(one)?.textContent ?? null);
    return this.page.evaluate(read, selectors);
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  waitFor(selector, start) {
    const starts = (one, text) => document.querySelector(one).textContent.startsWith(text);
    return this.page.waitForFunction(starts, {}, selector, start);
  }

  attribute(selector, name) {
    return this.page.$eval(selector, (element, key) => element.getAttribute(key), name);
  }

  box(selector) {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  }

  frame() {
    return this.page.$eval("[type=range]", (slider) => Number(slider.value) + 1);
  }

  async waitForFrames(count) {
    const isPast = (frame) => Number(document.querySelector("[type=range]").value) + 1 >= frame;
    await this.page.waitForFunction(isPast, {}, (await this.frame()) + count);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key === "Space" ? " " : key);
  }

  async tabTo(selector) {
    for (let presses = 0; presses < 30; presses++) {
      await this.press("Tab");
      if (await this.page.$(`${selector}:focus`)) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  }

  click(name) {
    return this.page.click(`::-p-xpath(//button[@aria-label="${name}" or .="${name}"])`);
  }

  async goToStep(step) {
    await this.page.click("[type=number]", { count: 3 });
    await this.page.keyboard.type(String(step));
    await this.press("Enter");
  }

  painted() {
    return this.page.evaluate(async () => {
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      return window.painted;
    });
  }

  async shapesPaintedBy(steps) {
    const count = () => this.painted().then(() => this.page.evaluate(() => window.shapes));
    const before = await count();
    await steps();
    return (await count()) - before;
  }

  /** The numbers in view, each with its place on the screen. */
  async rulers() {
    const numbers = (await this.painted()).rulers;
    return {
      rows: new Map(numbers.filter((one) => one.isRow).map(({ text, y }) => [Number(text), y])),
      cols: new Map(numbers.filter((one) => !one.isRow).map(({ text, x }) => [Number(text), x])),
    };
  }

  /** Finds the cell by the rulers, as a reader would. */
  async pointAt(row, col) {
    const along = (ruler, number) => {
      const [[first, from], [second, to]] = ruler;
      return from + ((number - first) * (to - from)) / (second - first);
    };
    const { rows, cols } = await this.rulers();
    this.pointer = [along(cols, col), along(rows, row)].map(Math.round);
    await this.page.mouse.move(...this.pointer);
  }

  async clickCell(row, col) {
    await this.pointAt(row, col);
    await this.page.mouse.click(...this.pointer);
  }

  async drag(right, down) {
    await this.page.mouse.down();
    await this.page.mouse.move(this.pointer[0] + right, this.pointer[1] + down, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Whether the picture goes on changing after a step forward. */
  async movesOnStepping() {
    await this.painted();
    return this.page.evaluate(async () => {
      const canvas = document.querySelector(".board canvas");
      document.querySelector("[aria-label='Step forward']").click();
      const first = canvas.toDataURL();
      await new Promise((done) => setTimeout(done, 600));
      await new Promise(requestAnimationFrame);
      return canvas.toDataURL() !== first;
    });
  }
}
