// Every permutation that a small puzzle's moves make, in the order of their first shortest sequences.
// The first that turns one board into another gives the answer, even with identical tiles.
import { puzzle } from "page/game/puzzle.js";

/** @import { Board } from "page/game/puzzle.js" */

const cellCount = puzzle.start.length;

export class Table {
  /** By permutation: the earlier one that it is first reached from, the move, and the sequence's length. */
  #arrivals = [{ parent: 0, move: 0, length: 0 }];
  /** The permutations, end to end. */
  #sources;

  /** @param {string} tree As `tree_as_text` in `known.rs` writes it. */
  constructor(tree) {
    const moveCount = puzzle.moves.length;
    let tries = 0;
    for (const [, alphabets, letter] of tree.matchAll(/(\d*)([A-Z])/g)) {
      tries += 26 * Number(alphabets) + letter.charCodeAt(0) - "A".charCodeAt(0);
      const parent = Math.floor(tries / moveCount);
      this.#arrivals.push({ parent, move: tries % moveCount, length: this.#arrivals[parent].length + 1 });
      tries++;
    }
    const sources = new Uint8Array(this.size * cellCount);
    for (const [index, { parent, move }] of this.#arrivals.entries()) {
      for (const [cell, source] of puzzle.moves[move].sources.entries()) {
        sources[index * cellCount + cell] = index === 0 ? cell : sources[parent * cellCount + source];
      }
    }
    this.#sources = sources;
  }

  get size() {
    return this.#arrivals.length;
  }

  /**
   * The indices of the permutations whose shortest sequences have this length.
   * @param {number} length
   */
  level(length) {
    return [...this.#arrivals.keys()].filter((index) => this.#arrivals[index].length === length);
  }

  /** @param {number} index */
  permutationAt(index) {
    return Array.from(this.#sources.subarray(index * cellCount, (index + 1) * cellCount));
  }

  /** @param {number} index */
  sequenceAt(index) {
    const moves = [];
    for (let at = index; at > 0; at = this.#arrivals[at].parent) moves.push(this.#arrivals[at].move);
    return moves.reverse();
  }

  /**
   * The first sequence that leads to any of the targets.
   * @type {(from: Board, targets: Board[]) => number[] | "unreachable"}
   */
  path(from, targets) {
    const [sources, size] = [this.#sources, this.size];
    for (let index = 0; index < size; index++) {
      for (const target of targets) {
        let cell = 0;
        while (cell < cellCount && from[sources[index * cellCount + cell]] === target[cell]) cell++;
        if (cell === cellCount) return this.sequenceAt(index);
      }
    }
    return "unreachable";
  }
}
