// How the player is doing, a hint, and the answer, played or as text.
import { known } from "page/answers/known.js";
import { firstGame, lookUp, restOf } from "page/answers/look-up.js";
import { byId, copy, enable, onClick, tell } from "page/game/elements.js";
import { replaceGame, replaceMoves } from "page/game/history.js";
import { isForSomethingElse } from "page/game/keyboard.js";
import { phrasebook } from "page/game/language.js";
import { areEqual, movesText, puzzle } from "page/game/puzzle.js";
import { bringBoardIntoView, hasArrived, moveButtons } from "page/game/stage.js";
import { currentBoard, game, movesMade, onChange } from "page/game/state.js";

/** @import { Path } from "page/answers/look-up.js" */
/** @import { Board } from "page/game/puzzle.js" */

const say = phrasebook({
  oneLeft: ["1 move to go", "还需 1 步"],
  left: ["{0} moves to go", "还需 {0} 步"],
  atMostLeft: ["At most {0} to go", "最多还需 {0} 步"],
  atTarget: [
    "The board is at its target: scramble it, or set another.",
    "现在就是目标状态，可以打乱或换个目标。",
  ],
  solved: ["Solved in {0}!", "完成！共 {0} 步。"],
  solvedBest: ["Solved in {0}: no sequence is shorter!", "完成！共 {0} 步，已经是最少的了。"],
  solvedLonger: ["Solved in {0}. The shortest takes {1}.", "完成！用了 {0} 步，最少只要 {1} 步。"],
  unreachable: ["These moves cannot reach the target", "用这些操作变不出目标状态"],
  reachable: ["The target can be reached", "目标状态可以到达"],
  unknown: ["Free play", "自由练习"],
  tooLarge: [
    "This puzzle is too large for the page to hold every answer.",
    "这个谜题的状态太多，页面存不下所有答案。",
  ],
  cannotCheck: [" It cannot tell whether this target can be reached.", "它也判断不了这个目标能否到达。"],
  oneAnswer: [" It has the answer to the game that it opened with.", "页面里有原题的答案。"],
  mayBeLonger: [
    " That answer has {0} moves, and may not be the shortest: none has fewer than {1}.",
    "这个答案有 {0} 步，不一定最短，但至少需要 {1} 步。",
  ],
  firstGame: ["Back to that game", "回到原题"],
  hint: ["Hint", "提示"],
  stepBack: [
    "Step back: this is off the one path that the page knows.",
    "请后退：这里已经不在页面知道的那条路径上了。",
  ],
  hinted: ["Try {0}.", "试试 {0}。"],
  solve: ["Play the answer", "播放答案"],
  answer: ["The answer as text", "查看答案"],
  copyAnswer: ["Copy", "复制"],
  answerCopied: ["The answer is copied.", "答案已复制。"],
});

/** The path of a game that was drawn on a large puzzle, like a best effort, may not be the shortest. */
const mayBeLonger = () => game.path.length > 0 || known.atLeast !== null;

/** @type {(board: Board) => Path} */
const pathFrom = (board) => restOf(game.from, game.path, board) ?? lookUp(board, game.target);

const restOfPath = () => (hasArrived() ? [] : pathFrom(currentBoard()));
const wholePath = () => pathFrom(game.from);

/** @type {(path: Path) => path is number[]} */
const hasMoves = (path) => Array.isArray(path) && path.length > 0;

/** @type {(rest: Path, whole: Path) => string} */
function statusText(rest, whole) {
  // A move can always be undone by repeating it, so a wrong one never puts the target out of reach.
  if (rest === "unknown" && Array.isArray(whole)) return say("reachable");
  if (typeof rest === "string") return say(rest);
  if (rest.length === 1) return say("oneLeft");
  if (rest.length > 1) return say(mayBeLonger() ? "atMostLeft" : "left", rest.length);
  if (game.at === 0) return say("atTarget");
  if (!hasMoves(whole) || mayBeLonger()) return say("solved", game.at);
  return say(game.at <= whole.length ? "solvedBest" : "solvedLonger", game.at, whole.length);
}

/** @type {(whole: Path) => string} */
function limitsText(whole) {
  let text = say("tooLarge");
  if (whole === "unknown") text += say("cannotCheck");
  if (known.answer) text += say("oneAnswer");
  if (known.answer && known.atLeast !== null) text += say("mayBeLonger", known.answer.length, known.atLeast);
  return text;
}

function showAdvice() {
  const [rest, whole] = [restOfPath(), wholePath()];
  byId("status").textContent = statusText(rest, whole);
  enable("hint", !hasArrived() && (hasMoves(rest) || hasMoves(whole)));
  enable("solve", hasMoves(rest) || hasMoves(whole));
  for (const button of moveButtons) button.classList.remove("hinted");

  byId("answer").hidden = !hasMoves(whole);
  byId("answer-text").textContent = hasMoves(whole) ? movesText(whole) : "";
  byId("limits").hidden = known.tree !== null;
  byId("limits-text").textContent = limitsText(whole);
  const isFirstGame = areEqual(game.from, firstGame.from) && areEqual(game.target, firstGame.target);
  byId("first-game").hidden = !known.answer || isFirstGame;
}

function hint() {
  const rest = restOfPath();
  if (!hasMoves(rest)) return tell("game-message", say("stepBack"));
  moveButtons[rest[0]].classList.add("hinted");
  tell("game-message", say("hinted", puzzle.moves[rest[0]].name));
}

/** Plays the rest of the path. If the board is at the target or off the one known path, it plays it all. */
function playAnswer() {
  const [rest, whole] = [restOfPath(), wholePath()];
  if (hasMoves(rest)) replaceMoves([...movesMade(), ...rest], game.at + 1, true);
  else if (hasMoves(whole)) replaceMoves(whole, 0, true);
  bringBoardIntoView();
}

export function setUpAdvice() {
  onChange(showAdvice);
  onClick("hint", hint);
  onClick("solve", playAnswer);
  onClick("first-game", () => replaceGame(firstGame, "undoGame"));
  onClick("copy-answer", () => copy(byId("answer-text").textContent, "answer-message", say("answerCopied")));
  addEventListener("keydown", (event) => {
    if (event.key === "?" && !isForSomethingElse(event)) byId("hint").click();
  });
}
