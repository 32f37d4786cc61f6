// Playing from the keyboard. A move is made as soon as its name is whole, and a further key may turn
// it into another: `R` and then `'` is one move, and so is `F`, `1`, `2`.
import { tell } from "page/game/elements.js";
import { game, jump, update, withMoves } from "page/game/state.js";
import { attempt, Complaint, folded } from "page/game/text.js";
import { spelt } from "page/game/turns.js";
import { EXACT, LOOSEST, namedMoves, noMoveFits, wholeTurn } from "page/game/vocabulary.js";

/** @import { Game } from "page/game/link.js" */

/**
 * The word being typed, with the game before it and as it left it.
 * @type {{word: string, before: Game, after: Game} | null}
 */
let typing = null;

/**
 * Takes the word as the move after this game, if it is a move or may become one.
 * @type {(word: string, before: Game) => boolean}
 */
function tryWord(word, before) {
  // A key is forgiven its case, even where typed text would not be.
  const turn = wholeTurn(word, EXACT) ?? wholeTurn(word, LOOSEST);
  const beginsAName = namedMoves.some(({ name }) => name.toLowerCase().startsWith(word.toLowerCase()));
  if (!turn && !beginsAName) return false;
  const moves = turn && attempt(() => spelt(turn));
  update(Array.isArray(moves) ? withMoves(before, moves) : before);
  if (!Array.isArray(moves)) tell("game-message", moves instanceof Complaint ? moves.message : `${word}…`);
  typing = { word, before, after: game };
  return true;
}

/**
 * Says whether the key was for a move.
 * @type {(key: string) => boolean}
 */
function typeKey(key) {
  const earlier = typing?.after === game ? typing : null;
  typing = null;
  if (earlier && tryWord(earlier.word + key, earlier.before)) return true;
  if (tryWord(key, game)) return true;
  if (!earlier || !/[\d']/.test(key)) return false;
  // The move that the word had made is not the one that was meant.
  update(earlier.before);
  tell("game-message", noMoveFits(earlier.word + key).message);
  return true;
}

/**
 * Whether the key is not for the page, as it is for a box or is one of the browser's shortcuts.
 * @type {(event: KeyboardEvent) => boolean}
 */
export function isForSomethingElse({ key, target, ctrlKey, metaKey, altKey }) {
  const isInput = target instanceof HTMLInputElement;
  const isForInput = isInput && (target.type === "text" || key.startsWith("Arrow"));
  return isForInput || target instanceof HTMLSelectElement || ctrlKey || metaKey || altKey;
}

export function setUpKeyboard() {
  addEventListener("keydown", (event) => {
    const { key } = event;
    if (isForSomethingElse(event)) return;
    if (key === "ArrowLeft") jump(game.at - 1);
    else if (key === "ArrowRight") jump(game.at + 1);
    // A longer name, such as F5, is of a key that types nothing.
    else if (key.length > 1 || !typeKey(folded(key))) return;
    event.preventDefault();
  });
}
