// The lessons under the game: the search, the Cantor rank and the histogram of distances.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { fileWith, LAPTOP, open, pageUrl, PHONE, run } from "./support.js";

const START = "1 2 3 4 / 8 7 6 5";
const TARGET = "2 6 8 4 / 1 3 7 5";

const permutations = (tiles) =>
  tiles
    ? [...tiles].flatMap((tile) => permutations(tiles.replace(tile, "")).map((rest) => tile + rest))
    : [""];

/** Presses buttons of the search in turn. A long step goes on in slices, and Play says Pause until it ends. */
const press = ({ page }, ...names) =>
  page.evaluate(async (names) => {
    for (const name of names) {
      document.getElementById(`search-${name}`).click();
      while (/Pause|暂停/.test(document.getElementById("search-play").textContent)) {
        await new Promise((done) => setTimeout(done));
      }
    }
  }, names);

const linkTo = (target) => `#v=1&target=${encodeURIComponent(target)}&at=0`;

/** Like `$$eval`, which is many times slower in Firefox because it fetches a handle for each element. */
const readAll = (page, selector, read) =>
  page.evaluate(`(${read})([...document.querySelectorAll(${JSON.stringify(selector)})])`);

const textsOf = ({ page }, selector) => readAll(page, selector, (all) => all.map((it) => it.textContent));

const times = (count, name) => Array(count).fill(name);

const boardsIn = ({ page }, selector) =>
  readAll(page, `${selector} .board-card:not(.blank-card) .small-board`, (all) =>
    all.map((it) => it.ariaLabel),
  );

const queuedSequences = (visit) => textsOf(visit, "#search-queue .board-card:not(.blank-card) > strong");

/** Opens a folded lesson, and waits until it has been drawn. */
const unfold = ({ page }, selector) =>
  page.$eval(selector, async (lesson) => {
    if (lesson.open) return;
    const toggled = new Promise((done) => lesson.addEventListener("toggle", done));
    lesson.querySelector("summary").click();
    await toggled;
  });

const rankLesson = async (visit) => [
  await visit.text("#rank-subject"),
  await visit.read("#rank-board .small-board", "ariaLabel"),
  (await visit.text("#rank")).replaceAll(",", ""),
];

const histogramRows = ({ page }, selector = "tr") =>
  readAll(page, `#distances-rows ${selector}`, (rows) =>
    rows.map((row) => row.innerText.trim().split(/\s+/)),
  );

const states = ({ page }) =>
  readAll(page, ".lesson", (all) =>
    all.filter((it) => !it.hidden).map((it) => `${it.id} ${it.open ? "open" : "folded"}`),
  );

/** Puts a page that is already open at the beginning of a game, and its search at the first line. */
async function startGame(visit, target, viewport = LAPTOP) {
  await visit.page.setViewport(viewport);
  await visit.page.evaluate((fragment) => {
    // The event is sent by hand, since a browser sends none if the address stays the same.
    history.replaceState(null, "", fragment);
    dispatchEvent(new PopStateEvent("popstate"));
  }, linkTo(target));
  await press(visit, "again", "by-line");
}

const ranks = new Map(permutations("12345678").map((tiles, rank) => [tiles, rank]));

/** A search on strings, whose moves are learnt from the command line. A rank is a place in a sorted list. */
function independentSearch(flags, target) {
  const moves = ["A", "B", "C"].map((name) => [
    name,
    [...run(["apply", name, ...flags])].map((tile) => START.indexOf(tile)),
  ]);
  const rankOf = (board) => ranks.get([0, 2, 4, 6, 16, 14, 12, 10].map((at) => board[at]).join(""));
  const visits = new Map([[START, { board: START, rank: 0, parent: null, path: "" }]]);
  const steps = [];
  for (const parent of visits.values()) {
    steps.push([parent.board]);
    for (const [name, sources] of moves) {
      const board = sources.map((source) => parent.board[source]).join("");
      steps.at(-1).push(`${board}: ${rankOf(board)}, ${visits.has(board) ? "seen" : "enqueued"}`);
      if (visits.has(board)) continue;
      visits.set(board, { board, rank: rankOf(board), parent: parent.board, path: parent.path + name });
      if (board === target) return { visits, steps };
    }
  }
}

