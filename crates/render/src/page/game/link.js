// A game as a URL fragment. Links are written in version 2, and those of every version must open in every
// later release. Version 1 has no `from`, and may have no `puzzle`.
import { boardText, moveNames, puzzle } from "page/game/puzzle.js";
import { readBoard } from "page/game/read-board.js";

/** @import { Board } from "page/game/puzzle.js" */

/**
 * @typedef {object} Game
 * @property {Board} from Where the moves begin: the start, unless the board was scrambled.
 * @property {Board} target
 * @property {number[]} moves
 * @property {number} at How many of them the board has made.
 */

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
export function fragmentOf({ from, target, moves, at }) {
  const fields = new URLSearchParams({
    v: "2",
    target: boardText(target),
    moves: moveNames(moves).join(" "),
    at: String(at),
    puzzle: fingerprint,
    from: boardText(from),
  });
  return `#${fields}`;
}

/** @type {(fragment: string) => Game | "newerLink" | "foreignLink" | "badLink"} */
export function gameOf(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const version = fields.get("v");
  if (version !== "1" && version !== "2") return Number(version) > 2 ? "newerLink" : "badLink";
  const fingerprints = [fingerprint, fingerprintWith(untidiedStart)];
  if (!fingerprints.includes(fields.get("puzzle") ?? fingerprint)) return "foreignLink";

  const from = version === "1" ? puzzle.start : linkedBoard(fields.get("from") ?? "");
  const target = linkedBoard(fields.get("target") ?? "");
  const names = (fields.get("moves") ?? "").split(" ").filter(Boolean);
  const moves = names.map((name) => puzzle.moves.findIndex((move) => move.name === name));
  const at = Number(fields.get("at") ?? moves.length);
  if (!Array.isArray(from) || !Array.isArray(target) || moves.includes(-1)) return "badLink";
  return Number.isInteger(at) && at >= 0 && at <= moves.length ? { from, target, moves, at } : "badLink";
}
