// The page as homework: the student plays to one target, and copies one line to hand in.
import { BoardView } from "page/board/view.js";
import { setUpGame } from "page/game/app.js";
import { movesToCopy, setUpCopyMoves } from "page/game/copy-moves.js";
import { byId } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { newGame } from "page/game/link.js";
import { puzzle } from "page/game/puzzle.js";
import { hasArrived } from "page/game/stage.js";
import { game, onChange } from "page/game/state.js";
import { commandFor } from "page/handout/command.js";
import { resume } from "page/handout/kept-work.js";

const say = phrasebook({
  tagline: [
    "Homework: reach the target in as few moves as you can, then hand in one line.",
    "作业：用尽量少的步数把当前状态变成目标状态，然后提交一行文字。",
  ],
  movesSoFar: ["Moves so far: {0}", "已走 {0} 步"],
  handIn: ["Solved in {0}. Now copy your line to hand in.", "完成！共 {0} 步。请复制要提交的内容。"],
  copyMoves: ["Copy to hand in", "复制要提交的内容"],
  whatToHandIn: ["What to hand in", "要提交什么"],
  howToHandIn: [
    "When your board is at the target, press “Copy to hand in”, and send your teacher the whole of this line, " +
      "unchanged. It holds the puzzle, the target and your moves. This browser keeps your work if you close the page.",
    "到达目标状态后，点“复制要提交的内容”，把下面这一整行原样发给老师。它包含题目、目标状态和你的操作。" +
      "关闭页面后，这个浏览器会保留你的进度。",
  ],
});

setUpGame();
setUpCopyMoves(commandFor);
const view = new BoardView(byId("target"), "div");
onChange(() => {
  view.show(game.target);
  byId("status").textContent = say(hasArrived() ? "handIn" : "movesSoFar", game.at);
  byId("command").textContent = commandFor(movesToCopy());
});
resume(newGame(puzzle.from, puzzle.target ?? puzzle.start));
