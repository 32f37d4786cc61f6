// A board's Cantor rank, and the panel that works it out.
import { byId, make } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { clockwise, puzzle } from "page/game/puzzle.js";
import { isReadClockwise } from "page/game/settings.js";
import { currentBoard, onChange } from "page/game/state.js";

/** @import { Board } from "page/game/puzzle.js" */

const say = phrasebook({
  rank: ["Cantor rank", "康托展开"],
  rankNote: [
    "The rank is how many boards come before yours in dictionary order, so it counts from 0. For each tile, " +
      "count the smaller ones after it, and multiply by the ways to arrange all that come after. Then add.",
    "康托展开求的是字典序比当前状态小的状态有多少个，所以从 0 开始编号。" +
      "对每个方块，数出它后面更小的个数，乘以后面方块个数的阶乘，再全部加起来。",
  ],
  readByRows: ["Read by rows", "按行读"],
  readClockwise: ["Read clockwise", "顺时针读"],
  rankKey: [
    "{0}. Above: the tile. Below: the smaller ones after it.",
    "{0}。上排是方块，下排是后面更小的个数。",
  ],
});

/** With more tiles than this, the products are too long to be worth showing. */
const MOST_TILES_WITH_PRODUCTS = 12;

/** @type {(n: number) => bigint} */
const factorial = (n) => (n < 2 ? 1n : BigInt(n) * factorial(n - 1));

/** @param {Board} board */
function termsOf(board) {
  const listed = isReadClockwise ? clockwise(board) : board;
  return listed.map((tile, at) => {
    const later = listed.slice(at + 1);
    const smaller = later.filter((other) => other < tile).length;
    return { tile, smaller, later: later.length, product: BigInt(smaller) * factorial(later.length) };
  });
}

/** @type {(board: Board) => bigint} */
export const rankOf = (board) => termsOf(board).reduce((sum, { product }) => sum + product, 0n);

function showRank() {
  const board = currentBoard();
  const terms = termsOf(board);
  const columns = terms.map(({ tile, smaller }) =>
    make("div", "", make("strong", "", puzzle.tileNames[tile]), make("span", "", String(smaller))),
  );
  byId("digits").replaceChildren(...columns);
  byId("rank-key").textContent = say("rankKey", say(isReadClockwise ? "readClockwise" : "readByRows"));

  const lines = [terms.map(({ smaller, later }) => `${smaller}×${later}!`).join(" + ")];
  if (terms.length <= MOST_TILES_WITH_PRODUCTS) {
    lines.push(`= ${terms.map(({ product }) => grouped(product)).join(" + ")}`);
  }
  byId("sum").replaceChildren(...lines.map((line) => make("div", "", line)));
  byId("rank").textContent = grouped(rankOf(board));
}

export function setUpRank() {
  byId("ranks").hidden = !puzzle.hasRanks;
  if (puzzle.hasRanks) onChange(showRank);
}
