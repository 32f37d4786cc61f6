// Drawing moves at random, for a game of a chosen length.
import { table } from "page/answers/look-up.js";
import { afterMoves, gathered, identity, puzzle } from "page/game/puzzle.js";

/** @import { Table } from "page/answers/table.js" */
/** @import { Board, Gather } from "page/game/puzzle.js" */

/**
 * @template T
 * @param {T[]} items
 */
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/**
 * Each board at the distance is as likely as any other. With no distance, so is each board of all.
 * @type {(table: Table, boardFor: (gather: Gather) => Board, distance?: number) => number[]}
 */
function shortestPath(table, boardFor, distance) {
  // With identical tiles, several permutations give one board. The first of them has its distance.
  const paths = new Map();
  for (let index = 0; index < table.size; index++) {
    const key = boardFor(table.permutationAt(index)).join();
    if (!paths.has(key)) paths.set(key, table.sequenceAt(index));
  }
  const all = [...paths.values()];
  const farthest = all[all.length - 1].length;
  if (distance === undefined && farthest > 0) return anyOf(all.slice(1));
  return anyOf(all.filter(({ length }) => length === Math.min(distance ?? 0, farthest)));
}

/**
 * A walk in which no move leads to a board that fewer moves have come next to, so nothing in it cancels.
 * @type {(boardFor: (gather: Gather) => Board, length: number) => number[]}
 */
function walk(boardFor, length) {
  /** @type {number[]} */
  const path = [];
  const seen = new Set([boardFor(identity).join()]);
  while (path.length < length) {
    const here = afterMoves(identity, path);
    const keys = puzzle.moves.map(({ sources }) => boardFor(gathered(here, sources)).join());
    const fresh = [...keys.keys()].filter((move) => !seen.has(keys[move]));
    if (fresh.length === 0) break;
    path.push(anyOf(fresh));
    for (const key of keys) seen.add(key);
  }
  return path;
}

/**
 * Moves for a new game. `boardFor` gives the board that would be drawn for a permutation.
 * With a table no path to that board is shorter, and without one some may be.
 * @type {(boardFor: (gather: Gather) => Board, length?: number) => number[]}
 */
export const randomPath = (boardFor, length) =>
  table ? shortestPath(table, boardFor, length) : walk(boardFor, length ?? 0);
