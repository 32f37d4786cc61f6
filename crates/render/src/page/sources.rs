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
    "game/app.js",
    "game/board-view.js",
    "game/controls.js",
    "game/describe-move.js",
    "game/elements.js",
    "game/guide.js",
    "game/keyboard.js",
    "game/language.js",
    "game/link.js",
    "game/puzzle.js",
    "game/read-board.js",
    "game/read-moves.js",
    "game/settings.js",
    "game/state.js",
    "game/style.css",
    "game/text.js",
    "game/tidy.js",
    "game/tiles.js",
    "game/turns.js",
    "game/vocabulary.js",
    "lessons/rank.css",
    "lessons/rank.js",
];

pub(super) const HANDOUT: &[Source] = sources!["handout.js",];

pub(super) const FULL: &[Source] = sources![
    "answers/advice.js",
    "answers/known.js",
    "answers/look-up.js",
    "answers/reach.js",
    "answers/style.css",
    "answers/table.js",
    "answers/target.js",
    "full.js",
    "lessons/distances.js",
    "lessons/lessons.css",
    "lessons/search-panel.js",
    "lessons/search-view.js",
    "lessons/search.js",
];
