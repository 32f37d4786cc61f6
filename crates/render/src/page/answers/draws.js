// New games by chance: a random target, or a scrambled board, as far away as the player chooses.
import { known } from "page/answers/known.js";
import { table } from "page/answers/look-up.js";
import { randomPath } from "page/answers/random-path.js";
import { byId, copy, inputById, onClick } from "page/game/elements.js";
import { replaceGame } from "page/game/history.js";
import { phrasebook } from "page/game/language.js";
import { fingerprint, newGame } from "page/game/link.js";
import { afterMoves, areEqual, gathered, identity, inverse, puzzle } from "page/game/puzzle.js";
import { bringBoardIntoView } from "page/game/stage.js";
import { game, onChange } from "page/game/state.js";
import { recall, remember } from "page/game/storage.js";
import { namedMoves } from "page/game/vocabulary.js";

/** @import { EndsFor } from "page/answers/random-path.js" */

const say = phrasebook({
  newGame: ["New game", "新的一局"],
  howFar: ["Moves away, for a target or a scramble", "随机目标和打乱的步数"],
  anyDistance: ["any", "不限"],
  random: ["Random target", "随机目标"],
  scramble: ["Scramble", "打乱"],
  scrambledBy: ["Scrambled from the target by", "从目标状态打乱："],
  copyScramble: ["Copy", "复制"],
  scrambleCopied: ["The scramble is copied.", "打乱的步骤已复制。"],
});

const USUAL_DISTANCE = 7;
const LONGEST_WALK = 40;
/** Each puzzle has a distance of its own. */
const DISTANCE = `distance ${fingerprint}`;

const chosenDistance = () => Number(inputById("how-far").value) || undefined;

/** @type {(endsFor: EndsFor) => void} */
function draw(endsFor) {
  const path = randomPath(endsFor, chosenDistance());
  const [from, target] = endsFor(afterMoves(identity, path));
  // With a table the page can look any path up.
  replaceGame({ ...newGame(from, target), path: table ? [] : path }, "undoGame");
  bringBoardIntoView();
}

const drawTarget = () => draw((gather) => [puzzle.start, gathered(puzzle.start, gather)]);

/** The target stays. The board goes back along the path, so that even one-way moves lead home. */
const scramble = () => draw((gather) => [gathered(game.target, inverse(gather)), game.target]);

/**
 * The name of the move that undoes this one, as `--scramble` and the page's own box read it.
 * @type {(move: number) => string}
 */
function inverseName(move) {
  const { name, sources } = puzzle.moves[move];
  const undoing = inverse(sources);
  return namedMoves.find((other) => areEqual(other.sources, undoing))?.name ?? `${name}'`;
}

function showScramble() {
  byId("scrambled").hidden = game.path.length === 0 || areEqual(game.from, puzzle.start);
  byId("scramble-text").textContent = game.path.toReversed().map(inverseName).join(" ");
}

function setUpDistance() {
  const choice = inputById("how-far");
  const farthest = known.counts ? known.counts.length - 1 : LONGEST_WALK;
  for (let distance = 1; distance <= farthest; distance++) choice.append(new Option(String(distance)));
  if (!table) byId("any-distance").remove();
  choice.value = recall(DISTANCE) ?? String(Math.min(USUAL_DISTANCE, farthest));
  choice.onchange = () => remember(DISTANCE, choice.value);
}

export function setUpDraws() {
  setUpDistance();
  onChange(showScramble);
  onClick("random", drawTarget);
  onClick("scramble", scramble);
  onClick("copy-scramble", () =>
    copy(byId("scramble-text").textContent, "game-message", say("scrambleCopied")),
  );
}