for (const flags of [[], ["--puzzle", "puzzles/classroom.toml"]]) {
  test(`the lesson's search equals an independent one ${flags}`, async (t) => {
    const [target] = JSON.parse(run(["census", "--json", "--farthest", "1", ...flags])).farthest;
    const { visits, steps } = independentSearch(flags, target);
    const visit = await open(t, pageUrl(target, ...flags), LAPTOP);

    await press(visit, "by-board");
    const shown = await visit.page.evaluate(() =>
      Array.from({ length: 12 }, () => {
        document.getElementById("search-step").click();
        const boardOf = (item) => item.querySelector(".small-board").ariaLabel;
        const rankOf = (item) => item.querySelector(".card-rank").textContent.replace(/\D/g, "");
        const describe = (item) => `${boardOf(item)}: ${rankOf(item)}, ${item.dataset.progress}`;
        const children = [...document.querySelectorAll("#search-children > li")];
        return [boardOf(document.getElementById("search-taken")), ...children.map(describe)];
      }),
    );
    assert.deepEqual(shown, steps.slice(0, shown.length));

    const whole = await visit.page.evaluate(async () => {
      const paths = ["lessons/search", "lessons/rank", "game/puzzle", "game/state"];
      const modules = await Promise.all(paths.map((path) => import(`page/${path}.js`)));
      const { Search, boardText, rankOf, game } = Object.assign({}, ...modules);
      const search = new Search(game.from, game.target);
      while (!search.isOver) search.step();
      return search.visits
        .map(
          ({ board, parent }) => `${boardText(board)} ${rankOf(board)} ${parent && boardText(parent.board)}`,
        )
        .join("\n");
    });
    assert.deepEqual(
      whole.split("\n"),
      [...visits.values()].map(({ board, rank, parent }) => `${board} ${rank} ${parent}`),
    );

    await press(visit, "target");
    const ancestors = [target];
    while (visits.get(ancestors.at(-1)).parent) ancestors.push(visits.get(ancestors.at(-1)).parent);
    const { path } = visits.get(target);
    assert.deepEqual(await boardsIn(visit, "#search-path"), ancestors);
    assert.deepEqual(await textsOf(visit, "#search-path .move-arrow"), [...path].reverse());
    assert.ok((await visit.text("#search-reversed")).endsWith(`answer: ${path}`));
  });
}

