// The puzzle that the page carries: its moves, and boards as text.

/**
 * @typedef {number[]} Board The label in each cell, in row order.
 * @typedef {object} Row
 * @property {number[]} cells The first cell of each piece.
 * @property {number} sides The cells in a piece: one for each orientation.
 * @property {[number, number]} labels The range of labels that may stand here.
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string[]} tiles By label.
 * @property {number[]} nextTiles By label: the next one round its piece.
 * @property {Row[]} rows
 * @property {Board} start
 * @property {{name: string, sources: number[]}[]} moves
 * @property {boolean} isClockwise
 * @property {boolean} canBeClockwise
 * @property {boolean} hasRanks
 * @property {string | null} tree
 * @property {number[] | null} counts The boards at each distance.
 * @property {number[] | null} answer The way to the target that the page was made for.
 * @typedef {{problem: "tileCount" | "rowShape" | "unknownTile" | "repeatedTile", detail: string | number}} Complaint
 */

/** @type {Puzzle} */
export const puzzle = JSON.parse(document.getElementById("puzzle")?.textContent ?? "");

/** Where each piece can stand, in row order. */
export const places = puzzle.rows.flatMap((row, y) => row.cells.map((cell, x) => ({ row, cell, x, y })));

/** @type {(board: Board, moves: number[]) => Board} */
export const afterMoves = (board, moves) =>
  moves.reduce((before, move) => puzzle.moves[move].sources.map((source) => before[source]), board);

/** @type {(a: Board, b: Board) => boolean} */
export const isSameBoard = (a, b) => a.every((label, cell) => label === b[cell]);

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
  puzzle.rows.map((row) => row.cells.map((cell) => puzzle.tiles[board[cell]]).join(" ")).join(" / ");

/** @type {(moves: number[]) => string[]} */
export const moveNames = (moves) => moves.map((move) => puzzle.moves[move].name);

/** @type {(text: string) => string[]} */
function tileWords(text) {
  const isCompact = puzzle.tiles.every((tile) => [...tile].length === 1);
  const words = text.split(/[\s,、]+/).filter(Boolean);
  return isCompact ? words.flatMap((word) => [...word]) : words;
}

/**
 * Reads a board as the command line does: by rows if it has a `/`, and otherwise in the order given.
 * @param {string} text
 * @param {boolean} isClockwise
 * @returns {Board | Complaint}
 */
export function parseBoard(text, isClockwise) {
  const rows = text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .split("/")
    .map(tileWords);
  const words = rows.length === 1 && isClockwise ? clockwise(rows[0]) : rows.flat();
  if (words.length !== places.length) return { problem: "tileCount", detail: places.length };
  const shape = puzzle.rows.map((row) => row.cells.length).join(" / ");
  if (rows.length > 1 && rows.map((row) => row.length).join(" / ") !== shape)
    return { problem: "rowShape", detail: shape };

  const board = [];
  const unused = [...puzzle.start];
  for (const [index, { row }] of places.entries()) {
    const word = row.sides > 1 ? words[index].replace(/:0$/, "") : words[index];
    const label = puzzle.tiles.indexOf(word, row.labels[0]);
    if (label < 0 || label >= row.labels[1]) return { problem: "unknownTile", detail: word };
    for (let side = 0, face = label; side < row.sides; side++, face = puzzle.nextTiles[face]) {
      if (!unused.includes(face)) return { problem: "repeatedTile", detail: word };
      board.push(...unused.splice(unused.indexOf(face), 1));
    }
  }
  return board;
}

/**
 * The board with two pieces exchanged, or null if they are of different sets.
 * @type {(board: Board, a: number, b: number) => Board | null}
 */
export function swapped(board, a, b) {
  const [first, second] = [places[a], places[b]];
  if (first.row.labels[0] !== second.row.labels[0]) return null;
  const after = [...board];
  for (let side = 0; side < first.row.sides; side++) {
    after[first.cell + side] = board[second.cell + side];
    after[second.cell + side] = board[first.cell + side];
  }
  return after;
}
