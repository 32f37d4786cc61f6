// How a tile looks: its name, its colour, its twist and, as a pancake, its size.
import { fractionOf, paintOf, paints } from "page/board/colours.js";
import { names } from "page/board/names.js";
import { shape } from "page/board/shape.js";
import { make, setVariables } from "page/game/elements.js";
import { puzzle, rowOfTile } from "page/game/puzzle.js";

/** @import { Spot } from "page/board/shape.js" */
/** @import { Board } from "page/game/puzzle.js" */

/** A net shows twists as stickers, and a stack as burnt sides. */
export const showsTwists = ["rows", "free"].includes(shape) && puzzle.rows.some(({ sides }) => sides > 1);

/** By tile. */
const looks = names.map(({ orientation }, tile) => {
  const { sides } = rowOfTile(tile);
  const isTwistable = showsTwists && sides > 1 && orientation !== "?";
  return { twist: isTwistable ? `${Number(orientation) / sides}turn` : "", size: fractionOf(tile) };
});

/**
 * Makes an element look like what the board has at the spot.
 * @type {(element: HTMLElement, board: Board, spot: Spot) => void}
 */
export function paintTile(element, board, { cell = 0, fixed }) {
  if (fixed) {
    Object.assign(element.style, paintOf(fixed));
    return;
  }
  const tile = board[cell];
  const { piece, suffix } = names[tile];
  element.replaceChildren(make("span", "", piece, make("small", "", suffix)));
  Object.assign(element.style, paints[tile]);
  element.classList.toggle("twistable", looks[tile].twist !== "");
  setVariables(element, looks[tile]);
}
