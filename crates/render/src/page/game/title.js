// The page's title. A family goes by its everyday name, and not by the one that is typed after `--puzzle`.
import { byId } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { puzzle } from "page/game/puzzle.js";

/** @import { Phrase } from "page/game/language.js" */

/**
 * `{0}` is the family's size.
 * @type {Record<string, Phrase>}
 */
const TITLES = {
  "magic:2x4": ["Magic Board", "魔板"],
  "magic:": ["Magic Board {0}", "魔板 {0}"],
  "cube:": ["{0}×{0}×{0} cube", "{0} 阶魔方"],
  "pancake:": ["{0} pancakes", "{0} 张煎饼"],
  "burnt:": ["{0} burnt pancakes", "{0} 张焦煎饼"],
  "topspin:": ["TopSpin {0}", "TopSpin {0}"],
  "loopover:": ["Loopover {0}", "Loopover {0}"],
  "wreath:": ["Two rings of {0}", "双环（每环 {0} 块）"],
  "globe:": ["Globe {0}", "球形拼图 {0}"],
  "lrx:": ["LRX on {0} tiles", "LRX（{0} 块）"],
  "lx:": ["LX on {0} tiles", "LX（{0} 块）"],
  sicily1515: ["Magic Board C (Sicily 1515)", "魔板 C（Sicily 1515）"],
  boj1682: ["Magic Board (Baekjoon 1682)", "魔板（Baekjoon 1682）"],
};
const say = phrasebook(TITLES);

export function showTitle() {
  const [, family, size = ""] = puzzle.name.match(/^(\w+:)([\dx]+)$/) ?? [];
  const name = [puzzle.name, family].find((it) => Object.hasOwn(TITLES, it));
  document.title = byId("name").textContent = name ? say(name, size.replace("x", "×")) : puzzle.name;
}
