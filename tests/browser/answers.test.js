// What the page knows, against the library and an independent search.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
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

test("a handout holds no answer, and its moves are copied to hand in", async (t) => {
  const url = pageUrl("2684/1375", "--no-answers");
  const source = readFileSync(new URL(url), "utf8");
  assert.doesNotMatch(source, /answer|distance|hint|\bsearch|"tree"|BCABCCB|1,2,0,1,2,2,1|答案|提示/i);
  const visit = await open(t, url);
  await visit.page.keyboard.type("bcabccb");
  assert.match(await visit.text("#status"), /Solved in 7. Copy/);
  await visit.click("#copy-moves");
  assert.equal(await visit.copied(), "BCABCCB");
  const linked = await open(t, `${url}#v=1&target=8765%2F1234&moves=A`);
  assert.deepEqual(await linked.game(), ["2 6 8 4 / 1 3 7 5", "", "1 2 3 4 / 8 7 6 5"]);
  assert.match(await linked.text("#link-message"), /another puzzle/);
});

/** A search on strings, whose moves are learnt from the command line. A rank is a place in a sorted list. */
function independentSearch(flags, target) {
  const start = "1 2 3 4 / 8 7 6 5";
  const moves = ["A", "B", "C"].map((name) => [
    name,
    [...run(["apply", name, ...flags])].map((tile) => start.indexOf(tile)),
  ]);
  const ranks = new Map(permutations("12345678").map((tiles, rank) => [tiles, rank]));
  const rankOf = (board) => ranks.get([0, 2, 4, 6, 16, 14, 12, 10].map((at) => board[at]).join(""));
  const visits = new Map([[start, { board: start, rank: 0, parent: null, way: "" }]]);
  const steps = [];
  for (const parent of visits.values()) {
    steps.push([parent.board]);
    for (const [name, sources] of moves) {
      const board = sources.map((source) => parent.board[source]).join("");
      steps.at(-1).push(`${board}: ${rankOf(board)}, ${visits.has(board) ? "seen" : "new"}`);
      if (visits.has(board)) continue;
      visits.set(board, { board, rank: rankOf(board), parent: parent.board, way: parent.way + name });
      if (board === target) return { visits, steps };
    }
  }
}

for (const flags of [[], ["--puzzle", "puzzles/classroom.toml"]]) {
  test(`the panel's search equals an independent one ${flags}`, async (t) => {
    const [target] = JSON.parse(run(["census", "--json", "--farthest", "1", ...flags])).farthest;
    const { visits, steps } = independentSearch(flags, target);
    const visit = await open(t, pageUrl(target, ...flags));

    const shown = await visit.page.evaluate(() =>
      Array.from({ length: 400 }, () => {
        document.getElementById("search-step").click();
        const boardOf = (card) => card.querySelector(".small-board").ariaLabel;
        const rankOf = (card) => card.querySelector(".rank").textContent.replace(/\D/g, "");
        const describe = (card) => `${boardOf(card)}: ${rankOf(card)}, ${card.classList[1]}`;
        return [
          boardOf(document.getElementById("taken")),
          ...[...document.querySelectorAll("#children li")].map(describe),
        ];
      }),
    );
    assert.deepEqual(shown, steps.slice(0, 400));

    const whole = await visit.page.evaluate(async () => {
      const paths = ["answers/search", "game/puzzle", "game/rank", "game/state"];
      const modules = await Promise.all(paths.map((path) => import(`page/${path}.js`)));
      const { Search, boardText, rankOf, game } = Object.assign({}, ...modules);
      const search = new Search(game.from, game.target);
      while (search.state === "searching") search.step();
      return search.visits
        .map(
          ({ board, parent }) => `${boardText(board)} ${rankOf(board)} ${parent && boardText(parent.board)}`,
        )
        .join("\n");
    });
    assert.deepEqual(
      whole.split("\n"),
      [...visits.values()].map(({ board, rank, parent }) => `${board} ${rank} ${parent}`),
    );

    await visit.click("#search-target");
    await visit.page.waitForSelector("#way-back:not([hidden])");
    const line = [target];
    while (visits.get(line.at(-1)).parent) line.push(visits.get(line.at(-1)).parent);
    assert.deepEqual(
      await visit.page.$$eval("#parents .small-board", (all) => all.map((it) => it.ariaLabel)),
      line,
    );
    assert.ok((await visit.text("#reversed")).endsWith(`answer: ${visits.get(target).way}`));
  });
}

test("the search skips a level, plays, explains a tie, and ends where it must", async (t) => {
  const visit = await open(t, pageUrl());
  for (let level = 1; level <= 2; level++) {
    await visit.click("#search-level");
    // A skip works in slices of time, and the button says Pause until the last one is done.
    await visit.until(() => document.getElementById("search-play").textContent === "Play");
  }
  assert.deepEqual(await visit.texts("#queue strong"), ["AB", "AC", "BB", "BC", "CA", "CB", "CC"]);
  assert.equal((await visit.texts(".level"))[2], "27 / 7");
  await visit.click("#search-again");
  await visit.holdTimers();
  await visit.click("#search-play");
  for (const taken of ["A", "B"]) {
    await visit.page.evaluate(() => window.runTimers());
    assert.equal(await visit.text("#taken strong"), taken);
  }
  assert.equal(await visit.text("#children .remark"), "Seen: AB is as short, and comes first.");

  for (const [flags, target, ending] of [
    [["--moves", "A,B"], "2684/1375", "cannot be reached. Boards seen: 8."],
    [["--puzzle", "pancake:12"], "2 4 6 8 10 12 1 3 5 7 9 11", "too far for a plain search."],
  ]) {
    const other = await open(t, pageUrl(...flags));
    await other.submit("#typed", target);
    await other.click("#search-target");
    await other.until(
      (ending) => document.getElementById("search-status").textContent.endsWith(ending),
      ending,
    );
  }
});
