// The player's board, and the controls that make moves and step through them.
import { BoardView } from "page/game/board-view.js";
import { byId, copy, enable, inputById, make, onClick, tell } from "page/game/elements.js";
import { phrasebook } from "page/game/language.js";
import { areEqual, movesText, puzzle } from "page/game/puzzle.js";
import { readMoves } from "page/game/read-moves.js";
import {
  currentBoard,
  game,
  isPlaying,
  jump,
  movesMade,
  onChange,
  replaceGame,
  update,
  withMoves,
} from "page/game/state.js";
import { Complaint } from "page/game/text.js";
import { smallBoard } from "page/game/tiles.js";

const say = phrasebook({
  board: ["Your board", "当前状态"],
  reset: ["Reset", "重新开始"],
  back: ["Step back", "后退一步"],
  forward: ["Step forward", "前进一步"],
  play: ["Play", "播放"],
  pause: ["Pause", "暂停"],
  scrub: ["Moves made", "已走步数"],
  start: ["start", "初始"],
  jump: ["Move {0}: {1}", "第 {0} 步：{1}"],
  typeMoves: ["Or type moves", "也可以输入操作"],
  makeMoves: ["Make", "执行"],
  copyMoves: ["Copy moves", "复制操作"],
  movesCopied: ["Your moves are copied.", "你的操作已复制。"],
});

/** A long game shows only this many of its moves at a time. */
const MOST_CHIPS = 120;

export const moveButtons = puzzle.moves.map(({ name }) => make("button", "move", name));

function showChips() {
  const list = byId("timeline");
  const first = game.at - (game.at % MOST_CHIPS);
  const count = Math.min(MOST_CHIPS, game.moves.length + 1 - first);
  // Buttons are kept, so that one with the keyboard's focus stays.
  while (list.children.length > count) list.lastElementChild?.remove();
  for (let at = first; at < first + count; at++) {
    const chip = /** @type {HTMLElement} */ (
      list.children[at - first] ?? list.appendChild(make("button", ""))
    );
    const name = at === 0 ? say("start") : puzzle.moves[game.moves[at - 1]].name;
    chip.textContent = name;
    chip.className = at > game.at ? "chip ahead" : "chip";
    chip.ariaLabel = at === 0 ? name : say("jump", at, name);
    chip.ariaCurrent = at === game.at ? "step" : null;
    chip.onclick = () => jump(at);
  }
}

function showTransport() {
  const hasMoves = game.moves.length > 0;
  enable("back", game.at > 0);
  enable("forward", game.at < game.moves.length);
  enable("play", hasMoves);
  enable("reset", hasMoves);
  enable("copy-moves", game.at > 0);
  Object.assign(inputById("scrub"), { max: game.moves.length, value: game.at, disabled: !hasMoves });
  byId("count").textContent = `${game.at} / ${game.moves.length}`;
  byId("play").classList.toggle("playing", isPlaying());
  byId("play").ariaLabel = byId("play").title = say(isPlaying() ? "pause" : "play");
}

/** @type {(event: SubmitEvent) => void} */
function makeTypedMoves(event) {
  event.preventDefault();
  const moves = readMoves(inputById("typed-moves").value);
  if (moves instanceof Complaint) return tell("moves-message", moves.message);
  inputById("typed-moves").value = "";
  if (moves.length > 0) update(withMoves(game, moves));
}

export function setUpControls() {
  const view = new BoardView(byId("board"), "div");
  onChange(() => {
    view.showAfter(game.from, movesMade());
    // On a narrow screen the target itself is out of sight.
    byId("small-target").replaceChildren(smallBoard(game.target));
    byId("game").classList.toggle("solved", game.at > 0 && areEqual(currentBoard(), game.target));
    showTransport();
    showChips();
  });

  byId("moves").append(...moveButtons);
  byId("moves").classList.toggle("many", moveButtons.length > 6);
  for (const [move, button] of moveButtons.entries()) button.onclick = () => update(withMoves(game, [move]));
  byId("moves-form").onsubmit = makeTypedMoves;
  byId("scrub").oninput = () => jump(inputById("scrub").valueAsNumber);
  onClick("back", () => jump(game.at - 1));
  onClick("forward", () => jump(game.at + 1));
  onClick("play", () => update({ at: game.at === game.moves.length ? 0 : game.at }, !isPlaying()));
  onClick("reset", () => replaceGame({ moves: [], at: 0 }));
  onClick("copy-moves", () => copy(movesText(movesMade()), "game-message", say("movesCopied")));
}
