// Cuts text into words and finds a board's rows, as `puzzle/tidy.rs` and `puzzle/row_breaks.rs` do.
import { puzzle } from "page/game/puzzle.js";
import { folded } from "page/game/text.js";

/**
 * @typedef {object} Word A tile's name, several that are run together, or `/`.
 * @property {string} text
 * @property {string} gap All that was written between the last word and this one.
 * @property {boolean} beginsGroup Whether that has a closing bracket or a divider.
 */

const QUOTES = "\"'“”‘";
const OPENERS = "[({【";
const CLOSERS = "])}】";
const DIVIDERS = ";|";
/** Python prints an array, a number or a string inside such a call. */
const CALL = /array|tensor|int|float|str/;
const KEYWORD_ARGUMENT = /^(dtype|device)=/;
const SPREADSHEET_ERROR = /^#(N|DIV|REF!|VALUE!|NAME\?|NUM!|NULL!)$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** One that is found only in the middle of a board marks its two rows. */
const SEPARATORS = ["\n", "\t", ",", " ", '"', "\t\t", ",,", ";;"];

/** A character that is part of some tile's name is never a mark. */
const marks = [...(QUOTES + OPENERS + CLOSERS + DIVIDERS)].filter(
  (mark) => !puzzle.tileNames.some((name) => name.includes(mark)),
);

/** @type {(character: string) => boolean} */
const endsWord = (character) => " ,\t\n/".includes(character) || marks.includes(character);

/** @type {(word: string) => boolean} */
const isATile = (word) => puzzle.tileNames.includes(word);

/** @type {(word: string) => boolean} */
const startsAComment = (word) =>
  word.startsWith("#") &&
  !SPREADSHEET_ERROR.test(word) &&
  !puzzle.tileNames.some((name) => word.toLowerCase().startsWith(name.toLowerCase()));

/**
 * Turns `2.0` and `2E+00` into `2`, and drops the full stop of a sentence.
 * @type {(written: string) => string}
 */
function withoutPoint(written) {
  if (isATile(written) || isATile(".") || isATile("。")) return written;
  const word = written.replace(/[.。]+$/, "");
  const isFloat = /\.|e\+/i.test(word) && DECIMAL.test(word) && !isATile(word);
  return isFloat && Number.isInteger(Number(word)) ? String(Number(word)) : word;
}

/** @type {(typed: string) => Word[]} */
export function tidyWords(typed) {
  const text = typed.replaceAll("\r", "\n").replace(/[^\t\n]+/g, folded);
  let offset = 0;
  /** @type {(isEnd: (character: string) => boolean) => string} */
  function takeUntil(isEnd) {
    const first = offset;
    while (offset < text.length && !isEnd(text[offset])) offset++;
    return text.slice(first, offset);
  }

  const words = [];
  /** For each bracket that is open, whether it belongs to a call, and so groups nothing. */
  const openCalls = [];
  let [gap, beginsGroup] = ["", false];
  while (offset < text.length) {
    const written = text[offset] === "/" ? text[offset++] : takeUntil(endsWord);
    if (!written) {
      const mark = text[offset++];
      if (OPENERS.includes(mark)) openCalls.push(false);
      const endsAList = CLOSERS.includes(mark) && openCalls.pop() !== true;
      beginsGroup ||= endsAList || DIVIDERS.includes(mark);
      gap += mark;
    } else if (startsAComment(written)) {
      takeUntil((next) => next === "\n");
    } else if (KEYWORD_ARGUMENT.test(written) && !isATile(written)) {
      takeUntil((next) => next === ")");
    } else if (text[offset] === "(" && CALL.test(written)) {
      offset++;
      openCalls.push(true);
    } else if (withoutPoint(written)) {
      words.push({ text: withoutPoint(written), gap, beginsGroup });
      [gap, beginsGroup] = ["", false];
    }
  }
  return words;
}

/**
 * The words between each closing bracket or divider and the next.
 * @type {(words: Word[]) => Word[][]}
 */
export function groupsOf(words) {
  /** @type {Word[][]} */
  const groups = [];
  for (const word of words) {
    if (word.beginsGroup || groups.length === 0) groups.push([]);
    groups[groups.length - 1].push(word);
  }
  return groups;
}

/**
 * The words' text, with `/` wherever they mark a row. `middle` is the word that would begin the second of
 * two equal rows, or -1.
 * @type {(words: Word[], middle: number) => string[]}
 */
export function withRowBreaks(words, middle) {
  const texts = words.map(({ text }) => text);
  if (texts.includes("/")) return texts;
  const groups = groupsOf(words);
  const areGroupsTiles = groups.length === words.length && groups.length !== puzzle.rows.length;
  if (groups.length > 1 && !areGroupsTiles) {
    return groups.flatMap((group) => ["/", ...group.map(({ text }) => text)]).slice(1);
  }
  /** @type {(separator: string) => boolean} */
  const isOnlyInTheMiddle = (separator) =>
    words.every(({ gap }, index) => index === 0 || gap.includes(separator) === (index === middle));
  if (middle > 0 && SEPARATORS.some(isOnlyInTheMiddle)) texts.splice(middle, 0, "/");
  return texts;
}
