// Draws the search's queue as boards. A long queue shows its two ends, which is where it changes.
import { byId, make } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { blankCard, boardCard } from "page/lessons/search-cards.js";
import { movesTo } from "page/lessons/search.js";

/** @import { Search, Visit } from "page/lessons/search.js" */

const say = phrasebook({
  searchQueue: ["Queue, from front to back", "队列（从队首到队尾）"],
  searchCounts: ["Waiting: {0}. Taken: {1}.", "队列里有 {0} 个，已取出 {1} 个。"],
  searchLeftOut: ["{0} more", "还有 {0} 个"],
  searchWhyShortest: [
    "Read the sequences along the queue: shorter ones come first, and equal lengths are in dictionary order. " +
      "Trying the moves in order keeps it so. That is why the first path to reach a board is a shortest one, " +
      "and the first of them in dictionary order.",
    "看看队列里的操作序列：短的在前，一样长的按字典序排列。只要按顺序尝试操作，这个次序就不会乱。" +
      "所以第一次到达某个状态时，走的一定是最短路径，而且是其中字典序最小的那条。",
  ],
});

/** The front two, the count of those left out, and the back. Rows are added until there are this many. */
const LEAST_SLOTS = 4;
/** Tall cards have no room for a second row, so the second from the front is given up. */
const LEAST_TALL_SLOTS = 3;

/** @type {(search: Search, visit: Visit) => HTMLElement} */
function queuedItem(search, visit) {
  const card = boardCard(visit.board, movesTo(visit));
  card.classList.toggle("current-card", search.line === "enqueue" && visit === search.newest);
  return make("li", "", card);
}

function emptySlot() {
  const item = make("li", "", blankCard());
  item.ariaHidden = "true";
  return item;
}

/** @type {(search: Search, columns: number) => void} */
export function showQueue(search, columns) {
  const { visits, front, newest } = search;
  const waiting = visits.length - front;
  const leastSlots = byId("search-stage").matches(".tall-cards") ? LEAST_TALL_SLOTS : LEAST_SLOTS;
  const slots = Math.ceil(leastSlots / columns) * columns;

  const fromFront = waiting <= slots ? waiting : slots - 2;
  const items = visits.slice(front, front + fromFront).map((visit) => queuedItem(search, visit));
  if (waiting > slots) {
    const leftOut = waiting - fromFront - 1;
    items.push(make("li", "left-out", say("searchLeftOut", grouped(leftOut))), queuedItem(search, newest));
  }
  while (items.length < slots) items.push(emptySlot());

  byId("search-queue").style.setProperty("--slots", String(columns));
  byId("search-queue").replaceChildren(...items);
  byId("search-counts").textContent = say("searchCounts", grouped(waiting), grouped(front));
}
