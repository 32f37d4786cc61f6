//! What the pictures share: the frame, the colours and safe text.

use unicode_width::UnicodeWidthStr;

pub(super) const MARGIN: f64 = 24.0;
/// Where the drawing begins, below the heading.
pub(super) const TOP: f64 = 76.0;

const STYLE: &str = "\
text{font-family:system-ui,'Segoe UI','Noto Sans',sans-serif;fill:#23201c}\
.paper{fill:#faf7f1}.title{font-size:17px;font-weight:700}.note{font-size:12px;fill:#6b645a}\
.move{font-size:14px;font-weight:700}.middle{text-anchor:middle}.end{text-anchor:end}\
.tile{fill:#e9e3d7}.moved,.bar{fill:#1f6f68}.face{font-size:15px;font-weight:600}.on-moved{fill:#fff}\
.rule{stroke:#ddd6c8}\
@media(prefers-color-scheme:dark){text{fill:#ece8e0}.paper{fill:#191b1d}.note{fill:#a6a299}\
.tile{fill:#33373b}.moved,.bar{fill:#63c7ba}.on-moved{fill:#10201e}.rule{stroke:#33373b}}";

/// Makes text safe between tags and in attributes, in SVG and HTML alike.
pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// About how wide bold text is, in pixels.
pub(super) fn width_of(text: &str, font_size: f64) -> f64 {
    text.width() as f64 * 0.66 * font_size
}

pub(super) fn text(x: f64, y: f64, class: &str, text: &str) -> String {
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\">{}</text>\n",
        escaped(text)
    )
}

/// `inside` is markup, such as a tooltip.
pub(super) fn rect(
    [x, y, width, height]: [f64; 4],
    radius: f64,
    class: &str,
    inside: &str,
) -> String {
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.2}\" height=\"{height:.1}\" rx=\"{radius}\" class=\"{class}\">{inside}</rect>\n"
    )
}

/// A whole picture, widened if its heading needs it.
pub(super) fn document(width: f64, height: f64, title: &str, note: &str, body: &str) -> String {
    let width = width
        .max(width_of(title, 17.0).max(width_of(note, 10.5)) + 2.0 * MARGIN)
        .ceil();
    let heading = text(MARGIN, 34.0, "title", title) + &text(MARGIN, 54.0, "note", note);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n\
         <title>{}</title>\n<style>{STYLE}</style>\n{}{heading}{body}</svg>\n",
        escaped(title),
        rect([0.0, 0.0, width, height], 12.0, "paper", ""),
    )
}
