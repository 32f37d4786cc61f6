// A game as a URL fragment. Links of version 1 must open in every later release.
import { boardText, moveNames, parseBoard, puzzle } from "./puzzle.js";

/**
 * @typedef {object} Game
 * @property {import("./puzzle.js").Board} target
 * @property {number[]} moves From the start.
 * @property {number} at How many of them the board has made.
 */

/** @type {(game: Game) => string} */
export const fragmentOf = ({ target, moves, at }) =>
  `#${new URLSearchParams({ v: "1", target: boardText(target), moves: moveNames(moves).join(" "), at: String(at) })}`;

/**
 * @param {string} fragment
 * @returns {Game | "newerLink" | "badLink"}
 */
export function gameOf(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (fields.get("v") !== "1") return Number(fields.get("v")) > 1 ? "newerLink" : "badLink";
  const target = parseBoard(fields.get("target") ?? "", false);
  const names = (fields.get("moves") ?? "").split(" ").filter(Boolean);
  const moves = names.map((name) => puzzle.moves.findIndex((move) => move.name === name));
  const at = Number(fields.get("at") ?? moves.length);
  const isSound =
    Array.isArray(target) && !moves.includes(-1) && Number.isInteger(at) && at >= 0 && at <= moves.length;
  return isSound ? { target, moves, at } : "badLink";
}
