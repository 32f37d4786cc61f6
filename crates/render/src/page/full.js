// The page with its answers: advice, any target, and the lessons.
import { setUpAdvice } from "page/answers/advice.js";
import { setUpDraws } from "page/answers/draws.js";
import { firstGame, lookUp } from "page/answers/look-up.js";
import { setUpTarget } from "page/answers/target.js";
import { setUpTargetBox } from "page/answers/target-box.js";
import { setUpGame } from "page/game/app.js";
import { setUpCopyMoves } from "page/game/copy-moves.js";
import { followAddress } from "page/game/history.js";
import { phrasebook } from "page/game/language.js";
import { moveNames, movesText, puzzle } from "page/game/puzzle.js";
import { readBoard } from "page/game/read-board.js";
import { Complaint } from "page/game/text.js";
import { setUpDistances } from "page/lessons/distances.js";
import { setUpSearch } from "page/lessons/search-panel.js";

phrasebook({
  tagline: ["Reach the target in as few moves as you can.", "用尽量少的步数，把它变成目标状态。"],
  copyMoves: ["Copy moves", "复制操作"],
});

setUpGame();
setUpCopyMoves(movesText);
setUpTarget();
setUpTargetBox();
setUpDraws();
setUpAdvice();
setUpDistances();
setUpSearch();
followAddress(firstGame);

/**
 * For the browser's console: the names of the moves from the start to a board, or why there are none.
 * @type {(text: string) => string[] | string}
 */
function answerFor(text) {
  const board = readBoard(text, puzzle.isClockwise);
  const path = board instanceof Complaint ? board.message : lookUp(puzzle.start, board);
  return typeof path === "string" ? path : moveNames(path);
}
Object.assign(window, { answerFor });
