// Pages in headless browsers. MAGICBOARD names the program, BROWSER is chromium or firefox, and CHROMIUM
// or FIREFOX names the browser's program if it is not on the PATH.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const root = resolve(import.meta.dirname, "../..");
const program = process.env.MAGICBOARD ?? join(root, "target/debug/magicboard");
const scratch = mkdtempSync(join(tmpdir(), "magicboard-"));

const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

export const isFirefox = process.env.BROWSER === "firefox";
const browser = await puppeteer.launch(
  isFirefox
    ? { browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr") }
    : {
        executablePath: process.env.CHROMIUM ?? onPath("chromium"),
        // Chromium will not start as root with its sandbox.
        args: ["--disable-quic", "--lang=en", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
      },
);
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const PHONE = { width: 360, height: 640 };
/** What a browser leaves of a screen of 1366 by 768. */
export const LAPTOP = { width: 1366, height: 650 };

/** Runs a line as a teacher's shell would, with the program under test as `magicboard`. */
export const runInShell = (line) =>
  spawnSync("sh", ["-c", `magicboard() { "$0" "$@"; }; ${line}`, program], { cwd: root, encoding: "utf8" });

export const tryToRun = (words, input) =>
  spawnSync(program, words, { cwd: root, input, encoding: "utf8", maxBuffer: 1 << 26 });

export function run(words, input) {
  const { status, stdout, stderr } = tryToRun(words, input);
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

let files = 0;

export function fileWith(extension, text) {
  const file = join(scratch, `${files++}.${extension}`);
  writeFileSync(file, text);
  return file;
}

export const pageUrl = (...words) => pathToFileURL(fileWith("html", run(["page", ...words]))).href;

/** Two sets, one with orientations and one with identical pieces. */
export const PIECES = fileWith(
  "tws",
  "Set P 3 3\nSet Q 3 1\nSolved\nQ\n1 1 2\nEnd\nMove A\nP\n2 3 1\n1 0 0\nEnd\nMove B\nP\n2 1 3\nQ\n2 3 1\nEnd\n",
);

/** A page as the tests speak of it. */
class Visit {
  constructor(page) {
    this.page = page;
  }
  text = (selector) => this.page.$eval(selector, (element) => element.textContent);
  texts = (selector) => this.page.$$eval(selector, (all) => all.map((element) => element.textContent));
  read = (selector, name) => this.page.$eval(selector, (element, name) => element[name], name);
  style = (selector, name) =>
    this.page.$eval(selector, (element, name) => getComputedStyle(element)[name], name);
  isShown = (selector) => this.page.$eval(selector, (element) => element.checkVisibility());
  isUsable = async (selector) => (await this.read(selector, "ariaDisabled")) !== "true";
  click = (selector) => this.page.click(selector);
  board = () => this.read("#board", "ariaLabel");
  target = () => this.read("#target", "ariaLabel");
  timeline = async () => (await this.texts(".chip")).join(" ");
  game = async () => [await this.target(), await this.timeline(), await this.board()];
  type = (keys) => this.page.keyboard.type(keys);
  /** The rectangle of each element, in the coordinates of the window. */
  boxes = (selector) =>
    this.page.$$eval(selector, (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  settle = () => this.until(() => document.getAnimations().length === 0);
  copied = () => this.page.evaluate(() => window.copied);
  until = (test, ...values) => this.page.waitForFunction(test, { polling: 20 }, ...values);

  async submit(selector, text) {
    await this.page.$eval(selector, (box, text) => (box.value = text), text);
    await this.page.focus(selector);
    await this.page.keyboard.press("Enter");
    await this.page.$eval(selector, (box) => box.blur());
  }

  /** From now on the page's timers wait for `window.runTimers()`. */
  async holdTimers() {
    await this.page.evaluate(() => {
      const held = new Map();
      let lastTimer = 0;
      window.setTimeout = (callback) => {
        held.set(++lastTimer, callback);
        return lastTimer;
      };
      window.clearTimeout = (timer) => held.delete(timer);
      window.heldTimers = held;
      window.runTimers = () => {
        const due = [...held.values()];
        held.clear();
        for (const callback of due) callback();
      };
    });
  }

  /** Runs `change` in the page, and waits for the last event of the new address. */
  async changeAddress(change) {
    await this.page.evaluate(() => {
      window.arrival = new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
    });
    await this.page.evaluate(change);
    await this.page.evaluate(() => window.arrival);
  }

  /** The browser's Back button. */
  back = () => this.changeAddress(() => history.back());
}

/** Opens a page. The test fails if it logs an error or asks for another file, and leaves no settings. */
export async function open(t, url, viewport = PHONE) {
  const page = await browser.newPage();
  const problems = [];
  page.on(
    "console",
    (message) => ["error", "warn"].includes(message.type()) && problems.push(message.text()),
  );
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    const isOwn = request.url().startsWith("data:") || request.url().split("#")[0] === url.split("#")[0];
    if (!isOwn) problems.push(request.url());
  });
  t.after(async () => {
    await page.evaluate(() => localStorage.clear());
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.setViewport(viewport);
  await page.goto(url);
  await page.evaluate(() => {
    // A headless browser has no clipboard to read back.
    navigator.clipboard.writeText = async (text) => (window.copied = text);
    // The Park-Miller generator with a fixed seed draws the same boards in every run.
    const modulus = 2 ** 31 - 1;
    let state = 1996;
    Math.random = () => (state = (state * 48271) % modulus) / modulus;
  });
  return new Visit(page);
}
