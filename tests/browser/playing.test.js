// Playing, choosing a target, and undoing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, pageUrl, run } from "./support.js";

const classic = pageUrl("2684/1375");
const TARGET = "2 6 8 4 / 1 3 7 5";
const targetTile = (number) => `#target .tile:nth-child(${number})`;

test("buttons and keys play, and the tiles slide to their cells", async (t) => {
  const visit = await open(t, classic);
  assert.equal(await visit.text("#status"), "7 moves to go");
  await visit.click("#hint");
  assert.equal(await visit.text(".hinted"), "B");
  const corner = await visit.page.$eval("#board .tile", (tile) => tile.getBoundingClientRect().x);
  await visit.click(".hinted");
  await visit.until(
    (x) => Math.abs(document.querySelectorAll("#board .tile")[3].getBoundingClientRect().x - x) < 1,
    corner,
  );
  assert.equal(await visit.board(), "4 1 2 3 / 5 8 7 6");
  await visit.page.keyboard.type("cabccb");
  assert.match(await visit.text("#status"), /Solved in 7/);
});

test("the answer is copied, plays, steps, scrubs and jumps, and a message outlasts playback", async (t) => {
  const visit = await open(t, classic);
  for (const id of ["#play", "#back", "#forward", "#reset"]) assert.equal(await visit.isUsable(id), false);
  await visit.click("#answer summary");
  await visit.page.select("#speed", "2");
  await visit.click("#solve");
  await visit.click("#copy-answer");
  await visit.page.waitForSelector("#game.solved");
  assert.deepEqual([await visit.copied(), await visit.timeline()], ["BCABCCB", "B C A B C C B"]);
  assert.equal(await visit.text("#answer-message"), "The answer is copied.");
  await visit.click("#back");
  assert.equal(await visit.text("#status"), "1 move to go");
  await visit.page.focus("#scrub");
  await visit.page.keyboard.press("Home");
  await visit.click("#forward");
  assert.equal(await visit.board(), run(["apply", "B"]));
  await visit.click(".chip:nth-child(4)");
  await visit.page.keyboard.press("ArrowLeft");
  assert.equal(await visit.board(), run(["apply", "BCA"]));
});

test("Back undoes whatever threw a game away, and the same target loses nothing", async (t) => {
  const visit = await open(t, classic);
  await visit.page.keyboard.type("bc");
  const game = await visit.game();
  for (const lose of [
    () => visit.click("#random"),
    () => visit.click("#scramble"),
    () => visit.click("#reset"),
    () => visit.submit("#typed", "87654321"),
    () => visit.click(targetTile(1)).then(() => visit.click(targetTile(2))),
  ]) {
    await lose();
    assert.equal(await visit.timeline(), "");
    await visit.back();
    assert.deepEqual(await visit.game(), game);
  }
  await visit.submit("#typed", "2684/1375");
  assert.deepEqual(await visit.game(), game);
  await visit.click("#random");
  await visit.submit("#typed", "2684/1375");
  assert.equal(await visit.text("#answer-text"), "BCABCCB");
});

test("Back restores the later moves that a move or the answer replaced", async (t) => {
  const visit = await open(t, classic);
  await visit.type("bbbbbcabccb");
  await visit.click(".chip:nth-child(3)");
  const game = await visit.game();
  for (const lose of [
    () => visit.click(".move"),
    () => visit.type("a'b"),
    () => visit.submit("#typed-moves", "CC"),
    () => visit.click(".chip").then(() => visit.click("#solve")),
  ]) {
    await lose();
    assert.notEqual(await visit.timeline(), game[1]);
    assert.equal(await visit.text("#undo"), "Restore moves");
    await visit.back();
    assert.equal(await visit.timeline(), game[1]);
  }
  // The move that lies ahead anyway replaces nothing.
  await visit.type("b");
  assert.deepEqual([await visit.timeline(), await visit.isShown("#undo")], [game[1], false]);
});

test("Restore can itself be undone, and small corrections do not crowd a game out of the history", async (t) => {
  const visit = await open(t, classic);
  await visit.type("bc");
  const first = await visit.game();
  await visit.click("#scramble");
  await visit.type("abc");
  const second = await visit.game();
  for (const game of [first, second]) {
    await visit.click("#undo");
    assert.deepEqual(await visit.game(), game);
  }
  const entries = await visit.page.evaluate(() => history.length);
  for (const key of "ababa") {
    await visit.page.keyboard.press("ArrowLeft");
    await visit.type(key);
  }
  await visit.click("#undo");
  assert.deepEqual(
    [await visit.timeline(), await visit.page.evaluate(() => history.length)],
    ["A B B", entries + 2],
  );
});

test("a replay goes at the chosen speed, which outlasts a reload", async (t) => {
  const visit = await open(t, classic);
  const pauseAfterAMove = async () => {
    await visit.page.evaluate(() => {
      window.pauses = [];
      window.setTimeout = (_, milliseconds) => window.pauses.push(milliseconds);
    });
    await visit.click("#solve");
    return visit.page.evaluate(() => window.pauses[0]);
  };
  const usual = await pauseAfterAMove();
  await visit.page.select("#speed", "4");
  await visit.page.reload();
  assert.equal(await pauseAfterAMove(), usual / 4);
});

test("the box, the reading order and the target agree, and settings outlast a reload", async (t) => {
  const visit = await open(t, classic);
  await visit.submit("#typed", "5876/4123");
  assert.equal(await visit.read("#typed", "value"), "5 8 7 6 3 2 1 4");
  await visit.click("#rows");
  assert.equal(await visit.read("#typed", "value"), "5 8 7 6 / 4 1 2 3");
  await visit.click("#random");
  assert.equal(await visit.read("#typed", "value"), await visit.target());

  const light = await visit.style("body", "backgroundColor");
  await visit.click("#theme");
  await visit.click("#language");
  await visit.page.reload();
  assert.deepEqual([await visit.page.title(), await visit.read("#rows", "checked")], ["魔板", true]);
  assert.notEqual(await visit.style("body", "backgroundColor"), light);
});

test("a picked tile is let go on Escape and on a move, and tiles swap by keyboard", async (t) => {
  const visit = await open(t, classic);
  for (const key of ["Escape", "a"]) {
    await visit.click(targetTile(1));
    assert.equal(await visit.read(targetTile(1), "ariaPressed"), "true");
    await visit.page.keyboard.press(key);
    assert.equal(await visit.read(targetTile(1), "ariaPressed"), "false");
  }
  assert.equal(await visit.target(), TARGET);
  for (const key of ["Tab", "Enter", "Tab", " "]) await visit.page.keyboard.press(key);
  assert.equal(await visit.target(), "2 8 6 4 / 1 3 7 5");
});
