// A move of a rectangular board in words, if its tiles fill a rectangle and do something simple.
import { phrasebook } from "page/game/language.js";
import { hasSets, places, puzzle } from "page/game/puzzle.js";

/** @import { Gather } from "page/game/puzzle.js" */

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const say = phrasebook({
  swapRows: ["Swaps the two rows.", "交换上下两行。"],
  swapTwo: ["Swaps {0}.", "交换{0}。"],
  swapWithin: ["Swaps the two tiles of {0}.", "交换{0}的两格。"],
  reverse: ["Reverses {0}, left to right.", "把{0}左右翻转。"],
  flip: ["Flips {0} upside down.", "把{0}上下翻转。"],
  shiftRight: ["Shifts {0} one step right, wrapping round.", "把{0}循环右移一格。"],
  shiftLeft: ["Shifts {0} one step left, wrapping round.", "把{0}循环左移一格。"],
  shiftDown: ["Shifts {0} one step down, wrapping round.", "把{0}循环下移一格。"],
  shiftUp: ["Shifts {0} one step up, wrapping round.", "把{0}循环上移一格。"],
  turnRight: ["Turns {0} clockwise.", "把{0}顺时针旋转。"],
  turnLeft: ["Turns {0} anticlockwise.", "把{0}逆时针旋转。"],
  turnHalf: ["Turns {0} half way round.", "把{0}旋转半圈。"],
  allTiles: ["all the tiles", "所有方块"],
  everyRow: ["every row", "每一行"],
  middleFour: ["the middle four", "中间四格"],
  firstTiles: ["the first {0} tiles", "前 {0} 格"],
  someTiles: ["places {0} to {1}", "第 {0} 到第 {1} 格"],
  oneRow: ["row {0}", "第 {0} 行"],
  oneColumn: ["column {0}", "第 {0} 列"],
  someColumns: ["columns {0} to {1}", "第 {0} 到第 {1} 列"],
});

/**
 * Each gives where the tile at x, y goes, in a box that is w by h.
 * @type {[Parameters<typeof say>[0], (x: number, y: number, w: number, h: number) => number[]][]}
 */
const MOTIONS = [
  ["reverse", (x, y, w) => [w - 1 - x, y]],
  ["flip", (x, y, _, h) => [x, h - 1 - y]],
  ["shiftRight", (x, y, w) => [(x + 1) % w, y]],
  ["shiftLeft", (x, y, w) => [(x + w - 1) % w, y]],
  ["shiftDown", (x, y, _, h) => [x, (y + 1) % h]],
  ["shiftUp", (x, y, _, h) => [x, (y + h - 1) % h]],
  ["turnRight", (x, y, _, h) => [h - 1 - y, x]],
  ["turnLeft", (x, y, w) => [y, w - 1 - x]],
  ["turnHalf", (x, y, w, h) => [w - 1 - x, h - 1 - y]],
];

const rowCount = puzzle.rows.length;
const columnCount = puzzle.rows[0].cells.length;
const isRectangle = !hasSets && puzzle.rows.every(({ cells }) => cells.length === columnCount);

/** @type {(box: Box, isSideways: boolean) => string | undefined} */
function nameOf({ left, top, width, height }, isSideways) {
  if (width === columnCount && height === rowCount)
    return say(isSideways && height > 1 ? "everyRow" : "allTiles");
  if (rowCount === 1) return left === 0 ? say("firstTiles", width) : say("someTiles", left + 1, left + width);
  if (width === columnCount && height === 1) return say("oneRow", top + 1);
  if (height < rowCount) return undefined;
  if (width === 2 && height === 2 && 2 * left + 2 === columnCount) return say("middleFour");
  return width === 1 ? say("oneColumn", left + 1) : say("someColumns", left + 1, left + width);
}

/** @type {(gather: Gather) => string | undefined} */
export function asOneMotion(gather) {
  if (!isRectangle) return undefined;
  const moved = places.filter(({ cell }) => gather[cell] !== cell);
  if (moved.length === 0) return undefined;
  const [xs, ys] = [moved.map(({ x }) => x), moved.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left + 1, Math.max(...ys) - top + 1];
  const inBox = places.filter(({ x, y }) => x >= left && x < left + width && y >= top && y < top + height);
  const [motion] =
    MOTIONS.find(([, destination]) =>
      inBox.every(({ cell, x, y }) => {
        const [toX, toY] = destination(x - left, y - top, width, height);
        return toX < width && gather[(top + toY) * columnCount + left + toX] === cell;
      }),
    ) ?? [];
  if (!motion) return undefined;
  if (motion === "flip" && rowCount === 2 && width === columnCount) return say("swapRows");
  const name = nameOf({ left, top, width, height }, ["reverse", "shiftRight", "shiftLeft"].includes(motion));
  if (!name) return undefined;
  if (moved.length > 2 || inBox.length > 2) return say(motion, name);
  return say(rowCount === 1 ? "swapTwo" : "swapWithin", name);
}
