// Each tile's colour: the one that the puzzle gives it, the one that it is named after, or a pastel.
import { look } from "page/board/look.js";
import { names } from "page/board/names.js";
import { puzzle, rowOfTile } from "page/game/puzzle.js";

/** @import { Colour } from "page/board/look.js" */

/** @typedef {{background: string, color: string}} Paint */

/** The initials and Chinese names of colours. */
const SHORT_NAMES = {
  red: /^(r|红色?)$/i,
  orange: /^(o|[橙橘]色?)$/i,
  yellow: /^(y|黄色?)$/i,
  green: /^(g|绿色?)$/i,
  cyan: /^(c|青色?)$/i,
  blue: /^(b|蓝色?)$/i,
  purple: /^(p|紫色?)$/i,
  magenta: /^(m|[品洋]红色?)$/i,
  black: /^(k|黑色?)$/i,
  white: /^(w|白色?)$/i,
  pink: /^粉红?色?$/,
  brown: /^[棕褐]色?$/,
  grey: /^灰色?$/,
  gold: /^金色?$/,
  silver: /^银色?$/,
};
/** On a background of more relative luminance than this, black text has more contrast than white. */
const MIDDLE_LUMINANCE = 0.179;

/** @type {(name: string) => string | undefined} */
const inFull = (name) => Object.entries(SHORT_NAMES).find(([, short]) => short.test(name))?.[0];

/** `B` is blue among `R G B Y`, and only a letter among `A B C D`. */
const areLettersInitials = puzzle.tileNames.every(inFull);

const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

/**
 * The colour that CSS has for a word.
 * @type {(word: string) => Colour | undefined}
 */
function cssColour(word) {
  // A canvas ignores a word that is no colour, and gives any opaque one back as `#rrggbb`.
  canvas.fillStyle = "transparent";
  canvas.fillStyle = word;
  const digits = canvas.fillStyle.match(/^#(..)(..)(..)$/)?.slice(1);
  return digits && /** @type {Colour} */ (digits.map((pair) => parseInt(pair, 16)));
}

/** @type {(name: string) => Colour | undefined} */
function namedColour(name) {
  const isALetter = /^[a-z]$/i.test(name);
  return isALetter && !areLettersInitials ? undefined : cssColour(inFull(name) ?? name);
}

/**
 * The colour, with text that can be read on it. The luminance is that of WCAG.
 * @type {(colour: Colour) => Paint}
 */
export function paintOf(colour) {
  const [red, green, blue] = colour.map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  return { background: `rgb(${colour.join(" ")})`, color: luminance > MIDDLE_LUMINANCE ? "#000" : "#fff" };
}

/**
 * How far a tile's piece comes among the pieces of its set: 0 for the first, and 1 for the last.
 * @type {(tile: number) => number}
 */
export function fractionOf(tile) {
  const row = rowOfTile(tile);
  const pieces = [...new Set(names.slice(...row.tiles).map(({ piece }) => piece))];
  return pieces.indexOf(names[tile].piece) / Math.max(1, pieces.length - 1);
}

const ownColours = puzzle.tileNames.map((name, tile) => look.colours[tile] ?? namedColour(name));

/** Then a small picture can do without the names. */
export const doColoursTellTilesApart = new Set(ownColours.filter(Boolean).map(String)).size === names.length;

/** @type {Paint[]} */
export const paints = ownColours.map((colour, tile) => {
  const pastel = `oklch(0.83 0.105 ${25 + 298 * fractionOf(tile)})`;
  return colour ? paintOf(colour) : { background: pastel, color: "#201c17" };
});
