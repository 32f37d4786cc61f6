// What the library worked out about the puzzle.
import { dataById } from "page/game/elements.js";

/**
 * @typedef {object} Known
 * @property {string | null} tree Every answer, if the puzzle is small: see `table.js`.
 * @property {number[] | null} counts With the tree: the boards at each distance.
 * @property {number[] | null} answer The moves of the game that the page was made for.
 * @property {number | null} atLeast If those may not be the shortest, the proven bound.
 * @property {{base: number, generators: number[][]}[] | null} chain See `reach.js`.
 */

/** @type {Known} */
export const known = dataById("known");
