// The puzzle's shape, and the spot at which each of its tiles is drawn. All lengths are in tiles.
import { look, onSpots, reversedRun } from "page/board/look.js";
import { arrangeRows } from "page/board/rows.js";
import { places, puzzle } from "page/game/puzzle.js";

/** @import { Colour } from "page/board/look.js" */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {object} Spot The top left corner of a tile.
 * @property {number} x
 * @property {number} y
 * @property {number} [cell] The cell whose tile it shows.
 * @property {Colour} [fixed] With no cell: the colour of a cube's sticker that never moves.
 * @typedef {Point & {text: string, kind: "set" | "place" | "face"}} Label
 */

const FACES = "URFDLB";

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

const runs = puzzle.moves.map(({ sources }) => reversedRun(sources));
const onlyFlipsTheTop = runs.every((run) => run?.first === 0);

/**
 * A file of one row may give no places, though its moves are those of pancakes or of TopSpin.
 * @type {() => Spot[] | undefined}
 */
function recognisedSpots() {
  if (puzzle.rows.length > 1) return undefined;
  if (onlyFlipsTheTop && new Set(runs.map((run) => run?.last)).size > 1)
    return places.map(({ cell }, depth) => ({ x: 0, y: depth, cell }));

  const count = places.length;
  const turnsRing = puzzle.moves.some(({ sources }) =>
    [1, count - 1].some((step) => onSpots(sources).every((source, spot) => source === (spot + step) % count)),
  );
  // A swap of two neighbours, as in LRX, needs no turntable.
  const table = runs.find((run) => run && run.last - run.first > 1);
  if (!turnsRing || !table) return undefined;
  return places.map(({ cell }, place) => {
    const angle = (2 * Math.PI * (place - (table.first + table.last) / 2)) / count;
    return { x: Math.sin(angle), y: -Math.cos(angle), cell };
  });
}

/** @type {Spot[] | undefined} */
const givenSpots =
  look.spots?.map(({ at: [x, y], cell, fixed }) => ({ x, y, cell, fixed })) ?? recognisedSpots();

/** @type {() => "rows" | "net" | "stack" | "free"} */
function findShape() {
  if (!givenSpots) return "rows";
  if (look.isNet) return "net";
  const isAColumn = givenSpots.every(({ x, y }, depth) => x === 0 && y === depth);
  return isAColumn && onlyFlipsTheTop ? "stack" : "free";
}

/** A free shape is any other, such as a ring. */
export const shape = findShape();

/** Tiles that do not stand in a grid are drawn round. */
export const areTilesRound =
  shape === "free" && givenSpots?.some(({ x, y }) => !Number.isInteger(x) || !Number.isInteger(y));

/**
 * The same shape, at the size at which its closest tiles touch. Round ones can stand closer than square ones.
 * @type {(spots: Spot[]) => Spot[]}
 */
function drawnTogether(spots) {
  /** @type {(a: Point, b: Point) => number} */
  const gap = (a, b) => (areTilesRound ? distance(a, b) : Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)));
  const gaps = spots.flatMap((spot, index) => spots.slice(0, index).map((other) => gap(spot, other)));
  const closest = gaps.length > 0 ? Math.min(...gaps) : 1;
  return spots.map((spot) => ({ ...spot, x: spot.x / closest, y: spot.y / closest }));
}

/**
 * A letter in the middle of each face.
 * @type {(stickers: Spot[]) => Label[]}
 */
function faceLabels(stickers) {
  const perFace = stickers.length / FACES.length;
  const offset = (Math.sqrt(perFace) - 1) / 2;
  return [...FACES].map((text, face) => {
    const { x, y } = stickers[face * perFace];
    return { text, kind: "face", x: x + offset, y: y + offset };
  });
}

/** @type {() => {spots: Spot[], labels: Label[]}} */
function arrange() {
  if (!givenSpots) return arrangeRows();
  const spots = shape === "free" ? drawnTogether(givenSpots) : givenSpots;
  return { spots, labels: shape === "net" ? faceLabels(spots) : [] };
}

export const { spots, labels } = arrange();
