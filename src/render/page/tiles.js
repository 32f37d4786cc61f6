// Boards on the screen, and the two helpers that all drawing uses.
import { afterMoves, boardText, places, puzzle } from "./puzzle.js";

/** @import { Board } from "./puzzle.js" */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A new element. Strings among its children are text, never markup.
 * @type {(tag: string, className: string, ...children: (string | Node)[]) => HTMLElement}
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Tiles that are named after a colour get it, as a hue and a chroma. */
const NAMED_COLOURS = new Map([
  ["red", [25, 0.15]],
  ["orange", [60, 0.14]],
  ["yellow", [100, 0.15]],
  ["green", [150, 0.14]],
  ["blue", [250, 0.11]],
  ["purple", [310, 0.13]],
  ["white", [0, 0]],
]);

/** @type {(tile: HTMLElement, place: number, label: number) => void} */
function paint(tile, place, label) {
  const { row, x, y } = places[place];
  const [first, end] = row.labels;
  const share = (Math.floor((label - first) / row.sides) * row.sides) / (end - first);
  const [hue, chroma] = NAMED_COLOURS.get(puzzle.tiles[label].toLowerCase()) ?? [25 + 340 * share, 0.105];
  tile.textContent = puzzle.tiles[label];
  tile.style.cssText = `--x:${x};--y:${y};--hue:${hue};--chroma:${chroma}`;
}

/**
 * Fills a frame with a tile for each place.
 * @type {(frame: HTMLElement, tag: string) => HTMLElement[]}
 */
export function layTiles(frame, tag) {
  const columns = Math.max(...puzzle.rows.map((row) => row.cells.length));
  const letters = Math.max(...puzzle.tiles.map((tile) => tile.length));
  frame.style.cssText = `--columns:${columns};--rows:${puzzle.rows.length};--letters:${Math.min(letters, 8)}`;
  const tiles = places.map(() => make(tag, "tile"));
  frame.append(...tiles);
  return tiles;
}

/** @type {(tiles: HTMLElement[], board: Board) => void} */
export function showBoard(tiles, board) {
  places.forEach(({ cell }, place) => paint(tiles[place], place, board[cell]));
}

/**
 * Each element follows its own piece through the moves, which is what makes the tiles slide.
 * @type {(tiles: HTMLElement[], moves: number[]) => void}
 */
export function showMoves(tiles, moves) {
  const firstPlaces = places.flatMap(({ row }, place) => Array(row.sides).fill(place));
  const [board, pieces] = [afterMoves(puzzle.start, moves), afterMoves(firstPlaces, moves)];
  places.forEach(({ cell }, place) => paint(tiles[pieces[cell]], place, board[cell]));
  tiles[0].parentElement?.setAttribute("aria-label", boardText(board));
}
