// The controls of the search: step, play, and skip ahead.
import { Search } from "page/answers/search.js";
import { showSearch } from "page/answers/search-view.js";
import { byId, enable, onClick } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { areEqual, puzzle } from "page/game/puzzle.js";
import { game, onChange } from "page/game/state.js";

const say = phrasebook({
  searchStep: ["Step", "下一步"],
  searchPlay: ["Play", "自动播放"],
  searchPause: ["Pause", "暂停"],
  searchLevel: ["Next level", "到下一层"],
  searchTarget: ["To the target", "直到目标"],
  searchAgain: ["Start again", "从头再来"],
});

const STEP_MILLISECONDS = 900;
/** A skip works for this long at a time, so that the page never stalls. */
const SLICE_MILLISECONDS = 12;

let search = new Search(game.from, game.target);
/** The timer that goes on playing or skipping, or 0. */
let timer = 0;

const isOver = () => search.state !== "searching";

function show() {
  showSearch(search);
  for (const id of ["search-step", "search-play", "search-level", "search-target"]) enable(id, !isOver());
  enable("search-again", search.front > 0);
  byId("search-play").textContent = say(timer ? "searchPause" : "searchPlay");
}

/**
 * Shows the search, and does `next` after a while, in place of whatever was planned.
 * @type {(next?: () => void, milliseconds?: number) => void}
 */
function showAndPlan(next, milliseconds) {
  clearTimeout(timer);
  timer = next && !isOver() ? setTimeout(next, milliseconds) : 0;
  show();
}

function step() {
  search.step();
  showAndPlan();
}

function play() {
  search.step();
  showAndPlan(play, STEP_MILLISECONDS);
}

/** @type {(goesOn: () => boolean) => void} */
function skipWhile(goesOn) {
  const deadline = performance.now() + SLICE_MILLISECONDS;
  while (!isOver() && goesOn() && performance.now() < deadline) search.step();
  showAndPlan(!isOver() && goesOn() ? () => skipWhile(goesOn) : undefined);
}

/** Takes every board of the level that is at the front of the queue. That fills the next level. */
function skipLevel() {
  const { level } = search.visits[search.front];
  skipWhile(() => search.visits[search.front].level === level);
}

function startAgain() {
  search = new Search(game.from, game.target);
  showAndPlan();
}

export function setUpSearch() {
  byId("rank-use").hidden = !puzzle.hasRanks;
  onClick("search-step", step);
  onClick("search-play", () => (timer ? showAndPlan() : play()));
  onClick("search-level", skipLevel);
  onClick("search-target", () => skipWhile(() => true));
  onClick("search-again", startAgain);
  onChange(() => {
    const isSameGame = areEqual(search.visits[0].board, game.from) && areEqual(search.target, game.target);
    if (isSameGame) show();
    else startAgain();
  });
}
