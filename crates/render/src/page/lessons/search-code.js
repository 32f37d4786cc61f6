// Lights the line of pseudocode that ran last, and says in a sentence what it did.
import { byId } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { puzzle } from "page/game/puzzle.js";
import { sequenceText } from "page/lessons/search-cards.js";
import { movesTo } from "page/lessons/search.js";

/** @import { Search, Visit } from "page/lessons/search.js" */

const say = phrasebook({
  searchCode: ["Pseudocode", "伪代码"],
  searchCodeStart: [
    "mark and enqueue the start; if it is the target, stop",
    "标记起点并入队；如果它就是目标，就结束",
  ],
  searchCodeWhile: ["while the queue is not empty:", "当队列不空时："],
  searchCodeTake: ["take the board at the front", "取出队首的状态"],
  searchCodeFor: ["for each move, in order:", "按顺序对每种操作："],
  searchCodeTry: ["child = board after the move", "子状态 = 操作后的状态"],
  searchCodeCheck: ["if it was seen before, skip it", "如果见过，就跳过"],
  searchCodeEnqueue: ["mark it, note its parent, enqueue it", "标记它，记下父状态，入队"],
  searchCodeFound: ["if it is the target, stop", "如果它是目标，就结束"],
  searchCodeExhausted: ["the target cannot be reached", "目标无法到达"],

  searchStarted: ["The queue holds only the start.", "队列里只有起点。"],
  searchTookStart: ["Take the start from the queue.", "从队首取出起点。"],
  searchTook: ["Take {0} from the front of the queue.", "从队首取出 {0}。"],
  searchTried: ["Try move {0}, which gives the child {1}.", "尝试操作 {0}，得到子状态 {1}。"],
  searchUnseen: ["{0} has not been seen before.", "{0} 没有见过。"],
  searchSeenStart: ["Skip {0}: it is the start again.", "跳过 {0}：又回到了起点。"],
  searchSeenShorter: [
    "Skip {0}: {1} gives the same board in fewer moves.",
    "跳过 {0}：{1} 得到同一个状态，而且更短。",
  ],
  searchSeenEarlier: [
    "Skip {0}: {1} gives the same board, is as short, and comes first.",
    "跳过 {0}：{1} 得到同一个状态，一样长，但字典序更小。",
  ],
  searchEnqueued: [
    "{0} now counts as seen. It points to its parent, and joins the back of the queue.",
    "把 {0} 标记为见过，让它指向父状态，再放到队尾。",
  ],
  searchFound: ["{0} is the target! Boards seen: {1}.", "{0} 就是目标！一共见过 {1} 个状态。"],
  searchFoundAtStart: ["The start is already the target.", "起点就是目标。"],
  searchExhausted: [
    "The queue is empty, so the target cannot be reached. Boards seen: {0}.",
    "队列空了，说明目标无法到达。一共见过 {0} 个状态。",
  ],
  searchFull: [
    "The page stops at {0} boards: this target is too far for a plain search.",
    "已经见过 {0} 个状态，页面到此为止：目标太远，普通的 BFS 搜不到。",
  ],
});

const MOST_CHARACTERS = 24;

/** @type {(visit: Visit) => string} */
const nameOf = (visit) => sequenceText(movesTo(visit), MOST_CHARACTERS);

/** @type {(search: Search) => string} */
const nameOfChild = ({ taken, move }) => sequenceText([...movesTo(taken), move], MOST_CHARACTERS);

/** @type {(search: Search) => string} */
function describeCheck(search) {
  const child = nameOfChild(search);
  const { earlier } = search.childBy(search.move);
  if (!earlier) return say("searchUnseen", child);
  if (!earlier.parent) return say("searchSeenStart", child);
  const isShorter = earlier.level <= search.taken.level;
  return say(isShorter ? "searchSeenShorter" : "searchSeenEarlier", child, nameOf(earlier));
}

/** @type {(search: Search) => string} */
function describeLine(search) {
  const { line, taken, newest, move } = search;
  const boardsSeen = grouped(search.visits.length);
  if (search.isFull) return say("searchFull", boardsSeen);
  switch (line) {
    case "start":
      return say("searchStarted");
    case "take":
      return taken.parent ? say("searchTook", nameOf(taken)) : say("searchTookStart");
    case "try":
      return say("searchTried", puzzle.moves[move].name, nameOfChild(search));
    case "check":
      return describeCheck(search);
    case "enqueue":
      return say("searchEnqueued", nameOf(newest));
    case "found":
      return newest.parent ? say("searchFound", nameOf(newest), boardsSeen) : say("searchFoundAtStart");
    case "exhausted":
      return say("searchExhausted", boardsSeen);
  }
}

/** @type {(search: Search) => void} */
export function showCode(search) {
  // The first line has its own test for the target.
  const line = search.line === "found" && !search.newest.parent ? "start" : search.line;
  for (const item of byId("search-code").querySelectorAll("li")) {
    item.ariaCurrent = item.dataset.line === line ? "step" : null;
  }

  // A screen reader would repeat the sentence at every move of the game if it were written again.
  const sentence = describeLine(search);
  if (byId("search-status").textContent !== sentence) byId("search-status").textContent = sentence;
}
