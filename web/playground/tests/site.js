// The built site, for tests. TEST_BROWSER may name `firefox` or `webkit` in place of Chromium.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { launch } from "@dripstone/player/tests/browser.js";
import { serve } from "../build/server.js";
import { launchWebKit } from "./webkit.js";

export const BROWSER = process.env.TEST_BROWSER ?? "chromium";
/** For a test that needs what only Chromium's driver can do. */
export const IN_CHROMIUM = { skip: BROWSER !== "chromium" };

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844, isMobile: true, hasTouch: true };

/** Starts a server and a browser around the calling file's tests. */
export function useSite() {
  let server;
  let browser;
  before(async () => {
    server = await serve(0);
    browser = await (BROWSER === "webkit" ? launchWebKit() : launch(BROWSER, { isStill: true }));
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });

  /**
   * A page with nothing saved, which is closed after test `t`. The test fails if the page throws,
   * or asks anything of another host. `prepare` gets the page before it loads.
   */
  return async function visit(t, { hash = "", viewport = DESKTOP, prepare } = {}) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => {
      // Firefox also reports each request that the solution's sandbox refuses.
      if (!String(error).includes("Content-Security-Policy")) faults.push(String(error));
    });
    page.on("request", (request) => {
      const url = request.url();
      if (/^(https?|wss?):/.test(url) && !url.startsWith(server.url)) faults.push(url);
    });
    t.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.setViewport(viewport);
    await prepare?.(page);
    await page.goto(server.url + hash);
    return page;
  };
}

/** Like `useSite`, but all of the file's tests get the same page, so that Clang starts once. */
export function useOnePage(options) {
  let page;
  let close;
  after(() => close?.());
  const visit = useSite();
  const untilTheEnd = {
    after(step) {
      close = step;
    },
  };
  return () => {
    page ??= visit(untilTheEnd, options);
    return page;
  };
}

export function textOf(page, selector) {
  return page.$eval(selector, (element) => element.textContent);
}

/** Waits until the element's text holds `wanted`, and returns all of it. */
export async function waitForText(page, selector, wanted, timeout = 30_000) {
  const holds = (selector, wanted) =>
    document.querySelector(selector)?.textContent.includes(wanted);
  await page.waitForFunction(holds, { timeout }, selector, wanted).catch(async () => {
    assert.fail(`${selector} lacks "${wanted}", and has "${await textOf(page, selector)}"`);
  });
  return textOf(page, selector);
}

/** Presses the visible button that has this text or label. */
export async function press(page, name) {
  const find = (wanted) =>
    Array.from(document.querySelectorAll("button:enabled")).find(
      (button) => (button.ariaLabel ?? button.textContent) === wanted && button.checkVisibility(),
    );
  await (await page.waitForFunction(find, {}, name)).click();
}
