// The game: its state, and what each control does to it.
import { fragmentOf, gameOf } from "./link.js";
import { showDistances, showLegend, showRank } from "./panels.js";
import {
  afterMoves,
  boardText,
  clockwise,
  isSameBoard,
  moveNames,
  parseBoard,
  puzzle,
  swapped,
} from "./puzzle.js";
import { firstTarget, lookUp, randomTarget } from "./table.js";
import { byId, layTiles, make, showBoard, showMoves } from "./tiles.js";
import { isChinese, say, setLanguage } from "./words.js";

/** @import { Board } from "./puzzle.js" */
/** @import { Game } from "./link.js" */

const STEP_MILLISECONDS = 650;

/** @type {Game} */
let game = { target: firstTarget, moves: [], at: 0 };
/** The timer that plays the moves, or 0. */
let player = 0;
/** The timer that is about to put the game in the address bar, which browsers allow only so often. */
let linker = 0;
/** The place of the target tile that waits to be swapped, or -1. */
let picked = -1;

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const boardTiles = layTiles(byId("board"), "div");
const targetTiles = layTiles(byId("target"), "button");
/** On a narrow screen the target itself is out of sight. */
const reminderTiles = layTiles(byId("small-target"), "div");
const moveButtons = puzzle.moves.map(({ name }) => make("button", "move", name));
const currentBoard = () => afterMoves(puzzle.start, game.moves.slice(0, game.at));
const isReadClockwise = () => input("clockwise").checked;

/** @type {(way: ReturnType<typeof lookUp>) => string} */
function statusText(way) {
  if (typeof way === "string") return say(way);
  if (way.length > 0) return say(way.length === 1 ? "oneLeft" : "left", way.length);
  if (game.at === 0 && !puzzle.tree) return say("unknown");
  const best = lookUp(puzzle.start, game.target);
  if (typeof best === "string" || game.at === 0) return say("solved");
  return say(best.length === game.at ? "solvedBest" : "solvedLonger", game.at, best.length);
}

function showTimeline() {
  const list = byId("timeline");
  const names = [say("start"), ...moveNames(game.moves)];
  // Buttons are kept, so that one with the keyboard's focus stays.
  while (list.children.length > names.length) list.lastElementChild?.remove();
  for (const [at, name] of names.entries()) {
    const chip = /** @type {HTMLElement} */ (list.children[at] ?? list.appendChild(make("button", "")));
    chip.textContent = name;
    chip.className = at > game.at ? "chip ahead" : "chip";
    chip.ariaLabel = at === 0 ? name : say("jump", at, name);
    chip.ariaCurrent = at === game.at ? "step" : null;
    chip.onclick = () => jump(at);
  }
  Object.assign(input("scrub"), { max: game.moves.length, value: game.at });
  byId("count").textContent = `${game.at} / ${game.moves.length}`;
  byId("play").classList.toggle("playing", player !== 0);
  byId("play").ariaLabel = byId("play").title = say(player ? "pause" : "play");
}

function showTarget() {
  showBoard(targetTiles, game.target);
  showBoard(reminderTiles, game.target);
  targetTiles.forEach((tile, place) => (tile.ariaPressed = String(place === picked)));
  const listed = isReadClockwise()
    ? clockwise(game.target)
        .map((label) => puzzle.tiles[label])
        .join(" ")
    : boardText(game.target);
  input("typed").placeholder = listed;
}

function show() {
  const board = currentBoard();
  const way = lookUp(board, game.target);
  showMoves(boardTiles, game.moves.slice(0, game.at));
  byId("status").textContent = statusText(way);
  byId("game").classList.toggle("solved", game.at > 0 && isSameBoard(board, game.target));
  byId("hint").ariaDisabled = String(typeof way === "string" || way.length === 0);
  byId("solve").ariaDisabled = String(way === "unreachable" || !(puzzle.tree || puzzle.answer));
  byId("notice").textContent = way === "unknown" ? say("tooLarge") : "";
  byId("complaint").textContent = "";
  moveButtons.forEach((button) => button.classList.remove("hinted"));
  document.title = byId("name").textContent = puzzle.name === "magic:2x4" ? say("magicBoard") : puzzle.name;
  showTimeline();
  showTarget();
  showDistances(board);
  showRank(board, isReadClockwise());
}

function saveLink() {
  clearTimeout(linker);
  linker = 0;
  history.replaceState(null, "", fragmentOf(game));
}

/** @type {(change: Partial<Game>, keepsPlaying?: boolean) => void} */
function update(change, keepsPlaying = false) {
  game = { ...game, ...change };
  clearTimeout(player);
  const next = () => update({ at: game.at + 1 }, true);
  player = keepsPlaying && game.at < game.moves.length ? setTimeout(next, STEP_MILLISECONDS) : 0;
  linker ||= setTimeout(saveLink, 120);
  show();
}

