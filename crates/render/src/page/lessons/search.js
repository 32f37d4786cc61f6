// Breadth-first search that runs one line of pseudocode at a time, forward or backward.
//
//     start      put the first board in the queue, and stop if it is the target
//                while the queue is not empty:
//     take           take the board at the front
//                    for each move, in order:
//     try                make the child
//     check              if it has been seen, skip it
//     enqueue            note its parent, and put it at the back
//     found              if it is the target, stop
//     exhausted  the target cannot be reached
//
// No history is kept. The parents say which move added each board, which is enough to undo any line.
import { areEqual, gathered, puzzle } from "page/game/puzzle.js";

/** @import { Board } from "page/game/puzzle.js" */

/** @typedef {"start" | "take" | "try" | "check" | "enqueue" | "found" | "exhausted"} Line */

/**
 * @typedef {object} Visit A board that has been seen, and how it was first reached.
 * @property {Board} board
 * @property {Visit | null} parent
 * @property {number} move
 * @property {number} level
 */

/**
 * @typedef {object} Child What one move makes of the board that was taken.
 * @property {Board} board
 * @property {Visit | undefined} earlier The visit that had reached this board before the move was tried.
 */

/** The search gives up once it holds this many cells, and so takes under 100 MB. */
export const MOST_CELLS = 2_000_000;

const LAST_MOVE = puzzle.moves.length - 1;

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
   * The line that ran last.
   * @type {Line}
   */
  line = "start";
  /** The move that was tried last on the taken board, or -1 if none has been. */
  move = -1;
  /**
   * By level: how many boards have been seen.
   * @type {number[]}
   */
  levelSizes = [];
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

  /** The board whose moves are being tried. At the start there is none, and this must not be used. */
  get taken() {
    return this.visits[this.front - 1];
  }

  get newest() {
    return this.visits[this.visits.length - 1];
  }

  get isFull() {
    return this.#nextLine() === "take" && this.visits.length * this.target.length > MOST_CELLS;
  }

  get isOver() {
    return this.#nextLine() === null || this.isFull;
  }

  /** Whether no board is partly done. */
  get isBetweenBoards() {
    return this.#nextLine() === "take";
  }

  /** Whether the queue holds one whole level and nothing else. */
  get isBetweenLevels() {
    if (!this.isBetweenBoards) return false;
    return this.front === 0 || this.visits[this.front].level > this.taken.level;
  }

  /** @type {(move: number) => Child} */
  childBy(move) {
    const board = gathered(this.taken.board, puzzle.moves[move].sources);
    const visit = this.#seen.get(keyOf(board));
    const wasAddedByThisMove = visit?.parent === this.taken && visit.move === move;
    return { board, earlier: wasAddedByThisMove ? undefined : visit };
  }

  /** Runs the next line. */
  step() {
    const line = this.#nextLine();
    if (line === null) return;
    this.line = line;
    if (line === "take") {
      this.front++;
      this.move = -1;
    } else if (line === "try") {
      this.move++;
    } else if (line === "enqueue") {
      const { board } = this.childBy(this.move);
      this.#add({ board, parent: this.taken, move: this.move, level: this.taken.level + 1 });
    }
  }

  /** Undoes the line that ran last. */
  stepBack() {
    if (this.line === "take") {
      this.front--;
      this.move = this.front === 0 ? -1 : LAST_MOVE;
    } else if (this.line === "try") {
      this.move--;
    } else if (this.line === "enqueue") {
      this.#removeNewest();
    }
    this.line = this.#previousLine();
  }

  /** @returns {Line | null} */
  #nextLine() {
    switch (this.line) {
      case "start":
      case "enqueue":
        return areEqual(this.newest.board, this.target) ? "found" : this.#lineAfterMove();
      case "take":
        return this.#lineAfterMove();
      case "try":
        return "check";
      case "check":
        return this.childBy(this.move).earlier ? this.#lineAfterMove() : "enqueue";
      default:
        return null;
    }
  }

  /** @returns {Line} */
  #lineAfterMove() {
    if (this.front > 0 && this.move < LAST_MOVE) return "try";
    return this.front < this.visits.length ? "take" : "exhausted";
  }

  /**
   * The line that ran before `this.line`, once the effects of that have been undone.
   * @returns {Line}
   */
  #previousLine() {
    if (this.line === "enqueue") return "check";
    if (this.line === "check") return "try";
    if (this.front === 0) return "start";
    if (this.move === -1) return "take";
    return this.childBy(this.move).earlier ? "check" : "enqueue";
  }

  /** @param {Visit} visit */
  #add(visit) {
    this.visits.push(visit);
    this.#seen.set(keyOf(visit.board), visit);
    this.levelSizes[visit.level] = (this.levelSizes[visit.level] ?? 0) + 1;
  }

  #removeNewest() {
    const { board, level } = this.newest;
    this.visits.pop();
    this.#seen.delete(keyOf(board));
    this.levelSizes[level]--;
    if (this.levelSizes[level] === 0) this.levelSizes.pop();
  }
}

/**
 * A board, its parent, that one's parent, and so on back to the first board.
 * @type {(visit: Visit) => Visit[]}
 */
export function ancestry(visit) {
  const path = [visit];
  for (let parent = visit.parent; parent; parent = parent.parent) path.push(parent);
  return path;
}

/** @type {(visit: Visit) => number[]} */
export const movesTo = (visit) =>
  ancestry(visit)
    .slice(0, -1)
    .map(({ move }) => move)
    .reverse();
