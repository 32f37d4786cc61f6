//! Writing HTML so that nobody's text can become markup.
//!
//! A tag must be a `&'static str`, which text read at run time is not. All else is escaped.

use std::fmt::Display;

use html_escape::encode_text;
use magicboard_core::internal::text::visible;

use crate::catalogue::Locale;

/// Even if some markup slipped through, it could run nothing and fetch nothing.
const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const STYLE: &str = include_str!("style.css");
/// These are harmless in a terminal, so `visible` keeps them, but a browser reorders text by them.
const DIRECTION_MARKS: [char; 3] = ['\u{61c}', '\u{200e}', '\u{200f}'];

/// A page that is being written.
pub(super) struct Html {
    markup: String,
    pub(super) locale: Locale,
}

impl Html {
    /// A whole page, with its title as its first heading.
    pub(super) fn page(title: &str, locale: Locale, body: impl FnOnce(&mut Self)) -> String {
        let language = match locale {
            Locale::English => "en",
            Locale::Chinese => "zh-CN",
        };
        let markup = format!(
            "<!DOCTYPE html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{CONTENT_SECURITY_POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <style>\n{STYLE}</style>\n"
        );
        let mut html = Self { markup, locale };
        html.leaf("title", title);
        html.markup += "</head>\n<body>\n";
        html.leaf("h1", title);
        body(&mut html);
        html.markup + "</body>\n</html>\n"
    }

    /// One line of text. Control codes and changes of direction are shown as escapes.
    pub(super) fn text(&mut self, text: impl Display) {
        let mut text = visible(text.to_string());
        if text.contains(DIRECTION_MARKS) {
            for mark in DIRECTION_MARKS {
                text = text.replace(mark, &mark.escape_unicode().to_string());
            }
        }
        self.markup += &encode_text(&text);
    }

    /// An element, whose tag may have attributes: `p class=note`.
    pub(super) fn element(&mut self, tag: &'static str, contents: impl FnOnce(&mut Self)) {
        self.write_element(tag, contents);
    }

    /// An element that holds only text.
    pub(super) fn leaf(&mut self, tag: &'static str, text: impl Display) {
        self.element(tag, |html| html.text(text));
    }

    /// Lines of text, with their spaces kept.
    pub(super) fn preformatted(&mut self, lines: &[String]) {
        self.element("pre", |html| {
            // A browser drops the line feed that comes straight after the tag.
            for line in lines {
                html.markup.push('\n');
                html.text(line);
            }
        });
    }

    /// A list whose first item has the number `start`.
    pub(super) fn numbered_list(&mut self, start: usize, items: impl FnOnce(&mut Self)) {
        self.write_element(&format!("ol start={start}"), items);
    }

    /// A link to a file beside this page.
    pub(super) fn link(&mut self, file_name: &str, text: impl Display) {
        let percent_encoded = |byte: u8| match byte {
            b'-' | b'.' | b'_' | b'~' => char::from(byte).into(),
            _ if byte.is_ascii_alphanumeric() => char::from(byte).into(),
            _ => format!("%{byte:02X}"),
        };
        let address: String = file_name.bytes().map(percent_encoded).collect();
        self.write_element(&format!("a href=\"{address}\""), |html| html.text(text));
    }

    fn write_element(&mut self, tag: &str, contents: impl FnOnce(&mut Self)) {
        let name = tag.split_once(' ').map_or(tag, |(name, _)| name);
        self.markup += &format!("<{tag}>");
        contents(self);
        self.markup += &format!("</{name}>\n");
    }
}
