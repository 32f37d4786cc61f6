// Nothing that a player made is lost. The game is kept in the address, and a change that would throw some of
// it away begins a new entry in the browser's history, so that Back, or the page's own Undo, restores it.
import { byId, onClick, tell } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { fragmentOf, gameOf } from "page/game/link.js";
import { game, onChange, update } from "page/game/state.js";

/** @import { Game } from "page/game/link.js" */

const say = phrasebook({
  badLink: ["This link is damaged, so it was not opened.", "这个链接不完整或已损坏，没有打开。"],
  foreignLink: ["This link is for another puzzle, so it was not opened.", "这个链接属于另一道题，没有打开。"],
  newerLink: ["This link needs a newer version of the page.", "这个链接需要新版的页面才能打开。"],
  undoMoves: ["Restore moves", "恢复原操作"],
  undoGame: ["Restore game", "恢复上一局"],
});

/** @typedef {"undoMoves" | "undoGame"} Undo What the button that goes back says. */

/** Browsers limit how often the address may be changed. */
const SAVE_MILLISECONDS = 120;

/** The game that the address stands for. */
let saved = game;
/** The timer that holds back the next save, or 0. */
let pause = 0;

function save() {
  if (game !== saved) history.replaceState(history.state, "", fragmentOf(game));
  saved = game;
}

/** Saves at once, unless the last save was only just now. Then it saves when the pause is over. */
function saveSoon() {
  if (pause || game === saved) return;
  save();
  pause = setTimeout(() => {
    pause = 0;
    saveSoon();
  }, SAVE_MILLISECONDS);
}

/**
 * A change that throws moves or a target away.
 * @type {(changed: Game, undo: Undo, plays?: boolean) => void}
 */
export function replaceGame(changed, undo, plays = false) {
  // The entry that is left must hold its game, even if that is the one that the page opened with.
  history.replaceState(history.state, "", fragmentOf(game));
  history.pushState({ undo }, "", fragmentOf(changed));
  saved = changed;
  update(changed, plays);
}

/** @type {(moves: number[], first: number[]) => boolean} */
const beginsWith = (moves, first) => first.every((move, at) => move === moves[at]);

/**
 * Goes to a step of these moves, which take the place of the game's.
 * @type {(moves: number[], at: number, plays?: boolean) => void}
 */
export function replaceMoves(moves, at, plays = false) {
  if (beginsWith(moves, game.moves)) update({ ...game, moves, at }, plays);
  else replaceGame({ ...game, moves, at }, "undoMoves", plays);
}

/**
 * Makes moves on the board as it stands. If they are the ones that lie ahead, the rest of those stay.
 * The keyboard reads a word afresh at each key, so it gives the game as it was `before` the word.
 * @type {(more: number[], before?: Game) => void}
 */
export function makeMoves(more, before = game) {
  const moves = [...before.moves.slice(0, before.at), ...more];
  const at = moves.length;
  if (beginsWith(before.moves, moves)) update({ ...before, at });
  else if (game.moves === before.moves) replaceMoves(moves, at);
  // An earlier key of the word has already put aside whatever lay ahead.
  else update({ ...before, moves, at });
}

/**
 * The game of a link, or why it cannot be opened.
 * @type {(fragment: string, isAllowed?: (game: Game) => boolean) => Game | string}
 */
export function readLink(fragment, isAllowed = () => true) {
  const linked = gameOf(fragment);
  if (typeof linked === "string") return say(linked);
  return isAllowed(linked) ? linked : say("foreignLink");
}

function showUndo() {
  const undo = history.state?.undo;
  byId("undo").hidden = !undo;
  if (undo) byId("undo").textContent = say(undo);
}

/**
 * Shows the game of the address, now and whenever that changes. The plain address stands for `first`.
 * A link that cannot be opened is left in the address bar, and the game as it was.
 * @type {(first: Game, isAllowed?: (game: Game) => boolean) => void}
 */
export function followAddress(first, isAllowed) {
  /** @param {Game} current */
  function open(current) {
    const linked = location.hash ? readLink(location.hash, isAllowed) : first;
    saved = typeof linked === "string" ? current : linked;
    update(saved);
    if (typeof linked === "string") tell("game-message", linked);
  }
  onChange(saveSoon);
  onChange(showUndo);
  onClick("undo", () => history.back());
  // `popstate` comes as the address changes. `hashchange` comes later, and a save that fell due in between
  // would write the game that was left over the one that was asked for.
  addEventListener("popstate", () => open(game));
  open(first);
}
