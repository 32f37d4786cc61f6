// The box in which a target is typed, or a classmate's game is pasted, and the button that shares one.
import { setTarget } from "page/answers/target.js";
import { byId, copy, inputById, onClick, onSubmit, tell } from "page/game/elements.js";
import { readLink, replaceGame } from "page/game/history.js";
import { phrasebook } from "page/game/language.js";
import { fragmentOf } from "page/game/link.js";
import { areEqual, boardText, clockwise, puzzle } from "page/game/puzzle.js";
import { readBoard } from "page/game/read-board.js";
import { isReadClockwise, setReadingOrder } from "page/game/settings.js";
import { game, onChange } from "page/game/state.js";
import { Complaint, shortened } from "page/game/text.js";

const say = phrasebook({
  typeTarget: ["Type a target, or paste a game's code", "输入目标状态，或粘贴对局代码"],
  set: ["Set", "设为目标"],
  order: ["Reading order", "读入顺序"],
  byRows: ["By rows", "按行"],
  clockwise: ["Clockwise", "顺时针"],
  targetByRows: ["Read by rows, as {0}", "按行读作 {0}"],
  targetClockwise: ["Read clockwise, as {0}", "顺时针读作 {0}"],
  share: ["Share", "分享"],
  linkCopied: ["The link to this game is copied.", "对局的链接已复制。"],
  codeCopied: [
    "The game's code is copied. Send it with this file: your classmate pastes it in the box under “New game”.",
    "对局代码已复制。把它和这个文件一起发给同学，粘贴到“新的一局”下面的输入框就能打开。",
  ],
});

const MOST_CHARACTERS_READ_BACK = 80;

const box = inputById("typed");
/** What the page last wrote in the box. Anything else there is the player's own, and is left alone. */
let written = "";

/** The target, as the reading order has it. */
function targetText() {
  if (!isReadClockwise) return boardText(game.target);
  const names = clockwise(game.target).map((tile) => puzzle.tileNames[tile]);
  return names.join(" ");
}

function showTarget() {
  inputById(isReadClockwise ? "clockwise" : "rows").checked = true;
  if (box.value === "" && box !== document.activeElement) releaseBox();
  if (box.value === written && written !== targetText()) box.value = written = targetText();
}

/** The box goes back to following the target, once what the player typed has been used. */
function releaseBox() {
  box.value = written = "";
}

/** @type {(code: string) => void} */
function openCode(code) {
  const linked = readLink(code);
  if (typeof linked === "string") return tell("target-message", linked);
  releaseBox();
  replaceGame(linked, "undoGame");
}

/** @type {(text: string) => void} */
function setTypedTarget(text) {
  const target = readBoard(text, isReadClockwise);
  if (target instanceof Complaint) return tell("target-message", target.message);
  // Text that marks its rows is read by rows, whichever order is chosen.
  const byRows = readBoard(text, false);
  const wasByRows = Array.isArray(byRows) && areEqual(byRows, target);
  releaseBox();
  setTarget(target);
  const rows = shortened(boardText(target), MOST_CHARACTERS_READ_BACK);
  tell("target-message", say(wasByRows ? "targetByRows" : "targetClockwise", rows));
}

/** @type {(text: string) => void} */
function readBox(text) {
  const code = text.match(/#v=\S*/)?.[0];
  if (code) openCode(code);
  else setTypedTarget(text);
}

/** The address of a file works on no other machine, so then the fragment alone is the game's code. */
function share() {
  const code = fragmentOf(game);
  if (!location.protocol.startsWith("http")) copy(code, "game-message", say("codeCopied"));
  else copy(new URL(code, location.href).href, "game-message", say("linkCopied"));
}

export function setUpTargetBox() {
  onChange(showTarget);
  onSubmit("typed", readBox);
  byId("order").hidden = !puzzle.canBeClockwise;
  byId("order").onchange = () => setReadingOrder(inputById("clockwise").checked);
  onClick("share", share);
}
