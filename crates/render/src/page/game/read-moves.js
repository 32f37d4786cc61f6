// Moves from text, with the brackets of `puzzle/scramble/syntax.rs`: `(R U)3`, `[F: R]` and `[R, U]`.
import { phrasebook } from "page/game/language.js";
import { attempt, Complaint, folded, quoted } from "page/game/text.js";
import { checkLength, spelt, undone } from "page/game/turns.js";
import { cut, EXACT, namedMoves, powersAt, wholeTurn } from "page/game/vocabulary.js";

/** @import { Turn } from "page/game/turns.js" */

/**
 * @typedef {object} Bracket One that is not yet closed.
 * @property {string} opener
 * @property {Turn[]} turns
 * @property {{mark: string, turns: Turn[]}} [firstPart] The `:` or `,`, and what came before it.
 */

const say = phrasebook({
  twoMarks: [
    "square brackets take one “,” or “:”, as in [R, U] or [x: U]",
    "方括号里只能有一个逗号或冒号，例如 [R, U] 或 [x: U]",
  ],
  noMark: [
    "square brackets need a “,” or a “:”, as in [R, U] or [x: U]",
    "方括号里要有逗号或冒号，例如 [R, U] 或 [x: U]",
  ],
  strayColon: ["a “:” belongs in square brackets, as in [x: U]", "冒号要写在方括号里，例如 [x: U]"],
  neverOpened: ["a “{0}” has no “{1}” to match it", "“{0}” 前面缺少 “{1}”"],
  neverClosed: ["a “{0}” is never closed", "“{0}” 没有配对的右括号"],
  powerRunsOn: [
    "{0} after a bracket can be read in two ways: add a space",
    "括号后的 {0} 有两种读法，请加上空格",
  ],
});

const PUNCTUATION = /[()[\],:]/;

/** Keeps a stack of the open brackets. The first entry stands for the text outside them all. */
class Reader {
  /** @type {Bracket[]} */
  brackets = [{ opener: "", turns: [] }];

  get innermost() {
    return this.brackets[this.brackets.length - 1];
  }

  /** @param {string} text */
  read(text) {
    for (const line of text.split(/[\r\n]/)) this.readLine(line);
    if (this.innermost.opener) throw new Complaint(say("neverClosed", this.innermost.opener));
    return this.innermost.turns;
  }

  /** @param {string} line */
  readLine(line) {
    for (const word of folded(line).split(" ")) {
      // A name such as `(1,0)` is known by standing between spaces.
      const whole = PUNCTUATION.test(word) && wholeTurn(word, EXACT);
      const startsAComment = word.startsWith("//") && !wholeTurn("/", EXACT);
      if (whole) this.add([whole]);
      else if (startsAComment) break;
      else for (let rest = word; rest;) rest = this.readFront(rest);
    }
  }

  /**
   * Reads a mark, or up to the next one, and gives the rest.
   * @param {string} text
   */
  readFront(text) {
    const [first, rest] = [text[0], text.slice(1)];
    if (")]".includes(first)) return this.close(first, rest);
    if (!PUNCTUATION.test(first)) {
      const [names] = text.split(PUNCTUATION);
      // Cubers write a pause as a dot.
      const isAPause = /^\.+$/.test(names) && attempt(() => cut(names)) instanceof Complaint;
      if (!isAPause) this.add(cut(names));
      return text.slice(names.length);
    }
    if ("([".includes(first)) this.brackets.push({ opener: first, turns: [] });
    else this.divide(first);
    return rest;
  }

  /** @param {Turn[]} turns */
  add(turns) {
    checkLength(this.innermost.turns.length + turns.length);
    this.innermost.turns.push(...turns);
  }

  /** @param {string} mark */
  divide(mark) {
    const bracket = this.innermost;
    if (bracket.firstPart) throw new Complaint(say("twoMarks"));
    if (bracket.opener === "[") bracket.firstPart = { mark, turns: bracket.turns.splice(0) };
    // Anywhere else, a comma is as good as a space.
    else if (mark === ":") throw new Complaint(say("strayColon"));
  }

  /**
   * Writes the bracket out, as often as the power at the front of `after` says, and gives the rest.
   * @param {string} closer
   * @param {string} after
   */
  close(closer, after) {
    const opener = closer === ")" ? "(" : "[";
    if (this.innermost.opener !== opener) throw new Complaint(say("neverOpened", closer, opener));
    const once = writtenOut(this.innermost);
    this.brackets.pop();
    const { length, exponent } = powersAt(after).pop() ?? { length: 0, exponent: 1n };
    const rest = after.slice(length);
    const runsOn = /\d$/.test(after.slice(0, length)) && rest && !PUNCTUATION.test(rest[0]);
    if (runsOn && namedMoves.some(({ name }) => /^\d/.test(name))) {
      throw new Complaint(say("powerRunsOn", quoted(after)));
    }
    const [turns, times] = exponent < 0n ? [undone(once), -exponent] : [once, exponent];
    checkLength(times);
    for (let made = 0; made < times; made++) this.add(turns);
    return rest;
  }
}

/** @type {(bracket: Bracket) => Turn[]} */
function writtenOut({ opener, firstPart, turns }) {
  if (opener === "(") return turns;
  if (!firstPart) throw new Complaint(say("noMark"));
  const conjugate = [...firstPart.turns, ...turns, ...undone(firstPart.turns)];
  return firstPart.mark === ":" ? conjugate : [...conjugate, ...undone(turns)];
}

/**
 * The game's moves that do what the text says.
 * @type {(text: string) => number[] | Complaint}
 */
export const readMoves = (text) =>
  attempt(() => {
    const moves = [];
    for (const turn of new Reader().read(text)) {
      moves.push(...spelt(turn));
      checkLength(moves.length);
    }
    return moves;
  });
