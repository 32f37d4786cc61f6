// The rings and the turntable of a free shape, which are found from what its moves do.
import { onSpots, reversedRun } from "page/board/look.js";
import { areTilesRound, distance, spots } from "page/board/shape.js";
import { cyclesOf, puzzle } from "page/game/puzzle.js";

/** @import { Point } from "page/board/shape.js" */
/** @import { Gather } from "page/game/puzzle.js" */

/**
 * @typedef {{points: Point[], isClockwise: boolean}} Ring
 * @typedef {{gather: Gather, centre: Point, radius: number}} Turntable
 */

/** In tiles. Spots that are further apart than this are not neighbours. */
export const LONGEST_STEP = 1.7;
/** In tiles, from the middle of the turntable's outer tiles to its rim. */
const TURNTABLE_RIM = 0.52;

/**
 * The ring that a move turns, if all that it does is to take each tile of one cycle to a neighbour.
 * @type {(gather: Gather) => Ring | undefined}
 */
export function ringOf(gather) {
  const cycles = cyclesOf(onSpots(gather)).filter((cycle) => cycle.length > 1);
  if (!areTilesRound || cycles.length !== 1 || cycles[0].length < 3) return undefined;
  const points = cycles[0].map((spot) => spots[spot]);
  const steps = points.map((point, at) => [point, points[(at + 1) % points.length]]);
  if (steps.some(([from, to]) => distance(from, to) > LONGEST_STEP)) return undefined;
  // By the shoelace formula. Since y runs down, a clockwise ring has a positive area.
  const area = steps.reduce((sum, [from, to]) => sum + from.x * to.y - to.x * from.y, 0);
  return { points, isClockwise: area > 0 };
}

export const rings = puzzle.moves.flatMap(({ sources }) => ringOf(sources) ?? []);

/**
 * The turntable that a move turns, if all that it does is to reverse a short run of spots.
 * @type {(gather: Gather) => Turntable | undefined}
 */
function turntableOf(gather) {
  const run = reversedRun(gather);
  if (!run || run.first === run.last || 2 * (run.last - run.first) > spots.length) return undefined;
  const [a, b] = [spots[run.first], spots[run.last]];
  const centre = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  return { gather, centre, radius: distance(a, b) / 2 + TURNTABLE_RIM };
}

const isOneRing = rings.some(({ points }) => points.length === spots.length);
const turntables = isOneRing ? puzzle.moves.flatMap(({ sources }) => turntableOf(sources) ?? []) : [];
export const turntable = turntables.at(0);
