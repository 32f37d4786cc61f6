// Choosing a game: typing a target, swapping its tiles, drawing one, and passing it to a classmate.
import { randomBoard } from "page/answers/look-up.js";
import { BoardView } from "page/game/board-view.js";
import { byId, copy, inputById, onClick, tell } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { fragmentOf } from "page/game/link.js";
import { areEqual, boardText, clockwise, places, puzzle } from "page/game/puzzle.js";
import { readBoard } from "page/game/read-board.js";
import { isReadClockwise, setReadingOrder } from "page/game/settings.js";
import { game, onChange, readLink, replaceGame } from "page/game/state.js";
import { Complaint } from "page/game/text.js";

/** @import { Board } from "page/game/puzzle.js" */

const say = phrasebook({
  swapHelp: ["Pick two tiles to swap them, or type a board.", "点两个方块可以交换位置，也可以直接输入。"],
  otherSet: ["Those two pieces cannot trade places.", "这两块不是同一类，不能交换。"],
  typeTarget: ["Type a target, or paste a game's code", "输入目标状态，或粘贴对局代码"],
  set: ["Set", "设为目标"],
  random: ["Random", "随机目标"],
  scramble: ["Scramble", "打乱"],
  order: ["Reading order", "读入顺序"],
  byRows: ["By rows", "按行"],
  clockwise: ["Clockwise", "顺时针"],
  share: ["Share", "分享"],
  linkCopied: ["The link to this game is copied.", "对局的链接已复制。"],
  codeCopied: [
    "The game's code is copied. Send it with this file: your classmate pastes it in the box under the target.",
    "对局代码已复制。把它和这个文件一起发给同学，粘贴到目标状态下面的输入框就能打开。",
  ],
});

const view = new BoardView(byId("target"), "button");
/** The place of the tile that waits to be swapped. */
let picked = /** @type {number | null} */ (null);
/** What was last written in the box, so that a player's own typing is left alone. */
let written = "";

/** @type {(place: number | null) => void} */
function setPicked(place) {
  picked = place;
  for (const [index, tile] of view.tiles.entries()) tile.ariaPressed = String(index === picked);
}

/** The target, as the reading order has it. */
function targetText() {
  if (!isReadClockwise) return boardText(game.target);
  return clockwise(game.target)
    .map((tile) => puzzle.tileNames[tile])
    .join(" ");
}

function showTarget() {
  view.show(game.target);
  setPicked(null);
  inputById(isReadClockwise ? "clockwise" : "rows").checked = true;
  if (written !== targetText()) inputById("typed").value = written = targetText();
}

/**
 * A new target is for a game from the start, even if the board was scrambled.
 * @type {(target: Board) => void}
 */
function setTarget(target) {
  if (!areEqual(target, game.target)) return replaceGame({ from: puzzle.start, target, moves: [], at: 0 });
  inputById("typed").value = targetText();
  tell("target-message", "");
  setPicked(null);
}

/** @type {(place: number) => void} */
function pick(place) {
  if (picked === null) return setPicked(place);
  const [first, second] = [places[picked], places[place]];
  if (first.row.tiles[0] !== second.row.tiles[0]) {
    setPicked(null);
    return tell("target-message", say("otherSet"));
  }
  const target = [...game.target];
  for (let side = 0; side < first.row.sides; side++) {
    target[first.cell + side] = game.target[second.cell + side];
    target[second.cell + side] = game.target[first.cell + side];
  }
  setTarget(target);
}

/** @type {(event: SubmitEvent) => void} */
function readBox(event) {
  event.preventDefault();
  const text = inputById("typed").value.trim();
  if (text.includes("#v=")) {
    const linked = readLink(text.slice(text.indexOf("#v=")), "target-message");
    if (!linked) return;
    written = "";
    return replaceGame(linked);
  }
  const target = readBoard(text, isReadClockwise);
  if (target instanceof Complaint) tell("target-message", target.message);
  else setTarget(target);
}

/**
 * The box has one line, and would run the rows of a pasted board together.
 * @type {(event: ClipboardEvent) => void}
 */
function keepPastedRows(event) {
  const text = event.clipboardData?.getData("text").trim() ?? "";
  const lines = text.split(/[\r\n]+/);
  if (lines.length < 2 || lines.length !== puzzle.rows.length || /[/#]/.test(text)) return;
  event.preventDefault();
  const box = inputById("typed");
  box.setRangeText(lines.join(" / "), box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
}

/** The address of a file works on no other machine, so then the fragment alone is the game's code. */
function share() {
  const code = fragmentOf(game);
  if (!location.protocol.startsWith("http")) copy(code, "link-message", say("codeCopied"));
  else copy(new URL(code, location.href).href, "link-message", say("linkCopied"));
}

export function setUpTarget() {
  onChange(showTarget);
  byId("target").role = "group";
  for (const [place, tile] of view.tiles.entries()) tile.onclick = () => pick(place);
  addEventListener("keydown", ({ key }) => key === "Escape" && setPicked(null));
  byId("target-form").onsubmit = readBox;
  byId("typed").onpaste = keepPastedRows;
  byId("order").hidden = !puzzle.canBeClockwise;
  byId("order").onchange = () => setReadingOrder(inputById("clockwise").checked);
  onClick("random", () => setTarget(randomBoard()));
  onClick("scramble", () => replaceGame({ from: randomBoard(), target: puzzle.start, moves: [], at: 0 }));
  onClick("share", share);
}
