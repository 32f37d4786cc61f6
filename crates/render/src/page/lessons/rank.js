// A board's Cantor rank, and the lesson that works it out.
import { byId, make, onClick } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { clockwise, puzzle } from "page/game/puzzle.js";
import { isReadClockwise } from "page/game/settings.js";
import { currentBoard, game, onChange } from "page/game/state.js";
import { smallBoard } from "page/board/small-board.js";

/** @import { Board } from "page/game/puzzle.js" */

/** @typedef {"rankOfYours" | "rankOfTarget" | "rankOfExample"} Subject The board that the lesson is about. */

const say = phrasebook({
  rankTitle: ["Cantor rank", "康托展开"],
  rankNote: [
    "A board's rank is how many boards come before it in dictionary order, so it counts from 0. For each tile, " +
      "count the smaller ones after it, and multiply by the number of arrangements of all the tiles after it. " +
      "Then add.",
    "康托展开求的是字典序比某个状态小的状态有多少个，所以从 0 开始编号。" +
      "对每个方块，数出它后面比它小的方块有几个，乘以后面方块个数的阶乘，再全部加起来。",
  ],
  rankWhich: ["Work it out for", "计算哪一个"],
  rankYours: ["your board", "当前状态"],
  rankTarget: ["the target", "目标状态"],
  rankOfYours: ["The rank of your board", "当前状态的康托值"],
  rankOfTarget: ["The rank of the target", "目标状态的康托值"],
  rankOfExample: [
    "The rank of an example, since your board and the target both have rank 0",
    "当前状态和目标状态的康托值都是 0，所以另举一个例子",
  ],
  rankByRows: ["Read by rows", "按行读"],
  rankClockwise: ["Read clockwise", "顺时针读"],
  rankKey: [
    "{0}. Above: the tile. Below: how many smaller ones come after it.",
    "{0}。上排是方块，下排是它后面更小的个数。",
  ],
});

/** With more tiles than this, a rank is too long to follow by hand or to use as an index. */
const MOST_TILES_WITH_SHORT_RANKS = 10;

export const hasShortRanks = puzzle.hasRanks && puzzle.start.length <= MOST_TILES_WITH_SHORT_RANKS;

const lesson = /** @type {HTMLDetailsElement} */ (byId("ranks"));

/**
 * What the student asked for. Until then the lesson chooses.
 * @type {Subject | undefined}
 */
let chosenSubject;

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

/** Every second tile, and then the rest. The smallest is not first, so the rank is not 0. */
function exampleBoard() {
  const tiles = [...puzzle.start].sort((a, b) => a - b);
  return [...tiles.filter((_, at) => at % 2 === 1), ...tiles.filter((_, at) => at % 2 === 0)];
}

/** @type {(subject: Subject) => Board} */
function boardOf(subject) {
  if (subject === "rankOfYours") return currentBoard();
  return subject === "rankOfTarget" ? game.target : exampleBoard();
}

/**
 * A rank of 0 is a sum of zeros, which teaches nothing, so such a board is passed over.
 * @returns {Subject}
 */
function bestSubject() {
  const hasMoved = game.at > 0;
  /** @type {Subject[]} */
  const preferred = hasMoved ? ["rankOfYours", "rankOfTarget"] : ["rankOfTarget", "rankOfYours"];
  return preferred.find((subject) => rankOf(boardOf(subject)) > 0n) ?? "rankOfExample";
}

/** @param {Board} board */
function showWorking(board) {
  const terms = termsOf(board);
  const columns = terms.map(({ tile, smaller }) =>
    make("div", "", make("strong", "", puzzle.tileNames[tile]), make("span", "", String(smaller))),
  );
  byId("rank-digits").replaceChildren(...columns);
  byId("rank-key").textContent = say("rankKey", say(isReadClockwise ? "rankClockwise" : "rankByRows"));

  const lines = [terms.map(({ smaller, later }) => `${smaller}×${later}!`).join(" + ")];
  if (hasShortRanks) lines.push(`= ${terms.map(({ product }) => grouped(product)).join(" + ")}`);
  byId("rank-sum").replaceChildren(...lines.map((line) => make("div", "", line)));
  byId("rank").textContent = grouped(rankOf(board));
}

function showIfOpen() {
  if (!lesson.open) return;
  const subject = chosenSubject ?? bestSubject();
  const board = boardOf(subject);
  byId("rank-yours").ariaPressed = String(subject === "rankOfYours");
  byId("rank-target").ariaPressed = String(subject === "rankOfTarget");
  byId("rank-subject").textContent = say(subject);
  byId("rank-board").replaceChildren(smallBoard(board));
  showWorking(board);
}

/** @param {Subject} subject */
function choose(subject) {
  chosenSubject = subject;
  showIfOpen();
}

export function setUpRank() {
  lesson.hidden = !puzzle.hasRanks;
  if (!puzzle.hasRanks) return;
  // A handout is for playing, so the lesson waits there until it is asked for.
  const isHandout = document.getElementById("known") === null;
  lesson.open = hasShortRanks && !isHandout;

  onClick("rank-yours", () => choose("rankOfYours"));
  onClick("rank-target", () => choose("rankOfTarget"));
  onChange(showIfOpen);
  lesson.addEventListener("toggle", showIfOpen);
}
