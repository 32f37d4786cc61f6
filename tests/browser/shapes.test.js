// Each puzzle looks like itself, and can be played by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileWith, groupBy, LAPTOP, open, pageUrl, PIECES } from "./support.js";

const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** The board's tiles once they are at rest, from the top down and then from the left. */
async function tilesOf(visit) {
  await visit.settle();
  const tiles = await visit.page.$$eval("#board .tile", (all) =>
    all.map((tile) => ({
      ...tile.getBoundingClientRect().toJSON(),
      name: tile.textContent,
      colour: getComputedStyle(tile).backgroundColor,
    })),
  );
  return tiles.sort((a, b) => Math.round(a.y - b.y) || a.x - b.x);
}

/** Presses on the first of the named tiles, and goes over the places of the others. */
async function drag(visit, ...names) {
  const tiles = await tilesOf(visit);
  const [first, ...rest] = names.map((name) => middleOf(tiles.find((tile) => tile.name === name)));
  await visit.page.mouse.move(...first);
  await visit.page.mouse.down();
  for (const point of rest) await visit.page.mouse.move(...point, { steps: 3 });
  await visit.page.mouse.up();
}

test("a file that is a cube is drawn as the same net as the cube itself", async (t) => {
  const netOf = async (puzzle) => {
    const visit = await open(t, pageUrl("--puzzle", puzzle));
    await visit.type("R U' F2 R' U");
    return (await tilesOf(visit)).map(({ x, y, colour }) => [Math.round(x), Math.round(y), colour]);
  };
  const net = await netOf("cube:2");
  assert.deepEqual(await netOf("puzzles/cube.tws"), net);
  // The second of these has slice moves, and centres whose twists are ignored.
  const larger = await netOf("cube:3");
  for (const file of ["tws/3x3x3.tws", "kpuzzle/3x3x3-Reid.def.json"]) {
    assert.deepEqual(await netOf(`../shared/data/${file}`), larger, file);
  }
  const rows = groupBy(net, ([, y]) => y).values();
  assert.deepEqual(
    [...rows].map(({ length }) => length),
    [2, 2, 8, 8, 2, 2],
  );
  assert.equal(new Set(net.map(([, , colour]) => colour)).size, 6);
});

for (const puzzle of ["topspin:12", "puzzles/topspin.toml"]) {
  test(`TopSpin is a ring that is dragged, with a turntable that is tapped: ${puzzle}`, async (t) => {
    const visit = await open(t, pageUrl("--puzzle", puzzle));
    const tiles = await tilesOf(visit);
    const centre = [0, 1].map((axis) => tiles.reduce((sum, tile) => sum + middleOf(tile)[axis], 0) / 12);
    const distanceFrom = ([x, y], tile) => Math.hypot(middleOf(tile)[0] - x, middleOf(tile)[1] - y);
    const radii = tiles.map((tile) => distanceFrom(centre, tile));
    assert.ok(Math.max(...radii) - Math.min(...radii) < 1);
    const [table] = await visit.boxes("#board .turntable");
    const held = tiles.filter((tile) => distanceFrom(middleOf(table), tile) < table.width / 2);
    assert.deepEqual(held.map(({ name }) => name).sort(), ["1", "2", "3", "4"]);

    await drag(visit, "7", "8", "9", "8");
    assert.equal(await visit.timeline(), "R R L");
    await drag(visit, "2");
    assert.equal(await visit.board(), "3 2 1 12 4 5 6 7 8 9 10 11");
  });
}

test("pancakes are stacked by size, and one that is tapped flips with all above it", async (t) => {
  const visit = await open(t, pageUrl("--puzzle", "pancake:30"));
  await drag(visit, "17");
  assert.equal(await visit.timeline(), "F17");
  const tiles = await tilesOf(visit);
  assert.equal(tiles.map(({ name }) => name).join(" "), await visit.board());
  const bySize = tiles.toSorted((a, b) => a.width - b.width).map(({ name }) => Number(name));
  assert.deepEqual(
    bySize,
    Array.from({ length: 30 }, (_, size) => size + 1),
  );
});

test("a grid's rows stay rows on a phone, however long they are", async (t) => {
  for (const puzzle of ["magic:2x12", "magic:2x32"]) {
    const visit = await open(t, pageUrl("--puzzle", puzzle));
    const rows = groupBy(await tilesOf(visit), ({ y }) => y).values();
    const text = [...rows].map((row) => row.map(({ name }) => name).join(" ")).join(" / ");
    assert.equal(text, await visit.board());
    // A finger scrolls a board that does not fit, and drags one that does.
    assert.equal(await visit.style("#board .tile", "touchAction"), puzzle === "magic:2x12" ? "none" : "auto");
    assert.equal(await visit.read("html", "scrollWidth"), await visit.read("html", "clientWidth"));
  }
});

