// The panels that explain: what the moves do, and a board's distance and rank.
import { afterMoves, clockwise, places, puzzle } from "./puzzle.js";
import { lookUp } from "./table.js";
import { byId, layTiles, make, showBoard } from "./tiles.js";
import { say } from "./words.js";

/** @import { Board } from "./puzzle.js" */

/** @type {(number: number | bigint) => string} */
const grouped = (number) => number.toLocaleString("en");

/** Only where the boards are few and small enough to be read. */
export function showLegend() {
  byId("legend").hidden = puzzle.moves.length > 6 || places.length > 12;
  for (const [move, { name, sources }] of byId("legend").hidden ? [] : puzzle.moves.entries()) {
    const frame = make("div", "board");
    const tiles = layTiles(frame, "div");
    showBoard(tiles, afterMoves(puzzle.start, [move]));
    places.forEach(({ cell }, place) => tiles[place].classList.toggle("still", sources[cell] === cell));
    byId("examples").append(make("div", "", make("strong", "", name), frame));
  }
}

/** @type {(board: Board) => void} */
export function showDistances(board) {
  const { counts } = puzzle;
  byId("distances").hidden = !counts;
  if (!counts) return;
  const here = lookUp(puzzle.start, board).length;
  const most = counts.reduce((a, b) => Math.max(a, b));
  const labelled = Math.ceil(counts.length / 12);
  const bars = document.createDocumentFragment();
  for (const [distance, count] of counts.entries()) {
    const bar = make("div", distance === here ? "bar here" : "bar");
    bar.style.height = `${(100 * Math.log(2 * count)) / Math.log(2 * most)}%`;
    bar.title = `${distance}: ${grouped(count)}`;
    if (distance % labelled === 0) bar.dataset.distance = String(distance);
    bars.append(bar);
  }
  byId("bars").replaceChildren(bars);
  byId("distances-note").textContent = say(
    "distancesNote",
    here,
    grouped(counts[here]),
    grouped(counts.reduce((a, b) => a + b)),
  );
}

/** @type {(n: number) => bigint} */
const factorial = (n) => (n < 2 ? 1n : BigInt(n) * factorial(n - 1));

/** @type {(board: Board, isClockwise: boolean) => void} */
export function showRank(board, isClockwise) {
  byId("ranks").hidden = !puzzle.hasRanks;
  if (!puzzle.hasRanks) return;
  const listed = isClockwise ? clockwise(board) : board;
  const digits = listed.map((label, at) => listed.slice(at + 1).filter((later) => later < label).length);
  const products = digits.map((digit, at) => BigInt(digit) * factorial(listed.length - 1 - at));
  /** @type {[import("./words.js").Word, (string | number | bigint)[]][]} */
  const lines = [
    ["tile", listed.map((label) => puzzle.tiles[label])],
    ["smaller", digits],
    ["weight", listed.map((_, at) => `${listed.length - 1 - at}!`)],
    ["product", products],
  ];
  const rows = lines.map(([word, cells]) =>
    make("tr", "", make("th", "", say(word)), ...cells.map((cell) => make("td", "", String(cell)))),
  );
  byId("digits").replaceChildren(...rows);
  byId("rank").textContent = grouped(products.reduce((a, b) => a + b));
  byId("rank-order").textContent = say(isClockwise ? "clockwise" : "byRows");
}
