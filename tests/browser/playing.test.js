// Playing, choosing a target, links and the history.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, fileWith, open, pageUrl, run } from "./support.js";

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
  assert.equal(await visit.read(".bar.here", "title"), "7: 159");
  assert.equal((await visit.text("#rank")).replace(",", ""), run(["rank", "2684/1375"]));
  assert.deepEqual(await visit.texts("#sum div"), [
    "1×7! + 4×6! + 5×5! + 2×4! + 2×3! + 2×2! + 1×1! + 0×0!",
    "= 5,040 + 2,880 + 600 + 48 + 12 + 4 + 1 + 0",
  ]);
});

test("the answer is copied, plays, steps, scrubs and jumps, and a message outlasts playback", async (t) => {
  const visit = await open(t, classic);
  for (const id of ["#play", "#back", "#forward", "#reset"]) assert.equal(await visit.isUsable(id), false);
  await visit.click("#answer summary");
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
  await visit.click(".chip:nth-child(5)");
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
  await visit.click("#scramble");
  await visit.submit("#typed", "2684/1375");
  assert.equal(await visit.text("#answer-text"), "BCABCCB");
});

test("a save that is due just as Back changes the address leaves the earlier game alone", async (t) => {
  const visit = await open(t, classic);
  const game = await visit.game();
  await visit.holdTimers();
  await visit.page.evaluate(() => addEventListener("popstate", window.runTimers));
  await visit.click("#scramble");
  await visit.page.keyboard.type("a");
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
    location.hash = "#v=1&target=8765%2F1234&moves=A";
    window.runTimers();
  });
  assert.deepEqual(await visit.game(), ["8 7 6 5 / 1 2 3 4", "A", "8 7 6 5 / 1 2 3 4"]);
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
  for (const key of ["Enter", "Tab", " "]) await visit.page.keyboard.press(key);
  assert.equal(await visit.target(), "6 2 8 4 / 1 3 7 5");
});

test("links of versions 1 and 2 open and are shared as version 2, and others get a warning", async (t) => {
  // These are exactly as released pages wrote them, so they must never be edited.
  const first = "#v=1&target=5+8+7+6+%2F+4+1+2+3&moves=C+A+B&at=2";
  const firstWithPuzzle = "#v=1&target=5+8+7+6+%2F+4+1+2+3&moves=C+A+B&at=2&puzzle=18zvam";
  const second = "#v=2&target=1+2+3+4+%2F+8+7+6+5&moves=B&at=1&puzzle=18zvam&from=8+7+6+5+%2F+1+2+3+4";
  const rewritten = `${firstWithPuzzle.replace("v=1", "v=2")}&from=1+2+3+4+%2F+8+7+6+5`;
  const fromStart = ["5 8 7 6 / 4 1 2 3", "C A B", run(["apply", "CA"])];
  const scrambled = ["1 2 3 4 / 8 7 6 5", "B", "5 8 7 6 / 4 1 2 3"];
  for (const [link, game, shared] of [
    [first, fromStart, rewritten],
    [firstWithPuzzle, fromStart, rewritten],
    [second, scrambled, second],
    ["#v=2&target=1234%2F8765&moves=B&at=1&puzzle=18zvam&from=8765%2F1234", scrambled, second],
  ]) {
    const visit = await open(t, classic + link);
    assert.deepEqual(await visit.game(), game);
    await visit.click("#share");
    assert.equal(await visit.copied(), shared);
  }
  for (const [url, warning] of [
    [`${classic}#v=3`, /newer/],
    [classic + first.replace("C+A", "Z"), /damaged/],
    [`${classic}#%`, /damaged/],
    [pageUrl("--puzzle", "puzzles/classroom.toml") + second, /is for another puzzle, so/],
  ]) {
    const visit = await open(t, url);
    assert.match(await visit.text("#link-message"), warning);
    assert.deepEqual([visit.page.url(), await visit.timeline()], [url, ""]);
  }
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
  const visit = await open(t, pageUrl("--puzzle", file), DESKTOP);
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

test("a board that is pasted as two lines is read by rows", async (t) => {
  const visit = await open(t, classic);
  await visit.page.$eval("#typed", (box) => {
    box.select();
    box.onpaste({ clipboardData: { getData: () => "5 8 7 6\r\n4 1 2 3\r\n" }, preventDefault() {} });
    box.form.requestSubmit();
  });
  assert.equal(await visit.target(), "5 8 7 6 / 4 1 2 3");
});
