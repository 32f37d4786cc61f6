// The list of the player's moves, and the controls that step through it and add to it.
import { byId, enable, inputById, make, onClick, onSubmit, tell } from "page/game/elements.js";
import { makeMoves, replaceMoves } from "page/game/history.js";
import { phrasebook } from "page/game/language.js";
import { movesText, puzzle } from "page/game/puzzle.js";
import { readMoves } from "page/game/read-moves.js";
import { game, isPlaying, jump, onChange, update } from "page/game/state.js";
import { Complaint, shortened } from "page/game/text.js";

const say = phrasebook({
  yourMoves: ["Your moves", "你的操作"],
  noMovesYet: ["None yet. Press a move's button, or type its name.", "还没有。点操作按钮，或直接按键盘。"],
  reset: ["Reset", "重新开始"],
  back: ["Step back (←)", "后退一步（←）"],
  forward: ["Step forward (→)", "前进一步（→）"],
  play: ["Replay", "回放"],
  pause: ["Pause", "暂停"],
  scrub: ["Moves made", "已走步数"],
  jump: ["Move {0}: {1}", "第 {0} 步：{1}"],
  typeMoves: ["Type or paste moves", "输入或粘贴操作"],
  makeMoves: ["Make", "执行"],
  movesRead: ["Read as {0}", "读作 {0}"],
  noneRead: ["Read as no moves.", "这些操作等于没有走。"],
});

/** A long game shows only this many of its moves at a time. */
const MOST_CHIPS = 120;
const MOST_CHARACTERS_READ_BACK = 40;

function showChips() {
  const list = byId("timeline");
  const last = Math.max(0, game.at - 1);
  const first = last - (last % MOST_CHIPS);
  const shown = game.moves.slice(first, first + MOST_CHIPS);
  // Buttons are kept, so that one with the keyboard's focus stays.
  while (list.children.length > shown.length) list.lastElementChild?.remove();
  for (const [index, move] of shown.entries()) {
    const chip = /** @type {HTMLElement} */ (list.children[index] ?? list.appendChild(make("button", "")));
    const at = first + index + 1;
    chip.textContent = puzzle.moves[move].name;
    chip.className = at > game.at ? "chip ahead" : "chip";
    chip.ariaLabel = say("jump", at, chip.textContent);
    chip.ariaCurrent = at === game.at ? "step" : null;
    chip.onclick = () => jump(at);
  }
  list.hidden = shown.length === 0;
  byId("no-moves").hidden = shown.length > 0;
}

/** Scrolls the list, and not the page, so that the last move made is in sight. */
function scrollToCurrentChip() {
  const list = byId("timeline");
  const chip = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
  const right = chip ? chip.offsetLeft + chip.offsetWidth : 0;
  const bottom = chip ? chip.offsetTop + chip.offsetHeight : 0;
  list.scrollLeft = Math.min(Math.max(list.scrollLeft, right - list.clientWidth), chip?.offsetLeft ?? 0);
  list.scrollTop = Math.min(Math.max(list.scrollTop, bottom - list.clientHeight), chip?.offsetTop ?? 0);
}

function showTransport() {
  const hasMoves = game.moves.length > 0;
  enable("back", game.at > 0);
  enable("forward", game.at < game.moves.length);
  enable("play", hasMoves);
  enable("reset", hasMoves);
  Object.assign(inputById("scrub"), { max: game.moves.length, value: game.at, disabled: !hasMoves });
  byId("count").textContent = `${game.at} / ${game.moves.length}`;
  byId("play").classList.toggle("playing", isPlaying());
  byId("play").ariaLabel = byId("play").title = say(isPlaying() ? "pause" : "play");
}

/** @type {(typed: string) => void} */
function makeTypedMoves(typed) {
  const moves = readMoves(typed);
  if (moves instanceof Complaint) return tell("moves-message", moves.message);
  inputById("typed-moves").value = "";
  makeMoves(moves);
  const text = shortened(movesText(moves), MOST_CHARACTERS_READ_BACK);
  tell("moves-message", text ? say("movesRead", text) : say("noneRead"));
}

export function setUpMoveList() {
  onChange(showTransport);
  onChange(showChips);
  onChange(scrollToCurrentChip);
  onSubmit("typed-moves", makeTypedMoves);
  byId("scrub").oninput = () => jump(inputById("scrub").valueAsNumber);
  onClick("back", () => jump(game.at - 1));
  onClick("forward", () => jump(game.at + 1));
  onClick("play", () => update({ ...game, at: game.at === game.moves.length ? 0 : game.at }, !isPlaying()));
  onClick("reset", () => replaceMoves([], 0));
}
