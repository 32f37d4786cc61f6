// The language, theme and reading order, which the browser keeps between visits.
import { clearMessages, onClick } from "page/game/elements.js";
import { isChinese, phrasebook, setLanguage } from "page/game/language.js";
import { fingerprint } from "page/game/link.js";
import { puzzle } from "page/game/puzzle.js";
import { repaint } from "page/game/state.js";
import { recall, remember } from "page/game/storage.js";

phrasebook({
  otherLanguage: ["中文", "English"],
  theme: ["Light or dark", "切换深浅色"],
});

/** Each puzzle has a reading order of its own. */
const ORDER = `order ${fingerprint}`;

export let isReadClockwise = (recall(ORDER) ?? String(puzzle.isClockwise)) === "true";

/** @type {(isClockwise: boolean) => void} */
export function setReadingOrder(isClockwise) {
  isReadClockwise = isClockwise;
  remember(ORDER, String(isClockwise));
  clearMessages();
  repaint();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  remember("theme", dataset.theme);
}

function switchLanguage() {
  setLanguage(!isChinese());
  remember("language", document.documentElement.lang);
  clearMessages();
  repaint();
}

export function setUpSettings() {
  setLanguage((recall("language") ?? navigator.language).startsWith("zh"));
  document.documentElement.dataset.theme = recall("theme") ?? "";
  onClick("theme", switchTheme);
  onClick("language", switchLanguage);
}
