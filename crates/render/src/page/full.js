// The page with its answers: advice, any target, the distances and the search.
import { setUpAdvice } from "page/answers/advice.js";
import { setUpDistances } from "page/lessons/distances.js";
import { firstTarget, lookUp } from "page/answers/look-up.js";
import { setUpSearch } from "page/lessons/search-panel.js";
import { setUpTarget } from "page/answers/target.js";
import { setUpGame } from "page/game/app.js";
import { moveNames, puzzle } from "page/game/puzzle.js";
import { readBoard } from "page/game/read-board.js";
import { followAddress } from "page/game/state.js";
import { Complaint } from "page/game/text.js";

setUpGame();
setUpTarget();
setUpAdvice();
setUpDistances();
setUpSearch();
followAddress({ from: puzzle.start, target: firstTarget, moves: [], at: 0 });

/**
 * For the browser's console: the names of the moves from the start to a board, or why there are none.
 * @type {(text: string) => string[] | string}
 */
function answerFor(text) {
  const board = readBoard(text, puzzle.isClockwise);
  const way = board instanceof Complaint ? board.message : lookUp(puzzle.start, board);
  return typeof way === "string" ? way : moveNames(way);
}
Object.assign(window, { answerFor });
