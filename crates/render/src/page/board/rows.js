// Spots for a puzzle that gives no places. A grid keeps its rows, and other long rows wrap.
import { asOneMotion } from "page/board/grid-motion.js";
import { leastPitch } from "page/board/names.js";
import { hasSets, puzzle } from "page/game/puzzle.js";

/** @import { Label, Spot } from "page/board/shape.js" */

/** In tiles. */
const LABEL_HEIGHT = 0.5;
/** In pixels: what the page's margins leave of a phone's width, and a comfortable width anywhere else. */
const ROOM = Math.min(document.documentElement.clientWidth - 44, 380);

const isGrid = !hasSets && puzzle.rows.length > 1;

/** Rules such as "swaps the two rows" need no numbers on the places. All others refer to them. */
const arePlacesNumbered = !isGrid || !puzzle.moves.every(({ sources }) => asOneMotion(sources));

/**
 * Lines of about equal length, none wider than the room.
 * @type {(length: number) => number}
 */
function columnsFor(length) {
  const mostColumns = Math.max(1, Math.floor(ROOM / leastPitch));
  return isGrid ? length : Math.ceil(length / Math.ceil(length / mostColumns));
}

/** @type {() => {spots: Spot[], labels: Label[]}} */
export function arrangeRows() {
  /** @type {Spot[]} */
  const spots = [];
  /** @type {Label[]} */
  const labels = [];
  const lineHeight = arePlacesNumbered ? 1 + LABEL_HEIGHT : 1;
  let top = 0;
  for (const { cells, setName } of puzzle.rows) {
    if (setName && puzzle.rows.length > 1) {
      labels.push({ text: setName, kind: "set", x: 0, y: top });
      top += LABEL_HEIGHT;
    }
    const columns = columnsFor(cells.length);
    for (const [index, cell] of cells.entries()) {
      const [x, y] = [index % columns, top + Math.floor(index / columns) * lineHeight];
      // Each set counts its own places.
      const number = hasSets ? index + 1 : cell + 1;
      if (arePlacesNumbered) labels.push({ text: String(number), kind: "place", x, y });
      spots.push({ x, y: y + lineHeight - 1, cell });
    }
    top += Math.ceil(cells.length / columns) * lineHeight;
  }
  return { spots, labels };
}
