// The puzzle that the page carries, and what its moves do to a board.
import { dataById } from "page/game/elements.js";

/**
 * @typedef {number[]} Board The tile in each cell, in row order.
 * @typedef {number[]} Gather For each cell, the cell that its tile comes from.
 * @typedef {object} Row
 * @property {string | null} setName Only a puzzle made of sets has these.
 * @property {number[]} cells The first cell of each piece.
 * @property {number} sides The cells in a piece: one for each orientation.
 * @property {[number, number]} tiles The range of tiles that may stand here.
 * @typedef {object} Move
 * @property {string} name
 * @property {Gather} sources
 * @property {boolean} isDefined A move that a metric made, such as `R2`, is not.
 * @property {boolean} isFace To a cuber, its name in the other case is another move.
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string[]} tileNames
 * @property {number[]} nextTiles By tile: the next one round its piece.
 * @property {Row[]} rows
 * @property {Board} start
 * @property {string | null} untidiedStart Its text in a TOML file, if that has brackets or the like.
 * @property {Board} from Where the game that the page was made for begins.
 * @property {Board | null} target Where it ends.
 * @property {Move[]} moves
 * @property {Move[]} otherMoves They have names, but cannot be played.
 * @property {Gather[]} rotations They turn the whole puzzle, which is solved however it is held.
 * @property {boolean} isCompact Whether moves are written without spaces.
 * @property {boolean} isClockwise
 * @property {boolean} canBeClockwise
 * @property {boolean} hasRanks
 */

/** @type {Puzzle} */
export const puzzle = dataById("puzzle");

export const hasSets = puzzle.rows[0].setName !== null;

/** Where each piece can stand, in row order. */
export const places = puzzle.rows.flatMap((row, y) => row.cells.map((cell, x) => ({ row, cell, x, y })));

/**
 * The row, or the set, that a tile belongs to.
 * @type {(tile: number) => Row}
 */
export const rowOfTile = (tile) => puzzle.rows.find(({ tiles }) => tile < tiles[1]) ?? puzzle.rows[0];

export const identity = puzzle.start.map((_, cell) => cell);

/** @type {(board: Board, gather: Gather) => Board} */
export const gathered = (board, gather) => gather.map((source) => board[source]);

/** @type {(gather: Gather) => Gather} */
export function inverse(gather) {
  const result = [...gather];
  for (const [cell, source] of gather.entries()) result[source] = cell;
  return result;
}

/**
 * In each cycle, a cell is followed by the one that its tile goes to.
 * @type {(gather: Gather) => number[][]}
 */
export function cyclesOf(gather) {
  const destinations = inverse(gather);
  const unseen = new Set(gather.keys());
  const cycles = [];
  for (const first of unseen) {
    const cycle = [];
    for (let cell = first; unseen.delete(cell); cell = destinations[cell]) cycle.push(cell);
    cycles.push(cycle);
  }
  return cycles;
}

/** @type {(board: Board, moves: number[]) => Board} */
export const afterMoves = (board, moves) =>
  moves.reduce((before, move) => gathered(before, puzzle.moves[move].sources), board);

/** @type {(a: number[], b: number[]) => boolean} */
export const areEqual = (a, b) => a.length === b.length && a.every((item, at) => item === b[at]);

/** Every way to hold the puzzle. Most puzzles have only one. */
const orientations = [identity];
for (const held of orientations) {
  for (const rotation of puzzle.rotations) {
    const turned = gathered(held, rotation);
    if (!orientations.some((other) => areEqual(other, turned))) orientations.push(turned);
  }
}

/** @type {(board: Board) => Board[]} */
export const inEveryOrientation = (board) => orientations.map((held) => gathered(board, held));

/** @type {(board: Board, target: Board) => boolean} */
export const isAt = (board, target) => inEveryOrientation(target).some((held) => areEqual(board, held));

/**
 * Turns row order into clockwise order, and back.
 * @template T
 * @param {T[]} items
 */
export const clockwise = (items) => [
  ...items.slice(0, items.length / 2),
  ...items.slice(items.length / 2).reverse(),
];

/** @type {(board: Board) => string} */
export const boardText = (board) =>
  puzzle.rows.map((row) => row.cells.map((cell) => puzzle.tileNames[board[cell]]).join(" ")).join(" / ");

/** @type {(moves: number[]) => string[]} */
export const moveNames = (moves) => moves.map((move) => puzzle.moves[move].name);

/** @type {(moves: number[]) => string} */
export const movesText = (moves) => moveNames(moves).join(puzzle.isCompact ? "" : " ");
