// A small picture of a board, for the rules and the lessons.
import { doColoursTellTilesApart } from "page/board/colours.js";
import { bounds, fillFrame, putAt } from "page/board/frame.js";
import { widestName } from "page/board/names.js";
import { shape, spots } from "page/board/shape.js";
import { paintTile } from "page/board/tiles.js";
import { make, setVariables } from "page/game/elements.js";
import { boardText } from "page/game/puzzle.js";

/** @import { Board, Gather } from "page/game/puzzle.js" */

/** In pixels. */
const MOST_WIDTH = 290;
const MOST_HEIGHT = shape === "rows" ? 230 : 122;
const PITCH_FOR_NAMES = Math.max(13.5, 6 * widestName + 1.5);
const USUAL_PITCH = 23;

const wantedPitch = doColoursTellTilesApart ? USUAL_PITCH : Math.max(USUAL_PITCH, PITCH_FOR_NAMES + 9);
const pitch = Math.min(wantedPitch, MOST_WIDTH / bounds.columns, MOST_HEIGHT / bounds.rows);

/** In square pixels. */
export const smallBoardArea = bounds.columns * bounds.rows * pitch ** 2;

/**
 * Tiles that `move` leaves alone are plain.
 * @type {(board: Board, move?: Gather) => HTMLElement}
 */
export function smallBoard(board, move) {
  const tiles = spots.map((spot) => {
    const element = putAt(make("div", "tile"), spot);
    paintTile(element, board, spot);
    if (move) element.classList.toggle("still", spot.cell === undefined || move[spot.cell] === spot.cell);
    return element;
  });
  const frame = make("div", "small-board");
  Object.assign(frame, { role: "img", ariaLabel: boardText(board) });
  frame.classList.toggle("nameless", pitch < PITCH_FOR_NAMES);
  setVariables(frame, { pitch: `${pitch}px` });
  fillFrame(frame, tiles);
  return frame;
}
