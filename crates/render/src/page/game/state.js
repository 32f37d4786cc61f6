// The current game: changing it, playing it back, and keeping it in the address bar and the history.
import { clearMessages, tell } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { fragmentOf, gameOf } from "page/game/link.js";
import { afterMoves, puzzle } from "page/game/puzzle.js";

/** @import { Game } from "page/game/link.js" */

const say = phrasebook({
  badLink: ["This link is damaged, or is for another puzzle.", "链接不完整，或者属于另一道题。"],
  foreignLink: ["This link is for another puzzle, so it was not opened.", "这个链接属于另一道题，没有打开。"],
  newerLink: ["This link needs a newer version of the page.", "这个链接需要新版的页面才能打开。"],
});

const STEP_MILLISECONDS = 650;
/** Browsers limit how often the address may be changed. */
const SAVE_MILLISECONDS = 120;

/**
 * Other modules read it, and change it only through the functions here.
 * @type {Game}
 */
export let game = { from: puzzle.start, target: puzzle.start, moves: [], at: 0 };
/** The timer that plays the moves, or 0. */
let player = 0;
/** The timer that is about to put the game in the address bar, or 0. */
let saver = 0;
/** @type {(() => void)[]} */
const painters = [];

export const isPlaying = () => player !== 0;
export const movesMade = () => game.moves.slice(0, game.at);
export const currentBoard = () => afterMoves(game.from, movesMade());

/**
 * `paint` is called whenever the game or a setting has changed.
 * @type {(paint: () => void) => void}
 */
export function onChange(paint) {
  painters.push(paint);
}

export function repaint() {
  for (const paint of painters) paint();
}

function save() {
  clearTimeout(saver);
  saver = 0;
  history.replaceState(null, "", fragmentOf(game));
}

/** @type {(change: Partial<Game>, plays: boolean) => void} */
function apply(change, plays) {
  game = { ...game, ...change };
  clearTimeout(player);
  const step = () => apply({ at: game.at + 1 }, true);
  player = plays && game.at < game.moves.length ? setTimeout(step, STEP_MILLISECONDS) : 0;
  saver ||= setTimeout(save, SAVE_MILLISECONDS);
  repaint();
}

/**
 * A change that the user made. With `plays`, the moves that are ahead are then played.
 * @type {(change: Partial<Game>, plays?: boolean) => void}
 */
export function update(change, plays = false) {
  clearMessages();
  apply(change, plays);
}

/**
 * A change that throws moves or a target away. The browser's Back button undoes it.
 * @type {(change: Partial<Game>, plays?: boolean) => void}
 */
export function replaceGame(change, plays = false) {
  save();
  history.pushState(null, "", fragmentOf({ ...game, ...change }));
  update(change, plays);
}

/** @type {(at: number) => void} */
export const jump = (at) => update({ at: Math.max(0, Math.min(at, game.moves.length)) });

/**
 * The game after these moves, which take the place of any that were ahead.
 * @type {(before: Game, moves: number[]) => Game}
 */
export const withMoves = (before, moves) => ({
  ...before,
  moves: [...before.moves.slice(0, before.at), ...moves],
  at: before.at + moves.length,
});

/**
 * The game of a link. If it cannot be opened, the reason goes in the slot.
 * @type {(fragment: string, slot: string, isAllowed?: (game: Game) => boolean) => Game | undefined}
 */
export function readLink(fragment, slot, isAllowed = () => true) {
  const linked = gameOf(fragment);
  if (typeof linked !== "string" && isAllowed(linked)) return linked;
  tell(slot, say(typeof linked === "string" ? linked : "foreignLink"));
}

/**
 * Shows the game of the address, now and whenever that changes. A link that cannot be opened is left
 * in the address bar, and the game as it was.
 * @type {(first: Game, isAllowed?: (game: Game) => boolean) => void}
 */
export function followAddress(first, isAllowed) {
  game = first;
  const open = () => {
    clearTimeout(player);
    clearTimeout(saver);
    player = saver = 0;
    clearMessages();
    if (location.hash.length > 1) game = readLink(location.hash, "link-message", isAllowed) ?? game;
    repaint();
  };
  // `popstate` comes as the address changes. `hashchange` comes later, and a save that fell due in between
  // would write the game that was left over the one that was asked for.
  addEventListener("popstate", open);
  open();
}