/** @type {(at: number) => void} */
const jump = (at) => update({ at: Math.max(0, Math.min(at, game.moves.length)) });

/** @type {(move: number) => void} */
const makeMove = (move) => update({ moves: [...game.moves.slice(0, game.at), move], at: game.at + 1 });

/** @type {(target: Board) => void} */
function setTarget(target) {
  picked = -1;
  update({ target, moves: [], at: 0 });
}

function hint() {
  const way = lookUp(currentBoard(), game.target);
  if (typeof way === "string" || way.length === 0) return;
  moveButtons[way[0]].classList.add("hinted");
  byId("notice").textContent = say("hinted", puzzle.moves[way[0]].name);
}

/** Plays the rest of the way; or, from the target or from off the one known way, all of it. */
function solve() {
  const rest = lookUp(currentBoard(), game.target);
  const whole = lookUp(puzzle.start, game.target);
  if (Array.isArray(rest) && rest.length > 0) {
    update({ moves: [...game.moves.slice(0, game.at), ...rest], at: game.at + 1 }, true);
  } else if (Array.isArray(whole)) {
    update({ moves: whole, at: 0 }, true);
  } else if (whole === "unknown" && puzzle.answer) {
    update({ target: firstTarget, moves: puzzle.answer, at: 0 }, true);
  }
}

/** @type {(place: number) => void} */
function pick(place) {
  const target = picked >= 0 && picked !== place ? swapped(game.target, picked, place) : undefined;
  if (target) return setTarget(target);
  picked = picked < 0 ? place : -1;
  showTarget();
  byId("complaint").textContent = target === null ? say("otherSet") : "";
}

/** @type {(event: SubmitEvent) => void} */
function typeTarget(event) {
  event.preventDefault();
  const target = parseBoard(input("typed").value, isReadClockwise());
  if (Array.isArray(target)) setTarget(target);
  else byId("complaint").textContent = say(target.problem, target.detail);
}

async function share() {
  saveLink();
  try {
    await navigator.clipboard.writeText(location.href);
    byId("notice").textContent = say("copied");
  } catch {
    byId("notice").textContent = say("copyByHand");
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/** @type {(event: KeyboardEvent) => void} */
function pressKey(event) {
  const { key, target } = event;
  const isForControl =
    target instanceof HTMLInputElement && (target.type === "text" || key.startsWith("Arrow"));
  if (isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  const names = puzzle.moves.map(({ name }) => name);
  const move = [key, key.toUpperCase()].map((name) => names.indexOf(name)).find((index) => index >= 0);
  if (move !== undefined) makeMove(move);
  else if (key === "ArrowLeft") jump(game.at - 1);
  else if (key === "ArrowRight") jump(game.at + 1);
  else if (key === "?") hint();
  else return;
  event.preventDefault();
}

/** A link that cannot be read is left in the address bar, and the game as it was. */
function openLink() {
  const opened = location.hash.length > 1 ? gameOf(location.hash) : game;
  clearTimeout(player);
  clearTimeout(linker);
  player = linker = 0;
  if (typeof opened !== "string") game = opened;
  show();
  if (typeof opened === "string") byId("notice").textContent = say(opened);
}

byId("moves").append(...moveButtons);
moveButtons.forEach((button, move) => (button.onclick = () => makeMove(move)));
targetTiles.forEach((tile, place) => (tile.onclick = () => pick(place)));
byId("hint").onclick = hint;
byId("solve").onclick = solve;
byId("reset").onclick = () => update({ moves: [], at: 0 });
byId("back").onclick = () => jump(game.at - 1);
byId("forward").onclick = () => jump(game.at + 1);
byId("play").onclick = () => update({ at: game.at === game.moves.length ? 0 : game.at }, !player);
byId("scrub").oninput = () => jump(input("scrub").valueAsNumber);
byId("form").onsubmit = typeTarget;
byId("random").onclick = () => setTarget(randomTarget());
byId("order").onchange = show;
byId("order").hidden = !puzzle.canBeClockwise;
input("clockwise").checked = puzzle.isClockwise;
byId("share").onclick = share;
byId("theme").onclick = switchTheme;
byId("language").onclick = () => {
  setLanguage(!isChinese());
  show();
};
addEventListener("keydown", pressKey);
addEventListener("hashchange", openLink);
setLanguage(navigator.language.startsWith("zh"));
showLegend();
openLink();

/**
 * For the browser's console: the names of the moves from the start to a board, or why there are none.
 * @param {string} text
 */
function answerFor(text) {
  const board = parseBoard(text, puzzle.isClockwise);
  const way = Array.isArray(board) ? lookUp(puzzle.start, board) : say(board.problem, board.detail);
  return typeof way === "string" ? way : moveNames(way);
}
Object.assign(window, { answerFor });
