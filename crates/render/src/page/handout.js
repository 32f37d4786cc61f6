// The page as homework: the student plays to one target, and copies the moves to hand in.
import { setUpGame } from "page/game/app.js";
import { BoardView } from "page/game/board-view.js";
import { byId } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { areEqual, puzzle } from "page/game/puzzle.js";
import { currentBoard, followAddress, game, onChange } from "page/game/state.js";

const say = phrasebook({
  movesSoFar: ["Moves so far: {0}", "已走 {0} 步"],
  handIn: ["Solved in {0}. Copy your moves to hand them in.", "完成！共 {0} 步。请复制你的操作交给老师。"],
});

const target = puzzle.target ?? puzzle.start;

setUpGame();
const view = new BoardView(byId("target"), "div");
onChange(() => {
  view.show(target);
  byId("status").textContent = say(areEqual(currentBoard(), target) ? "handIn" : "movesSoFar", game.at);
});
followAddress(
  { from: puzzle.start, target, moves: [], at: 0 },
  (linked) => areEqual(linked.from, puzzle.start) && areEqual(linked.target, target),
);
