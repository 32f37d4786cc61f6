// The panel that shows how many boards lie at each distance from the start.
import { known } from "page/answers/known.js";
import { lookUp } from "page/answers/look-up.js";
import { byId, make } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { puzzle } from "page/game/puzzle.js";
import { currentBoard, onChange } from "page/game/state.js";

const say = phrasebook({
  distances: ["How far is each board?", "每个状态要走几步？"],
  distancesNote: [
    "Your board is at distance {0} from the start. Boards there: {1} of {2}.",
    "从初始状态走到当前状态最少要 {0} 步。这样的状态有 {1} 个，全部状态共 {2} 个。",
  ],
  logScale: ["Boards by moves from the start, on a log scale", "横轴是最少步数，纵轴是状态个数（对数刻度）"],
});

const MOST_LABELS = 12;

/** @type {(counts: number[]) => HTMLElement[]} */
function barsFor(counts) {
  const most = counts.reduce((a, b) => Math.max(a, b));
  const labelEvery = Math.ceil(counts.length / MOST_LABELS);
  return counts.map((count, distance) => {
    const bar = make("div", "bar");
    bar.style.height = `${(100 * Math.log(2 * count)) / Math.log(2 * most)}%`;
    bar.title = `${distance}: ${grouped(count)}`;
    if (distance % labelEvery === 0) bar.dataset.distance = String(distance);
    return bar;
  });
}

export function setUpDistances() {
  const { counts } = known;
  byId("distances").hidden = !counts;
  if (!counts) return;
  const bars = barsFor(counts);
  for (const bar of bars) byId("bars").append(bar);
  const total = grouped(counts.reduce((a, b) => a + b));
  onChange(() => {
    // A link may begin from a board that the start does not lead to.
    const way = lookUp(puzzle.start, currentBoard());
    byId("bars").querySelector(".here")?.classList.remove("here");
    byId("distances-note").textContent = "";
    if (!Array.isArray(way)) return;
    bars[way.length].classList.add("here");
    byId("distances-note").textContent = say("distancesNote", way.length, grouped(counts[way.length]), total);
  });
}
