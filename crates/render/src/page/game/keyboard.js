// Playing from the keyboard. The keys since the last space make a word, which is read afresh at each key.
// So a move is made as soon as its name is whole, and a further key may change it: `R` and then `'` is one
// move, and `1H2` turns into `1H 2H` at the next `H`.
import { tell } from "page/game/elements.js";
import { makeMoves } from "page/game/history.js";
import { puzzle } from "page/game/puzzle.js";
import { game, jump } from "page/game/state.js";
import { attempt, Complaint, folded } from "page/game/text.js";
import { spelt } from "page/game/turns.js";
import { cut, namedMoves, noMoveFits } from "page/game/vocabulary.js";

/** @import { Game } from "page/game/link.js" */
/** @import { Fit } from "page/game/vocabulary.js" */

/**
 * @typedef {object} Word
 * @property {string} text
 * @property {Fit[]} turns
 * @property {string} rest What follows the turns: the beginning of a name.
 * @property {Game} before The game before the word's first key.
 */

/** @type {Word | null} */
let typing = null;
/** The game as the word left it. Any other change to the game ends the word. */
let gameAfterWord = game;
/** A space presses a button that was reached by Tab, and at other times only separates moves. */
let doesSpacePress = true;

const playableNames = puzzle.moves.map(({ name }) => name).join(" ");

/**
 * A key is forgiven its case, even where typed text would not be.
 * @type {(key: string) => string}
 */
const inItsCase = (key) =>
  [key, key.toUpperCase(), key.toLowerCase()].find((letter) => playableNames.includes(letter)) ?? key;

/**
 * Reads as much of the text as it can, provided that the rest may yet become a move.
 * @type {(text: string, before: Game) => Word | undefined}
 */
function readWord(text, before) {
  for (let end = text.length; end >= 0; end--) {
    const rest = text.slice(end);
    if (!namedMoves.some(({ name }) => name.startsWith(rest))) continue;
    const turns = attempt(() => cut(text.slice(0, end)));
    if (Array.isArray(turns)) return { text, turns, rest, before };
  }
}

/** @type {(word: Word) => void} */
function play(word) {
  const spellings = word.turns.map((turn) => attempt(() => spelt(turn)));
  const complaint = spellings.find((it) => it instanceof Complaint);
  makeMoves(spellings.filter(Array.isArray).flat(), word.before);
  tell("game-message", complaint?.message ?? (word.rest && `${word.rest}…`));
  typing = complaint ? null : word;
  gameAfterWord = game;
}

/** @type {(word: Word | null, key: string) => void} */
function complain(word, key) {
  let unread = (word?.rest ?? "") + key;
  const last = word?.turns.at(-1);
  // On 12 pancakes, the 3 of `F23` shows that `F2` was not meant.
  if (word && last && !word.rest && /[\d']/.test(key)) {
    unread = word.text.slice(-last.length) + key;
    play({ ...word, turns: word.turns.slice(0, -1) });
  }
  typing = null;
  tell("game-message", noMoveFits(unread).message);
}

/**
 * Says whether the key was meant for a move.
 * @type {(key: string) => boolean}
 */
function typeKey(key) {
  const earlier = game === gameAfterWord ? typing : null;
  const word = (earlier && readWord(earlier.text + key, earlier.before)) ?? readWord(key, game);
  if (!word && !/[\p{L}\d']/u.test(key)) return false;
  if (word) play(word);
  else complain(earlier, key);
  doesSpacePress = false;
  return true;
}

/**
 * Whether the key is not for the page, as it is for a box or is one of the browser's shortcuts.
 * @type {(event: KeyboardEvent) => boolean}
 */
export function isForSomethingElse({ key, target, ctrlKey, metaKey, altKey }) {
  const isIn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  const takesArrows = isIn("input, select, .tray");
  return (
    isIn("textarea, input[type=text]") || (takesArrows && /^Arrow/.test(key)) || ctrlKey || metaKey || altKey
  );
}

/**
 * Says whether the key was the page's.
 * @type {(key: string) => boolean}
 */
function press(key) {
  if (key === "Tab") doesSpacePress = true;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    jump(game.at + (key === "ArrowLeft" ? -1 : 1));
    return true;
  }
  if (key === " " || key === ",") {
    typing = null;
    return !doesSpacePress;
  }
  // A longer name, such as F5, is of a key that types nothing.
  return key.length === 1 && typeKey(inItsCase(key));
}

export function setUpKeyboard() {
  addEventListener("pointerdown", () => (doesSpacePress = false));
  addEventListener("keydown", (event) => {
    if (!isForSomethingElse(event) && press(folded(event.key))) event.preventDefault();
  });
  // A button is pressed as the space comes up.
  addEventListener("keyup", (event) => {
    if (event.key === " " && !doesSpacePress && !isForSomethingElse(event)) event.preventDefault();
  });
}
