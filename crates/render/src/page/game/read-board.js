// A board from text. It accepts what `puzzle/read_board.rs` does, and complains in the same words.
import { phrasebook } from "page/game/language.js";
import { clockwise, hasSets, places, puzzle } from "page/game/puzzle.js";
import { attempt, Complaint, quoted, wordsOf } from "page/game/text.js";
import { groupsOf, tidyWords, withRowBreaks } from "page/game/tidy.js";

/** @import { Board, Row } from "page/game/puzzle.js" */
/** @import { Word } from "page/game/tidy.js" */

const say = phrasebook({
  oneTile: ["1 tile", "1 个方块"],
  tiles: ["{0} tiles", "{0} 个方块"],
  tileCount: ["the board has {0}, but this puzzle has {1}", "输入了 {0}，应该是 {1} 个"],
  rowCount: ["the board has {0} rows, but this puzzle has {1}", "输入了 {0} 行，应该是 {1} 行"],
  rowLength: ["row {0} has {1}, but needs {2}", "第 {0} 行有 {1}，应该是 {2} 个"],
  notATile: ["{0} is not a tile here; the tiles are {1}", "没有 {0} 这个方块，可用的是 {1}"],
  repeatedTile: ["the tile {0} appears {1} times, and a {2} is missing", "{0} 出现了 {1} 次，却少了 {2}"],
  blank: ["the page takes no blanks: write every tile", "页面不支持留空，请写出每个方块"],
  severalBoards: ["these are {0} boards, where one is wanted", "这是 {0} 个状态，请只输入一个"],
});

/**
 * A piece and its orientation, as in `3:1`. Without sets, the whole name is the piece.
 * @type {(name: string) => [piece: string, orientation: string]}
 */
export function pieceAndOrientation(name) {
  const colon = hasSets ? name.indexOf(":") : -1;
  return colon < 0 ? [name, "0"] : [name.slice(0, colon), name.slice(colon + 1)];
}

/** Whether tiles may be written with nothing between them, as in `5876`. */
const isCompact = puzzle.tileNames.every((name) => [...pieceAndOrientation(name)[0]].length === 1);

/** @type {(word: string) => boolean} */
const isBlanks = (word) => /^\?+$/.test(word) && !puzzle.tileNames.includes(word);

/** @type {(word: string) => boolean} */
const isRunTogether = (word) => (isCompact && !(hasSets && word.includes(":"))) || isBlanks(word);

/** @type {(words: string[]) => string[]} */
const namesIn = (words) =>
  words.filter((word) => word !== "/").flatMap((word) => (isRunTogether(word) ? [...word] : [word]));

/** @type {(words: Word[]) => number} */
const nameCount = (words) => namesIn(words.map(({ text }) => text)).length;

/** @type {(count: number) => string} */
const tilesText = (count) => say(count === 1 ? "oneTile" : "tiles", count);

/**
 * The tiles in a place whose first cell holds this one.
 * @type {(firstTile: number, row: Row) => number[]}
 */
function pieceFrom(firstTile, row) {
  const tiles = [firstTile];
  while (tiles.length < row.sides) tiles.push(puzzle.nextTiles[tiles[tiles.length - 1]]);
  return tiles;
}

/** @type {(written: string, row: Row) => number} */
function tileNamed(written, row) {
  const names = puzzle.tileNames.slice(...row.tiles);
  if (names.includes(written)) return row.tiles[0] + names.indexOf(written);
  const inAnyCase = names.filter((name) => name.toLowerCase() === written.toLowerCase());
  if (inAnyCase.length === 1) return row.tiles[0] + names.indexOf(inAnyCase[0]);
  if (isBlanks(written)) throw new Complaint(say("blank"));
  // A piece may be written in an orientation that looks like another, and `3` as `3:0`.
  const [piece, orientation] = pieceAndOrientation(written);
  const upright = names.findIndex((name) => name === piece || name === `${piece}:?`);
  if (hasSets && upright >= 0 && /^\d+$/.test(orientation) && Number(orientation) < row.sides) {
    return pieceFrom(row.tiles[0] + upright, row)[Number(orientation)];
  }
  throw new Complaint(say("notATile", quoted(written), quoted(names.join(" "))));
}

/** @type {(words: string[]) => void} */
function checkShape(words) {
  if (!words.includes("/")) {
    const found = namesIn(words).length;
    if (found !== places.length) throw new Complaint(say("tileCount", tilesText(found), places.length));
    return;
  }
  const rows = words.join(" ").split("/").map(wordsOf);
  if (rows.length !== puzzle.rows.length)
    throw new Complaint(say("rowCount", rows.length, puzzle.rows.length));
  for (const [index, row] of rows.entries()) {
    const [found, wanted] = [namesIn(row).length, puzzle.rows[index].cells.length];
    if (found !== wanted) throw new Complaint(say("rowLength", index + 1, tilesText(found), wanted));
  }
}

/** @type {(board: Board) => void} */
function checkSupply(board) {
  /** @type {(tiles: Board, tile: number) => number} */
  const countIn = (tiles, tile) => tiles.filter((other) => other === tile).length;
  const surplus = puzzle.tileNames.map((_, tile) => countIn(board, tile) - countIn(puzzle.start, tile));
  const extra = surplus.findIndex((count) => count > 0);
  if (extra < 0) return;
  const missing = surplus.findIndex((count) => count < 0);
  const [extraName, missingName] = [extra, missing].map((tile) => quoted(puzzle.tileNames[tile]));
  throw new Complaint(say("repeatedTile", extraName, countIn(board, extra), missingName));
}

/**
 * The word that follows the first half of the tiles, or -1.
 * @type {(words: Word[]) => number}
 */
function middleOf(words) {
  let namesBefore = 0;
  return words.findIndex((word) => {
    const isMiddle = 2 * namesBefore === places.length;
    namesBefore += nameCount([word]);
    return isMiddle;
  });
}

/** @type {(written: Word[], isClockwise: boolean) => Board} */
function oneBoard(written, isClockwise) {
  const words = withRowBreaks(written, isClockwise ? middleOf(written) : -1);
  const names = namesIn(words);
  // A stray character would otherwise be reported as a wrong number of tiles.
  if (!hasSets) names.forEach((name) => tileNamed(name, puzzle.rows[0]));
  checkShape(words);
  const board = places.flatMap(({ row }, place) => pieceFrom(tileNamed(names[place], row), row));
  checkSupply(board);
  return isClockwise && !words.includes("/") ? clockwise(board) : board;
}

/**
 * Reads a board by rows if the text marks them, and otherwise in the order given.
 * @type {(text: string, isClockwise: boolean) => Board | Complaint}
 */
export const readBoard = (text, isClockwise) =>
  attempt(() => {
    const words = tidyWords(text);
    const groups = groupsOf(words);
    const areBoards = groups.length > 1 && groups.every((group) => nameCount(group) === places.length);
    if (!areBoards) return oneBoard(words, isClockwise);
    const boards = groups.map((group) => oneBoard(group, isClockwise));
    throw new Complaint(say("severalBoards", boards.length));
  });
