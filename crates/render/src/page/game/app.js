// What every page has. `handout.js` and `full.js` each start it, and add their own parts.
import { setUpGestures } from "page/game/gestures.js";
import { setUpKeyboard } from "page/game/keyboard.js";
import { setUpMoveList } from "page/game/move-list.js";
import { setUpRules } from "page/game/rules.js";
import { setUpSettings } from "page/game/settings.js";
import { setUpSpeed } from "page/game/speed.js";
import { setUpStage } from "page/game/stage.js";
import { onChange } from "page/game/state.js";
import { showTitle } from "page/game/title.js";
import { setUpRank } from "page/lessons/rank.js";

export function setUpGame() {
  setUpStage();
  setUpGestures();
  setUpKeyboard();
  setUpMoveList();
  setUpSpeed();
  setUpRules();
  // This writes the page's words, so it follows the parts that choose among them.
  setUpSettings();
  setUpRank();
  onChange(showTitle);
}
