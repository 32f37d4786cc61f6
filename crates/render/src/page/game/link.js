// A game as a URL fragment. Links are written in version 2, and those of every version must open in every
// later release. Version 1 has no `from`, and may have no `puzzle`.
import { afterMoves, areEqual, boardText, moveNames, puzzle } from "page/game/puzzle.js";
import { readBoard } from "page/game/read-board.js";

/** @import { Board } from "page/game/puzzle.js" */

/**
 * @typedef {object} Game
 * @property {Board} from Where the moves begin: the start, unless the board was scrambled.
 * @property {Board} target
 * @property {number[]} moves
 * @property {number} at How many of them the board has made.
 * @property {number[]} path Moves from `from` to the target, if the page drew the game and has no table.
 */

/** @type {(from: Board, target: Board) => Game} */
export const newGame = (from, target) => ({ from, target, moves: [], at: 0, path: [] });

/** What a sentence may put after a link. */
const CLOSING_PUNCTUATION = /[\s.,;:!?)\]>"'。，；：！？）】》”’]+$/;

/** @type {(text: string) => string} */
function fnvHash(text) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * It tells puzzles apart by their start and moves. Links hold it, so its recipe must not change.
 * @type {(start: string) => string}
 */
const fingerprintWith = (start) =>
  fnvHash(JSON.stringify([start, puzzle.moves.map(({ name, sources }) => [name, sources])]));

export const fingerprint = fingerprintWith(boardText(puzzle.start));

// A link may be from a page whose tiles kept the brackets or points of a TOML start, as `[1` or `2.0`.
const untidiedStart = puzzle.untidiedStart ?? boardText(puzzle.start);

/** @type {(text: string) => string[]} */
const namesIn = (text) => text.split(" ").filter((word) => word !== "/");

/** @type {(text: string) => ReturnType<typeof readBoard>} */
function linkedBoard(text) {
  const [untidied, tidy] = [untidiedStart, boardText(puzzle.start)].map(namesIn);
  const renamed = namesIn(text).map((name) => tidy[untidied.indexOf(name)]);
  const isUntidied = puzzle.untidiedStart !== null && renamed.every(Boolean);
  return readBoard(isUntidied ? renamed.join(" ") : text, false);
}

/** @type {(game: Game) => string} */
export function fragmentOf({ from, target, moves, at, path }) {
  const fields = new URLSearchParams({
    v: "2",
    target: boardText(target),
    from: boardText(from),
    moves: moveNames(moves).join(" "),
    ...(path.length > 0 && { path: moveNames(path).join(" ") }),
    at: String(at),
    puzzle: fingerprint,
  });
  return `#${fields}`;
}

/**
 * An unknown name gives -1.
 * @type {(text: string | undefined) => number[]}
 */
function linkedMoves(text = "") {
  const names = text.split(" ").filter(Boolean);
  return names.map((name) => puzzle.moves.findIndex((move) => move.name === name));
}

/** @type {(fields: Record<string, string | undefined>) => Game | "newerLink" | "foreignLink" | "badLink"} */
function gameOfFields(fields) {
  if (fields.v !== "1" && fields.v !== "2") return Number(fields.v) > 2 ? "newerLink" : "badLink";
  // `at` is written after the moves, so that a link that was cut short among them lacks it.
  if (!fields.at || (fields.v === "2" && !fields.from)) return "badLink";
  // A link that was cut short in its fingerprint still has its whole game.
  const fingerprints = [fingerprint, fingerprintWith(untidiedStart)];
  if (!fingerprints.some((own) => own.startsWith(fields.puzzle ?? ""))) return "foreignLink";

  const from = fields.v === "1" ? puzzle.start : linkedBoard(fields.from ?? "");
  const target = linkedBoard(fields.target ?? "");
  const [moves, path] = [fields.moves, fields.path].map(linkedMoves);
  const at = Number(fields.at);
  if (!Array.isArray(from) || !Array.isArray(target) || [...moves, ...path].includes(-1)) return "badLink";
  if (path.length > 0 && !areEqual(afterMoves(from, path), target)) return "badLink";
  const isAStep = Number.isInteger(at) && at >= 0 && at <= moves.length;
  return isAStep ? { from, target, moves, at, path } : "badLink";
}

/** @type {(fragment: string) => ReturnType<typeof gameOfFields>} */
export function gameOf(fragment) {
  const fields = [...new URLSearchParams(fragment.slice(1))];
  const asWritten = gameOfFields(Object.fromEntries(fields));
  const last = fields.at(-1);
  if (typeof asWritten !== "string" || !last) return asWritten;
  last[1] = last[1].replace(CLOSING_PUNCTUATION, "");
  return gameOfFields(Object.fromEntries(fields));
}
