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
      "A . B", "(A ...)3", "A.B", "A B // first\nC // second",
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

/** The board that a command printed, or else its complaint as the page words it for a player. */
function outcome(words) {
  const { status, stdout, stderr } = tryToRun(words);
  if (status === 0) return stdout.trim();
  return stderr
    .trim()
    .replace(/^error: (--from: )?/, "")
    .replace(/^only a target may have blanks.*/, "the page takes no blanks: write every tile")
    .replace(/`(.*?)`/g, "“$1”")
    .replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

/** Submits each text in a box. The page says how it read it: if that is no complaint, the board counts. */
const outcomesOn = ({ page }, texts, ...selectors) =>
  page.evaluate(
    (texts, ...selectors) => {
      const [box, message, board] = selectors.map((selector) => document.querySelector(selector));
      // Browsers limit how often the address may change, and no one types this fast.
      history.pushState = history.replaceState = () => {};
      return texts.map((text) => {
        document.getElementById("reset").click();
        box.value = text;
        box.form.requestSubmit();
        return message.textContent.replace(/^Read .*/, "") || board.ariaLabel;
      });
    },
    texts,
    ...selectors,
  );

for (const { puzzle, boards, moves } of CASES) {
  test(`boards and moves are read as the command line reads them: ${puzzle}`, async (t) => {
    const flags = ["--puzzle", puzzle];
    const visit = await open(t, pageUrl(...flags));
    for (const [texts, selectors, wordsFor] of [
      [boards, ["#typed", "#target-message", "#target"], (text) => ["", `--from=${text}`]],
      [moves, ["#typed-moves", "#moves-message", "#board"], (text) => [text]],
    ]) {
      const found = await outcomesOn(visit, texts, ...selectors);
      for (const [index, text] of texts.entries()) {
        assert.equal(found[index], outcome(["apply", ...wordsFor(text), ...flags]), text);
      }
    }
  });
}

test("a board that is pasted as two lines is read by rows, and the page says how it read each", async (t) => {
  const visit = await open(t, pageUrl());
  await visit.page.$eval("#typed", (box) => {
    box.focus();
    box.select();
    document.execCommand("insertText", false, "5 8 7 6\r\n4 1 2 3\r\n");
  });
  await visit.click("#target-form button");
  assert.equal(await visit.target(), "5 8 7 6 / 4 1 2 3");
  assert.equal(await visit.text("#target-message"), "Read by rows, as 5 8 7 6 / 4 1 2 3");
  await visit.submit("#typed", "5 8 7 6 4 1 2 3");
  assert.equal(await visit.text("#target-message"), "Read clockwise, as 5 8 7 6 / 3 2 1 4");
  await visit.submit("#typed-moves", "aB'");
  assert.equal(await visit.text("#moves-message"), "Read as ABBB");
  assert.deepEqual(await visit.page.evaluate(() => window.answerFor("5 8 7 6\r\n4 1 2 3\r\n")), ["A", "B"]);
});

test("a typed target outlasts a change of order, of language or of game, and is then set", async (t) => {
  const visit = await open(t, pageUrl());
  await visit.page.$eval("#typed", (box) => (box.value = "5 8 7 6 4 1 2 3"));
  for (const button of ["#rows", "#language", "#random", ".move"]) await visit.click(button);
  await visit.click("#target-form button");
  assert.equal(await visit.target(), "5 8 7 6 / 4 1 2 3");
});

test("typed moves that the game cannot hold are refused", async (t) => {
  const visit = await open(t, pageUrl("--moves", "A,B"));
  await visit.submit("#typed-moves", "AC");
  assert.equal(await visit.text("#moves-message"), "“C” cannot be made with this game's moves");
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
  assert.match(await pancakes.text("#game-message"), /^No move fits “F23”/);
  const isLeftAlone = await pancakes.page.evaluate(() =>
    dispatchEvent(new KeyboardEvent("keydown", { key: "F5", cancelable: true })),
  );
  assert.deepEqual([isLeftAlone, await pancakes.timeline()], [true, "F4 F12"]);
});

test("a key that begins the next move is not taken for a power", async (t) => {
  const loops = fileWith(
    "tws",
    "Set P 6 1\nSolved\nEnd\nMove 1H\nP\n3 1 2 4 5 6\nEnd\nMove 2H\nP\n1 2 3 6 4 5\nEnd\n",
  );
  const visit = await open(t, pageUrl("--puzzle", loops));
  for (const [keys, moves] of [
    ["1H2H", "1H 2H"],
    ["1h2 2h", "1H' 2H"],
    ["1H22H1H'", "1H' 2H 1H'"],
  ]) {
    await visit.click("#reset");
    await visit.type(keys);
    assert.equal(await visit.timeline(), moves);
  }
});

test("a key that is no move is named, and the moves round it are made", async (t) => {
  const visit = await open(t, pageUrl("--puzzle", "cube:3"));
  await visit.type("rq");
  assert.match(await visit.text("#game-message"), /^No move fits “q”/);
  await visit.type("ux");
  assert.equal(await visit.text("#game-message"), "“x” cannot be made with this game's moves");
  await visit.type("f2");
  assert.equal(await visit.timeline(), "R U F2");

  const pancakes = await open(t, pageUrl("--puzzle", "pancake:12"));
  await pancakes.type("F1F3 F4");
  assert.equal(await pancakes.timeline(), "F3 F4");
  assert.match(await pancakes.text("#game-message"), /^No move fits “F1”/);
});

test("keys that run together on a cube are the moves that can be played", async (t) => {
  const visit = await open(t, pageUrl("--puzzle", "cube:4"));
  await visit.type("U2R2F2 R2UF r");
  assert.deepEqual([await visit.timeline(), await visit.text("#game-message")], ["U2 R2 F2 R2 U F Rw", ""]);
});

test("Space and Enter between moves press no button, unless Tab led to it", async (t) => {
  const visit = await open(t, pageUrl());
  for (const [control, moves] of [
    [".move", "A B C"],
    ["#reset", "B C"],
    ["#back", "B B C"],
  ]) {
    await visit.click(control);
    await visit.type(" b c\n");
    assert.equal(await visit.timeline(), moves);
  }
  await visit.page.focus("#speed");
  await visit.type("a ");
  await visit.page.focus(".move");
  await visit.page.keyboard.press("Tab");
  await visit.type(" ");
  assert.equal(await visit.timeline(), "B B C A B");
});
