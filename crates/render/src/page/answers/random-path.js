// Drawing moves at random, for a game of a chosen length.
import { lookUp, table } from "page/answers/look-up.js";
import { afterMoves, gathered, identity, isAt, puzzle } from "page/game/puzzle.js";

/** @import { Table } from "page/answers/table.js" */
/** @import { Board, Gather } from "page/game/puzzle.js" */

/** @typedef {(gather: Gather) => [from: Board, target: Board]} EndsFor The game that a permutation solves. */

/**
 * The items in a random order, one at a time.
 * @param {number[]} items
 */
function* shuffled(items) {
  while (items.length > 0) yield items.splice(Math.floor(Math.random() * items.length), 1)[0];
}

/**
 * A shortest path of this length, or of the greatest below it if there is none. With no length, any will do.
 * @type {(table: Table, endsFor: EndsFor, length?: number) => number[]}
 */
function shortestPath(table, endsFor, length) {
  const candidates = length === undefined ? [...Array(table.size).keys()] : table.level(length);
  for (const index of shuffled(candidates)) {
    // With identical tiles, or a cube that may be held otherwise, a game can be shorter than its permutation.
    const path = lookUp(...endsFor(table.permutationAt(index)));
    const suits = length === undefined ? path.length > 0 : path.length === length;
    if (suits) return table.sequenceAt(index);
  }
  return length ? shortestPath(table, endsFor, length - 1) : [];
}

/**
 * A walk in which no move leads to a game that fewer moves have come next to, so nothing in it cancels.
 * @type {(endsFor: EndsFor, length: number) => number[]}
 */
function walk(endsFor, length) {
  /** @type {number[]} */
  const path = [];
  const seen = new Set();
  while (path.length < length) {
    const here = afterMoves(identity, path);
    const games = puzzle.moves.map(({ sources }) => endsFor(gathered(here, sources)));
    const isFresh = (/** @type {number} */ move) => !seen.has(games[move].join()) && !isAt(...games[move]);
    const [move] = shuffled([...games.keys()].filter(isFresh));
    if (move === undefined) break;
    path.push(move);
    for (const ends of games) seen.add(ends.join());
  }
  return path;
}

/**
 * The moves that solve a new game. With a table no path is shorter, and without one some may be.
 * @type {(endsFor: EndsFor, length?: number) => number[]}
 */
export const randomPath = (endsFor, length) =>
  table ? shortestPath(table, endsFor, length) : walk(endsFor, length ?? 0);
