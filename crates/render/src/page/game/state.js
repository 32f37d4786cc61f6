// The current game: changing it, and playing it back.
import { clearMessages } from "page/game/elements.js";
import { afterMoves, puzzle } from "page/game/puzzle.js";
import { stepMilliseconds } from "page/game/speed.js";

/** @import { Game } from "page/game/link.js" */

/**
 * Other modules read it, and change it only through the functions here and in `history.js`.
 * @type {Game}
 */
export let game = { from: puzzle.start, target: puzzle.start, moves: [], at: 0, path: [] };
/** The timer that plays the moves, or 0. */
let player = 0;
/** @type {(() => void)[]} */
const listeners = [];

export const isPlaying = () => player !== 0;
export const movesMade = () => game.moves.slice(0, game.at);
export const currentBoard = () => afterMoves(game.from, movesMade());

/**
 * `listener` is called whenever the game or a setting has changed.
 * @type {(listener: () => void) => void}
 */
export function onChange(listener) {
  listeners.push(listener);
}

export function repaint() {
  for (const listener of listeners) listener();
}

/** @type {(changed: Game, plays: boolean) => void} */
function show(changed, plays) {
  game = changed;
  clearTimeout(player);
  const step = () => show({ ...game, at: game.at + 1 }, true);
  player = plays && game.at < game.moves.length ? setTimeout(step, stepMilliseconds()) : 0;
  repaint();
}

/**
 * A change that the user made. With `plays`, the moves that are ahead are then played.
 * @type {(changed: Game, plays?: boolean) => void}
 */
export function update(changed, plays = false) {
  clearMessages();
  show(changed, plays);
}

/** @type {(at: number) => void} */
export const jump = (at) => update({ ...game, at: Math.max(0, Math.min(at, game.moves.length)) });
