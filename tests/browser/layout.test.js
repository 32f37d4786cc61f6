// What can be seen and reached, on a phone and on a wide screen.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { fileWith, LAPTOP, open, pageUrl, PHONE, PIECES } from "./support.js";

const PUZZLES = ["magic:2x4", "magic:2x12", "cube:2", "cube:3", "topspin:20", "pancake:30", "loopover:4x4"];

/** Everything on the page that is cut off, too small to read, or too small to touch. */
function misfits() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const leastControl = innerWidth < 600 ? 43.9 : 35.9;
  const faults = {
    outside: shown("section :not(#timeline *)").filter(
      (it) => box(it).right > box(it.closest("section")).right,
    ),
    illegible: shown(".board .tile span").filter((it) => parseFloat(getComputedStyle(it).fontSize) < 12),
    untouchable: shown(
      "section :is(button:not(.tile), select, summary, #order label, input:not([type=radio]))",
    ).filter((it) => Math.min(box(it).width, box(it).height) < leastControl),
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

/** The lowest edge of any of these, from the top of the page. */
const bottomOf = ({ page }, selector) =>
  page.$$eval(selector, (all) => Math.max(...all.map((it) => it.getBoundingClientRect().bottom + scrollY)));

for (const flags of [...[...PUZZLES, PIECES].map((puzzle) => ["--puzzle", puzzle]), ["--no-answers"]]) {
  test(`a game is on one screen, fits, and meets WCAG AA in both themes: ${flags}`, async (t) => {
    const visit = await open(t, pageUrl(...flags));
    if (flags.length > 1) await visit.click("#scramble");
    await visit.click(".move");
    // A laptop shows it all at once. On a phone the rules begin within a screen of the board.
    for (const [theme, viewport] of Object.entries({ light: PHONE, dark: LAPTOP })) {
      await visit.page.setViewport(viewport);
      await visit.type("q");
      await visit.settle();
      const rules = viewport === PHONE ? "#rules h2" : "#examples";
      const seen = await bottomOf(visit, `#board, #target, #moves, #game-message, #timeline, ${rules}`);
      const above = viewport === PHONE ? await bottomOf(visit, "#board") : 0;
      assert.ok(seen <= above + viewport.height, `${theme}: ${seen}`);
      assert.deepEqual(await visit.texts(".scrolls"), [], theme);
      assert.deepEqual(await visit.page.evaluate(misfits), [], theme);
      assert.deepEqual(await violations(visit), [], theme);
      await visit.click("#theme");
      await visit.click("#language");
    }
  });
}

test("on a phone, the Magic Board's list, hints and rules are on the first screen", async (t) => {
  const visit = await open(t, pageUrl());
  await visit.type("a?");
  assert.ok(
    (await bottomOf(visit, "#game-message, #hint, #timeline, #examples .small-board")) <= PHONE.height,
  );
});

test("the tiles stand still as a page loads, a game is drawn or the window changes", async (t) => {
  const visit = await open(t, pageUrl());
  await visit.page.evaluateOnNewDocument(() => {
    window.slides = 0;
    addEventListener("transitionrun", ({ target }) => (window.slides += target.matches(".tile")));
  });
  const slides = () =>
    visit.page.evaluate(async () => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return window.slides;
    });
  await visit.type("b");
  await visit.page.reload();
  await visit.page.setViewport(LAPTOP);
  await visit.click("#scramble");
  assert.equal(await slides(), 0);
  await visit.type("a");
  assert.equal(await slides(), 8);
});

test("the moves are the loudest controls, and the words are a player's", async (t) => {
  const visit = await open(t, pageUrl("--puzzle", "magic:2x3"));
  const [move, spoiler, card] = await Promise.all(
    [".move", "#solve", "#tools"].map((selector) => visit.style(selector, "backgroundColor")),
  );
  assert.deepEqual([spoiler === card, move === card], [true, false]);
  assert.deepEqual([await visit.page.title(), await visit.texts("#timeline *")], ["Magic Board 2×3", []]);
  await visit.submit("#typed-moves", "(A");
  assert.equal(await visit.text("#moves-message"), "A “(” is never closed");

  const unnamed = fileWith("tws", `Name PuzzleGeometryPuzzle\n${readFileSync(PIECES, "utf8")}`);
  assert.equal(await (await open(t, pageUrl("--puzzle", unnamed))).page.title(), basename(unnamed, ".tws"));
});

test("nothing moves under a finger as a game is solved", async (t) => {
  const visit = await open(t, pageUrl("8765/1234"), { width: 320, height: 640 });
  const tops = () =>
    visit.page.$$eval(".move, #notice button:not([hidden]), #list .icon", (all) =>
      all.map((it) => Math.round(it.getBoundingClientRect().top + scrollY)),
    );
  const before = await tops();
  for (const key of "?bbbba") {
    await visit.page.keyboard.type(key);
    assert.deepEqual(await tops(), before);
  }
  assert.match(await visit.text("#status"), /Solved in 5. The shortest takes 1/);
});
