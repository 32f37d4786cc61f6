// The page in headless Chromium. MAGICBOARD names the program, and CHROMIUM the browser if it is not on PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../..");
const program = process.env.MAGICBOARD ?? join(root, "target/debug/magicboard");
const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
const scratch = mkdtempSync(join(tmpdir(), "magicboard-"));
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

const run = (words, input) =>
  execFileSync(program, words, { cwd: root, input, encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" });
let pages = 0;

function pageUrl(...words) {
  const file = join(scratch, `${pages++}.html`);
  run(["page", "-o", file, ...words]);
  return pathToFileURL(file).href;
}

const classic = pageUrl("2684/1375");

/** Opens a page, and fails the test if it logs an error or asks for anything but its own file. */
async function open(t, url, options = {}) {
  const page = await browser.newPage({ locale: "en", ...options });
  const problems = [];
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()),
  );
  page.on("pageerror", (error) => problems.push(error.message));
  page.on(
    "request",
    (request) => request.url().split("#")[0] !== url.split("#")[0] && problems.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url);
  return page;
}

const board = (page) => page.getAttribute("#board", "aria-label");
const target = async (page) => (await page.locator("#target .tile").allTextContents()).join(" ");
const timeline = async (page) => (await page.locator(".chip").allTextContents()).slice(1).join("");

async function type(page, text) {
  await page.fill("#typed", text);
  await page.press("#typed", "Enter");
}

function permutations(tiles) {
  return tiles
    ? [...tiles].flatMap((tile) => permutations(tiles.replace(tile, "")).map((rest) => tile + rest))
    : [""];
}

async function checkAnswers(page, boards, flags) {
  const expected = run(["solve", "--json", "--input", "-", ...flags], boards.join("\n"))
    .trim()
    .split("\n");
  const found = await page.evaluate(
    (boards) => boards.map((board) => window.answerFor(board).join(" ")),
    boards,
  );
  assert.deepEqual(
    found,
    expected.map((line) => JSON.parse(line).moves.join(" ")),
  );
}

test("the page's answers equal the library's on all 40,320 boards", async (t) => {
  const boards = permutations("12345678");
  assert.equal(boards.length, 40320);
  await checkAnswers(await open(t, classic), boards, []);
});

test("and on identical tiles, orientations and other metrics", async (t) => {
  const pieces = join(scratch, "pieces.tws");
  writeFileSync(
    pieces,
    "Set P 3 3\nSet Q 3 1\nSolved\nQ\n1 1 2\nEnd\nMove A\nP\n2 3 1\n1 0 0\nEnd\nMove B\nP\n2 1 3\nQ\n2 3 1\nEnd\n",
  );
  for (const flags of [
    ["--puzzle", "puzzles/colours.toml"],
    ["--puzzle", pieces],
    ["--metric", "powers"],
  ]) {
    const boards = JSON.parse(
      run(["census", "--json", "--max-moves", "3", "--farthest", "60", ...flags]),
    ).farthest;
    await checkAnswers(await open(t, pageUrl(...flags)), boards, flags);
  }
});

test("buttons and keys play, and the tiles slide to their cells", async (t) => {
  const page = await open(t, classic);
  assert.equal(await page.textContent("#status"), "7 moves to go");
  await page.click("#hint");
  assert.equal(await page.textContent(".hinted"), "B");
  const four = await page.locator("#board .tile", { hasText: "4" }).elementHandle();
  const corner = await page.locator("#board .tile", { hasText: "1" }).boundingBox();
  await page.click(".hinted");
  await page.waitForFunction(
    ([tile, x]) => Math.abs(tile.getBoundingClientRect().x - x) < 1,
    [four, corner.x],
  );
  assert.notEqual(await four.evaluate((tile) => getComputedStyle(tile).transitionDuration), "0s");
  assert.equal(await board(page), "4 1 2 3 / 5 8 7 6");
  await page.keyboard.type("cabccb");
  assert.match(await page.textContent("#status"), /Solved in 7/);
  assert.equal(await page.getAttribute(".bar.here", "title"), "7: 159");
  assert.equal((await page.textContent("#rank")).replace(",", ""), run(["rank", "2684/1375"]).trim());
});

