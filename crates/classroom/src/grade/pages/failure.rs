//! What `stress` reports of a failure, laid out for a page.

use magicboard_core::Board;

use super::html::Html;
use crate::stress::{CompileError, Failure};

pub(super) fn write_case(html: &mut Html, failure: &Failure) {
    html.element("div class=excerpts", |html| {
        for excerpt in failure.excerpts() {
            write_excerpt(html, &excerpt.heading, &excerpt.lines);
        }
    });
    html.element("div class=boards", |html| {
        for (index, (caption, board)) in failure.boards().into_iter().enumerate() {
            // The first is the start, which is not meant to match the target.
            let right = if index == 0 { board } else { &failure.to };
            write_board(html, &caption, board, right);
        }
    });
}

pub(super) fn write_clues(html: &mut Html, failure: &Failure) {
    let locale = html.locale;
    if !failure.clues.is_empty() {
        html.leaf("p", locale.heading(locale.what_is_known()));
        html.element("ul", |html| {
            for clue in &failure.clues {
                html.leaf("li", clue);
            }
        });
    }
    for wrong in &failure.wrong_moves {
        let (name, right) = (&wrong.name, &wrong.right);
        html.element("div class=boards", |html| {
            write_board(html, &locale.caption_right_move(name), right, right);
            write_board(html, &locale.caption_taken_move(name), &wrong.taken, right);
        });
    }
}

pub(super) fn write_compilers_words(html: &mut Html, error: &CompileError) {
    let excerpt = error.excerpt();
    write_excerpt(html, &excerpt.heading, &excerpt.lines);
}

fn write_excerpt(html: &mut Html, heading: &str, lines: &[String]) {
    html.element("figure", |html| {
        html.leaf("figcaption", heading);
        if !lines.is_empty() {
            html.preformatted(lines);
        }
    });
}

/// Tiles that are not where `right` has them are marked.
fn write_board(html: &mut Html, caption: &str, board: &Board, right: &Board) {
    html.element("figure", |html| {
        html.leaf("figcaption", caption);
        for (row, right_row) in board.rows().into_iter().zip(right.rows()) {
            html.element("div class=tiles", |html| {
                for (tile, right_tile) in row.into_iter().zip(right_row) {
                    let tag = if tile == right_tile {
                        "span"
                    } else {
                        "span class=misplaced"
                    };
                    html.leaf(tag, tile);
                }
            });
        }
    });
}
