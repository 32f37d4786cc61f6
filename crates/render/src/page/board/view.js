// A large board, whose tiles slide.
import { bounds, fillFrame, putAt } from "page/board/frame.js";
import { onSpots } from "page/board/look.js";
import { leastPitch } from "page/board/names.js";
import { areTilesRound, shape, spots } from "page/board/shape.js";
import { paintTile } from "page/board/tiles.js";
import { make, setVariables } from "page/game/elements.js";
import { afterMoves, areEqual, boardText, identity } from "page/game/puzzle.js";

/** @import { Board } from "page/game/puzzle.js" */

/** In pixels. A sticker has no name to be read, so it may be small. */
const LEAST_STICKER = 11;
/** In pixels. Round tiles stand so close that they need this to be touched one at a time. */
const LEAST_ROUND_TILE = 30;
/** In a taller stack, the pancakes are too thin for their names. */
const MOST_NAMED_PANCAKES = 30;
const MOST_ROWS_OF_A_WIDE_BOARD = 4;

/**
 * A board that is too large for its tray scrolls, by touch or by keyboard.
 * @type {(tray: HTMLElement) => void}
 */
function letScroll(tray) {
  new ResizeObserver(() => {
    const overflows = tray.scrollWidth > tray.clientWidth || tray.scrollHeight > tray.clientHeight;
    tray.classList.toggle("scrolls", overflows);
    tray.tabIndex = overflows ? 0 : -1;
  }).observe(tray);
}

export class BoardView {
  /** @type {Board} */
  #from = [];

  /**
   * @param {HTMLElement} frame
   * @param {"div" | "button"} tag
   */
  constructor(frame, tag) {
    this.frame = frame;
    this.tiles = spots.map(() => make(tag, "tile"));
    frame.classList.toggle("nameless", shape === "stack" && spots.length > MOST_NAMED_PANCAKES);

    const figure = /** @type {HTMLElement} */ (frame.closest("figure"));
    let least = shape === "net" ? LEAST_STICKER : leastPitch;
    if (areTilesRound) least = Math.max(least, LEAST_ROUND_TILE);
    figure.classList.add(shape);
    figure.classList.toggle("tall", bounds.rows > MOST_ROWS_OF_A_WIDE_BOARD);
    setVariables(figure, { least: `${least}px`, columns: bounds.columns });

    letScroll(/** @type {HTMLElement} */ (frame.parentElement));
  }

  /**
   * Each element follows its own tile through the moves, which is what makes the tiles slide.
   * @param {Board} from
   * @param {number[]} moves
   */
  show(from, moves = []) {
    const gather = afterMoves(identity, moves);
    const board = afterMoves(from, moves);
    for (const [spot, source] of onSpots(gather).entries()) {
      paintTile(putAt(this.tiles[source], spots[spot]), board, spots[spot]);
    }
    this.frame.ariaLabel = boardText(board);

    // Tiles that are put in afresh stand still, as those of a new game should, but would lose the focus.
    const hasFocus = this.tiles.some((tile) => tile === document.activeElement);
    if (!areEqual(from, this.#from) && !hasFocus) fillFrame(this.frame, this.tiles);
    this.#from = from;
  }
}
