// Looking answers up in what the library computed.
import { afterMoves, isSameBoard, puzzle } from "./puzzle.js";

/** @import { Board } from "./puzzle.js" */

const cellCount = puzzle.start.length;

/**
 * Unpacks the tree: every permutation that the moves make, in the order of its first shortest sequence.
 * @param {string} tree For each permutation, a letter for each move that first reaches a later one, then a space.
 */
function unpack(tree) {
  const arrivals = [{ parent: 0, move: 0 }];
  for (const [parent, letters] of tree.split(" ").entries()) {
    for (const letter of letters) arrivals.push({ parent, move: letter.charCodeAt(0) - "A".charCodeAt(0) });
  }
  const sources = new Uint8Array(arrivals.length * cellCount);
  for (const [index, { parent, move }] of arrivals.entries()) {
    for (const [cell, source] of puzzle.moves[move].sources.entries()) {
      sources[index * cellCount + cell] = index === 0 ? cell : sources[parent * cellCount + source];
    }
  }
  return { arrivals, sources };
}

const table = puzzle.tree === null ? null : unpack(puzzle.tree);

/** @type {(index: number) => number[]} */
function sequenceAt(index) {
  const moves = [];
  for (let at = index; table && at > 0; at = table.arrivals[at].parent) moves.push(table.arrivals[at].move);
  return moves.reverse();
}

/** The target that the page opens with: the one that it was made for, or one a few moves away. */
export const firstTarget = afterMoves(
  puzzle.start,
  puzzle.answer ?? sequenceAt(Math.min(250, (table?.arrivals.length ?? 1) - 1)),
);

/**
 * The first shortest sequence between two boards.
 * @param {Board} from
 * @param {Board} to
 * @returns {number[] | "unreachable" | "unknown"}
 */
export function lookUp(from, to) {
  if (!table) return isSameBoard(from, to) ? [] : restOfAnswer(from, to);
  const { arrivals, sources } = table;
  for (let index = 0; index < arrivals.length; index++) {
    let cell = 0;
    while (cell < cellCount && from[sources[index * cellCount + cell]] === to[cell]) cell++;
    if (cell === cellCount) return sequenceAt(index);
  }
  return "unreachable";
}

/**
 * Without a table, the page knows the way only from the boards along its one answer.
 * @type {(from: Board, to: Board) => number[] | "unknown"}
 */
function restOfAnswer(from, to) {
  const answer = isSameBoard(to, firstTarget) ? (puzzle.answer ?? []) : [];
  let board = puzzle.start;
  for (const [done, move] of answer.entries()) {
    if (isSameBoard(board, from)) return answer.slice(done);
    board = afterMoves(board, [move]);
  }
  return "unknown";
}

/** @type {() => Board} */
export function randomTarget() {
  const below = (/** @type {number} */ count) => Math.floor(Math.random() * count);
  const scramble = () => Array.from({ length: 200 + below(2) }, () => below(puzzle.moves.length));
  return afterMoves(puzzle.start, table ? sequenceAt(below(table.arrivals.length)) : scramble());
}