test("a row or a column is dragged, but not against a one-way move", async (t) => {
  const loopover = await open(t, pageUrl("--puzzle", "loopover:4x4"), LAPTOP);
  await drag(loopover, "5", "7", "3");
  assert.equal(await loopover.timeline(), "R2 R2 C3'");

  const visit = await open(t, pageUrl());
  await drag(visit, "6", "7");
  assert.deepEqual(
    [await visit.timeline(), await visit.text("#game-message")],
    ["", "B goes only in the other direction."],
  );
  await drag(visit, "2", "3");
  assert.equal(await visit.timeline(), "B");
});

test("a file's own places and colours are used", async (t) => {
  const triangle = fileWith(
    "toml",
    `start = "a red b"\nplaces = [[1, 0], [2, 1], [0, 1]]\ncolours = { red = "#123456" }
    move = [{ name = "R", cycles = "(1 2 3)" }]`,
  );
  const tiles = await tilesOf(await open(t, pageUrl("--puzzle", triangle)));
  assert.deepEqual(
    tiles.map(({ name }) => name),
    ["a", "b", "red"],
  );
  assert.equal(tiles[2].colour, "rgb(18, 52, 86)");
});

test("tiles that are named after colours have those colours", async (t) => {
  const coloursOf = async (start) => {
    const file = fileWith("toml", `start = "${start}"\nmove = [{ name = "X", cycles = "(1 2)" }]`);
    return (await tilesOf(await open(t, pageUrl("--puzzle", file)))).map(({ colour }) => colour);
  };
  const [red, green, blue, yellow] = ["255, 0, 0", "0, 128, 0", "0, 0, 255", "255, 255, 0"].map(
    (it) => `rgb(${it})`,
  );
  assert.deepEqual(await coloursOf("magenta Gold 绿"), ["rgb(255, 0, 255)", "rgb(255, 215, 0)", green]);
  assert.deepEqual(await coloursOf("R G B Y"), [red, green, blue, yellow]);
  assert.ok(!(await coloursOf("A B C D")).includes(blue));
});

test("moves are told in words, and a file with no places gets labelled ones", async (t) => {
  const words = async (puzzle) => (await open(t, pageUrl("--puzzle", puzzle))).texts(".example p");
  assert.deepEqual(await words("magic:2x4"), [
    "A Swaps the two rows.",
    "B Shifts every row one step right, wrapping round.",
    "C Turns the middle four clockwise.",
  ]);
  assert.equal((await words("pancake:5"))[3], "F5 Flips the top 5.");
  assert.deepEqual(await words("puzzles/loopover.toml"), ["R1 Shifts row 1 one step right, wrapping round."]);
  assert.deepEqual(await words("topspin:8"), [
    "L Turns the ring one step anticlockwise.",
    "R Turns the ring one step clockwise.",
    "X Turns the turntable half way round.",
  ]);
  const cube = await open(t, pageUrl("--puzzle", "cube:4"));
  await cube.page.focus(".move:last-child");
  assert.equal(
    await cube.text(".example p"),
    "Fw' Turns 2 layers at the front face a quarter turn anticlockwise.",
  );

  const visit = await open(t, pageUrl("--puzzle", PIECES));
  assert.equal(
    await visit.text(".example p"),
    "A P: Moves tiles between places 1 → 3 → 2 → 1. Twists the pieces that arrive at 3.",
  );
  assert.deepEqual(await visit.texts("#board .label"), ["P", "1", "2", "3", "Q", "1", "2", "3"]);
  await visit.submit("#typed", "1:1 2 3 / 1 1 2");
  const mark = await visit.page.$eval("#target .tile", (tile) => getComputedStyle(tile, "::before").rotate);
  assert.equal(Math.round(parseFloat(mark)), 120);
  assert.ok(await visit.isShown("#twist-key"));
});

test("lights that only turn over are no pancakes, and places far apart are drawn together", async (t) => {
  const move = (name, twists) => `Move ${name}\nP\n1 2 3\n${twists}\nEnd\n`;
  const lights = fileWith("tws", `Set P 3 2\nSolved\nEnd\n${move("A", "1 1 0")}${move("B", "0 1 1")}`);
  assert.deepEqual(await (await open(t, pageUrl("--puzzle", lights))).texts("#board .place"), [
    "1",
    "2",
    "3",
  ]);

  const sparse = fileWith(
    "toml",
    'start = "a b"\nplaces = [[0, 0], [40, 40]]\nmove = [{ name = "X", cycles = "(1 2)" }]',
  );
  const [a, b] = await tilesOf(await open(t, pageUrl("--puzzle", sparse)));
  assert.ok(b.x - a.x < 1.2 * a.width);
});
