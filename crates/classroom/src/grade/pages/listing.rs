//! A program's source, with its lines numbered and some of them marked.

use magicboard_core::internal::text::{grouped, shortened};

use super::html::Html;
use crate::grade::similarity::Passage;
use crate::runner::SourceFile;

/// A solution is a few hundred lines in a few files. More is usually a pasted table of answers.
const MAX_FILES: usize = 8;
const MAX_LINES: usize = 1000;
const MAX_LINE_CHARS: usize = 300;
/// In a file that is too long to show whole, the lines shown before the first marked one.
const CONTEXT_LINES: usize = 50;
const TAB: &str = "    ";

pub(super) fn write(html: &mut Html, files: &[SourceFile], marked: &[Passage]) {
    // Files with marked lines come first, so that the limits cut the others.
    let mut order: Vec<usize> = (0..files.len()).collect();
    order.sort_by_key(|&index| !marked.iter().any(|passage| passage.file == index));
    let mut room = MAX_LINES;
    let mut shown = 0;
    for index in order.into_iter().take(MAX_FILES) {
        if room == 0 {
            break;
        }
        let passages: Vec<_> = marked.iter().filter(|it| it.file == index).collect();
        html.element("div class=source", |html| {
            room -= write_file(html, &files[index], &passages, room);
        });
        shown += 1;
    }
    if shown < files.len() {
        let left_out = html.locale.page_files_left_out(files.len() - shown);
        html.leaf("p class=aside", left_out);
    }
}

/// Writes at most `room` lines, and says how many it wrote.
fn write_file(html: &mut Html, file: &SourceFile, marked: &[&Passage], room: usize) -> usize {
    let text = file.text();
    let total = text.lines().count();
    let first_marked = marked.iter().map(|it| *it.lines.start()).min().unwrap_or(1);
    let before = first_marked.saturating_sub(1 + CONTEXT_LINES.min(room / 2));
    let before = before.min(total.saturating_sub(room));
    let shown = room.min(total - before);

    html.leaf("p class=path", &file.path);
    write_gap(html, before);
    html.numbered_list(before + 1, |html| {
        for (number, line) in (1..).zip(text.lines()).skip(before).take(shown) {
            let is_marked = marked.iter().any(|it| it.lines.contains(&number));
            let tag = if is_marked { "li class=marked" } else { "li" };
            html.leaf(tag, shortened(line.replace('\t', TAB), MAX_LINE_CHARS));
        }
    });
    write_gap(html, total - before - shown);
    shown
}

fn write_gap(html: &mut Html, lines: usize) {
    if lines > 0 {
        let left_out = html.locale.page_lines_left_out(grouped(lines));
        html.leaf("p class=aside", left_out);
    }
}
