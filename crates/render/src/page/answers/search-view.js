// Drawing a search as it stands.
import { known } from "page/answers/known.js";
import { ancestry, movesTo } from "page/answers/search.js";
import { byId, make } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { areEqual, movesText, puzzle } from "page/game/puzzle.js";
import { rankOf } from "page/game/rank.js";
import { shortened } from "page/game/text.js";
import { smallBoard } from "page/game/tiles.js";

/** @import { Child, Search, Visit } from "page/answers/search.js" */

const say = phrasebook({
  search: ["Watch the search", "看看广度优先搜索怎么找"],
  searchNote: [
    "Breadth-first search takes a board from the front of a queue, tries each move on it, and puts every new board at the back.",
    "广度优先搜索（BFS）每次从队首取出一个状态，依次尝试每种操作，把没见过的状态放到队尾。",
  ],
  rankUse: [
    "A board's Cantor rank can be its place in the array that says which boards have been seen.",
    "用康托展开的值作下标，就能用一个数组记录哪些状态见过。",
  ],
  whyFirst: [
    "Read the moves along the queue: shorter ones come first, and equal lengths are in dictionary order. " +
      "Trying the moves in order keeps it so. That is why the first way to reach a board is the shortest, and " +
      "the first among the shortest.",
    "看看队列里的操作序列：短的在前，一样长的按字典序排列。只要按顺序尝试操作，这个次序就不会乱。" +
      "所以第一次到达某个状态时，走的一定是最短的路，而且是字典序最小的那条。",
  ],
  taken: ["Taken from the queue", "从队首取出"],
  nothingTaken: ["Nothing yet: press Step.", "还没开始，请点“下一步”。"],
  children: ["After each move", "依次尝试每种操作"],
  queue: ["The queue, from its front", "队列（从队首开始）"],
  levels: ["Boards seen, by level", "每一层见过的状态数"],
  noMoves: ["start", "起点"],
  ranked: ["rank {0}", "康托值 {0}"],
  isNew: ["New: it joins the queue.", "没见过，入队。"],
  isTarget: ["New, and the target!", "就是目标状态！"],
  seenShorter: ["Seen: {0} is a shorter way.", "见过了，{0} 更短。"],
  seenFirst: ["Seen: it is where the search began.", "见过了，它就是起点。"],
  seenEarlier: ["Seen: {0} is as short, and comes first.", "见过了，{0} 一样长，字典序更小。"],
  andMore: ["and {0} more", "还有 {0} 个"],
  searching: ["Taken: {0}. In the queue: {1}.", "已取出 {0} 个，队列里有 {1} 个。"],
  found: ["The target is found. Boards seen: {0}.", "找到目标了！一共见过 {0} 个状态。"],
  exhausted: [
    "The queue is empty, so the target cannot be reached. Boards seen: {0}.",
    "队列空了，说明目标无法到达。一共见过 {0} 个状态。",
  ],
  full: [
    "The page stops at {0} boards: this target is too far for a plain search.",
    "已经见过 {0} 个状态，页面到此为止：目标太远，普通的 BFS 搜不到。",
  ],
  wayBack: ["Follow the parents back", "沿着父状态往回走"],
  cameBy: ["came by {0}", "由 {0} 得到"],
  reversed: [
    "Going back, the moves were {0}. Reversed, they are the answer: {1}",
    "倒着记下的操作是 {0}，反过来就是答案：{1}",
  ],
});

const MOST_CHILDREN = 30;
const MOST_QUEUED = 12;
const MOST_LEVELS = 30;
const MOST_ANCESTORS = 40;
const MOST_CHARACTERS = 40;

/** @type {(moves: number[]) => string} */
const wayText = (moves) => shortened(movesText(moves), MOST_CHARACTERS) || say("noMoves");

/** @type {(visit: Visit) => HTMLElement} */
const rankNote = ({ board }) =>
  make("span", "note rank", puzzle.hasRanks ? say("ranked", grouped(rankOf(board))) : "");

/** @type {(visit: Visit, title: string, remark?: string) => HTMLElement} */
const card = (visit, title, remark = "") =>
  make(
    "li",
    "card",
    make("strong", "", title),
    smallBoard(visit.board),
    rankNote(visit),
    make("span", "remark", remark),
  );

/**
 * Fills a list, and says how many of all its items are left out.
 * @type {(id: string, items: HTMLElement[], total: number) => void}
 */
function fill(id, items, total) {
  const rest =
    total > items.length ? [make("li", "note", say("andMore", grouped(total - items.length)))] : [];
  byId(id).replaceChildren(...items, ...rest);
}

/** @type {(search: Search, parent: Visit, child: Child) => HTMLElement} */
function childCard(search, parent, { move, visit, isNew }) {
  let remark = say(visit === search.found ? "isTarget" : "isNew");
  if (!isNew)
    remark = say(visit.level > parent.level ? "seenEarlier" : "seenShorter", wayText(movesTo(visit)));
  if (!visit.parent) remark = say("seenFirst");
  const element = card(visit, wayText([...movesTo(parent), move]), remark);
  element.classList.add(isNew ? "new" : "seen");
  return element;
}

/** @type {(search: Search) => void} */
function showStep(search) {
  const { taken, children } = search;
  const takenItem = taken ? card(taken, wayText(movesTo(taken))) : make("li", "note", say("nothingTaken"));
  fill("taken", [takenItem], 1);
  const cards = taken ? children.slice(0, MOST_CHILDREN).map((child) => childCard(search, taken, child)) : [];
  fill("children", cards, children.length);
}

/** @type {(search: Search) => void} */
function showQueue({ visits, front }) {
  const queued = visits.slice(front, front + MOST_QUEUED);
  const items = queued.map((visit) =>
    make("li", "queued", make("strong", "", wayText(movesTo(visit))), rankNote(visit)),
  );
  fill("queue", items, visits.length - front);
}

/** @type {(search: Search) => void} */
function showLevels({ levelSizes, visits }) {
  // With distinct tiles every board has the same levels around it as the start.
  const hasTotals =
    areEqual(visits[0].board, puzzle.start) || new Set(puzzle.start).size === puzzle.start.length;
  const items = [...levelSizes.keys()].slice(-MOST_LEVELS).map((level) => {
    const [size, total] = [levelSizes[level], hasTotals ? known.counts?.[level] : undefined];
    const text = total ? `${grouped(size)} / ${grouped(total)}` : grouped(size);
    const item = make("li", "level", make("strong", "", String(level)), text);
    item.style.setProperty("--filled", `${total ? (100 * size) / total : 0}%`);
    return item;
  });
  byId("levels").replaceChildren(...items);
}

/** @type {(found: Visit | undefined) => void} */
function showWayBack(found) {
  byId("way-back").hidden = !found?.parent;
  if (!found?.parent) return;
  const line = ancestry(found);
  const title = (/** @type {Visit} */ { parent, move }) =>
    parent ? say("cameBy", puzzle.moves[move].name) : say("noMoves");
  fill(
    "parents",
    line.slice(0, MOST_ANCESTORS).map((visit) => card(visit, title(visit))),
    line.length,
  );
  const moves = movesTo(found);
  byId("reversed").textContent = say("reversed", movesText([...moves].reverse()), movesText(moves));
}

/** @type {(search: Search) => void} */
export function showSearch(search) {
  const { state, visits, front } = search;
  const figures = state === "searching" ? [front, visits.length - front] : [visits.length];
  byId("search-status").textContent = say(state, ...figures.map(grouped));
  showStep(search);
  showQueue(search);
  showLevels(search);
  showWayBack(search.found);
}
