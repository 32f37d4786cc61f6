// Breadth-first search, one board at a time, as a student would write it.
//
//     put the first board in the queue
//     until the target is seen:
//         take the board at the front of the queue
//         for each move, in order:
//             if the child is new, note its parent and the move, and put it at the back
import { areEqual, gathered, puzzle } from "page/game/puzzle.js";

/** @import { Board } from "page/game/puzzle.js" */

/**
 * @typedef {object} Visit A board that has been seen, and how it was first reached.
 * @property {Board} board
 * @property {Visit | null} parent
 * @property {number} move
 * @property {number} level
 * @typedef {{move: number, visit: Visit, isNew: boolean}} Child
 */

/** The search gives up once it holds this many cells, and so takes under 100 MB. */
const MOST_CELLS = 2_000_000;

/** @type {(board: Board) => string} */
const keyOf = (board) => String.fromCharCode(...board);

export class Search {
  /**
   * Every board seen, in order. Those from `front` on are the queue.
   * @type {Visit[]}
   */
  visits = [];
  front = 0;
  /**
   * By level: the boards seen so far.
   * @type {number[]}
   */
  levelSizes = [];
  /**
   * Of the board that was taken last.
   * @type {Child[]}
   */
  children = [];
  /** @type {Visit | undefined} */
  found;
  /** @type {Map<string, Visit>} */
  #seen = new Map();

  /**
   * @param {Board} from
   * @param {Board} target
   */
  constructor(from, target) {
    this.target = target;
    this.#add({ board: from, parent: null, move: -1, level: 0 });
  }

  /** @returns {"found" | "exhausted" | "full" | "searching"} */
  get state() {
    if (this.found) return "found";
    if (this.front === this.visits.length) return "exhausted";
    return this.visits.length * this.target.length > MOST_CELLS ? "full" : "searching";
  }

  /** @returns {Visit | undefined} */
  get taken() {
    return this.visits[this.front - 1];
  }

  /** Takes one board from the queue, and tries its moves until one reaches the target. */
  step() {
    const parent = this.visits[this.front++];
    this.children = [];
    for (const [move, { sources }] of puzzle.moves.entries()) {
      const board = gathered(parent.board, sources);
      const earlier = this.#seen.get(keyOf(board));
      const visit = earlier ?? this.#add({ board, parent, move, level: parent.level + 1 });
      this.children.push({ move, visit, isNew: !earlier });
      if (this.found) break;
    }
  }

  /** @param {Visit} visit */
  #add(visit) {
    this.visits.push(visit);
    this.#seen.set(keyOf(visit.board), visit);
    this.levelSizes[visit.level] = (this.levelSizes[visit.level] ?? 0) + 1;
    if (areEqual(visit.board, this.target)) this.found = visit;
    return visit;
  }
}

/**
 * A board, its parent, that one's parent, and so on back to the first board.
 * @type {(visit: Visit) => Visit[]}
 */
export function ancestry(visit) {
  const line = [visit];
  for (let parent = visit.parent; parent; parent = parent.parent) line.push(parent);
  return line;
}

/** @type {(visit: Visit) => number[]} */
export const movesTo = (visit) =>
  ancestry(visit)
    .slice(0, -1)
    .map(({ move }) => move)
    .reverse();
