// What a student hands in: the `magicboard apply` command that marks their moves.
import { dataById } from "page/game/elements.js";
import { areEqual, boardText, movesText, puzzle } from "page/game/puzzle.js";
import { game } from "page/game/state.js";

/** @type {{flags: string[]}} */
const { flags } = dataById("homework");

/** These characters mean nothing to sh, PowerShell or cmd, bare or in double quotes. */
const PLAIN = /^[\p{L}\p{N}_.:/=+-]+$/u;
const PLAIN_IN_QUOTES = /^[\p{L}\p{N}_.:/=+\- ,'?()]*$/u;

/**
 * One word of a command, written so that a shell takes it as text.
 * @type {(word: string) => string}
 */
function shellWord(word) {
  if (PLAIN.test(word)) return word;
  return PLAIN_IN_QUOTES.test(word) ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * A value that begins with a hyphen would be taken for another flag.
 * @type {(flag: string, value: string) => string[]}
 */
const option = (flag, value) => (value.startsWith("-") ? [`${flag}=${value}`] : [flag, value]);

/** @type {(moves: number[]) => string} */
export function commandFor(moves) {
  const words = ["magicboard", "apply", ...flags];
  if (!areEqual(game.from, puzzle.start)) words.push(...option("--from", boardText(game.from)));
  words.push(...option("--to", boardText(game.target)));
  return [...words, movesText(moves)].map(shellWord).join(" ");
}
