// Removes what Python, spreadsheets and people put around a board's tiles, as `puzzle/tidy.rs` does.
import { puzzle } from "page/game/puzzle.js";

const QUOTES = "\"'“”‘";
const OPENERS = "[({【";
const CLOSERS = "])}】";
const DIVIDERS = ";|";
/** Python prints an array or a number inside such a call. */
const CALL = /array|tensor|int|float/;
const SPREADSHEET_ERROR = /^#(N|DIV|REF!|VALUE!|NAME\?|NUM!|NULL!)(;|$)/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A character that is part of some tile's name is never removed. */
const inTiles = puzzle.tileNames.join("");

/** @type {(character: string) => boolean} */
const isMark = (character) =>
  (QUOTES + OPENERS + CLOSERS + DIVIDERS).includes(character) && !inTiles.includes(character);

/** @type {(word: string) => boolean} */
const startsAComment = (word) =>
  word.startsWith("#") && !puzzle.tileNames.includes(word) && !SPREADSHEET_ERROR.test(word);

/**
 * Drops a full stop, and turns `2.0` and `2E+00` into `2`.
 * @type {(written: string) => string}
 */
function withoutPoint(written) {
  if (/[.。]/.test(inTiles)) return written;
  const word = written.replace(/[.。]+$/, "");
  const isWhole = /[.+]/.test(word) && DECIMAL.test(word) && Number.isInteger(Number(word));
  return isWhole ? String(Number(word)) : word;
}

/**
 * The words between each closing bracket or divider and the next.
 * @type {(words: string[]) => string[][]}
 */
export function groupsOf(words) {
  /** @type {string[][]} */
  const groups = [[]];
  /** For each bracket that is open, whether it belongs to a call, and so groups nothing. */
  const openCalls = [];
  const keep = (/** @type {string} */ word) => groups[groups.length - 1].push(withoutPoint(word));
  for (const word of words) {
    if (startsAComment(word)) break;
    if (word.startsWith("dtype=")) continue;
    let before = "";
    for (const character of word) {
      if (!isMark(character)) {
        before += character;
        continue;
      }
      const isCall = character === "(" && CALL.test(before);
      if (!isCall) keep(before);
      before = "";
      if (OPENERS.includes(character)) openCalls.push(isCall);
      const endsAList = CLOSERS.includes(character) && openCalls.pop() !== true;
      if (endsAList || DIVIDERS.includes(character)) groups.push([]);
    }
    keep(before);
  }
  return groups.map((group) => group.filter(Boolean)).filter((group) => group.length > 0);
}

/**
 * The words of one board, with `/` between the groups if those are its rows.
 * @type {(groups: string[][]) => string[]}
 */
export function joined(groups) {
  const areTiles = groups.every((group) => group.length === 1) && groups.length !== puzzle.rows.length;
  return areTiles ? groups.flat() : groups.flatMap((group) => ["/", ...group]).slice(1);
}
