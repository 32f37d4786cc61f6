//! What the pictures share: the frame, the colours and safe text.

use std::io::{BufWriter, Write};

use html_escape::encode_double_quoted_attribute as escaped;
use magicboard_core::internal::Clock;
use magicboard_core::{Budget, Error, Result};
use unicode_width::UnicodeWidthStr;

/// A picture of this size takes milliseconds, so it is drawn even after the time is up. That lets
/// a census that was stopped still show its finished levels.
const ALWAYS_FINISHED_BYTES: usize = 1 << 20;

pub(super) const MARGIN: f64 = 24.0;
/// Where the drawing begins, below the heading.
pub(super) const TOP: f64 = 76.0;

const STYLE: &str = "\
text{font-family:system-ui,'Segoe UI','Noto Sans',sans-serif;fill:#23201c}\
.paper{fill:#faf7f1}.title{font-size:17px;font-weight:700}.note{font-size:12px;fill:#6b645a}\
.move{font-size:14px;font-weight:700}.middle{text-anchor:middle}.end{text-anchor:end}\
.tile{fill:#e9e3d7}.moved,.bar{fill:#1f6f68}.face{font-size:15px;font-weight:600}.on-moved{fill:#fff}\
.painted{stroke:#80808080}.on-dark{fill:#fff}.on-light{fill:#000}\
.outline{fill:none;stroke:#23201c;stroke-width:3}.rule{stroke:#ddd6c8}\
@media(prefers-color-scheme:dark){text{fill:#ece8e0}.paper{fill:#191b1d}.note{fill:#a6a299}\
.tile{fill:#33373b}.moved,.bar{fill:#63c7ba}.on-moved{fill:#10201e}.outline{stroke:#63c7ba}\
.rule{stroke:#33373b}}";

/// About how wide bold text is, in pixels.
pub(super) fn width_of(text: &str, font_size: f64) -> f64 {
    text.width() as f64 * 0.66 * font_size
}

pub(super) fn widest<'a>(texts: impl Iterator<Item = &'a str>, font_size: f64) -> f64 {
    let widths = texts.map(|text| width_of(text, font_size));
    widths.fold(0.0, f64::max)
}

pub(super) fn text(x: f64, y: f64, class: &str, text: &str) -> String {
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\">{}</text>\n",
        escaped(text)
    )
}

/// `inside` is markup, such as a tooltip.
pub(super) fn rect(area: [f64; 4], radius: f64, class: &str, inside: &str) -> String {
    let [x, y, width, height] = area;
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.2}\" height=\"{height:.1}\" \
         rx=\"{radius}\" class=\"{class}\">{inside}</rect>\n"
    )
}

/// Gives a colour to the shapes in `inside` whose class has none.
pub(super) fn filled([red, green, blue]: [u8; 3], inside: &str) -> String {
    format!("<g fill=\"#{red:02x}{green:02x}{blue:02x}\">{inside}</g>\n")
}

/// The beginning of a picture, with its heading. The picture is widened if the heading needs it.
pub(super) fn opening(width: f64, height: f64, title: &str, note: &str) -> String {
    let heading_width = width_of(title, 17.0).max(width_of(note, 10.5));
    let width = width.max(heading_width + 2.0 * MARGIN).ceil();
    let mut markup = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\">\n"
    );
    markup += &format!("<title>{}</title>\n", escaped(title));
    markup += &format!("<style>{STYLE}</style>\n");
    markup += &rect([0.0, 0.0, width, height], 12.0, "paper", "");
    markup += &text(MARGIN, 34.0, "title", title);
    markup += &text(MARGIN, 54.0, "note", note);
    markup
}

pub(super) const CLOSING: &str = "</svg>\n";

/// Writes a picture a piece at a time, so that its size takes no memory, and stops with the budget.
pub(super) fn write_pieces(
    pieces: impl Iterator<Item = String>,
    output: impl Write,
    budget: &Budget,
) -> Result<()> {
    let clock = Clock::start(budget);
    let mut output = BufWriter::new(output);
    let mut bytes = 0;
    for piece in pieces {
        bytes += piece.len();
        if bytes > ALWAYS_FINISHED_BYTES {
            clock.check()?;
        }
        output.write_all(piece.as_bytes()).map_err(Error::Write)?;
    }
    output.flush().map_err(Error::Write)
}
