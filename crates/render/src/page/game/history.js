// Nothing that a player made is lost. The game is kept in the address, and a change that would throw some of
// it away begins a new entry in the browser's history, so that Back restores it. The entry also holds
// the game that was put aside, which the Restore button swaps with the current one.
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

/** @typedef {"undoMoves" | "undoGame"} Undo What the Restore button says. */

/** Browsers limit how often the address may be changed. */
const SAVE_MILLISECONDS = 120;
/** Browsers keep about 50 entries, so a run of corrections that each drop this few moves shares one. */
const MOST_MOVES_IN_A_CORRECTION = 2;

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
  const aside = fragmentOf(game);
  // The entry that is left must hold its game, even if that is the one that the page opened with.
  history.replaceState(history.state, "", aside);
  history.pushState({ undo, aside }, "", fragmentOf(changed));
  saved = changed;
  update(changed, plays);
}

/**
 * How many of the first moves the second lack, from the point where the two part.
 * @type {(moves: number[], others: number[]) => number}
 */
export function droppedCount(moves, others) {
  const parting = moves.findIndex((move, at) => move !== others[at]);
  return parting < 0 ? 0 : moves.length - parting;
}

/**
 * Goes to a step of these moves, which take the place of the game's.
 * @type {(moves: number[], at: number, plays?: boolean) => void}
 */
export function replaceMoves(moves, at, plays = false) {
  const changed = { ...game, moves, at };
  const dropped = droppedCount(game.moves, moves);
  if (dropped > 0) {
    const isAnotherCorrection = dropped <= MOST_MOVES_IN_A_CORRECTION && history.state?.undo === "undoMoves";
    if (!isAnotherCorrection) return replaceGame(changed, "undoMoves", plays);
    history.replaceState({ undo: "undoMoves", aside: fragmentOf(game) }, "");
  }
  update(changed, plays);
}

/**
 * The game after more moves from its current step. If they are the ones that lie ahead, the rest stay too.
 * @type {(before: Game, more: number[]) => Game}
 */
function withMoves(before, more) {
  const made = [...before.moves.slice(0, before.at), ...more];
  const liesAhead = droppedCount(made, before.moves) === 0;
  return { ...before, moves: liesAhead ? before.moves : made, at: made.length };
}

/** @type {(more: number[]) => void} */
export function makeMoves(more) {
  const { moves, at } = withMoves(game, more);
  replaceMoves(moves, at);
}

/**
 * Makes moves in place of those that were made since the game `before`, as when `R` turns into `R'`.
 * @type {(more: number[], before: Game) => void}
 */
export function remakeMoves(more, before) {
  const changed = withMoves(before, more);
  // Only the moves of `before` are the player's work, and they may have been put aside already.
  const losesWork =
    droppedCount(before.moves, game.moves) === 0 && droppedCount(before.moves, changed.moves) > 0;
  if (losesWork) replaceMoves(changed.moves, changed.at);
  else update(changed);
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

function restore() {
  const aside = gameOf(history.state.aside);
  if (typeof aside !== "string") replaceGame(aside, history.state.undo);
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
  onClick("undo", restore);
  // `popstate` comes as the address changes. `hashchange` comes later, and a save that fell due in between
  // would write the game that was left over the one that was asked for.
  addEventListener("popstate", () => open(game));
  open(first);
}
