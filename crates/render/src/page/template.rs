//! Joining the page's sources and data into one file.
//!
//! The scripts stay the modules that they are. An import map gives each one's name a `data:` URL
//! that holds its text, so the browser needs no other file.

use html_escape::encode_double_quoted_attribute as escaped;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Map, json};

use super::known::Known;

/// A script's path in this folder, and its text.
type Module = (&'static str, &'static str);

macro_rules! modules {
    ($($path:literal,)+) => {
        &[$(($path, include_str!($path))),+]
    };
}

const GAME: &[Module] = modules![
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
    "game/rank.js",
    "game/read-board.js",
    "game/read-moves.js",
    "game/settings.js",
    "game/state.js",
    "game/text.js",
    "game/tidy.js",
    "game/tiles.js",
    "game/turns.js",
    "game/vocabulary.js",
];
/// In each of these, the first module starts the page.
const HANDOUT: &[Module] = modules!["handout.js",];
const FULL: &[Module] = modules![
    "full.js",
    "answers/advice.js",
    "answers/distances.js",
    "answers/known.js",
    "answers/look-up.js",
    "answers/reach.js",
    "answers/search-panel.js",
    "answers/search-view.js",
    "answers/search.js",
    "answers/table.js",
    "answers/target.js",
];

/// What a `data:` URL would drop or misread.
const SPECIAL_IN_A_URL: &AsciiSet = &CONTROLS.add(b'%').add(b'#');

/// The page's HTML, with each `%%slot%%` filled in. With nothing known it is a handout, which lacks
/// everything from each `%%full%%` to the next `%%end%%`.
pub(super) fn filled(title: &str, puzzle: &impl Serialize, known: Option<&Known>) -> String {
    let (modules, more_style) = match known {
        Some(_) => (FULL, include_str!("answers/style.css")),
        None => (HANDOUT, ""),
    };
    let style = include_str!("game/style.css");
    let mut html = String::new();
    let mut is_left_out = false;
    // One pass, so that a name that looks like a slot is not filled in turn.
    for (number, part) in include_str!("page.html").split("%%").enumerate() {
        let is_slot = number % 2 == 1;
        match part {
            "full" if is_slot => is_left_out = known.is_none(),
            "end" if is_slot => is_left_out = false,
            _ if is_left_out => {}
            _ if !is_slot => html += part,
            "title" => html += &escaped(title),
            "style" => html += &format!("<style>\n{style}{more_style}</style>"),
            "puzzle" => html += &json_in_a_script(puzzle),
            "known" => html += &json_in_a_script(&known),
            "scripts" => html += &scripts(modules),
            _ => unreachable!("the template has no slot named {part}"),
        }
    }
    html
}

fn scripts(own_modules: &[Module]) -> String {
    let mut imports = Map::new();
    for (path, text) in own_modules.iter().chain(GAME) {
        let encoded = utf8_percent_encode(text, SPECIAL_IN_A_URL);
        let url = format!("data:text/javascript;charset=utf-8,{encoded}");
        imports.insert(format!("page/{path}"), url.into());
    }
    let map = json_in_a_script(&json!({ "imports": imports }));
    let (first, _) = own_modules[0];
    format!(
        "<script type=\"importmap\">{map}</script>\n\
         <script type=\"module\">import \"page/{first}\";</script>"
    )
}

/// With no `<`, nothing in the data can end its element.
fn json_in_a_script(data: &impl Serialize) -> String {
    let text = serde_json::to_string(data).expect("the page's data has only text for keys");
    text.replace('<', "\\u003c")
}
