// The names on the tiles, and the room that they need.
import { puzzle } from "page/game/puzzle.js";
import { pieceAndOrientation } from "page/game/read-board.js";

/** A longer name takes several lines. */
export const MOST_LETTERS = 8;

/** By tile: `5:2` is the piece `5`, with the suffix `:2`. */
export const names = puzzle.tileNames.map((name) => {
  const [piece, orientation] = pieceAndOrientation(name);
  return { piece, orientation, suffix: name.slice(piece.length) };
});

/** About how wide each name is, in digits. A Chinese character is as wide as two. */
const widths = names.map(({ piece, suffix }) => piece.replace(/[^ -~]/gu, "00").length + 0.6 * suffix.length);
export const widestName = Math.min(Math.max(...widths), MOST_LETTERS);

/** In pixels, from one tile to the next, at which a name can be read and a tile can be touched. */
export const leastPitch = Math.max(26.2, 9 * widestName + 6);
