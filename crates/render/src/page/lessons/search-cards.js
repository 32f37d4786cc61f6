// The cards on which the search lesson shows boards, and the arrows between them.
import { byId, make } from "page/game/elements.js";
import { grouped, phrasebook } from "page/game/language.js";
import { movesText, puzzle } from "page/game/puzzle.js";
import { smallBoard } from "page/board/small-board.js";
import { hasShortRanks, rankOf } from "page/lessons/rank.js";

/** @import { Board } from "page/game/puzzle.js" */

/** @typedef {{x: number, y: number}} Point In percent of the box that an arrow is drawn in. */

const say = phrasebook({
  searchNoMoves: ["start", "起点"],
  searchRank: ["rank {0}", "康托值 {0}"],
});

const MOST_TITLE_CHARACTERS = 9;

/**
 * A long sequence loses its first moves, since neighbours in the queue differ in their last ones.
 * @type {(moves: number[], mostCharacters: number) => string}
 */
export function sequenceText(moves, mostCharacters) {
  if (moves.length === 0) return say("searchNoMoves");
  let kept = moves.slice(-mostCharacters);
  while (kept.length > 1 && movesText(kept).length > mostCharacters) kept = kept.slice(1);
  return kept.length < moves.length ? `…${movesText(kept)}` : movesText(kept);
}

/**
 * A board, under the moves that lead to it.
 * @type {(board: Board, moves: number[]) => HTMLElement}
 */
export function boardCard(board, moves) {
  const title = make("strong", "", sequenceText(moves, MOST_TITLE_CHARACTERS));
  const card = make("div", "board-card", title, smallBoard(board));
  if (hasShortRanks) card.append(make("span", "card-rank", say("searchRank", grouped(rankOf(board)))));
  return card;
}

/** It is as large as any other card, so that nothing moves when a board takes its place. */
export function blankCard() {
  const card = boardCard(puzzle.start, []);
  card.classList.add("blank-card");
  return card;
}

/**
 * An arrow that is labelled with a move. It fills the box that it is put in.
 * @type {(tail: Point, head: Point, move: number) => HTMLElement}
 */
export function moveArrow(tail, head, move) {
  const template = /** @type {HTMLTemplateElement} */ (byId("search-arrow"));
  const drawing = document.importNode(template.content, true);
  const ends = { x1: tail.x, y1: tail.y, x2: head.x, y2: head.y };
  for (const [name, percent] of Object.entries(ends)) {
    drawing.querySelector("line")?.setAttribute(name, `${percent}%`);
  }

  // Arrows crowd together at their heads, so the label stands nearer the tail.
  const label = make("span", "", puzzle.moves[move].name);
  label.style.left = `${(2 * tail.x + head.x) / 3}%`;
  label.style.top = `${(2 * tail.y + head.y) / 3}%`;
  return make("div", "move-arrow", drawing, label);
}
