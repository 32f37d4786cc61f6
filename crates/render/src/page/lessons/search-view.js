// Lays out the parts of the search lesson, and has each of them drawn.
import { byId } from "page/game/elements.js";
import { blankCard } from "page/lessons/search-cards.js";
import { showCode } from "page/lessons/search-code.js";
import { showLevels } from "page/lessons/search-levels.js";
import { showPath } from "page/lessons/search-path.js";
import { showQueue } from "page/lessons/search-queue.js";
import { showTree } from "page/lessons/search-tree.js";

/** @import { Search } from "page/lessons/search.js" */

/** Three rows of cards that are taller than this do not fit on a laptop's screen with the controls. */
const TALL_CARD_PIXELS = 145;
/** The least room between two cards. */
const GAP_PIXELS = 4;

/**
 * How many cards fit side by side, once that has been measured.
 * @type {{tree: number, queue: number} | undefined}
 */
let columns;

/** Each puzzle draws its boards in a shape of its own, so a card has to be measured. */
function measureColumns() {
  const sample = blankCard();
  byId("search-taken").replaceChildren(sample);
  const { width, height } = sample.getBoundingClientRect();
  byId("search-stage").classList.toggle("tall-cards", height > TALL_CARD_PIXELS);

  /** @type {(id: string) => number} */
  const cardsAcross = (id) =>
    Math.max(1, Math.floor((byId(id).clientWidth + GAP_PIXELS) / (width + GAP_PIXELS)));
  return { tree: cardsAcross("search-children"), queue: cardsAcross("search-queue") };
}

export function forgetLayout() {
  columns = undefined;
  byId("search-body").style.minHeight = "";
}

/** @type {(search: Search) => void} */
export function showSearch(search) {
  columns ??= measureColumns();
  showCode(search);
  showTree(search, columns.tree);
  showQueue(search, columns.queue);
  showPath(search);
  showLevels(search);

  // The lesson is last on the page. If it shrank, the page would scroll and take the buttons from the pointer.
  const body = byId("search-body");
  body.style.minHeight = `${body.getBoundingClientRect().height}px`;
}
