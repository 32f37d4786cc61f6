// What the page knows of the path between two boards.
import { known } from "page/answers/known.js";
import { canReach } from "page/answers/reach.js";
import { Table } from "page/answers/table.js";
import { newGame } from "page/game/link.js";
import { afterMoves, areEqual, inEveryOrientation, isAt, puzzle } from "page/game/puzzle.js";

/** @import { Board } from "page/game/puzzle.js" */

/** @typedef {number[] | "unreachable" | "reachable" | "unknown"} Path The moves, or what is known without them. */

/** On the Magic Board, this permutation takes seven moves. */
const USUAL_TARGET = 250;

export const table = known.tree === null ? null : new Table(known.tree);

const usualTarget = () =>
  afterMoves(puzzle.start, table?.sequenceAt(Math.min(USUAL_TARGET, table.size - 1)) ?? []);

/** The game that the page opens with: the one that it was made for, or a target a few moves away. */
export const firstGame = newGame(puzzle.from, puzzle.target ?? usualTarget());

/**
 * What is left of some moves from the point where they pass through a board, if they do.
 * @type {(from: Board, moves: number[], board: Board) => number[] | undefined}
 */
export function restOf(from, moves, board) {
  let passed = from;
  for (const [done, move] of moves.entries()) {
    if (areEqual(passed, board)) return moves.slice(done);
    passed = afterMoves(passed, [move]);
  }
}

/**
 * Without a table, the page knows a path only from the boards along its one answer.
 * @type {(from: Board, to: Board) => Path}
 */
export function lookUp(from, to) {
  if (isAt(from, to)) return [];
  const targets = inEveryOrientation(to);
  if (table) return table.path(from, targets);
  if (known.answer && areEqual(to, firstGame.target)) {
    const rest = restOf(firstGame.from, known.answer, from);
    if (rest) return rest;
  }
  if (!known.chain) return "unknown";
  return targets.some((target) => canReach(from, target)) ? "reachable" : "unreachable";
}
