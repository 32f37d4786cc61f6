// The browser keeps a student's work, so that it is there when the file is opened again. Moves that others
// replace, in this tab or another, are kept too, as earlier attempts.
import { arrive } from "page/game/copy-moves.js";
import { byId } from "page/game/elements.js";
import { droppedCount, followAddress, replaceMoves } from "page/game/history.js";
import { phrasebook } from "page/game/language.js";
import { fragmentOf, gameOf } from "page/game/link.js";
import { areEqual, movesText, puzzle } from "page/game/puzzle.js";
import { game, onChange } from "page/game/state.js";
import { recall, remember } from "page/game/storage.js";
import { shortened } from "page/game/text.js";

/** @import { Game } from "page/game/link.js" */

const say = phrasebook({
  attempts: ["Earlier attempts", "以前的尝试"],
  finishedAttempt: ["Solved in {0}: {1}", "完成，{0} 步：{1}"],
  unfinishedAttempt: ["Unfinished after {0}: {1}", "未完成，{0} 步：{1}"],
});

/** The shortest solution is kept as well as this many of the latest attempts. */
const MOST_ATTEMPTS = 30;
const MOST_CHARACTERS = 24;

/** @type {(a: Game, b: Game) => boolean} */
const haveSameEnds = (a, b) => areEqual(a.from, b.from) && areEqual(a.target, b.target);

/**
 * The games that are kept under a key, the latest first.
 * @type {(key: string) => Game[]}
 */
const keptGames = (key) =>
  (recall(key) ?? "")
    .split(" ")
    .map(gameOf)
    .filter((kept) => typeof kept !== "string");

/**
 * Puts the current game first, and gives the earlier ones that have moves which it lacks.
 * @type {(key: string) => Game[]}
 */
function keepGame(key) {
  const earlier = keptGames(key).filter(({ moves }) => droppedCount(moves, game.moves) > 0);
  const solutions = earlier.filter(({ moves }) => arrive(moves));
  const [shortest] = solutions.sort((a, b) => a.moves.length - b.moves.length);
  const attempts = earlier.filter((attempt, age) => age < MOST_ATTEMPTS || attempt === shortest);
  remember(key, [game, ...attempts].map(fragmentOf).join(" "));
  return attempts;
}

/** @type {(attempts: Game[]) => void} */
function offer(attempts) {
  const choice = /** @type {HTMLSelectElement} */ (byId("attempts"));
  const optionFor = (/** @type {Game} */ { moves }) => {
    const text = shortened(movesText(moves), MOST_CHARACTERS);
    return new Option(say(arrive(moves) ? "finishedAttempt" : "unfinishedAttempt", moves.length, text));
  };
  choice.hidden = attempts.length === 0;
  choice.replaceChildren(new Option(say("attempts")), ...attempts.map(optionFor));
  choice.onchange = () => {
    const { moves } = attempts[choice.selectedIndex - 1];
    replaceMoves(moves, moves.length);
  };
}

/**
 * Opens the game of the address, or else the work that was kept for this homework.
 * @type {(homework: Game) => void}
 */
export function resume(homework) {
  const key = `work ${fragmentOf(homework)}`;
  onChange(() => offer(haveSameEnds(game, homework) ? keepGame(key) : []));

  // Released handouts of a cube played from solved to scrambled, and their links must still open.
  const asReleased = { ...homework, from: puzzle.start, target: homework.from };
  const mayOpen = (/** @type {Game} */ linked) =>
    haveSameEnds(linked, homework) ||
    (areEqual(homework.target, puzzle.start) && haveSameEnds(linked, asReleased));
  followAddress(keptGames(key)[0] ?? homework, mayOpen);
}
