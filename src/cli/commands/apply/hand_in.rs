//! A hand-in: a line with a label, and the command that a student copied from a handout.
//!
//! The command is never run. It is split into words as a shell would split it, and those are parsed
//! as the few arguments of `apply` that a handout writes.

use clap::Parser;
use magicboard_core::internal::text::{quoted, shortened, spreadsheet_text};

use super::args::PlayArgs;
use crate::failure::{BAD_INPUT, Failure, Result};

const COMMAND: &str = "magicboard apply";
/// What may stand between a label and its command.
const SEPARATORS: [char; 8] = [' ', ',', ';', ':', '，', '：', '"', '`'];
/// A message about a line may quote it, and is cut after this many characters.
const MAX_MESSAGE_CHARS: usize = 200;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Arguments {
    #[command(flatten)]
    play: PlayArgs,
}

pub(super) struct HandIn {
    /// It is safe to print, and has no tab. It may be empty.
    pub(super) label: String,
    pub(super) play: Result<PlayArgs>,
}

impl HandIn {
    /// It is `None` for a line with nothing on it, such as an empty row of a spreadsheet.
    pub(super) fn read(line: &str) -> Option<Self> {
        let line = with_plain_characters(line);
        if line.trim_matches(SEPARATORS).is_empty() {
            return None;
        }
        // A word processor gives the first word of a line a capital.
        let Some(offset) = line.to_ascii_lowercase().find(COMMAND) else {
            let cause = format!("{} has no `{COMMAND}` command", quoted(line.trim()));
            return Some(Self {
                label: String::new(),
                play: Err(unreadable(cause)),
            });
        };
        let label = &line[..offset];
        let arguments = &line[offset + COMMAND.len()..];
        let play = match label.ends_with('"') {
            true => parse(&rest_of_csv_cell(arguments)),
            // Chat programs mark code with backticks.
            false => parse(arguments.trim_end().trim_end_matches('`')),
        };
        let label = spreadsheet_text(label.replace('"', "").trim_matches(SEPARATORS));
        Some(Self { label, play })
    }
}

/// Undoes what chat programs and word processors do to quotes and spaces.
fn with_plain_characters(line: &str) -> String {
    let plain = |character: char| match character {
        '“' | '”' | '„' | '＂' => Some('"'),
        '‘' | '’' => Some('\''),
        '\u{200b}' | '\u{feff}' | '\x1a' => None,
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    line.chars().filter_map(plain).collect()
}

/// In a quoted cell of a CSV file, a quote is doubled, and a lone one ends the cell.
fn rest_of_csv_cell(text: &str) -> String {
    let mut cell = String::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character == '"' && characters.next() != Some('"') {
            break;
        }
        cell.push(character);
    }
    cell
}

fn parse(arguments: &str) -> Result<PlayArgs> {
    let words = shell_words::split(arguments).map_err(unreadable)?;
    let words = words.into_iter().map(with_two_hyphens);
    let play = Arguments::try_parse_from(words)
        .map_err(without_usage)?
        .play;
    if !play.puzzle.could_be_a_handouts() {
        let cause = "a handout writes no --order, and no path outside the current folder";
        return Err(unreadable(cause));
    }
    Ok(play)
}

/// A word processor turns the two hyphens of a flag into a dash.
fn with_two_hyphens(word: String) -> String {
    let is_a_flag = |name: &str| name.chars().take(2).all(|it| it.is_ascii_lowercase());
    match word.strip_prefix(['–', '—']) {
        Some(name) if is_a_flag(name) => format!("--{name}"),
        _ => word,
    }
}

/// Clap's first line has the cause. The rest is advice for someone at a terminal.
fn without_usage(error: clap::Error) -> Failure {
    let message = error.to_string();
    let first_line = message.lines().next().unwrap_or_default();
    let cause = first_line.trim_start_matches("error: ");
    unreadable(shortened(cause, MAX_MESSAGE_CHARS))
}

pub(super) fn unreadable(cause: impl std::fmt::Display) -> Failure {
    Failure::new(BAD_INPUT, cause)
}
