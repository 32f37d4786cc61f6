// Shows how many boards the search has seen on each level, out of how many there are.
import { known } from "page/answers/known.js";
import { byId, make } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { areEqual, puzzle } from "page/game/puzzle.js";

/** @import { Search } from "page/lessons/search.js" */

const say = phrasebook({
  searchLevels: ["Boards seen, by level", "每一层见过的状态数"],
  searchLevel: ["Level {0}", "第 {0} 层"],
});

const MOST_LEVELS = 30;

const hasDistinctTiles = new Set(puzzle.start).size === puzzle.start.length;

/** @type {(level: number, seen: number, total: number | undefined) => HTMLElement} */
function levelItem(level, seen, total) {
  const text = total ? `${grouped(seen)} / ${grouped(total)}` : grouped(seen);
  const item = make("li", "", make("strong", "", say("searchLevel", level)), make("span", "", text));
  item.style.setProperty("--filled", `${total ? (100 * seen) / total : 0}%`);
  return item;
}

/** @type {(search: Search) => void} */
export function showLevels({ levelSizes, visits }) {
  // The totals are counted from the puzzle's start. With distinct tiles, they are the same from every board.
  const totals = hasDistinctTiles || areEqual(visits[0].board, puzzle.start) ? known.counts : null;
  const levels = [...levelSizes.keys()].slice(-MOST_LEVELS);
  const items = levels.map((level) => levelItem(level, levelSizes[level], totals?.[level]));
  byId("search-levels").replaceChildren(...items);
}