// Opening a page takes longer than most of these tests, so they share one.
test("the lessons on the Magic Board", async (t) => {
  const visit = await open(t, pageUrl());

  await t.test(
    "the lit line of pseudocode is the one that ran, and a new child points to its parent",
    async () => {
      await startGame(visit, run(["apply", "AB"]));
      const litLine = async () => (await textsOf(visit, "#search-code [aria-current]")).join();
      const arrowLabels = () =>
        readAll(visit.page, "#search-arrows .move-arrow", (all) =>
          all
            .filter((arrow) => getComputedStyle(arrow.querySelector("line")).markerEnd !== "none")
            .map((arrow) => arrow.textContent),
        );
      assert.equal(await litLine(), "mark and enqueue the start; if it is the target, stop");

      await press(visit, "by-board", "step", "by-line");
      for (const [line, queue, arrows] of [
        ["take the board at the front", ["B", "C"], []],
        ["child = board after the move", ["B", "C"], []],
        ["if it was seen before, skip it", ["B", "C"], []],
        ["child = board after the move", ["B", "C"], []],
        ["if it was seen before, skip it", ["B", "C"], []],
        ["mark it, note its parent, enqueue it", ["B", "C", "AB"], ["B"]],
        ["if it is the target, stop", ["B", "C", "AB"], ["B"]],
      ]) {
        await press(visit, "step");
        assert.deepEqual(
          [await litLine(), await queuedSequences(visit), await arrowLabels()],
          [line, queue, arrows],
        );
      }
      assert.equal(await visit.isUsable("#search-step"), false);
      await visit.click("#language");
      assert.equal(await litLine(), "如果它是目标，就结束");
      await visit.click("#language");
    },
  );

  await t.test("Back undoes a line, a board or a level exactly, even from the target", async () => {
    await startGame(visit, TARGET);
    const picture = () => readAll(visit.page, "#search-body", ([body]) => body.innerText);
    const atStart = await picture();
    for (const stride of ["by-line", "by-board", "by-level"]) {
      await press(visit, stride);
      const pictures = [];
      for (let step = 0; step < 5; step++) {
        pictures.push(await picture());
        await press(visit, "step");
      }
      while (pictures.length > 0) {
        await press(visit, "back");
        assert.equal(await picture(), pictures.pop(), stride);
      }
    }

    await press(visit, "target");
    const atTarget = await picture();
    await press(visit, "by-line", "back");
    assert.equal(await visit.isShown("#search-path"), false);
    await press(visit, "step");
    assert.equal(await picture(), atTarget);
    await press(visit, "by-level", ...times(7, "back"));
    assert.equal(await picture(), atStart);
    assert.equal(await visit.isUsable("#search-back"), false);

    // Every line of a search is undone in turn, however the search ended.
    const endings = await visit.page.evaluate(async () => {
      const { Search } = await import("page/lessons/search.js");
      const { game } = await import("page/game/state.js");
      const twoColours = game.from.map((tile) => tile % 2);
      const games = [
        [game.from, game.target],
        [game.from, game.from],
        [twoColours, game.target],
      ];
      return games.map(([from, target]) => {
        const search = new Search(from, target);
        const state = () =>
          [search.line, search.front, search.move, search.newest.board, search.levelSizes].join();
        const states = [];
        for (; !search.isOver; search.step()) states.push(state());
        const ending = search.line;
        const isUndone = states.reverse().every((earlier) => {
          search.stepBack();
          return state() === earlier;
        });
        return [ending, isUndone];
      });
    });
    assert.deepEqual(endings, [
      ["found", true],
      ["found", true],
      ["exhausted", true],
    ]);
  });

  await t.test("the search skips a level, and explains a tie", async () => {
    await startGame(visit, TARGET);
    await press(visit, "by-level", "step", "step");
    const sequences = ["AB", "AC", "BB", "BC", "CA", "CB", "CC"];
    assert.deepEqual(await queuedSequences(visit), sequences);
    assert.equal((await boardsIn(visit, "#search-queue"))[0], run(["apply", "AB"]));
    assert.deepEqual(await textsOf(visit, "#search-levels span"), ["1 / 1", "3 / 3", "7 / 7"]);

    await press(visit, "again", "by-board", "step", "step", "by-line", ...times(3, "step"));
    assert.match(await visit.text("#search-status"), /^Skip BA: AB .* is as short, and comes first/);
  });

  await t.test("the search fits a laptop's screen, and nothing in it moves from step to step", async () => {
    await startGame(visit, TARGET);
    const boxes = () =>
      readAll(
        visit.page,
        "#search-controls, #search button, #search-code, #search-children, #search-queue",
        (all) => all.map((it) => it.getBoundingClientRect()).map(({ x, top, bottom }) => [x, top, bottom]),
      );
    // Firefox settles a scroll on a whole pixel a little later, so a shift of one does not count.
    async function assertUnmoved(earlier, message) {
      const now = (await boxes()).flat();
      const shifts = earlier.flat().map((edge, at) => Math.abs(edge - now[at]));
      assert.ok(Math.max(...shifts) <= 1, message);
    }

    await visit.page.$eval("#search-controls", (controls) => controls.scrollIntoView());
    const before = await boxes();
    assert.ok(before.every(([, top, bottom]) => top >= -1 && bottom <= LAPTOP.height));
    for (const name of [...times(5, "step"), "by-level", ...times(4, "step"), "target"]) {
      await press(visit, name);
      await assertUnmoved(before, name);
    }

    // The path goes away, and the page must not scroll back to make up for it.
    await visit.page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
    const scrolled = await boxes();
    await press(visit, "back");
    await assertUnmoved(scrolled, "back");
  });

  await t.test("the rank lesson opens on an example when both boards have rank 0", async () => {
    await startGame(visit, START);
    const [subject, board, rank] = await rankLesson(visit);
    assert.match(subject, /example/);
    assert.equal(rank, run(["rank", board]));
    assert.notEqual(rank, "0");
  });

  await t.test(
    "the rank lesson opens on the target, follows the player, and shows either on request",
    async () => {
      await startGame(visit, TARGET);
      const ofTarget = ["The rank of the target", TARGET, run(["rank", TARGET])];
      assert.deepEqual(await rankLesson(visit), ofTarget);
      assert.deepEqual(await textsOf(visit, "#rank-sum div"), [
        "1×7! + 4×6! + 5×5! + 2×4! + 2×3! + 2×2! + 1×1! + 0×0!",
        "= 5,040 + 2,880 + 600 + 48 + 12 + 4 + 1 + 0",
      ]);
      await visit.page.keyboard.type("a");
      assert.deepEqual(await rankLesson(visit), ["The rank of your board", "8 7 6 5 / 1 2 3 4", "40319"]);
      await visit.click("#rank-target");
      assert.deepEqual(await rankLesson(visit), ofTarget);
      await visit.click("#rank-yours");
      await visit.page.keyboard.type("a");
      assert.deepEqual(await rankLesson(visit), ["The rank of your board", START, "0"]);
    },
  );

  await t.test(
    "the histogram's counts are visible text, and the row of the player's board is marked",
    async () => {
      await startGame(visit, TARGET, PHONE);
      const { counts } = JSON.parse(run(["census", "--json"]));
      assert.deepEqual(
        await histogramRows(visit),
        counts.map((count, distance) => [String(distance), count.toLocaleString("en")]),
      );
      await visit.page.keyboard.type("bcabccb");
      assert.deepEqual(await histogramRows(visit, "[aria-current]"), [["7", "159"]]);
    },
  );

  await t.test("the lessons are open, fit, and meet WCAG AA in both themes", async () => {
    await startGame(visit, run(["apply", "BC"]));
    assert.deepEqual(await states(visit), ["ranks open", "distances open", "search open"]);
    await press(visit, "target");
    await visit.page.evaluate(axe.source);
    for (const viewport of [PHONE, LAPTOP]) {
      await visit.page.setViewport(viewport);
      const faults = await visit.page.evaluate(async () => {
        // The lesson hears of its new width before the next frame.
        await new Promise(requestAnimationFrame);
        const right = (element) => element.getBoundingClientRect().right;
        const outside = [...document.querySelectorAll(".lesson *")].filter(
          (it) => right(it) > right(it.closest(".lesson")),
        );
        const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
        const { violations } = await window.axe.run(".lesson", { runOnly, preload: false });
        return [
          ...outside.map((it) => it.outerHTML),
          ...violations.map(({ id, nodes }) => id + nodes[0].html),
        ];
      });
      assert.deepEqual(faults, []);
      await visit.click("#theme");
      await visit.click("#language");
    }
  });

  // This one is last, since it leaves the timers held.
  await t.test("the search plays, and stops when it is folded", async () => {
    await startGame(visit, TARGET);
    await press(visit, "by-board");
    await visit.holdTimers();
    await visit.click("#search-play");
    const takenAfterAWhile = async () => {
      await visit.page.evaluate(() => window.runTimers());
      return visit.text("#search-taken .board-card > strong");
    };
    assert.deepEqual([await takenAfterAWhile(), await takenAfterAWhile()], ["A", "B"]);
    await visit.page.$eval("#search", (lesson) => {
      lesson.open = false;
      return new Promise((done) => lesson.addEventListener("toggle", () => done()));
    });
    assert.equal(await takenAfterAWhile(), "B");
  });
});

