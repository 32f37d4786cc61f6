//! The page's scripts and styles, by the kind of page that needs them.

/// A file's path in this folder, and its text.
pub(super) type Source = (&'static str, &'static str);

macro_rules! sources {
    ($($path:literal,)+) => {
        &[$(($path, include_str!($path))),+]
    };
}

/// Every page has these.
pub(super) const COMMON: &[Source] = sources![
    "base.css",
    "board/colours.js",
    "board/describe-move.js",
    "board/frame.js",
    "board/grid-motion.js",
    "board/look.js",
    "board/names.js",
    "board/rings.js",
    "board/rows.js",
    "board/shape.js",
    "board/small-board.js",
    "board/style.css",
    "board/tiles.js",
    "board/view.js",
    "game/app.js",
    "game/copy-moves.js",
    "game/elements.js",
    "game/gestures.js",
    "game/history.js",
    "game/keyboard.js",
    "game/language.js",
    "game/link.js",
    "game/move-list.js",
    "game/playing.css",
    "game/puzzle.js",
    "game/read-board.js",
    "game/read-moves.js",
    "game/rules.js",
    "game/settings.js",
    "game/speed.js",
    "game/stage.js",
    "game/state.js",
    "game/storage.js",
    "game/text.js",
    "game/tidy.js",
    "game/title.js",
    "game/turns.js",
    "game/typed-word.js",
    "game/vocabulary.js",
    "lessons/rank.css",
    "lessons/rank.js",
];

pub(super) const HANDOUT: &[Source] =
    sources!["handout.js", "handout/command.js", "handout/kept-work.js",];

pub(super) const FULL: &[Source] = sources![
    "answers/advice.js",
    "answers/draws.js",
    "answers/known.js",
    "answers/look-up.js",
    "answers/random-path.js",
    "answers/reach.js",
    "answers/style.css",
    "answers/table.js",
    "answers/target-box.js",
    "answers/target.js",
    "full.js",
    "lessons/distances.js",
    "lessons/lessons.css",
    "lessons/search-cards.js",
    "lessons/search-code.js",
    "lessons/search-levels.js",
    "lessons/search-panel.js",
    "lessons/search-path.js",
    "lessons/search-queue.js",
    "lessons/search-tree.js",
    "lessons/search-view.js",
    "lessons/search.css",
    "lessons/search.js",
];
