// What the page knows of the path between two boards.
import { known } from "page/answers/known.js";
import { canReach } from "page/answers/reach.js";
import { Table } from "page/answers/table.js";
import { afterMoves, areEqual, puzzle } from "page/game/puzzle.js";

/** @import { Board } from "page/game/puzzle.js" */

/** @typedef {number[] | "unreachable" | "reachable" | "unknown"} Way */

/** On the Magic Board, this permutation takes seven moves. */
const USUAL_TARGET = 250;
const SCRAMBLE_LENGTH = 200;

const table = known.tree === null ? null : new Table(known.tree);

/** The target that the page opens with: the one that it was made for, or one a few moves away. */
export const firstTarget =
  puzzle.target ?? afterMoves(puzzle.start, table?.sequenceAt(Math.min(USUAL_TARGET, table.size - 1)) ?? []);

/**
 * Without a table, the page knows a path only from the boards along its one answer.
 * @type {(from: Board) => number[] | undefined}
 */
function restOfAnswer(from) {
  const answer = known.answer ?? [];
  let board = puzzle.start;
  for (const [done, move] of answer.entries()) {
    if (areEqual(board, from)) return answer.slice(done);
    board = afterMoves(board, [move]);
  }
}

/** @type {(from: Board, to: Board) => Way} */
export function lookUp(from, to) {
  if (table) return table.way(from, to);
  if (areEqual(from, to)) return [];
  if (known.answer && areEqual(to, firstTarget)) {
    const rest = restOfAnswer(from);
    if (rest) return rest;
  }
  const isReachable = canReach(from, to);
  if (isReachable === undefined) return "unknown";
  return isReachable ? "reachable" : "unreachable";
}

/** @type {() => Board} */
export function randomBoard() {
  const below = (/** @type {number} */ count) => Math.floor(Math.random() * count);
  // The length varies, since on some puzzles it decides which half of the boards can come up.
  const scramble = () => Array.from({ length: SCRAMBLE_LENGTH + below(2) }, () => below(puzzle.moves.length));
  return afterMoves(puzzle.start, table ? table.sequenceAt(below(table.size)) : scramble());
}
