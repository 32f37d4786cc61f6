// The player's board, and the buttons that make moves on it.
import { BoardView } from "page/board/view.js";
import { byId, make, setVariables } from "page/game/elements.js";
import { makeMoves } from "page/game/history.js";
import { phrasebook } from "page/game/language.js";
import { isAt, puzzle } from "page/game/puzzle.js";
import { currentBoard, game, movesMade, onChange } from "page/game/state.js";

phrasebook({
  board: ["Your board", "当前状态"],
  target: ["Target", "目标状态"],
});

const MOST_LARGE_BUTTONS = 6;

export const moveButtons = puzzle.moves.map(({ name }) => make("button", "move", name));

export const hasArrived = () => isAt(currentBoard(), game.target);

/** On a phone, the button that changed the board may be far below it. */
export const bringBoardIntoView = () => byId("boards").scrollIntoView({ block: "nearest" });

export function setUpStage() {
  const view = new BoardView(byId("board"), "div");
  onChange(() => {
    view.show(game.from, movesMade());
    byId("game").classList.toggle("solved", game.at > 0 && hasArrived());
  });
  byId("moves").append(...moveButtons);
  setVariables(byId("moves"), { letters: Math.max(...puzzle.moves.map(({ name }) => name.length)) });
  byId("moves").classList.toggle("many", moveButtons.length > MOST_LARGE_BUTTONS);
  for (const [move, button] of moveButtons.entries()) button.onclick = () => makeMoves([move]);
}
