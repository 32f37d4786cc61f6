// Whether a board can be reached on a large puzzle of distinct tiles: the sifting of `group/chain.rs`.
// The page carries only a base and strong generating set, and makes the transversals from those.
import { known } from "page/answers/known.js";
import { areEqual, gathered, identity, inverse } from "page/game/puzzle.js";

/** @import { Board, Gather } from "page/game/puzzle.js" */

/**
 * @typedef {object} Link
 * @property {number} base
 * @property {Map<number, Gather>} transversal By cell of the orbit: an element that takes the base point there.
 */

/** @type {(chain: NonNullable<typeof known.chain>) => Link[]} */
function linksOf(chain) {
  return chain.map(({ base }, depth) => {
    const generators = chain.slice(depth).flatMap((link) => link.generators);
    const transversal = new Map([[base, identity]]);
    // A loop over a map also visits the entries that are added on the way.
    for (const [cell, element] of transversal) {
      for (const generator of generators) {
        if (!transversal.has(generator[cell])) transversal.set(generator[cell], gathered(generator, element));
      }
    }
    return { base, transversal };
  });
}

/** @type {Link[] | undefined} */
let links;

/**
 * The page must have a chain.
 * @type {(from: Board, to: Board) => boolean}
 */
export function canReach(from, to) {
  links ??= linksOf(known.chain ?? []);
  let rest = gathered(inverse(from), to);
  for (const { base, transversal } of links) {
    const element = transversal.get(rest[base]);
    if (!element) return false;
    rest = gathered(inverse(element), rest);
  }
  return areEqual(rest, identity);
}
