// What lies round and under a board's tiles: its bounds, its labels, and any rings and turntable.
import { MOST_LETTERS, widestName } from "page/board/names.js";
import { rings, turntable } from "page/board/rings.js";
import { areTilesRound, labels, shape, spots } from "page/board/shape.js";
import { make, setVariables } from "page/game/elements.js";

/** @import { Point } from "page/board/shape.js" */

/** The corners of the furthest tiles that would fit on the turntable. */
const turntableCorners = [-1, 1].flatMap((sign) => {
  if (!turntable) return [];
  const reach = sign * (turntable.radius - 0.5);
  return { x: turntable.centre.x + reach, y: turntable.centre.y + reach };
});
const corners = [...spots, ...labels, ...turntableCorners];
const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];

/** In tiles. */
export const bounds = {
  left: Math.min(...xs),
  top: Math.min(...ys),
  columns: Math.max(...xs) - Math.min(...xs) + 1,
  rows: Math.max(...ys) - Math.min(...ys) + 1,
};

/** @type {(element: HTMLElement, point: Point) => HTMLElement} */
export function putAt(element, { x, y }) {
  setVariables(element, { x: x - bounds.left, y: y - bounds.top });
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

function tracks() {
  // With this origin, a spot's point is the middle of its tile.
  const { left, top, columns, rows } = bounds;
  const picture = svg("svg", { viewBox: [left - 0.5, top - 0.5, columns, rows].join(" ") });
  for (const { points } of rings) {
    picture.append(svg("polygon", { class: "ring", points: points.map(({ x, y }) => [x, y]).join(" ") }));
  }
  if (turntable) {
    const { centre, radius } = turntable;
    picture.append(svg("circle", { class: "turntable", cx: centre.x, cy: centre.y, r: radius }));
  }
  return picture;
}

/**
 * Puts these tiles in the frame, with all that goes round them.
 * @type {(frame: HTMLElement, tiles: HTMLElement[]) => void}
 */
export function fillFrame(frame, tiles) {
  frame.classList.add(shape);
  frame.classList.toggle("round", Boolean(areTilesRound));
  frame.classList.toggle("wordy", widestName === MOST_LETTERS);
  setVariables(frame, { columns: bounds.columns, rows: bounds.rows, letters: widestName });
  const texts = labels.map((label) => putAt(make("div", `label ${label.kind}`, label.text), label));
  frame.replaceChildren(...(rings.length > 0 ? [tracks()] : []), ...tiles, ...texts);
}
