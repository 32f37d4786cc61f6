// What the page knows, against the library.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, pageUrl, PIECES, run, tryToRun } from "./support.js";

const permutations = (tiles) =>
  tiles
    ? [...tiles].flatMap((tile) => permutations(tiles.replace(tile, "")).map((rest) => tile + rest))
    : [""];

const answersOn = ({ page }, boards) => page.evaluate((boards) => boards.map(window.answerFor), boards);

const solved = (boards, flags) =>
  tryToRun(["solve", "--json", "--input", "-", ...flags], boards.join("\n"))
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));

async function checkAnswers(visit, boards, flags) {
  assert.deepEqual(
    await answersOn(visit, boards),
    solved(boards, flags).map(({ moves }) => moves),
  );
}

test("the page's answers equal the library's on all 40,320 boards", async (t) => {
  const boards = permutations("12345678");
  assert.equal(boards.length, 40320);
  await checkAnswers(await open(t, pageUrl()), boards, []);
});

test("and on identical tiles, orientations and other metrics", async (t) => {
  for (const flags of [
    ["--puzzle", "puzzles/colours.toml"],
    ["--puzzle", PIECES],
    ["--metric", "powers"],
    ["--puzzle", "pancake:8"],
  ]) {
    const boards = JSON.parse(
      run(["census", "--json", "--max-moves", "3", "--farthest", "60", ...flags]),
    ).farthest;
    await checkAnswers(await open(t, pageUrl(...flags)), boards, flags);
  }
});

test("a large puzzle knows which boards can be reached, if its tiles are distinct", async (t) => {
  const flags = ["--puzzle", "puzzles/cube.tws", "--moves", "R,U,F2"];
  const boards = permutations("1234").flatMap((top) =>
    ["5 6 7", "5:1 6 7", "5:1 6:2 7", "5 6:1 7:2"].map((rest) => `${top} ${rest}`),
  );
  const expected = solved(boards, [...flags, "--max-moves", "0"]).map(
    ({ status }) => status === "unreachable",
  );
  assert.equal(new Set(expected).size, 2);
  const found = await answersOn(await open(t, pageUrl(...flags)), boards);
  assert.deepEqual(
    found.map((way) => way === "unreachable"),
    expected,
  );

  const coloured = await open(t, pageUrl("--puzzle", "lrx:10", "--start", "0 0 0 0 0 1 1 1 1 1"));
  await coloured.submit("#typed", "0101010101");
  assert.match(await coloured.text("#limits-text"), /cannot tell/);
});

test("a large puzzle replays its one answer, and replaces no other target with it", async (t) => {
  const flags = ["--puzzle", "magic:2x7"];
  const [first, other] = ["CBC", "AB"].map((moves) => run(["apply", moves, ...flags]));
  const visit = await open(t, pageUrl(first, ...flags));
  await visit.submit("#typed", other);
  await visit.click("#solve");
  assert.deepEqual([await visit.isUsable("#solve"), await visit.target()], [false, other]);
  assert.equal(await visit.text("#status"), "The target can be reached");
  await visit.click("#first-game");
  await visit.page.keyboard.type("a");
  await visit.click("#solve");
  await visit.page.waitForSelector("#game.solved");
  assert.deepEqual(await visit.game(), [first, "C B C", first]);
});

test("a best effort is carried, and said not to be proved", async (t) => {
  const board = "9 3 24 17 1 12 20 6 15 22 4 11 19 8 2 14 23 7 16 10 21 5 13 18";
  const visit = await open(t, pageUrl(board, "--puzzle", "lrx:24", "--best-effort=0.1"));
  assert.match(await visit.text("#limits-text"), /may not be the shortest: none has fewer than \d+/);
  await visit.submit("#typed-moves", await visit.text("#answer-text"));
  assert.equal(await visit.board(), board);
  assert.match(await visit.text("#status"), /^Solved in \d+!$/);
});

test("a scramble keeps the target, is short and shown, and can be solved, copied and undone", async (t) => {
  for (const puzzle of ["cube:3", "magic:2x12"]) {
    const flags = ["--puzzle", puzzle];
    const visit = await open(t, pageUrl(...flags));
    await visit.click(".move");
    const before = await visit.game();
    await visit.page.select("#how-far", "5");
    await visit.click("#scramble");
    assert.deepEqual([await visit.target(), await visit.text("#status")], [before[0], "At most 5 to go"]);
    assert.ok(await visit.isShown("#scramble-text"));
    await visit.click("#copy-scramble");
    const scramble = await visit.copied();
    assert.equal(scramble.split(" ").length, 5);
    assert.equal(run(["apply", scramble, ...flags]), await visit.board());

    await visit.page.reload();
    await visit.submit("#typed-moves", await visit.text("#answer-text"));
    assert.equal(await visit.text("#status"), "Solved in 5!");
    await visit.click("#undo");
    assert.deepEqual(await visit.game(), before);
  }
});

test("a random target or a scramble is as far away as was chosen", async (t) => {
  for (const [puzzle, distances] of [
    ["magic:2x4", [1, 12, 22]],
    ["puzzles/colours.toml", [2, 9]],
  ]) {
    const flags = ["--puzzle", puzzle];
    const visit = await open(t, pageUrl(...flags));
    for (const distance of distances) {
      await visit.page.select("#how-far", String(distance));
      for (const button of ["#random", "#scramble"]) {
        await visit.click(button);
        const answer = run(["solve", await visit.target(), "--from", await visit.board(), ...flags]);
        assert.equal(parseInt(answer), distance, `${puzzle} ${button}`);
      }
    }
  }
});

test("a cube is played from scrambled to solved, however it is given", async (t) => {
  const scramble = "R U F' U2 R' F U R2";
  for (const puzzle of ["cube:3", "puzzles/cube.tws"]) {
    const flags = ["--puzzle", puzzle];
    const [scrambled, solved] = [scramble, ""].map((moves) => run(["apply", moves, ...flags]));
    for (const given of [[scrambled], ["--scramble", scramble]]) {
      const visit = await open(t, pageUrl(...given, "--best-effort=1", ...flags));
      assert.deepEqual(await visit.game(), [solved, "", scrambled]);
      await visit.submit("#typed-moves", await visit.text("#answer-text"));
      assert.equal(await visit.board(), solved);
      assert.match(await visit.text("#status"), /^Solved in/);
    }
  }
});

test("a cube is solved however it is held", async (t) => {
  const flags = ["--puzzle", "cube:2", "--moves", "R,L"];
  const visit = await open(t, pageUrl("--scramble", "R", ...flags));
  await visit.type("L'");
  assert.notEqual(await visit.board(), await visit.target());
  assert.match(await visit.text("#status"), /^Solved in 1/);

  await visit.submit("#typed", run(["apply", "L R2", ...flags]));
  assert.equal(await visit.text("#status"), "1 move to go");
  for (let draw = 0; draw < 4; draw++) {
    await visit.click("#scramble");
    assert.equal(await visit.text("#status"), "1 move to go");
  }
});
