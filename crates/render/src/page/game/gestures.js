// Playing on the board itself: a tile is dragged to a neighbouring spot, and a pancake or a turntable is tapped.
import { bounds } from "page/board/frame.js";
import { onSpots } from "page/board/look.js";
import { LONGEST_STEP, ringOf, turntable } from "page/board/rings.js";
import { areTilesRound, distance, shape, spots } from "page/board/shape.js";
import { byId, tell } from "page/game/elements.js";
import { makeMoves } from "page/game/history.js";
import { phrasebook } from "page/game/language.js";
import { hasSets, puzzle } from "page/game/puzzle.js";

/** @import { Point } from "page/board/shape.js" */

/** @typedef {{move: number, from: number, to: number}} Slide What a move does to the tile on one spot. */

const say = phrasebook({
  oneWay: ["{0} goes only in the other direction.", "{0} 只能朝另一个方向走。"],
  dragHelp: ["You can also drag the tiles.", "也可以直接拖动方块。"],
  ringHelp: ["You can also drag the ring, and tap the turntable.", "也可以拖动圆环、点击转盘。"],
  stackHelp: [
    "You can also tap a pancake, to flip it and all above it.",
    "也可以点击一张饼，把它和上面的一起翻过来。",
  ],
});

/** In tiles. A pointer that has gone further than this from where it was pressed is not tapping. */
const LONGEST_TAP = 0.3;

/**
 * A move can be dragged if it carries tiles round a ring, or keeps all of them in their rows or columns.
 * @type {(move: number) => Slide[]}
 */
function slidesOf(move) {
  const { sources } = puzzle.moves[move];
  const slides = onSpots(sources).map((from, to) => ({ move, from, to }));
  const moving = slides.filter(({ from, to }) => from !== to);
  const keeps = (/** @type {"x" | "y"} */ axis) =>
    moving.every(({ from, to }) => spots[from][axis] === spots[to][axis]);
  const carriesAll = moving.length === spots.length && puzzle.rows.length === 1;
  const isDragged = areTilesRound ? ringOf(sources) : keeps("x") || keeps("y") || carriesAll;
  return isDragged ? moving : [];
}

/** Where a puzzle has several sets, their rows are only lists, and neighbours in them mean nothing. */
const canDrag = shape === "free" || (shape === "rows" && !(hasSets && puzzle.rows.length > 1));

/** Of two moves that suit a drag, the one that carries more tiles comes first. */
const slides = (canDrag ? [...puzzle.moves.keys()] : [])
  .map(slidesOf)
  .sort((a, b) => b.length - a.length)
  .flat()
  .filter(({ from, to }) => distance(spots[from], spots[to]) <= LONGEST_STEP);

/** @type {(event: MouseEvent) => Point} */
function pointOf({ clientX, clientY }) {
  const { left, top, width, height } = byId("board").getBoundingClientRect();
  // A spot's point is its corner, half a tile from its middle.
  return {
    x: bounds.left + ((clientX - left) / width) * bounds.columns - 0.5,
    y: bounds.top + ((clientY - top) / height) * bounds.rows - 0.5,
  };
}

/** @type {(point: Point, candidates?: number[]) => number} */
const nearestSpot = (point, candidates = [...spots.keys()]) =>
  candidates.reduce((best, spot) =>
    distance(spots[spot], point) < distance(spots[best], point) ? spot : best,
  );

/**
 * Makes moves while they bring the held tile nearer to the pointer, and gives the spot where it ends.
 * @type {(held: number, pointer: Point) => number}
 */
function drag(held, pointer) {
  const onwards = slides.filter(({ from }) => from === held);
  const backwards = slides.filter(({ to }) => to === held);
  const wanted = nearestSpot(pointer, [
    held,
    ...onwards.map(({ to }) => to),
    ...backwards.map(({ from }) => from),
  ]);
  const slide = onwards.find(({ to }) => to === wanted);
  if (slide) {
    makeMoves([slide.move]);
    return drag(slide.to, pointer);
  }
  const opposite = backwards.find(({ from }) => from === wanted);
  if (opposite) tell("game-message", say("oneWay", puzzle.moves[opposite.move].name));
  return held;
}

/** @type {(point: Point) => void} */
function tap(point) {
  let move = -1;
  if (shape === "stack") {
    move = puzzle.moves.findIndex(({ sources }) => onSpots(sources)[0] === nearestSpot(point));
  } else if (turntable && distance(point, turntable.centre) <= turntable.radius) {
    move = puzzle.moves.findIndex(({ sources }) => sources === turntable?.gather);
  }
  if (move >= 0) makeMoves([move]);
}

/** @type {(press: PointerEvent) => void} */
function follow(press) {
  if (press.button !== 0 || !press.isPrimary) return;
  const board = byId("board");
  const pressed = pointOf(press);
  let held = nearestSpot(pressed);
  const isOnATile = distance(spots[held], pressed) < 1;
  let isATap = true;
  board.setPointerCapture(press.pointerId);
  board.onpointermove = (event) => {
    isATap &&= distance(pointOf(event), pressed) <= LONGEST_TAP;
    if (isOnATile && !isATap) held = drag(held, pointOf(event));
  };
  board.onpointerup = () => isATap && tap(pressed);
  board.onlostpointercapture = () => (board.onpointermove = board.onpointerup = null);
}

export function setUpGestures() {
  byId("board").classList.toggle("draggable", slides.length > 0);
  byId("board").onpointerdown = follow;
  if (shape === "stack") byId("gesture-help").dataset.say = "stackHelp";
  else if (slides.length > 0) byId("gesture-help").dataset.say = turntable ? "ringHelp" : "dragHelp";
}
