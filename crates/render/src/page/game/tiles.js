// How a tile looks: its name, its colour and its twist.
import { make } from "page/game/elements.js";
import { boardText, hasSets, puzzle } from "page/game/puzzle.js";
import { pieceAndOrientation } from "page/game/read-board.js";

/** @import { Board, Gather, Row } from "page/game/puzzle.js" */

/**
 * A tile that is named after a colour gets it: its names, and a lightness, chroma and hue.
 * @type {[RegExp, number, number, number][]}
 */
const NAMED_COLOURS = [
  [/^(red|红色?)$/i, 0.52, 0.2, 27],
  [/^(orange|[橙橘]色?)$/i, 0.77, 0.17, 60],
  [/^(yellow|黄色?)$/i, 0.91, 0.17, 100],
  [/^(green|绿色?)$/i, 0.76, 0.19, 145],
  [/^(cyan|青色?)$/i, 0.85, 0.12, 195],
  [/^(blue|蓝色?)$/i, 0.5, 0.18, 258],
  [/^(purple|violet|紫色?)$/i, 0.5, 0.19, 308],
  [/^(pink|粉红?色?)$/i, 0.84, 0.1, 355],
  [/^(brown|[棕褐]色?)$/i, 0.45, 0.08, 55],
  [/^(gr[ae]y|灰色?)$/i, 0.74, 0, 0],
  [/^(black|黑色?)$/i, 0.18, 0, 0],
  [/^(white|白色?)$/i, 1, 0, 0],
];

/** @type {(tile: number, row: Row) => number[]} */
function colourOf(tile, row) {
  const named = NAMED_COLOURS.find(([names]) => names.test(puzzle.tileNames[tile]));
  if (named) return [named[1], named[2], named[3]];
  // Every orientation of a piece has the colour of the first.
  const [first, end] = row.tiles;
  const [piece] = pieceAndOrientation(puzzle.tileNames[tile]);
  const upright = puzzle.tileNames
    .slice(first, end)
    .findIndex((name) => pieceAndOrientation(name)[0] === piece);
  return [0.83, 0.105, 25 + (340 * upright) / (end - first)];
}

/** By tile. */
const looks = puzzle.tileNames.map((name, tile) => {
  const row = puzzle.rows.find(({ tiles }) => tile < tiles[1]) ?? puzzle.rows[0];
  const [lightness, chroma, hue] = colourOf(tile, row);
  const [piece, orientation] = pieceAndOrientation(name);
  return {
    piece,
    suffix: name.slice(piece.length),
    background: `oklch(${lightness} ${chroma} ${hue})`,
    color: lightness < 0.6 ? "#fff" : "#201c17",
    twist: row.sides > 1 && orientation !== "?" ? `${Number(orientation) / row.sides}turn` : "",
  };
});

/** About how wide the longest name is, in digits. A Chinese character is as wide as two. */
export const widestName = Math.max(
  ...looks.map(({ piece, suffix }) => piece.replace(/[^ -~]/gu, "00").length + 0.6 * suffix.length),
);

/** @type {(element: HTMLElement, tile: number) => void} */
export function paintTile(element, tile) {
  const { piece, suffix, background, color, twist } = looks[tile];
  element.replaceChildren(make("span", "", piece, make("small", "", suffix)));
  Object.assign(element.style, { background, color });
  element.classList.toggle("twistable", twist !== "");
  element.style.setProperty("--twist", twist);
}

/**
 * A small picture of a board, whose long rows wrap. Tiles that `move` leaves alone are plain.
 * @type {(board: Board, move?: Gather) => HTMLElement}
 */
export function smallBoard(board, move) {
  const frame = make("div", "small-board");
  Object.assign(frame, { role: "img", ariaLabel: boardText(board) });
  frame.style.setProperty("--letters", String(widestName));
  for (const row of puzzle.rows) {
    const tiles = row.cells.map((cell) => {
      const element = make("div", "tile");
      paintTile(element, board[cell]);
      element.classList.toggle("still", move?.[cell] === cell);
      return element;
    });
    if (hasSets && puzzle.rows.length > 1) frame.append(make("div", "note", row.setName ?? ""));
    frame.append(make("div", "row", ...tiles));
  }
  return frame;
}
