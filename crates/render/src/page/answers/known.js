// What the library worked out about the puzzle.

/**
 * @typedef {object} Known
 * @property {string | null} tree Every answer, if the puzzle is small: see `table.js`.
 * @property {number[] | null} counts With the tree: the boards at each distance.
 * @property {number[] | null} answer The path to the target that the page was made for.
 * @property {number | null} atLeast If that path may not be the shortest, the proven bound.
 * @property {{base: number, generators: number[][]}[] | null} chain See `reach.js`.
 */

/** @type {Known} */
export const known = JSON.parse(document.getElementById("known")?.textContent ?? "");
