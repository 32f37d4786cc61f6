// Draws the board that was taken from the queue above its children, with an arrow from each new child to it.
import { byId, make } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { puzzle } from "page/game/puzzle.js";
import { blankCard, boardCard, moveArrow } from "page/lessons/search-cards.js";
import { movesTo } from "page/lessons/search.js";

/** @import { Search } from "page/lessons/search.js" */

/** @typedef {"untried" | "tried" | "seen" | "unseen" | "enqueued" | "target"} Progress */

const say = phrasebook({
  searchTaken: ["The taken board and its children", "取出的状态和它的子状态"],
  searchMovesShown: ["Moves shown: {0} of {1}.", "显示 {1} 种操作中的 {0} 种。"],
  searchChildTried: ["seen before?", "见过吗？"],
  searchChildSeen: ["seen before", "见过，跳过"],
  searchChildUnseen: ["new", "没见过"],
  searchChildEnqueued: ["enqueued", "已入队"],
  searchChildTarget: ["the target!", "就是目标！"],
});

const CAPTIONS = /** @type {const} */ ({
  tried: "searchChildTried",
  seen: "searchChildSeen",
  unseen: "searchChildUnseen",
  enqueued: "searchChildEnqueued",
  target: "searchChildTarget",
});

/** @type {(search: Search, move: number) => Progress} */
function progressOf(search, move) {
  if (move > search.move) return "untried";
  const line = move === search.move ? search.line : undefined;
  if (line === "try") return "tried";
  if (line === "found") return "target";
  if (search.childBy(move).earlier) return "seen";
  return line === "check" ? "unseen" : "enqueued";
}

/** @type {(search: Search, move: number) => HTMLElement} */
function childItem(search, move) {
  const progress = progressOf(search, move);
  const item = make("li", "");
  item.dataset.progress = progress;
  if (progress === "untried") {
    item.append(blankCard(), make("span", "card-caption"));
  } else {
    const card = boardCard(search.childBy(move).board, [...movesTo(search.taken), move]);
    card.classList.toggle("current-card", move === search.move);
    item.append(card, make("span", "card-caption", say(CAPTIONS[progress])));
  }
  return item;
}

/**
 * The style gives an arrow its head only once the child's parent has been noted.
 * @type {(search: Search, moves: number[], columns: number) => HTMLElement[]}
 */
function arrowsToParent(search, moves, columns) {
  // The heads stand apart, but all under the parent, which takes at least this share of the row.
  const parentShare = 1 / (columns + 1);
  return moves.map((move, column) => {
    const tailX = (100 * (column + 0.5)) / moves.length;
    const headX = 50 + (tailX - 50) * parentShare;
    const arrow = moveArrow({ x: tailX, y: 100 }, { x: headX, y: 4 }, move);
    arrow.dataset.progress = progressOf(search, move);
    return arrow;
  });
}

/** @type {(search: Search, columns: number) => void} */
export function showTree(search, columns) {
  const taken = search.front > 0 ? boardCard(search.taken.board, movesTo(search.taken)) : blankCard();
  byId("search-taken").replaceChildren(taken);

  // When the children do not all fit, the row slides along to keep the latest in view.
  const first = Math.max(0, search.move + 1 - columns);
  const moves = [...puzzle.moves.keys()].slice(first, first + columns);
  byId("search-children").replaceChildren(...moves.map((move) => childItem(search, move)));
  byId("search-arrows").replaceChildren(...arrowsToParent(search, moves, columns));
  byId("search-moves-shown").hidden = moves.length === puzzle.moves.length;
  byId("search-moves-shown").textContent = say("searchMovesShown", moves.length, puzzle.moves.length);
}
