// The Explore tab, as a person uses it.

import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { textOf, waitForText } from "./site.js";

export const OUTPUT = ".output pre";
export const HEADING = ".picture h2";
export const SUMMARY = ".picture .summary";

export const linkTo = (script) => `#v1.${deflateSync(script).toString("base64url")}`;

export async function chord(page, ...keys) {
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.reverse()) await page.keyboard.up(key);
}

const CONTROL = process.platform === "darwin" ? "Meta" : "Control";

export const undo = (page) => chord(page, CONTROL, "z");

/** In place of the whole script. */
export async function paste(page, text) {
  await (await page.waitForSelector(".cm-content")).focus();
  await chord(page, CONTROL, "a");
  await page.$eval(
    ".cm-content",
    (editor, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      // Firefox empties the clipboard of a ClipboardEvent that a script makes.
      editor.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    },
    text,
  );
}

/** Only the lines near the view, if it is long. */
export function scriptOf(page) {
  return page.$$eval(".cm-line", (lines) => lines.map((line) => line.textContent).join("\n"));
}

export async function waitForScript(page, wanted) {
  const is = (text) =>
    Array.from(document.querySelectorAll(".cm-line"), (line) => line.textContent).join("\n") ===
    text;
  await page.waitForFunction(is, {}, wanted).catch(async () => {
    assert.equal(await scriptOf(page), wanted);
  });
}

/** What the script printed, once its run has ended. */
export async function outputOf(page) {
  await page.waitForSelector('.output[aria-busy="false"]');
  return textOf(page, OUTPUT);
}

export async function run(page, text) {
  await paste(page, text);
  return outputOf(page);
}

export function menuOf(page) {
  return page.$$eval(".bar option", (options) => options.map((option) => option.textContent));
}

export async function open(page, name) {
  await page.waitForSelector(".bar select");
  const key = await page.$$eval(
    ".bar option",
    (options, wanted) => options.find((option) => option.textContent === wanted).value,
    name,
  );
  await page.select(".bar select", key);
  return outputOf(page);
}

export function clickLine(page, number) {
  return page.click(`.cm-line:nth-child(${number})`);
}

export async function fill(page, name, value) {
  await page.focus(`input[aria-label="${name}"]`);
  await chord(page, CONTROL, "a");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(String(value));
  await page.keyboard.press("Enter");
}

export function waitForNotice(page, wanted) {
  return waitForText(page, ".notices", wanted);
}

/** Runs in the page before it loads: keeps where the board last painted each ruler's numbers. */
export function watchRulers(page) {
  return page.evaluateOnNewDocument(() => {
    const pen = CanvasRenderingContext2D.prototype;
    const { fillText } = pen;
    window.rulers = { rows: {}, cols: {} };
    pen.fillText = function (text, x, y, ...rest) {
      const at = this.getTransform().transformPoint({ x, y });
      if (this.canvas.matches(".board canvas")) {
        if (this.textAlign === "right") window.rulers.rows[text] = { x: at.x, y: at.y };
        else window.rulers.cols[text] = { x: at.x, y: at.y };
      }
      fillText.call(this, text, x, y, ...rest);
    };
  });
}

/** The middle of the cell with these numbers on the rulers. Needs `watchRulers`. */
export function pointAt(page, row, col) {
  return page.$eval(
    ".board canvas",
    async (canvas, [rowNumber, colNumber]) => {
      canvas.scrollIntoView({ block: "nearest" });
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      const { x, y } = canvas.getBoundingClientRect();
      return { x: x + window.rulers.cols[colNumber].x, y: y + window.rulers.rows[rowNumber].y };
    },
    [row, col],
  );
}
