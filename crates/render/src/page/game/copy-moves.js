// Copying the player's moves, and saying just what was copied.
import { copy, enable, onClick } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { afterMoves, isAt, movesText } from "page/game/puzzle.js";
import { game, movesMade, onChange } from "page/game/state.js";
import { shortened } from "page/game/text.js";

const say = phrasebook({
  oneCopied: ["Copied 1 move: {1}.", "已复制 1 步：{1}。"],
  copied: ["Copied {0} moves: {1}.", "已复制 {0} 步：{1}。"],
  arrives: ["{0} That reaches the target.", "{0}能到达目标状态。"],
  fallsShort: ["{0} That does not reach the target.", "{0}还没有到达目标状态。"],
});

const MOST_CHARACTERS = 30;

/** @type {(moves: number[]) => boolean} */
export const arrive = (moves) => isAt(afterMoves(game.from, moves), game.target);

/** The moves made so far. A player who has stepped back through a finished game means all of it. */
export const movesToCopy = () => (!arrive(movesMade()) && arrive(game.moves) ? game.moves : movesMade());

/**
 * `textFor` gives what goes on the clipboard.
 * @type {(textFor: (moves: number[]) => string) => void}
 */
export function setUpCopyMoves(textFor) {
  onChange(() => enable("copy-moves", movesToCopy().length > 0));
  onClick("copy-moves", () => {
    const moves = movesToCopy();
    const text = shortened(movesText(moves), MOST_CHARACTERS);
    const what = say(moves.length === 1 ? "oneCopied" : "copied", moves.length, text);
    copy(textFor(moves), "moves-message", say(arrive(moves) ? "arrives" : "fallsShort", what));
  });
}
