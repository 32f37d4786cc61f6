// What can be seen and reached, on a phone and on a wide screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, fileWith, open, pageUrl, PHONE, PIECES } from "./support.js";

const COLOURS = "red orange yellow 绿 cyan blue purple pink brown grey black white";
const colours = fileWith("toml", `start = "${COLOURS}"\nmove = [{ name = "X", cycles = "(1 2)" }]`);
const PUZZLES = [
  "magic:2x4",
  "magic:2x12",
  "puzzles/cube.tws",
  "puzzles/topspin.toml",
  "pancake:30",
  colours,
];

/** Everything on the page that is cut off, too small to read, or too small to touch. */
function misfits() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const faults = {
    outside: shown("section *").filter((it) => box(it).right > box(it.closest("section")).right),
    illegible: shown(".tile").filter((it) => parseFloat(getComputedStyle(it).fontSize) < 12),
    untouchable: shown("button:not(.tile), select, summary, #order label, input:not([type=radio])").filter(
      (it) => Math.min(box(it).width, box(it).height) < 43.9,
    ),
  };
  return Object.entries(faults).flatMap(([fault, all]) =>
    all.map((it) => `${fault}: ${it.outerHTML.slice(0, 99)}`),
  );
}

async function violations({ page }) {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() =>
    window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], preload: false }),
  );
  assert.ok(results.passes.some(({ id }) => id === "color-contrast"));
  return results.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

for (const flags of [...PUZZLES.map((puzzle) => ["--puzzle", puzzle]), ["--no-answers"]]) {
  test(`the whole page fits, and meets WCAG AA in both themes: ${flags}`, async (t) => {
    const visit = await open(t, pageUrl(...flags));
    if (flags.length > 1) for (const id of ["#random", "#search-step"]) await visit.click(id);
    for (const [theme, viewport] of Object.entries({ light: PHONE, dark: DESKTOP })) {
      await visit.page.setViewport(viewport);
      await visit.submit("#typed-moves", "?");
      await visit.until(() => document.getAnimations().length === 0);
      assert.deepEqual(await visit.page.evaluate(misfits), [], theme);
      assert.deepEqual(await violations(visit), [], theme);
      await visit.click("#theme");
      await visit.click("#language");
    }
  });
}

test("nothing moves under a finger as a game is solved", async (t) => {
  const visit = await open(t, pageUrl("8765/1234"), { width: 320, height: 640 });
  const tops = () =>
    visit.page.$$eval(".move, #game .line button", (all) =>
      all.map((it) => Math.round(it.getBoundingClientRect().top + scrollY)),
    );
  const before = await tops();
  for (const key of "?bbbba") {
    await visit.page.keyboard.type(key);
    assert.deepEqual(await tops(), before);
  }
  assert.match(await visit.text("#status"), /Solved in 5. The shortest way takes 1/);
});

test("moves are told in words, and sets by name with their twists", async (t) => {
  const words = async (puzzle) => (await open(t, pageUrl("--puzzle", puzzle))).texts(".example p");
  assert.deepEqual(await words("magic:2x4"), [
    "A Swaps the two rows.",
    "B Shifts every row one step right, wrapping round.",
    "C Turns the middle four clockwise.",
  ]);
  assert.equal((await words("pancake:8"))[3], "F5 Reverses the first 5 tiles, left to right.");
  assert.equal(
    (await words("puzzles/loopover.toml"))[4],
    "C2 Shifts column 2 one step down, wrapping round.",
  );

  const visit = await open(t, pageUrl("--puzzle", PIECES));
  assert.equal(
    await visit.text(".example p"),
    "A P: Sends places 1 → 3 → 2 → 1. Twists the pieces that arrive at 3.",
  );
  assert.deepEqual(await visit.texts("#board .row-name"), ["P", "Q"]);
  await visit.submit("#typed", "1:1 2 3 / 1 1 2");
  const mark = await visit.page.$eval("#target .tile", (tile) => getComputedStyle(tile, "::before").rotate);
  assert.equal(Math.round(parseFloat(mark)), 120);
  assert.ok(await visit.isShown("#twist-key"));
});

test("tiles that are named after colours have those colours", async (t) => {
  const visit = await open(t, pageUrl("--puzzle", colours));
  const painted = await visit.page.$$eval("#board .tile", (tiles) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const pixelOf = (tile) => {
      canvas.fillStyle = getComputedStyle(tile).backgroundColor;
      canvas.fillRect(0, 0, 1, 1);
      return [tile.textContent, [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3)];
    };
    return Object.fromEntries(tiles.map(pixelOf));
  });
  const [red, green, blue] = [0, 1, 2];
  assert.ok(Math.max(...painted.black) < 40);
  assert.ok(painted.绿[green] > 1.5 * Math.max(painted.绿[red], painted.绿[blue]));
  assert.ok(painted.pink[red] > 240 && painted.pink[blue] > painted.pink[green]);
});
