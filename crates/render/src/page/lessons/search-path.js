// Draws the path back from the target, once the search has found it: each board points to its parent.
import { byId, make } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { movesText } from "page/game/puzzle.js";
import { boardCard, moveArrow } from "page/lessons/search-cards.js";
import { ancestry, movesTo } from "page/lessons/search.js";

/** @import { Search, Visit } from "page/lessons/search.js" */

const say = phrasebook({
  searchPath: ["From the target, follow the parents back", "从目标出发，沿着父状态往回走"],
  searchPathLeftOut: ["and {0} more", "还有 {0} 个"],
  searchReversed: [
    "Going back, the moves are {0}. Reversed, they are the answer: {1}",
    "倒着记下的操作是 {0}，反过来就是答案：{1}",
  ],
});

const MOST_BOARDS = 40;

/**
 * An arrow shares an item with the board that it points to, so that a row never ends between the two.
 * @type {(visit: Visit, child: Visit | undefined) => HTMLElement}
 */
function pathItem(visit, child) {
  const link = make("div", "path-link");
  if (child) link.append(moveArrow({ x: 5, y: 50 }, { x: 92, y: 50 }, child.move));
  return make("li", "", link, boardCard(visit.board, movesTo(visit)));
}

/** @type {(search: Search) => void} */
export function showPath({ line, newest }) {
  const hasPath = line === "found" && newest.parent !== null;
  byId("search-result").hidden = !hasPath;
  if (!hasPath) return;

  const path = ancestry(newest);
  const items = path.slice(0, MOST_BOARDS).map((visit, at) => pathItem(visit, path[at - 1]));
  const leftOut = path.length - items.length;
  if (leftOut > 0) items.push(make("li", "left-out", say("searchPathLeftOut", grouped(leftOut))));
  byId("search-path").replaceChildren(...items);

  const moves = movesTo(newest);
  const backwards = [...moves].reverse();
  byId("search-reversed").textContent = say("searchReversed", movesText(backwards), movesText(moves));
}
