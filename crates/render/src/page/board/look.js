// What the library says of the puzzle's looks, and what its moves do to the spots at which tiles are drawn.
import { dataById } from "page/game/elements.js";
import { places } from "page/game/puzzle.js";

/** @import { Gather } from "page/game/puzzle.js" */

/**
 * @typedef {[red: number, green: number, blue: number]} Colour
 * @typedef {object} Look As `look.rs` writes it.
 * @property {{at: [number, number], cell?: number, fixed?: Colour}[] | null} spots
 * @property {(Colour | null)[]} colours
 * @property {boolean} isNet
 */

/** @type {Look} */
export const look = dataById("look");

/** By spot. A cube's sticker that never moves may have no cell. */
const shownCells = (look.spots ?? places).map(({ cell }) => cell);

/** By cell: its own spot if it has one, as a sticker does, and otherwise that of its piece. */
const spotShowing = places.flatMap(({ row, cell: first }) =>
  Array.from({ length: row.sides }, (_, side) =>
    shownCells.indexOf(shownCells.includes(first + side) ? first + side : first),
  ),
);

/**
 * By spot: the spot that its tile comes from.
 * @type {(gather: Gather) => Gather}
 */
export const onSpots = (gather) =>
  shownCells.map((cell, spot) => (cell === undefined ? spot : spotShowing[gather[cell]]));

/**
 * The first and last of the spots that a move reverses, if that is all that it does.
 * A move that only turns the first piece over counts as reversing that one spot.
 * @type {(gather: Gather) => {first: number, last: number} | undefined}
 */
export function reversedRun(gather) {
  const sources = onSpots(gather);
  const first = Math.max(
    0,
    sources.findIndex((source, spot) => source !== spot),
  );
  const last = sources[first];
  const mirrored = (/** @type {number} */ spot) =>
    spot >= first && spot <= last ? first + last - spot : spot;
  const isReversal = sources.every((source, spot) => source === mirrored(spot));
  const twistsAnother = shownCells.some(
    (cell, spot) => cell !== undefined && gather[cell] !== cell && (spot < first || spot > last),
  );
  return isReversal && !twistsAnother ? { first, last } : undefined;
}