test("the search ends when the queue is empty, or when it holds too many boards", async (t) => {
  for (const [flags, target, ending] of [
    [["--moves", "A,B"], TARGET, /cannot be reached. Boards seen: 8.$/],
    [["--puzzle", "pancake:12"], "2 4 6 8 10 12 1 3 5 7 9 11", /too far for a plain search.$/],
  ]) {
    const visit = await open(t, pageUrl(...flags) + linkTo(target));
    await unfold(visit, "#search");
    await press(visit, "target");
    assert.match(await visit.text("#search-status"), ending);
    assert.equal(await visit.isUsable("#search-step"), false);
  }
});

test("a histogram of many distances puts several in each row", async (t) => {
  // Cycles of 3, 5 and 7 tiles come round together after 105 moves.
  const tiles = Array.from({ length: 15 }, (_, at) => at + 1).join(" ");
  const cycles = "(1 2 3)(4 5 6 7 8)(9 10 11 12 13 14 15)";
  const puzzle = fileWith("toml", `start = "${tiles}"\nmove = [{ name = "X", cycles = "${cycles}" }]`);
  const visit = await open(t, pageUrl("--puzzle", puzzle));
  await visit.page.keyboard.type("xxxx");
  assert.equal((await histogramRows(visit)).length, 35);
  assert.deepEqual(await histogramRows(visit, "[aria-current]"), [["3–5", "3"]]);
});

test("a lesson is folded where it teaches little, and is not drawn until it is opened", async (t) => {
  for (const [flags, expected] of [
    [["--no-answers"], ["ranks folded"]],
    // Its moves make millions of permutations, but only 252 boards.
    [["--puzzle", "lrx:10", "--start", "0 0 0 0 0 1 1 1 1 1"], ["search open"]],
  ]) {
    assert.deepEqual(await states(await open(t, pageUrl(...flags))), expected);
  }

  const visit = await open(t, pageUrl("--puzzle", "magic:2x12"));
  await visit.page.keyboard.type("a");
  assert.deepEqual(await states(visit), ["ranks folded", "search folded"]);
  assert.deepEqual(await textsOf(visit, ".lesson .small-board"), []);
  await unfold(visit, "#ranks");
  assert.equal(await visit.text("#rank-subject"), "The rank of your board");
});
