// The guide to the moves: what each does, in words and to the start.
import { describeMove } from "page/game/describe-move.js";
import { byId, inputById, make } from "page/game/elements.js";
import { isChinese, phrasebook } from "page/game/language.js";
import { gathered, places, puzzle } from "page/game/puzzle.js";
import { onChange } from "page/game/state.js";
import { smallBoard } from "page/game/tiles.js";

const say = phrasebook({
  guide: ["What the moves do", "各种操作的效果"],
  guideOfThree: ["What the three moves do", "三种操作的效果"],
  guideNote: [
    "Each picture is the start after one move. Tiles that stay put are grey.",
    "下图是初始状态做一次操作后的样子，灰色的方块没有动。",
  ],
  whichMove: ["Move to show", "要查看的操作"],
  twistKey: [
    "A name such as 5:2 means piece 5, twisted two steps. The dark sector goes round as a piece twists.",
    "5:2 表示 5 号块扭转了两格，深色的扇形指出它的朝向。",
  ],
});

/** With more tiles than this in all the pictures, one move is shown at a time. */
const MOST_TILES = 100;
const showsAll = puzzle.moves.length * places.length <= MOST_TILES;

function showGuide() {
  const moves = showsAll ? puzzle.moves : [puzzle.moves[Number(inputById("which-move").value)]];
  const examples = moves.map(({ name, sources }) => {
    const words = make("p", "", make("strong", "", name), " ", describeMove(sources));
    return make("div", "example", words, smallBoard(gathered(puzzle.start, sources), sources));
  });
  byId("examples").replaceChildren(...examples);
  byId("guide-title").textContent = say(puzzle.moves.length === 3 ? "guideOfThree" : "guide");
}

export function setUpGuide() {
  byId("twist-key").hidden = puzzle.rows.every(({ sides }) => sides === 1);
  byId("which-move").hidden = showsAll;
  byId("which-move").append(...puzzle.moves.map(({ name }, move) => new Option(name, String(move))));
  byId("which-move").onchange = showGuide;
  /** @type {boolean | undefined} */
  let wasChinese;
  onChange(() => {
    if (wasChinese !== isChinese()) showGuide();
    wasChinese = isChinese();
  });
}
