// The histogram of how many boards lie at each distance from the start, as a table with a bar in each row.
import { known } from "page/answers/known.js";
import { lookUp } from "page/answers/look-up.js";
import { byId, make } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { puzzle } from "page/game/puzzle.js";
import { currentBoard, onChange } from "page/game/state.js";

/**
 * @typedef {object} Bin The distances that share a row.
 * @property {number} first
 * @property {number} last
 * @property {number} count The boards at those distances.
 */

const say = phrasebook({
  distancesTitle: ["How far is each board?", "每个状态要走几步？"],
  distancesHere: [
    "Your board (▶) is at distance {0} from the start. Boards at that distance: {1} of {2}.",
    "从初始状态到当前状态（▶）最少要 {0} 步。这样的状态有 {1} 个，全部状态共 {2} 个。",
  ],
  distancesNowhere: ["Your board cannot be reached from the start.", "从初始状态走不到当前状态。"],
  distancesDistance: ["Distance", "距离"],
  distancesBoards: ["Boards", "状态数"],
  distancesScale: [
    "A board's distance is the fewest moves that reach it from the start. The bars are on a linear scale.",
    "距离是从初始状态出发所需的最少步数。横条按线性刻度绘制，长度与状态数成正比。",
  ],
});

/** With more distances than this, neighbouring ones share a row. */
const MOST_ROWS = 40;

const lesson = /** @type {HTMLDetailsElement} */ (byId("distances"));

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @type {(counts: number[]) => Bin[]} */
function binsOf(counts) {
  const width = Math.ceil(counts.length / MOST_ROWS);
  const bins = [];
  for (let first = 0; first < counts.length; first += width) {
    const inBin = counts.slice(first, first + width);
    bins.push({ first, last: first + inBin.length - 1, count: sum(inBin) });
  }
  return bins;
}

/** @type {(bin: Bin, largestCount: number) => HTMLElement} */
function rowFor({ first, last, count }, largestCount) {
  const heading = make("th", "", first === last ? String(first) : `${first}–${last}`);
  heading.setAttribute("scope", "row");
  const bar = make("div", "distance-bar");
  bar.style.width = `${(100 * count) / largestCount}%`;
  return make("tr", "", heading, make("td", "", grouped(count)), make("td", "", bar));
}

/** @type {(bins: Bin[]) => void} */
function drawTable(bins) {
  const largestCount = Math.max(...bins.map(({ count }) => count));
  byId("distances-rows").replaceChildren(...bins.map((bin) => rowFor(bin, largestCount)));
  byId("distances-largest").textContent = grouped(largestCount);
}

/** @type {(counts: number[], bins: Bin[]) => void} */
function markCurrentBoard(counts, bins) {
  const rows = byId("distances-rows").children;
  for (const row of rows) row.ariaCurrent = null;

  // A link may begin from a board that the start does not lead to.
  const path = lookUp(puzzle.start, currentBoard());
  if (!Array.isArray(path)) {
    byId("distances-note").textContent = say("distancesNowhere");
    return;
  }
  const distance = path.length;
  rows[bins.findIndex(({ last }) => distance <= last)].ariaCurrent = "true";
  const figures = [distance, counts[distance], sum(counts)];
  byId("distances-note").textContent = say("distancesHere", ...figures.map(grouped));
}

export function setUpDistances() {
  const { counts } = known;
  lesson.hidden = !counts;
  if (!counts) return;
  const bins = binsOf(counts);
  drawTable(bins);

  const showIfOpen = () => lesson.open && markCurrentBoard(counts, bins);
  onChange(showIfOpen);
  lesson.addEventListener("toggle", showIfOpen);
}
