// What every page has. `handout.js` and `full.js` each start it, and add their own parts.
import { setUpControls } from "page/game/controls.js";
import { byId } from "page/game/elements.js";
import { setUpGuide } from "page/game/guide.js";
import { setUpKeyboard } from "page/game/keyboard.js";
import { phrasebook } from "page/game/language.js";
import { puzzle } from "page/game/puzzle.js";
import { setUpRank } from "page/lessons/rank.js";
import { setUpSettings } from "page/game/settings.js";
import { onChange } from "page/game/state.js";

const say = phrasebook({
  magicBoard: ["Magic Board", "魔板"],
  tagline: ["Reach the target in as few moves as you can.", "用尽量少的步数，把它变成目标状态。"],
  target: ["Target", "目标状态"],
  keys: [
    "Keys: type a move's name to make it, and step with ← and →.",
    "键盘：输入操作名即可执行，← → 单步回放。",
  ],
});

function showTitle() {
  document.title = byId("name").textContent = puzzle.name === "magic:2x4" ? say("magicBoard") : puzzle.name;
}

export function setUpGame() {
  setUpSettings();
  setUpControls();
  setUpKeyboard();
  setUpGuide();
  setUpRank();
  onChange(showTitle);
}
