// A handout, from the teacher's command to the marking of what a student copies.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileWith, open, pageUrl, run, runInShell, tryToRun } from "./support.js";

const homework = pageUrl("2684/1375", "--no-answers");
const COMMAND = 'magicboard apply --puzzle magic:2x4 --to "2 6 8 4 / 1 3 7 5"';

test("a handout holds no answer, says what to hand in, and opens no other game", async (t) => {
  const source = readFileSync(new URL(homework), "utf8");
  assert.doesNotMatch(source, /"tree"|"answer"|page\/answers\/|search|hint|BCABCCB|1,2,0,1,2,2,1|答案|提示/);
  const visit = await open(t, `${homework}#v=1&target=8765%2F1234&moves=A&at=1`);
  assert.deepEqual(await visit.game(), ["2 6 8 4 / 1 3 7 5", "", "1 2 3 4 / 8 7 6 5"]);
  assert.match(await visit.text("#game-message"), /another puzzle/);
  assert.match(await visit.text("#task"), /send your teacher the whole of this line/);
});

test("copying says what was copied and whether it arrives, and stepping back drops no move", async (t) => {
  const visit = await open(t, homework);
  const copyAfter = async (keys) => {
    for (const key of keys) await visit.page.keyboard.press(key);
    await visit.click("#copy-moves");
    return [await visit.copied(), await visit.text("#moves-message")];
  };
  assert.deepEqual(await copyAfter("bcabcc"), [
    `${COMMAND} BCABCC`,
    "Copied 6 moves: BCABCC. That does not reach the target.",
  ]);
  const finished = [`${COMMAND} BCABCCB`, "Copied 7 moves: BCABCCB. That reaches the target."];
  assert.deepEqual(await copyAfter("b"), finished);
  assert.deepEqual(await copyAfter(["ArrowLeft", "ArrowLeft"]), finished);
  assert.equal(await visit.text("#command"), finished[0]);
});

test("work is kept at the plain address, with any that a reset, a link or another tab replaced", async (t) => {
  const first = await open(t, homework);
  await first.type("bca");
  const second = await open(t, homework);
  assert.equal(await second.timeline(), "B C A");
  await second.type("bccb");
  await second.click("#reset");
  await open(t, `${homework}#v=1&target=2684%2F1375&moves=C&at=1`);
  await first.page.bringToFront();
  await first.page.keyboard.press("ArrowLeft");

  const last = await open(t, homework);
  assert.deepEqual(await last.texts("#attempts option"), [
    "Earlier attempts",
    "Unfinished after 1: C",
    "Solved in 7: BCABCCB",
  ]);
  await last.page.select("#attempts", "Solved in 7: BCABCCB");
  assert.match(await last.text("#status"), /^Solved in 7/);
  assert.equal(await (await open(t, pageUrl("8765/1234", "--no-answers"))).timeline(), "");
});

test("a link of a released handout of a cube, which played from solved, still opens", async (t) => {
  const flags = ["--puzzle", "puzzles/cube.tws"];
  const board = run(["apply", "R U", ...flags]);
  const link = `#v=1&target=${encodeURIComponent(board)}&moves=R+U&at=2&puzzle=1hewxsr`;
  const visit = await open(t, pageUrl(board, "--no-answers", ...flags) + link);
  assert.deepEqual(await visit.game(), [board, "R U", board]);
});

const ODD_NAMES = fileWith(
  "toml",
  `start = "-1 $HOME \`id\` it's !x"
  move = [{ name = "s'", cycles = "(1 2 3 4 5)" }, { name = "换", cycles = "(1 2)" }]`,
);

for (const flags of [
  [],
  ["--puzzle", "magic:2x5", "--metric", "inverses", "--moves", "B,C"],
  ["--puzzle", "lrx:6", "--start", "a a b b c c"],
  ["--puzzle", "cube:2"],
  ["--puzzle", "puzzles/cube.tws"],
  ["--puzzle", ODD_NAMES],
]) {
  test(`the copied line is marked as it stands: ${flags}`, async (t) => {
    const visit = await open(t, pageUrl("--no-answers", "--distance", "3", ...flags));
    const ends = [`--from=${await visit.board()}`, "--", await visit.target()];
    const { moves } = JSON.parse(run(["solve", "--json", ...flags, ...ends]));
    assert.equal(moves.length, 3);
    for (const [made, move] of moves.entries()) {
      await visit.submit("#typed-moves", move);
      await visit.click("#copy-moves");
      const line = await visit.copied();
      const status = made === 2 ? 0 : 1;
      // A file outside the teacher's folder goes by its name alone.
      const inShell = runInShell(flags[1] === ODD_NAMES ? `cd "$(dirname ${ODD_NAMES})"; ${line}` : line);
      assert.deepEqual([inShell.status, inShell.stdout.split("\n")[0]], [status, await visit.board()], line);
      const marking = ["apply", ...flags, ends[0], `--to=${ends[2]}`, "--input", "-"];
      assert.equal(tryToRun(marking, `小明 ${line}`).status, status, line);
    }
  });
}
