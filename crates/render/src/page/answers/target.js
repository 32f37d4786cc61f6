// The target's picture, on which two tiles can be swapped.
import { shape, spots } from "page/board/shape.js";
import { BoardView } from "page/board/view.js";
import { byId, tell } from "page/game/elements.js";
import { replaceGame } from "page/game/history.js";
import { phrasebook } from "page/game/language.js";
import { newGame } from "page/game/link.js";
import { areEqual, places, puzzle } from "page/game/puzzle.js";
import { game, onChange, update } from "page/game/state.js";

/** @import { Board } from "page/game/puzzle.js" */

const say = phrasebook({
  swapHelp: ["Or pick two of the target's tiles to swap them.", "也可以点目标状态里的两个方块，交换它们。"],
  otherSet: ["Those two pieces cannot trade places.", "这两块不是同一类，不能交换。"],
});

/** In a taller stack, the pancakes are too thin to be buttons. */
const MOST_PANCAKES = 13;
/** Swapping two of a cube's stickers would only break it. */
const canSwap = shape !== "net" && !(shape === "stack" && spots.length > MOST_PANCAKES);

const view = new BoardView(byId("target"), canSwap ? "button" : "div");
/** The place of the tile that waits to be swapped. */
let picked = /** @type {number | null} */ (null);

/** @type {(place: number | null) => void} */
function setPicked(place) {
  picked = place;
  for (const [index, tile] of view.tiles.entries()) tile.ariaPressed = String(index === picked);
}

/**
 * A new target is for a game from the start, even if the board was scrambled. The same one loses nothing.
 * @type {(target: Board) => void}
 */
export function setTarget(target) {
  if (areEqual(target, game.target)) update(game);
  else replaceGame(newGame(puzzle.start, target), "undoGame");
}

/** @type {(place: number) => void} */
function pick(place) {
  if (picked === null) return setPicked(place);
  const [first, second] = [places[picked], places[place]];
  if (first.row.tiles[0] !== second.row.tiles[0]) {
    setPicked(null);
    return tell("game-message", say("otherSet"));
  }
  const target = [...game.target];
  for (let side = 0; side < first.row.sides; side++) {
    target[first.cell + side] = game.target[second.cell + side];
    target[second.cell + side] = game.target[first.cell + side];
  }
  setTarget(target);
}

export function setUpTarget() {
  onChange(() => view.show(game.target));
  byId("swap-help").hidden = !canSwap;
  if (!canSwap) return;
  byId("target").role = "group";
  for (const [place, tile] of view.tiles.entries()) tile.onclick = () => pick(place);
  onChange(() => setPicked(null));
  addEventListener("keydown", ({ key }) => key === "Escape" && setPicked(null));
}
