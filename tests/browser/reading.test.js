// One table of typed boards and moves, against both the page and the command line.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileWith, open, pageUrl, PIECES, tryToRun } from "./support.js";

const AMBIGUOUS = fileWith(
  "toml",
  `start = "1 2 3 4"
  move = [{ name = "A", cycles = "(1 2)" }, { name = "AB", cycles = "(2 3)" },
          { name = "BC", cycles = "(3 4)" }, { name = "C", cycles = "(1 2 3)" }]`,
);

// prettier-ignore
const CASES = [
  {
    puzzle: "magic:2x4",
    boards: [
      "2 6 8 4 5 7 3 1", "26845731", "2684/1375", "２６８４／１３７５", "2，6、8 4 5 7 3 1。", "2 6 8 4 5 7 3 1.",
      "[2, 6, 8, 4, 5, 7, 3, 1]", "[[2,6,8,4],[1,3,7,5]]", "(2 6 8 4) (1 3 7 5)", "【2 6 8 4 5 7 3 1】",
      "array([[2, 6, 8, 4], [1, 3, 7, 5]], dtype=int8)", '"2","6","8","4","5","7","3","1"', "2684|1375",
      "2.0;6.0;8.0;4.0;5.0;7.0;3.0;1E+00", "[np.int64(2), 6, 8, 4, 5, 7, 3, 1]", "26845731 # mine", "\u200b2684 5731",
      "2684573x", "2684573", "2", "268457311", "26845733", "268/41375", "26/84/1375", "2684/", "#N/A", "[]",
      "[26845731] [12345678]", "2 6 8 4 5 7 3 1.5", "0 1 2 3 4 5 6 7",
      "5876,4123", "5876 4123", "5876\t4123", "5 8 7 6, 4 1 2 3", "5,8,7,6 4,1,2,3", '"5 8 7 6" "4 1 2 3"',
      "5,8,7,6,,4,1,2,3", "5;8;7;6;;4;1;2;3", "58 76 32 14", "587 63214", "58;76;32;14", "12??/????", "１２？？／８７６５",
      "tensor([[5., 8., 7., 6.], [4., 1., 2., 3.]], device='cuda:0')", "5;8;7;6/4;1;2;3", "+5 8 7 6 3 2 1 4",
    ],
    moves: [
      "BCABCCB", "bca bccb", "Ａ，Ｂ", "B'", "B’C2", "B2'", "C'3", "B999999999999999999", "A2", "(AB)3", "(B C)'",
      "[A: B]", "[B, C]2", "[[B, C]: A] // a comment", "AD", "(A", "A)", "[A B]", "[A, B, C]", "A: B", "(A]", "B''",
      "A . B", "(A ...)3", "A.B",
    ],
  },
  {
    puzzle: "puzzles/cube.tws",
    boards: [
      "1234567", "1:1 2:2 3 4 5 6 7", "1:0 2 3 4 5 6 7", "[1:1, 2:2, 3, 4, 5, 6, 7]", "1:3 2 3 4 5 6 7",
      "1 1:1 3 4 5 6 7", "1 2 3",
    ],
    moves: ["R U R' U'", "RU2R'F", "R2'", "U3", "[F: [R, U]]", "(R U)15'", "r", "Ru", "x", "R22"],
  },
  {
    puzzle: PIECES,
    boards: ["2 3:1 1:2 / 1 2 1", "123112", "1 2 3 / 1 2 3", "1 2 3 / 1 2 2", "1 2 / 3 1 1 2"],
    moves: ["A2B'", "a b", "A8"],
  },
  {
    puzzle: "puzzles/colours.toml",
    boards: ["['red', 'blue', 'red', 'blue', 'green', 'green', 'yellow', 'yellow']", "red red red", "RED Red blue blue green green yellow yellow", "red ??? / ????"],
    moves: ["CAB"],
  },
  {
    puzzle: "pancake:12",
    boards: ["12 11 10 9 8 7 6 5 4 3 2 1", "121110987654321", "01 2 3 4 5 6 7 8 9 10 11 12"],
    moves: ["F4", "F12F2", "f10 f3'", "F23", "F1", "F13"],
  },
  { puzzle: AMBIGUOUS, boards: ["2143"], moves: ["AB", "A BC", "ABC", "ABAB", "abc", "CC"] },
];

/** The board that a command printed, or else its complaint. */
function outcome(words) {
  const { status, stdout, stderr } = tryToRun(words);
  return status === 0 ? stdout.trim() : stderr.trim().replace(/^error: (--from: )?/, "");
}

for (const { puzzle, boards, moves } of CASES) {
  test(`boards and moves are read as the command line reads them: ${puzzle}`, async (t) => {
    const flags = ["--puzzle", puzzle];
    const visit = await open(t, pageUrl(...flags));
    for (const text of boards) {
      await visit.submit("#typed", text);
      const found = (await visit.text("#target-message")) || (await visit.target());
      assert.equal(found, outcome(["apply", "", `--from=${text}`, ...flags]), text);
    }
    for (const text of moves) {
      await visit.page.$eval(".chip", (start) => start.click());
      await visit.submit("#typed-moves", text);
      const found = (await visit.text("#moves-message")) || (await visit.board());
      assert.equal(found, outcome(["apply", text, ...flags]), text);
    }
  });
}

test("a board on two lines is read by rows", async (t) => {
  const visit = await open(t, pageUrl());
  const moves = await visit.page.evaluate(() => window.answerFor("5 8 7 6\r\n4 1 2 3\r\n"));
  assert.deepEqual(moves, ["A", "B"]);
});

test("typed moves that the game cannot hold are refused", async (t) => {
  const visit = await open(t, pageUrl("--moves", "A,B"));
  await visit.submit("#typed-moves", "AC");
  assert.equal(await visit.text("#moves-message"), "`C` cannot be made with this game's moves");
  await visit.submit("#typed-moves", "((AB)9999)9999");
  assert.match(await visit.text("#moves-message"), /more than 10000 moves/);
  assert.equal(await visit.timeline(), "");
});

test("keys make the named move, and leave F5 to the browser", async (t) => {
  const cube = await open(t, pageUrl("--puzzle", "puzzles/cube.tws"));
  await cube.page.keyboard.type("R'u2F");
  assert.equal(await cube.timeline(), "R' U2 F");

  const pancakes = await open(t, pageUrl("--puzzle", "pancake:12"));
  await pancakes.page.keyboard.type("F4f12F23");
  assert.equal(await pancakes.timeline(), "F4 F12");
  assert.match(await pancakes.text("#game-message"), /no move fits `F23`/);
  const isLeftAlone = await pancakes.page.evaluate(() =>
    dispatchEvent(new KeyboardEvent("keydown", { key: "F5", cancelable: true })),
  );
  assert.deepEqual([isLeftAlone, await pancakes.timeline()], [true, "F4 F12"]);
});
