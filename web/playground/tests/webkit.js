// WebKitGTK, through its WebDriver, in as much of Puppeteer's shape as the tests use.

import { execFileSync, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

const PORT = 4477;
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const KEYS = { Backspace: "\ue003", Enter: "\ue007", Shift: "\ue008", Control: "\ue009" };

async function send(path, body = {}, method = "POST") {
  const request = { method, body: method === "POST" ? JSON.stringify(body) : undefined };
  const { value } = await (await fetch(`http://127.0.0.1:${PORT}${path}`, request)).json();
  if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
  return value;
}

async function poll(attempt, timeout = 30_000) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(50)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`waited ${timeout} ms in vain`);
}

/** The seconds of processor time that each worker's thread has used, which a page cannot see. */
function workerTimes() {
  const threads = execFileSync("ps", ["-eLo", "tid=,cputimes=,comm="], { encoding: "utf8" });
  const workers = threads.split("\n").filter((thread) => thread.endsWith("WebCore: Worker"));
  if (workers.length === 0) throw new Error("not even the page's own workers were found");
  return workers.join();
}

export function waitForIdleWorkers() {
  return poll(async () => workerTimes() === (await sleep(3000).then(workerTimes)));
}

class Page {
  #address = "";
  #keys = [];

  constructor(context, handle) {
    this.context = context;
    this.handle = handle;
  }

  async send(path, body) {
    await this.bringToFront();
    return send(this.context.path + path, body);
  }

  async bringToFront() {
    if (this.context.front !== this)
      await send(`${this.context.path}/window`, { handle: this.handle });
    this.context.front = this;
  }

  async evaluate(work, ...args) {
    const script = `const args = [...arguments], done = args.pop();
      (async () => (${work})(...args))().then(
        (result) => done({ result, address: location.href }),
        (thrown) => done({ thrown: String(thrown) }));`;
    const { result, address, thrown } = await this.send("/execute/async", { script, args });
    if (thrown) throw new Error(thrown);
    this.#address = address;
    const id = result?.[ELEMENT];
    if (!id) return result;
    return {
      click: () => this.send(`/element/${id}/click`),
      focus: () => this.evaluate((element) => element.focus(), result),
    };
  }

  keyboard = {
    down: (key) => this.#keys.push({ type: "keyDown", value: KEYS[key] ?? key }),
    // The driver lets go of a modifier between two requests, so a chord is sent whole.
    up: async (key) => {
      this.#keys.push({ type: "keyUp", value: KEYS[key] ?? key });
      if (this.#keys[0].value !== this.#keys.at(-1).value) return;
      const actions = [{ type: "key", id: "keyboard", actions: this.#keys.splice(0) }];
      await this.send("/actions", { actions });
    },
    type: async (text) => {
      for (const key of text) await Promise.all([this.keyboard.down(key), this.keyboard.up(key)]);
    },
  };

  url = () => this.#address;
  goto = (url) => this.send("/url", { url }).then(() => this.evaluate(() => {}));
  reload = () => this.send("/refresh");
  browserContext = () => this.context;
  viewport = () => this.size;
  on = () => {};

  setViewport(size) {
    this.size = size;
    return this.send("/window/rect", { width: size.width, height: size.height + 100 });
  }

  $ = (selector) => this.evaluate((one) => document.querySelector(one), selector);
  $eval = (selector, work, ...args) =>
    this.evaluate(
      `(one, ...args) => (${work})(document.querySelector(one), ...args)`,
      selector,
      ...args,
    );
  $$eval = (selector, work, ...args) =>
    this.evaluate(
      `(all, ...args) => (${work})([...document.querySelectorAll(all)], ...args)`,
      selector,
      ...args,
    );

  waitForFunction = (work, { timeout }, ...args) =>
    poll(() => this.evaluate(work, ...args), timeout);
  waitForSelector = (selector, { timeout } = {}) => poll(() => this.$(selector), timeout);
  click = async (selector) => (await this.$(selector)).click();
  focus = async (selector) => (await this.$(selector)).focus();

  select(selector, value) {
    const choose = (menu, chosen) => {
      menu.value = chosen;
      menu.dispatchEvent(new Event("change"));
    };
    return this.$eval(selector, choose, value);
  }
}

/** A session, which has storage of its own. */
class Context {
  constructor(sessionId) {
    this.path = `/session/${sessionId}`;
  }

  async newPage() {
    if (!this.front) return new Page(this, await send(`${this.path}/window`, {}, "GET"));
    return new Page(this, (await send(`${this.path}/window/new`, { type: "tab" })).handle);
  }

  close() {
    return send(this.path, {}, "DELETE");
  }
}

export async function launchWebKit() {
  const driver = spawn("WebKitWebDriver", [`--port=${PORT}`], { stdio: "ignore" });
  await poll(() => send("/status", {}, "GET").catch(() => false));
  return {
    createBrowserContext: async () =>
      new Context((await send("/session", { capabilities: {} })).sessionId),
    close: () => driver.kill(),
  };
}