test("the answer plays, steps, scrubs and jumps", async (t) => {
  const page = await open(t, classic);
  await page.click("#solve");
  assert.equal(await timeline(page), "BCABCCB");
  await page.waitForSelector("#game.solved");
  await page.click("#back");
  assert.equal(await page.textContent("#status"), "1 move to go");
  await page.locator("#scrub").fill("1");
  await page.click("#forward");
  assert.equal(await board(page), run(["apply", "BC"]).trim());
  await page.locator(".chip").nth(4).click();
  await page.keyboard.press("ArrowLeft");
  assert.equal(await board(page), run(["apply", "BCA"]).trim());
});

test("a target is typed in either order, swapped by keyboard, or random", async (t) => {
  const page = await open(t, classic);
  await type(page, "５８７６ 3 2 1 4");
  assert.equal(await target(page), "5 8 7 6 4 1 2 3");
  await page.check("#rows");
  await type(page, "87651234");
  assert.equal(await page.textContent("#status"), "1 move to go");
  await type(page, "11345678");
  assert.match(await page.textContent("#complaint"), /too often/);
  await page.locator("#target .tile").first().focus();
  for (const key of ["Enter", "Tab", "Space"]) await page.keyboard.press(key);
  assert.equal(await target(page), "7 8 6 5 1 2 3 4");
  const seen = new Set();
  for (let round = 0; round < 4; round++) seen.add(await page.click("#random").then(() => target(page)));
  assert.ok(seen.size > 1);
});

test("a link carries the game, and version 1 links keep opening", async (t) => {
  const page = await open(t, classic);
  await type(page, "5876/4123");
  await page.locator(".move").nth(2).click();
  await page.keyboard.type("ab");
  await page.keyboard.press("ArrowLeft");
  const fragment = "#v=1&target=5+8+7+6+%2F+4+1+2+3&moves=C+A+B&at=2";
  await page.waitForFunction((fragment) => location.hash === fragment, fragment);
  const shared = await open(t, classic + fragment);
  assert.deepEqual(
    [await target(shared), await timeline(shared), await board(shared)],
    ["5 8 7 6 4 1 2 3", "CAB", run(["apply", "CA"]).trim()],
  );
  for (const [damaged, notice] of [
    ["#v=2", /newer/],
    [fragment.replace("C+A", "Z"), /damaged/],
    ["#%", /damaged/],
  ]) {
    const opened = await open(t, classic + damaged);
    assert.match(await opened.textContent("#notice"), notice);
    assert.equal(opened.url(), classic + damaged);
  }
});

test("hostile names stay text, and survive a link", async (t) => {
  const tiles = ["<img&src=x&onerror=alert(1)>", "<!--<script>", "%%script%%", '"+$&{}', "__proto__"];
  const [name, file] = ["</title></script><b>x", join(scratch, "hostile.toml")];
  writeFileSync(
    file,
    `name = '${name}'\nstart = '${tiles.join(" ")}'\n[[move]]\nname = "a'"\ncycles = '(1 2 3 4 5)'`,
  );
  const page = await open(t, pageUrl("--puzzle", file));
  assert.deepEqual(await page.locator("#board .tile").allTextContents(), tiles);
  assert.deepEqual([await page.title(), await page.locator("img, b").count()], [name, 0]);
  await page.click(".move");
  await page.waitForFunction(() => location.hash.endsWith("at=1"));
  const shared = await open(t, page.url());
  assert.deepEqual([await board(shared), await target(shared)], [await board(page), await target(page)]);
});

test("a large puzzle offers free play, and replays its one answer", async (t) => {
  const flags = ["--puzzle", "magic:2x7"];
  const page = await open(t, pageUrl(run(["apply", "CBC", ...flags]).trim(), ...flags));
  await page.keyboard.type("a");
  assert.deepEqual(
    [await page.textContent("#status"), await page.isHidden("#distances")],
    ["Free play", true],
  );
  await page.click("#solve");
  await page.waitForSelector("#game.solved");
  assert.equal(await timeline(page), "CBC");
});

test("Chinese, dark, reduced motion and a phone's width", async (t) => {
  const page = await open(t, classic, {
    locale: "zh-CN",
    colorScheme: "dark",
    reducedMotion: "reduce",
    viewport: { width: 320, height: 640 },
  });
  const style = (selector, name) =>
    page.$eval(selector, (element, name) => getComputedStyle(element)[name], name);
  assert.equal(await page.textContent("#status"), "还需 7 步");
  assert.equal(await style("#board .tile", "transitionDuration"), "0s");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const dark = await style("body", "backgroundColor");
  await page.click("#theme");
  assert.notEqual(await style("body", "backgroundColor"), dark);
  await page.click("#language");
  assert.equal(await page.title(), "Magic Board");
});
