//! Joining the page's sources and data into one file.
//!
//! The scripts stay the modules that they are. An import map gives each one's name a `data:` URL
//! that holds its text, so the browser needs no other file.

use html_escape::encode_double_quoted_attribute as escaped;
use magicboard_core::internal::Description;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Map, json};

use super::known::Known;
use super::look::Look;
use super::sources::{COMMON, FULL, HANDOUT, Source};

/// What a `data:` URL would drop or misread.
const SPECIAL_IN_A_URL: &AsciiSet = &CONTROLS.add(b'%').add(b'#');

/// The two kinds of page, each with the data that only it carries.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Kind<'a> {
    Full(Known<'a>),
    Handout { flags: &'a [String] },
}

/// The page's HTML, with each `%%slot%%` filled in. Only one kind of page has what lies between
/// `%%full%%` or `%%handout%%` and the next `%%end%%`.
pub(super) fn filled(puzzle: &Description, look: &Look, kind: &Kind) -> String {
    let (kind_name, own_sources) = match kind {
        Kind::Full(_) => ("full", FULL),
        Kind::Handout { .. } => ("handout", HANDOUT),
    };
    let sources = [COMMON, own_sources].concat();
    let mut html = String::new();
    let mut is_left_out = false;
    // One pass, so that a name that looks like a slot is not filled in turn.
    for (number, part) in include_str!("page.html").split("%%").enumerate() {
        let is_slot = number % 2 == 1;
        match part {
            "full" | "handout" if is_slot => is_left_out = part != kind_name,
            "end" if is_slot => is_left_out = false,
            _ if is_left_out => {}
            _ if !is_slot => html += part,
            "title" => html += &escaped(puzzle.name),
            "style" => html += &style(&sources),
            "rank" => html += include_str!("lessons/rank.html"),
            "lessons" => html += include_str!("lessons/lessons.html"),
            "puzzle" => html += &json_in_a_script(puzzle),
            "look" => html += &json_in_a_script(look),
            "known" | "homework" => html += &json_in_a_script(kind),
            "scripts" => html += &scripts(&sources, kind_name),
            _ => unreachable!("the template has no slot named {part}"),
        }
    }
    html
}

fn style(sources: &[Source]) -> String {
    let sheets = sources.iter().filter(|(path, _)| path.ends_with(".css"));
    let rules: String = sheets.map(|&(_, text)| text).collect();
    format!("<style>\n{rules}</style>")
}

/// The module that starts the page is named after its kind.
fn scripts(sources: &[Source], kind_name: &str) -> String {
    let mut imports = Map::new();
    for (path, text) in sources.iter().filter(|(path, _)| path.ends_with(".js")) {
        let encoded = utf8_percent_encode(text, SPECIAL_IN_A_URL);
        let url = format!("data:text/javascript;charset=utf-8,{encoded}");
        imports.insert(format!("page/{path}"), url.into());
    }
    let map = json_in_a_script(&json!({ "imports": imports }));
    format!(
        "<script type=\"importmap\">{map}</script>\n\
         <script type=\"module\">import \"page/{kind_name}.js\";</script>"
    )
}

/// With no `<`, nothing in the data can end its element.
fn json_in_a_script(data: &impl Serialize) -> String {
    let text = serde_json::to_string(data).expect("the page's data has only text for keys");
    text.replace('<', "\\u003c")
}
