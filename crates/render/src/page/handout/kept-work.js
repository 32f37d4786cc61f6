// The browser keeps a student's work, so that it is there when the file is opened again.
import { followAddress, replaceGame } from "page/game/history.js";
import { fragmentOf, gameOf } from "page/game/link.js";
import { areEqual } from "page/game/puzzle.js";
import { game, onChange, update } from "page/game/state.js";
import { recall, remember } from "page/game/storage.js";

/** @import { Game } from "page/game/link.js" */

/**
 * Opens the game of the address, or else the work that was kept for this homework.
 * @type {(homework: Game) => void}
 */
export function resume(homework) {
  const key = `work ${fragmentOf(homework)}`;
  const recalled = gameOf(recall(key) ?? "");
  const kept = typeof recalled === "string" ? homework : recalled;
  const boards = [homework.from, homework.target];
  const isThisHomework = (/** @type {Game} */ { from, target }) =>
    [boards, boards.toReversed()].some(([first, last]) => areEqual(from, first) && areEqual(target, last));
  followAddress(kept, isThisHomework);

  // A link may hold other moves. Back then leads from those to the student's own.
  const opened = game;
  if (kept.moves.length > 0 && !areEqual(kept.moves, opened.moves)) {
    update(kept);
    replaceGame(opened, "undoMoves");
  }
  onChange(() => game !== opened && remember(key, fragmentOf(game)));
}
