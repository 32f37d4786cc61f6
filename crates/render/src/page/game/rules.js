// The rules: what each move does, in words and to the start.
import { describeMove } from "page/board/describe-move.js";
import { smallBoard, smallBoardArea } from "page/board/small-board.js";
import { showsTwists } from "page/board/tiles.js";
import { byId, inputById, make } from "page/game/elements.js";
import { isChinese, phrasebook } from "page/game/language.js";
import { gathered, puzzle } from "page/game/puzzle.js";
import { moveButtons } from "page/game/stage.js";
import { onChange } from "page/game/state.js";

phrasebook({
  rules: ["What the moves do", "各种操作的效果"],
  rulesNote: ["Each picture is the start after that move.", "图为初始状态做完这个操作后的样子。"],
  whichMove: ["Move to show", "要查看的操作"],
  twistKey: [
    "A name such as 5:2 means piece 5, twisted two steps. The dark sector goes round as a piece twists.",
    "5:2 表示 5 号块扭转了两格，深色的扇形指出它的朝向。",
  ],
});

/** With more moves than this, or pictures of more square pixels, one move is shown at a time. */
const MOST_MOVES = 4;
const MOST_AREA = 50_000;
const showsAll = puzzle.moves.length <= MOST_MOVES && puzzle.moves.length * smallBoardArea <= MOST_AREA;

function showRules() {
  const moves = showsAll ? puzzle.moves : [puzzle.moves[Number(inputById("which-move").value)]];
  const examples = moves.map((move) => {
    const words = make("p", "", make("strong", "", move.name), " ", describeMove(move));
    return make("div", "example", smallBoard(gathered(puzzle.start, move.sources), move.sources), words);
  });
  byId("examples").replaceChildren(...examples);
}

/** The rule that is shown follows the button that the player points at. */
function setUpChoice() {
  const choice = inputById("which-move");
  choice.append(...puzzle.moves.map(({ name }, move) => new Option(name, String(move))));
  choice.onchange = showRules;
  for (const [move, button] of moveButtons.entries()) {
    button.onpointerenter = button.onfocus = () => {
      choice.value = String(move);
      showRules();
    };
  }
}

export function setUpRules() {
  byId("twist-key").hidden = !showsTwists;
  byId("which-move").hidden = showsAll;
  if (!showsAll) setUpChoice();
  /** @type {boolean | undefined} */
  let wasChinese;
  onChange(() => {
    if (wasChinese !== isChinese()) showRules();
    wasChinese = isChinese();
  });
}
