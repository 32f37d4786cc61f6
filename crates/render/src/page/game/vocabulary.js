// Cutting a word such as `RU2R'` into turns, by the rules of `puzzle/scramble/vocabulary.rs`.
import { phrasebook } from "page/game/language.js";
import { puzzle } from "page/game/puzzle.js";
import { Complaint, quoted, shortened } from "page/game/text.js";
import { periodOf } from "page/game/turns.js";

/** @import { Move } from "page/game/puzzle.js" */
/** @import { Turn } from "page/game/turns.js" */

/**
 * @typedef {object} Rules
 * @property {"exact" | "forgiven" | "ignored"} letterCase It is forgiven except in the names of faces.
 * @property {boolean} allowsEveryPower Otherwise only moves that cannot be played may have a power.
 * @property {boolean} [onlyPlayable] Whether the names of moves that cannot be played are left out.
 * @typedef {Turn & {length: number}} Fit A turn with which some text begins.
 */

const say = phrasebook({
  twoReadings: [
    "{0} can be read in two ways: use the exact names, with spaces",
    "{0} 有两种读法，请写出完整的操作名，并用空格隔开",
  ],
  noMoveFits: ["no move fits {0}{1}; the moves are {2}", "看不懂 {0}{1}；可用的操作是 {2}"],
  wideMove: [
    ": to a cuber, a face in lower case is a wide move, so {0} is not {1}",
    "：魔方记号里小写表示转两层，所以 {0} 不是 {1}",
  ],
});

const MOST_LISTED_CHARACTERS = 200;
const MOST_EXPONENT_DIGITS = 18;

/** @type {Rules} */
export const EXACT = { letterCase: "exact", allowsEveryPower: true };
/** @type {Rules} */
const LOOSEST = { letterCase: "ignored", allowsEveryPower: true };
/**
 * The plainest reading of a word wins.
 * @type {Rules[]}
 */
const READINGS = [
  { letterCase: "exact", allowsEveryPower: false },
  EXACT,
  { letterCase: "forgiven", allowsEveryPower: false },
  { letterCase: "forgiven", allowsEveryPower: true },
];

/**
 * Keys come too fast to be corrected, so `R2U` is two moves of the game, though it might be `R` and `2U`.
 * @type {Rules[]}
 */
export const READINGS_OF_KEYS = [
  { letterCase: "exact", allowsEveryPower: false, onlyPlayable: true },
  { letterCase: "exact", allowsEveryPower: true, onlyPlayable: true },
  ...READINGS,
];

export const namedMoves = [...puzzle.moves, ...puzzle.otherMoves];
const longestFirst = [...namedMoves].sort((a, b) => b.name.length - a.name.length);

/**
 * Each power with which the text can begin, by rising length: `'`, `2`, `2'` or `'2`.
 * @type {(text: string) => {length: number, exponent: bigint}[]}
 */
export function powersAt(text) {
  const powers = [];
  for (let length = 1; length <= Math.min(text.length, MOST_EXPONENT_DIGITS + 1); length++) {
    const written = text.slice(0, length);
    const digits = written.replace("'", "");
    if (!/^('\d*|\d+'?)$/.test(written) || digits.length > MOST_EXPONENT_DIGITS) continue;
    powers.push({ length, exponent: BigInt(digits || 1) * (digits === written ? 1n : -1n) });
  }
  return powers;
}

/**
 * On 20 pancakes `F23` is a slip, and not `F2` three times.
 * @type {(move: Move, exponent: bigint) => boolean}
 */
function takesPower(move, exponent) {
  if (!move.isDefined) return false;
  if (!/\d$/.test(move.name) || exponent === -1n) return true;
  const size = exponent < 0n ? -exponent : exponent;
  return size >= 2n && size < periodOf(move.sources);
}

/** @type {(written: string, move: Move, rules: Rules) => boolean} */
function isNameOf(written, move, { letterCase }) {
  if (letterCase === "exact" || (letterCase === "forgiven" && move.isFace)) return written === move.name;
  return written.toLowerCase() === move.name.toLowerCase();
}

/**
 * Of two turns that end alike the longer name wins, so a move named `R2` is not also `R` twice.
 * @type {(text: string, rules: Rules) => Fit[]}
 */
function fits(text, rules) {
  /** @type {Fit[]} */
  const found = [];
  for (const move of longestFirst) {
    const nameLength = move.name.length;
    if (!isNameOf(text.slice(0, nameLength), move, rules)) continue;
    if (rules.onlyPlayable && !puzzle.moves.includes(move)) continue;
    const endings = [{ length: 0, exponent: 1n }];
    if (rules.allowsEveryPower || puzzle.otherMoves.includes(move)) {
      endings.push(...powersAt(text.slice(nameLength)).filter(({ exponent }) => takesPower(move, exponent)));
    }
    for (const ending of endings) {
      const length = nameLength + ending.length;
      const isBeaten = found.some((other) => other.length === length && other.move.name.length > nameLength);
      if (!isBeaten) found.push({ move, exponent: ending.exponent, length });
    }
  }
  return found;
}

/**
 * The turn that is the whole word, if there is exactly one.
 * @type {(word: string, rules: Rules) => Fit | undefined}
 */
export function wholeTurn(word, rules) {
  const whole = fits(word, rules).filter((fit) => fit.length === word.length);
  return whole.length === 1 ? whole[0] : undefined;
}

/**
 * For each offset that turns can reach: in how many ways, up to 2, and the last turn of one of them.
 * @type {(word: string, rules: Rules) => {ways: number, last?: Fit}[]}
 */
function waysToCut(word, rules) {
  /** @type {{ways: number, last?: Fit}[]} */
  const reached = [{ ways: 1 }];
  for (let offset = 0; offset < word.length; offset++) {
    for (const last of reached[offset] ? fits(word.slice(offset), rules) : []) {
      const end = offset + last.length;
      reached[end] = { ways: reached[end] ? 2 : reached[offset].ways, last };
    }
  }
  return reached;
}

/**
 * One turn, or several run together if they can be told apart in only one way.
 * @type {(word: string, readings?: Rules[]) => Fit[]}
 */
export function cut(word, readings = READINGS) {
  let furthest = 0;
  for (const rules of readings) {
    const whole = wholeTurn(word, rules);
    if (whole) return [whole];
    const reached = waysToCut(word, rules);
    furthest = reached.length - 1;
    if (furthest < word.length) continue;
    if (reached[furthest].ways > 1) throw new Complaint(say("twoReadings", quoted(word)));
    const turns = [];
    for (let last = reached[furthest].last; last; last = reached[furthest].last) {
      turns.push(last);
      furthest -= last.length;
    }
    return turns.reverse();
  }
  throw noMoveFits(word.slice(furthest));
}

/** @type {(rest: string) => Complaint} */
export function noMoveFits(rest) {
  const names = shortened(puzzle.moves.map(({ name }) => name).join(" "), MOST_LISTED_CHARACTERS);
  const face = fits(rest, LOOSEST).find(({ move }) => !rest.startsWith(move.name))?.move.name;
  const reason = face ? say("wideMove", quoted(rest.slice(0, face.length)), quoted(face)) : "";
  return new Complaint(say("noMoveFits", quoted(rest), reason, names));
}
