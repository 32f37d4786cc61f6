// The controls of the search lesson: step back and forward, play, and skip to the target.
import { known } from "page/answers/known.js";
import { byId, enable, onClick } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { areEqual, puzzle } from "page/game/puzzle.js";
import { game, onChange } from "page/game/state.js";
import { hasShortRanks } from "page/lessons/rank.js";
import { forgetLayout, showSearch } from "page/lessons/search-view.js";
import { MOST_CELLS, Search } from "page/lessons/search.js";

const say = phrasebook({
  searchTitle: ["Watch breadth-first search", "看广度优先搜索怎么找"],
  searchNote: [
    "The search takes a board from the front of a queue, tries each move on it, and puts every new board at the back. " +
      "Here each board is named by the moves that lead to it.",
    "广度优先搜索（BFS）每次从队首取出一个状态，依次尝试每种操作，把没见过的状态放到队尾。这里每个状态都用到达它的操作序列来称呼。",
  ],
  searchRankUse: [
    "A board's Cantor rank can be its index in the array that says which boards have been seen.",
    "用康托展开的值作下标，就能用一个数组记录哪些状态见过。",
  ],
  searchTooLarge: [
    "This puzzle has so many boards that the page can only find a target a few moves away.",
    "这道题的状态太多，页面只能搜到几步之内的目标。",
  ],
  searchBack: ["Back", "上一步"],
  searchStep: ["Step", "下一步"],
  searchPlay: ["Play", "播放"],
  searchPause: ["Pause", "暂停"],
  searchTarget: ["To the target", "直到目标"],
  searchAgain: ["Start again", "从头再来"],
  searchStride: ["One step is", "每一步走"],
  searchByLine: ["a line", "一行"],
  searchByBoard: ["a board", "一个状态"],
  searchByLevel: ["a level", "一层"],
});

const PLAY_MILLISECONDS = 1100;
/** A long step lets the browser draw after this many lines, so that the page never stalls. */
const LINES_PER_SLICE = 20_000;

/**
 * A stride says where a step may stop. These are by the id of the button that chooses each.
 * @type {Record<string, (search: Search) => boolean>}
 */
const STRIDES = {
  "search-by-line": () => true,
  "search-by-board": (search) => search.isBetweenBoards,
  "search-by-level": (search) => search.isBetweenLevels,
};

const lesson = /** @type {HTMLDetailsElement} */ (byId("search"));

let search = new Search(game.from, game.target);
let stride = "search-by-line";
/** The timer that goes on playing or finishes a long step, or 0. */
let timer = 0;

function show() {
  showSearch(search);
  for (const id of ["search-step", "search-play", "search-target"]) enable(id, !search.isOver);
  for (const id of ["search-back", "search-again"]) enable(id, search.line !== "start");
  byId("search-play").textContent = say(timer ? "searchPause" : "searchPlay");
  for (const id of Object.keys(STRIDES)) byId(id).ariaPressed = String(id === stride);
}

function cancelTimer() {
  clearTimeout(timer);
  timer = 0;
}

function pause() {
  cancelTimer();
  show();
}

/** @type {(next: () => void, milliseconds: number) => void} */
function showAndPlan(next, milliseconds) {
  cancelTimer();
  timer = setTimeout(next, milliseconds);
  show();
}

/**
 * Runs or undoes at least one line, goes on until `isDone`, and then calls `finish`.
 * @type {(oneLine: () => void, isDone: () => boolean, finish: () => void) => void}
 */
function repeat(oneLine, isDone, finish) {
  for (let lines = 0; lines < LINES_PER_SLICE; lines++) {
    oneLine();
    if (isDone()) return finish();
  }
  showAndPlan(() => repeat(oneLine, isDone, finish), 0);
}

const runLine = () => search.step();
const undoLine = () => search.stepBack();
const canStopGoingForward = () => search.isOver || STRIDES[stride](search);
const canStopGoingBack = () => search.line === "start" || STRIDES[stride](search);

function play() {
  repeat(runLine, canStopGoingForward, () =>
    search.isOver ? pause() : showAndPlan(play, PLAY_MILLISECONDS),
  );
}

/** @param {string} id */
function chooseStride(id) {
  stride = id;
  show();
}

function startAgain() {
  search = new Search(game.from, game.target);
  pause();
}

/** A folded lesson does nothing, and catches up with the game when it is opened. */
function followGame() {
  if (!lesson.open) return cancelTimer();
  const isSameGame = areEqual(search.visits[0].board, game.from) && areEqual(search.target, game.target);
  if (isSameGame) return show();
  forgetLayout();
  startAgain();
}

/** How many boards fit in a row depends on the width of the lesson. */
function followWidth() {
  let width = innerWidth;
  addEventListener("resize", () => {
    // A phone changes its height whenever its address bar slides away, which changes nothing here.
    if (innerWidth === width) return;
    width = innerWidth;
    forgetLayout();
    followGame();
  });
}

/** The multinomial coefficient: n!, divided by k! for each group of k identical tiles. */
function countArrangements() {
  const copies = puzzle.tileNames.map(() => 0);
  let arrangements = 1;
  for (const [cell, tile] of puzzle.start.entries()) {
    copies[tile]++;
    arrangements *= (cell + 1) / copies[tile];
  }
  return arrangements;
}

export function setUpSearch() {
  const isSmall = known.counts !== null || countArrangements() * puzzle.start.length <= MOST_CELLS;
  lesson.open = isSmall;
  byId("search-too-large").hidden = isSmall;
  byId("search-rank-use").hidden = !hasShortRanks;

  onClick("search-back", () => repeat(undoLine, canStopGoingBack, pause));
  onClick("search-step", () => repeat(runLine, canStopGoingForward, pause));
  onClick("search-play", () => (timer ? pause() : play()));
  onClick("search-target", () => repeat(runLine, () => search.isOver, pause));
  onClick("search-again", startAgain);
  for (const id of Object.keys(STRIDES)) onClick(id, () => chooseStride(id));

  onChange(followGame);
  lesson.addEventListener("toggle", followGame);
  followWidth();
}
