// Which keys are the game's: the names of moves, and the arrows that step through them.
import { game, jump } from "page/game/state.js";
import { folded } from "page/game/text.js";
import { typeKey } from "page/game/typed-word.js";

/** Space and Enter press a button that the keyboard led to. After a click or a move, they only end a word. */
let doKeysPress = true;

/**
 * Whether the key is not for the page, as it is for a box or is one of the browser's shortcuts.
 * @type {(event: KeyboardEvent) => boolean}
 */
export function isForSomethingElse({ key, target, ctrlKey, metaKey, altKey }) {
  let takers = "textarea";
  if (key.startsWith("Arrow")) takers += ", input, select, .scrolls";
  if (/^\d$/.test(key)) takers += ", select.numbers";
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches(takers));
}

/**
 * Says whether the key was the game's.
 * @type {(key: string) => boolean}
 */
function press(key) {
  if (key === "ArrowLeft" || key === "ArrowRight") {
    jump(game.at + (key === "ArrowLeft" ? -1 : 1));
    return true;
  }
  if (key === " " || key === "Enter") {
    if (!doKeysPress) typeKey(" ");
    return !doKeysPress;
  }
  // A longer name, such as F5, is of a key that types nothing.
  if (!/^[\p{L}\p{N}_',]$/u.test(key)) return false;
  doKeysPress = false;
  typeKey(key);
  return true;
}

export function setUpKeyboard() {
  addEventListener("focusin", () => (doKeysPress = true));
  // A click that a key made has a `detail` of 0. One on no button leaves the space to scroll the page.
  addEventListener("click", ({ detail }) => {
    if (detail > 0) doKeysPress = !document.activeElement?.matches("button, summary");
  });
  addEventListener("keydown", (event) => {
    if (!isForSomethingElse(event) && press(folded(event.key))) event.preventDefault();
  });
  // A button is pressed as the space comes up.
  addEventListener("keyup", (event) => {
    if (event.key === " " && !doKeysPress && !isForSomethingElse(event)) event.preventDefault();
  });
}
