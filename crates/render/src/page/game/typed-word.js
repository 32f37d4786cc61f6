// The keys since the last space make a word, which is read afresh at each key. So a move is made as soon as
// its name is whole, and a further key may change it: `R` and then `'` is one move, and `1H2` turns into
// `1H 2H` at the next `H`.
import { tell } from "page/game/elements.js";
import { makeMoves, remakeMoves } from "page/game/history.js";
import { puzzle } from "page/game/puzzle.js";
import { game } from "page/game/state.js";
import { attempt, Complaint } from "page/game/text.js";
import { spelt } from "page/game/turns.js";
import { cut, EXACT, namedMoves, noMoveFits, READINGS_OF_KEYS, wholeTurn } from "page/game/vocabulary.js";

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
/** It stays while the typing goes on, since the player may be looking at the keys. */
let warning = "";
/** The game as the last key left it. Any other change to the game ends the word, and the warning. */
let gameAfterKey = game;

const playableNames = puzzle.moves.map(({ name }) => name).join(" ");

/**
 * A key is forgiven its case, even where typed text would not be, unless it can be played as it is.
 * @type {(key: string) => string}
 */
function inItsCase(key) {
  const turn = wholeTurn(key, EXACT);
  if (turn && Array.isArray(attempt(() => spelt(turn)))) return key;
  return [key, key.toUpperCase(), key.toLowerCase()].find((letter) => playableNames.includes(letter)) ?? key;
}

/**
 * Reads as much of the text as it can, provided that the rest may yet become a move.
 * @type {(text: string, before: Game) => Word | undefined}
 */
function readWord(text, before) {
  for (let end = text.length; end >= 0; end--) {
    const rest = text.slice(end);
    if (!namedMoves.some(({ name }) => name.startsWith(rest))) continue;
    const turns = attempt(() => cut(text.slice(0, end), READINGS_OF_KEYS));
    if (Array.isArray(turns)) return { text, turns, rest, before };
  }
}

/** @type {(word: Word) => void} */
function play(word) {
  const spellings = word.turns.map((turn) => attempt(() => spelt(turn)));
  const moves = spellings.filter(Array.isArray).flat();
  if (typing) remakeMoves(moves, word.before);
  else makeMoves(moves);
  const complaint = spellings.find((it) => it instanceof Complaint);
  warning = complaint?.message ?? warning;
  typing = complaint ? null : word;
}

/**
 * Ends the word. What is left of it, and any key that fitted nothing, is complained of.
 * @type {(strayKey?: string) => void}
 */
function endWord(strayKey = "") {
  let unread = (typing?.rest ?? "") + strayKey;
  const last = typing?.turns.at(-1);
  // On 12 pancakes, the 3 of `F23` shows that `F2` was not meant.
  if (typing && last && !typing.rest && /[\d']/.test(strayKey)) {
    unread = typing.text.slice(-last.length) + strayKey;
    play({ ...typing, turns: typing.turns.slice(0, -1) });
  }
  if (unread) warning = noMoveFits(unread).message;
  typing = null;
}

/** @type {(key: string) => void} */
function addKey(key) {
  const longer = typing && readWord(typing.text + key, typing.before);
  if (longer) return play(longer);
  const fresh = readWord(key, game);
  endWord(fresh ? "" : key);
  if (fresh) play(fresh);
}

/**
 * Takes a character of a move's name, or a space or a comma between moves.
 * @type {(key: string) => void}
 */
export function typeKey(key) {
  if (game !== gameAfterKey) [typing, warning] = [null, ""];
  if (" ,".includes(key)) endWord();
  else addKey(inItsCase(key));
  gameAfterKey = game;
  tell("game-message", warning || (typing?.rest ? `${typing.rest}…` : ""));
}
