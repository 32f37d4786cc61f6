// A large board, whose tiles slide. Rows that are too long for the screen wrap, so all of it shows.
import { make } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { afterMoves, boardText, hasSets, places, puzzle } from "page/game/puzzle.js";
import { paintTile, widestName } from "page/game/tiles.js";

/** @import { Board } from "page/game/puzzle.js" */

const say = phrasebook({
  wrapped: ["One long row, wrapped", "只有一行，太长所以折行显示"],
});

/** The rows of a grid belong together, so they wrap together, and only when they must. */
const isGrid = !hasSets && puzzle.rows.length > 1;
/** In pixels, from one tile to the next. */
const LEAST_PITCH = Math.max(isGrid ? 26.2 : 42, 9 * Math.min(widestName, 8) + 6);
/** In tiles. */
const GAP_BETWEEN_BANDS = 0.3;
const HEIGHT_OF_A_NAME = 0.55;

const longestRow = Math.max(...puzzle.rows.map(({ cells }) => cells.length));

/**
 * Where each place and each row's name goes, in tiles from the top left.
 * @param {number} columns
 */
function arrange(columns) {
  if (isGrid) {
    const bandHeight = puzzle.rows.length + GAP_BETWEEN_BANDS;
    const spots = places.map(({ x, y }) => [x % columns, y + Math.floor(x / columns) * bandHeight]);
    return { spots, names: [], height: Math.ceil(longestRow / columns) * bandHeight - GAP_BETWEEN_BANDS };
  }
  const spots = [];
  const names = [];
  let height = 0;
  for (const { cells, setName } of puzzle.rows) {
    const text = setName || (cells.length > columns ? say("wrapped") : "");
    names.push({ text, y: height });
    if (text) height += HEIGHT_OF_A_NAME;
    for (const x of cells.keys()) spots.push([x % columns, height + Math.floor(x / columns)]);
    height += Math.ceil(cells.length / columns);
  }
  return { spots, names, height };
}

export class BoardView {
  /** By tile element: the place that it is in. */
  #placeOf = [...places.keys()];

  /**
   * @param {HTMLElement} frame
   * @param {"div" | "button"} tag
   */
  constructor(frame, tag) {
    this.frame = frame;
    this.tiles = places.map(() => make(tag, "tile"));
    this.rowNames = isGrid ? [] : puzzle.rows.map(() => make("div", "row-name"));
    frame.append(...this.tiles, ...this.rowNames);
    frame.style.setProperty("--letters", String(Math.min(widestName, 8)));
    addEventListener("resize", () => this.#lay());
  }

  /** @param {Board} board */
  show(board) {
    for (const [place, { cell }] of places.entries()) paintTile(this.tiles[place], board[cell]);
    this.frame.ariaLabel = boardText(board);
    this.#lay();
  }

  /**
   * Each element follows its own piece through the moves, which is what makes the tiles slide.
   * @param {Board} from
   * @param {number[]} moves
   */
  showAfter(from, moves) {
    const firstPlaces = places.flatMap(({ row }, place) => Array(row.sides).fill(place));
    const [board, elements] = [afterMoves(from, moves), afterMoves(firstPlaces, moves)];
    for (const [place, { cell }] of places.entries()) {
      paintTile(this.tiles[elements[cell]], board[cell]);
      this.#placeOf[elements[cell]] = place;
    }
    this.frame.ariaLabel = boardText(board);
    this.#lay();
  }

  #lay() {
    // The board and its target wrap alike, or they would be hard to compare.
    const room = Math.min(...[...document.querySelectorAll(".tray")].map((tray) => tray.clientWidth));
    const lines = Math.ceil(longestRow / Math.max(1, Math.floor(room / LEAST_PITCH)));
    const columns = Math.ceil(longestRow / lines);
    const { spots, names, height } = arrange(columns);
    this.frame.style.setProperty("--columns", String(columns));
    this.frame.style.setProperty("--rows", String(height));
    for (const [index, tile] of this.tiles.entries()) {
      const [x, y] = spots[this.#placeOf[index]];
      tile.style.setProperty("--x", String(x));
      tile.style.setProperty("--y", String(y));
    }
    for (const [row, { text, y }] of names.entries()) {
      this.rowNames[row].textContent = text;
      this.rowNames[row].style.setProperty("--y", String(y));
    }
  }
}
