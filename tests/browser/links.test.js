// Games in the address bar: sharing them, opening old and damaged ones, and the browser's history.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileWith, groupBy, LAPTOP, open, pageUrl, run } from "./support.js";

const classic = pageUrl("2684/1375");

/** These are exactly as released pages wrote them, so they must never be edited. */
const RELEASED = JSON.parse(readFileSync(new URL("released-links.json", import.meta.url), "utf8"));

/** What the page makes of each fragment, as JSON: a game, or the name of its warning. */
const gamesOf = ({ page }, fragments) =>
  page.evaluate(async (fragments) => {
    const { gameOf } = await import("page/game/link.js");
    return fragments.map((fragment) => JSON.stringify(gameOf(fragment)));
  }, fragments);

for (const [puzzle, links] of groupBy(RELEASED, (link) => link.puzzle)) {
  test(`released links open whole, and are never misread if cut short or punctuated: ${puzzle}`, async (t) => {
    const visit = await open(t, pageUrl("--puzzle", puzzle));
    for (const { link, target, moves, board } of links) {
      await visit.changeAddress(`location.hash = ${JSON.stringify(link)}`);
      assert.deepEqual(await visit.game(), [target, moves, board], link);

      await visit.click("#share");
      for (const whole of [link, await visit.copied()]) {
        const endings = ["", ".", "%E3%80%82", ").", ",", "%22"];
        const [game, ...others] = await gamesOf(visit, [link, ...endings.map((mark) => whole + mark)]);
        for (const other of others) assert.deepEqual(other, game, whole);

        const cuts = [...whole].map((_, length) => whole.slice(0, length));
        for (const [length, found] of (await gamesOf(visit, cuts)).entries()) {
          if (found !== '"badLink"') assert.deepEqual(found, game, cuts[length]);
        }
      }
    }
  });
}

test("a link is shared as version 2, and one that cannot be opened gets a warning", async (t) => {
  const link = "#v=2&target=1+2+3+4+%2F+8+7+6+5&from=8+7+6+5+%2F+1+2+3+4&moves=B&at=1&puzzle=18zvam";
  const visit = await open(t, `${classic}#v=2&target=1234%2F8765&moves=B&at=1&from=8765%2F1234`);
  assert.equal(await visit.board(), run(["apply", "AB"]));
  await visit.click("#share");
  assert.equal(await visit.copied(), link);
  for (const [url, warning] of [
    [`${classic}#v=3`, /newer/],
    [classic + link.replace("=B", "=Z"), /damaged/],
    [classic + link.slice(0, link.indexOf("&at")), /damaged/],
    [pageUrl("--puzzle", "puzzles/classroom.toml") + link, /is for another puzzle/],
  ]) {
    const visit = await open(t, url);
    assert.match(await visit.text("#game-message"), warning);
    assert.deepEqual([visit.page.url(), await visit.timeline()], [url, ""]);
  }
});

test("Back from a classmate's link gives the opening game", async (t) => {
  const visit = await open(t, classic);
  const opening = await visit.game();
  await visit.changeAddress(() => (location.hash = "#v=1&target=8765%2F1234&moves=A&at=1"));
  assert.equal(await visit.timeline(), "A");
  await visit.back();
  assert.deepEqual(await visit.game(), opening);
});

test("a move that is made just before Back is there again on Forward", async (t) => {
  const visit = await open(t, classic);
  await visit.holdTimers();
  await visit.click("#scramble");
  await visit.type("a");
  await visit.back();
  await visit.changeAddress(() => history.forward());
  assert.equal(await visit.timeline(), "A");
});

test("a save that is due just as Back changes the address leaves the earlier game alone", async (t) => {
  const visit = await open(t, classic);
  const game = await visit.game();
  await visit.holdTimers();
  await visit.page.evaluate(() => addEventListener("popstate", window.runTimers));
  await visit.click("#scramble");
  await visit.page.keyboard.type("ab");
  assert.equal(await visit.page.evaluate(() => window.heldTimers.size), 1);
  await visit.back();
  assert.deepEqual(await visit.game(), game);
  await visit.page.reload();
  assert.deepEqual(await visit.game(), game);
});

test("a link put in the address of an open page is shown, though a save was due", async (t) => {
  const visit = await open(t, classic);
  await visit.holdTimers();
  await visit.page.keyboard.type("bc");
  await visit.changeAddress(() => {
    location.hash = "#v=1&target=8765%2F1234&moves=A&at=1";
    window.runTimers();
  });
  assert.deepEqual(await visit.game(), ["8 7 6 5 / 1 2 3 4", "A", "8 7 6 5 / 1 2 3 4"]);
});

test("a file's game is shared as a code with no path, which a classmate pastes", async (t) => {
  const visit = await open(t, classic);
  await visit.click("#scramble");
  await visit.page.keyboard.type("ab");
  await visit.click("#share");
  assert.match(await visit.copied(), /^#v=/);
  const classmate = await open(t, pageUrl());
  await classmate.submit("#typed", await visit.copied());
  assert.deepEqual(await classmate.game(), await visit.game());
});

test("hostile names stay text, and survive a link", async (t) => {
  const tiles = ["<img&src=x&onerror=alert(1)>", "<!--<script>", "%%scripts%%", '"+$&{0}', "__proto__"];
  const name = "</title></script><b>x";
  const file = fileWith(
    "toml",
    `name = '${name}'\nstart = '${tiles.join(" ")}'\n[[move]]\nname = "a'"\ncycles = '(1 2 3 4 5)'`,
  );
  const visit = await open(t, pageUrl("--puzzle", file), LAPTOP);
  assert.deepEqual(await visit.texts("#board .tile"), tiles);
  assert.deepEqual([await visit.page.title(), await visit.texts("img, b")], [name, []]);
  await visit.click(".move");
  await visit.until(() => location.hash.includes("at=1"));
  const shared = await open(t, await visit.page.evaluate(() => location.href));
  assert.deepEqual(await shared.game(), await visit.game());
});

test("a link opens though its tiles have the brackets of a TOML start in their names", async (t) => {
  const file = fileWith("toml", 'start = "[1, 2, 3]"\nmove = [{ name = "L", cycles = "(1 2 3)" }]');
  const link = "#v=2&target=3%5D+%5B1+2&moves=L&at=0&puzzle=1casr30&from=%5B1+2+3%5D";
  const visit = await open(t, pageUrl("--puzzle", file) + link);
  assert.deepEqual(await visit.game(), ["3 1 2", "L", "1 2 3"]);
});
