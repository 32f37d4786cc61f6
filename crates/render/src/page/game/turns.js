// A turn is a power of one named move. The game has only its own moves, so a turn is spelt in those.
import { phrasebook } from "page/game/language.js";
import { areEqual, cyclesOf, identity, inverse, puzzle } from "page/game/puzzle.js";
import { Complaint, quoted } from "page/game/text.js";

/** @import { Gather, Move } from "page/game/puzzle.js" */

/** @typedef {{move: Move, exponent: bigint}} Turn */

const say = phrasebook({
  notPlayable: ["{0} cannot be made with this game's moves", "{0} 不是本题允许的操作"],
  tooManyMoves: ["that is more than {0} moves", "操作不能超过 {0} 步"],
});

const MOST_MOVES = 10000;

/** @type {(count: number | bigint) => void} */
export function checkLength(count) {
  if (count > MOST_MOVES) throw new Complaint(say("tooManyMoves", MOST_MOVES));
}

/** @type {(a: bigint, b: bigint) => bigint} */
const greatestCommonDivisor = (a, b) => (b === 0n ? a : greatestCommonDivisor(b, a % b));

/** @type {(number: bigint, modulus: bigint) => bigint} */
const remainder = (number, modulus) => ((number % modulus) + modulus) % modulus;

/**
 * How often a move must be made to put every tile back.
 * @type {(gather: Gather) => bigint}
 */
export function periodOf(gather) {
  const lengths = cyclesOf(gather).map((cycle) => BigInt(cycle.length));
  return lengths.reduce((period, length) => (period * length) / greatestCommonDivisor(period, length));
}

/** @type {(gather: Gather, exponent: bigint) => Gather} */
function power(gather, exponent) {
  const result = [...identity];
  for (const cycle of cyclesOf(gather)) {
    const steps = Number(remainder(exponent, BigInt(cycle.length)));
    for (const [at, cell] of cycle.entries()) result[cycle[(at + steps) % cycle.length]] = cell;
  }
  return result;
}

/**
 * The game's moves for a turn: one that does the same, or else its move or the inverse, repeated.
 * @type {(turn: Turn) => number[]}
 */
export function spelt({ move, exponent }) {
  if (exponent === 1n && puzzle.moves.includes(move)) return [puzzle.moves.indexOf(move)];
  const period = periodOf(move.sources);
  const forwards = remainder(exponent, period);
  if (forwards === 0n) return [];
  /** @type {[Gather, bigint][]} */
  const ways = [
    [power(move.sources, exponent), 1n],
    [move.sources, forwards],
    [inverse(move.sources), period - forwards],
  ];
  for (const [gather, times] of ways.sort((a, b) => Number(a[1] - b[1]))) {
    const index = puzzle.moves.findIndex(({ sources }) => areEqual(sources, gather));
    if (index < 0) continue;
    checkLength(times);
    return Array(Number(times)).fill(index);
  }
  throw new Complaint(say("notPlayable", quoted(move.name)));
}

/** @type {(turns: Turn[]) => Turn[]} */
export const undone = (turns) => turns.map(({ move, exponent }) => ({ move, exponent: -exponent })).reverse();
