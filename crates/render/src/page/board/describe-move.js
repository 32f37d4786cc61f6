// What a move does, in the words that suit the puzzle's shape.
import { asOneMotion } from "page/board/grid-motion.js";
import { onSpots } from "page/board/look.js";
import { ringOf, turntable } from "page/board/rings.js";
import { shape, spots } from "page/board/shape.js";
import { phrasebook } from "page/game/language.js";
import { areEqual, cyclesOf, hasSets, identity, puzzle } from "page/game/puzzle.js";

/** @import { Gather, Move, Row } from "page/game/puzzle.js" */

const say = phrasebook({
  nothing: ["Changes nothing.", "什么也不改变。"],
  asPictured: ["Moves the tiles that are in colour.", "移动图中有颜色的方块。"],
  flipTop: ["Flips the top {0}.", "把最上面 {0} 张翻过来。"],
  ringClockwise: ["Turns {0} one step clockwise.", "把{0}顺时针转一格。"],
  ringAnticlockwise: ["Turns {0} one step anticlockwise.", "把{0}逆时针转一格。"],
  wholeRing: ["the ring", "圆环"],
  colouredRing: ["the ring that is in colour", "图中有颜色的那一圈"],
  turntable: ["Turns the turntable half way round.", "把转盘旋转半圈。"],
  faceClockwise: ["Turns {0} a quarter turn clockwise.", "把{0}顺时针转 90°。"],
  faceAnticlockwise: ["Turns {0} a quarter turn anticlockwise.", "把{0}逆时针转 90°。"],
  faceHalf: ["Turns {0} half way round.", "把{0}转 180°。"],
  layers: ["{0} layers at {1}", "从{1}数起的 {0} 层"],
  U: ["the top face", "顶面"],
  R: ["the right face", "右面"],
  F: ["the front face", "前面"],
  D: ["the bottom face", "底面"],
  L: ["the left face", "左面"],
  B: ["the back face", "后面"],
  cycles: ["Moves tiles between places {0}.", "按位置 {0} 轮换。"],
  twists: ["Twists the pieces that arrive at {0}.", "到达位置 {0} 的块会扭转。"],
  inSet: ["{0}: {1}", "{0}：{1}"],
});

/**
 * The cycles among some places, which are numbered from 1, and where pieces arrive twisted.
 * @type {(gather: Gather, cells: number[], sides: number) => string}
 */
function asCycles(gather, cells, sides) {
  const sources = cells.map((cell) => Math.floor((gather[cell] - cells[0]) / sides));
  const cycles = cyclesOf(sources).filter((cycle) => cycle.length > 1);
  const written = cycles.map((cycle) => {
    const numbers = cycle.map((place) => place + 1);
    return numbers.length === 2 ? numbers.join(" ↔ ") : [...numbers, numbers[0]].join(" → ");
  });
  const twisted = cells.flatMap((cell, place) => ((gather[cell] - cells[0]) % sides ? [place + 1] : []));
  const sentences = [];
  if (written.length > 0) sentences.push(say("cycles", written.join("; ")));
  if (twisted.length > 0) sentences.push(say("twists", twisted.join(", ")));
  return sentences.join(" ");
}

/** @type {(gather: Gather) => string} */
function inRows(gather) {
  if (!hasSets) return asOneMotion(gather) ?? asCycles(gather, identity, 1);
  const inSet = (/** @type {Row} */ { setName, cells, sides }) => {
    const text = asCycles(gather, cells, sides);
    return text && setName && puzzle.rows.length > 1 ? say("inSet", setName, text) : text;
  };
  return puzzle.rows.map(inSet).filter(Boolean).join(" ");
}

/**
 * A cuber's name says it all: `R`, `Rw'` or `3Rw2`.
 * @type {(name: string) => string | undefined}
 */
function onACube(name) {
  const [, depth, letter, power] = name.match(/^(?:(\d)(?=.w))?([URFDLB])w?(2?'?)$/) ?? [];
  if (!letter) return undefined;
  const face = say(/** @type {"U" | "R" | "F" | "D" | "L" | "B"} */ (letter));
  const turned = name.includes("w") ? say("layers", depth ?? 2, face) : face;
  if (power.includes("2")) return say("faceHalf", turned);
  return say(power ? "faceAnticlockwise" : "faceClockwise", turned);
}

/** @type {(gather: Gather) => string | undefined} */
function onRings(gather) {
  if (turntable && areEqual(gather, turntable.gather)) return say("turntable");
  const ring = ringOf(gather);
  if (!ring) return undefined;
  const name = say(ring.points.length === spots.length ? "wholeRing" : "colouredRing");
  return say(ring.isClockwise ? "ringClockwise" : "ringAnticlockwise", name);
}

/** @type {(move: Move) => string} */
export function describeMove({ name, sources }) {
  if (areEqual(sources, identity)) return say("nothing");
  switch (shape) {
    case "rows":
      return inRows(sources);
    case "stack":
      return say("flipTop", onSpots(sources)[0] + 1);
    case "net":
      return onACube(name) ?? say("asPictured");
    case "free":
      return onRings(sources) ?? say("asPictured");
  }
}
