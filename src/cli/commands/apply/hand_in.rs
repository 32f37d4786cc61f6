//! A hand-in: a line with a label, and the command that a student copied from a handout.
//!
//! The command is never run. It is split into words as a shell would split it, and those are parsed
//! as the few arguments of `apply` that a handout writes.

use clap::Parser;
use magicboard_core::internal::text::{shortened, spreadsheet_text};

use super::args::PlayArgs;
use crate::failure::{BAD_INPUT, Failure, Result};

const COMMAND: &str = "magicboard apply";
/// What may stand between a label and its command.
const SEPARATORS: [char; 9] = [' ', '\t', ',', ';', ':', '，', '：', '"', '`'];
/// What may follow a command in a chat: the end of a sentence, or of a span of code.
const CLOSING_MARKS: [char; 6] = [' ', '.', '。', '!', '！', '`'];
const MAX_LABEL_CHARS: usize = 100;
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
    /// `None` if the line has only a label, as an absent student's has.
    pub(super) play: Option<Result<PlayArgs>>,
}

impl HandIn {
    /// Every line that has anything on it. One with no label is called by its number.
    pub(super) fn read_all(text: &str) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let mut hand_in = Self::read(&with_plain_characters(line));
            if hand_in.label.is_empty() {
                if hand_in.play.is_none() {
                    continue;
                }
                // A chat program puts the sender's name on the line above.
                let name_above = all.pop_if(|above| above.play.is_none());
                hand_in.label = name_above.map_or(format!("line {number}"), |above| above.label);
            }
            all.push(hand_in);
        }
        all
    }

    fn read(line: &str) -> Self {
        // A word processor gives the first word of a line a capital.
        let offset = line.to_ascii_lowercase().find(COMMAND);
        let before = &line[..offset.unwrap_or(line.len())];
        let label = before.replace('"', "").replace('\t', " ");
        let label = shortened(label.trim_matches(SEPARATORS), MAX_LABEL_CHARS);
        Self {
            label: spreadsheet_text(&label),
            play: offset.map(|offset| parse_cell(before, &line[offset + COMMAND.len()..])),
        }
    }
}

/// Parses the arguments up to the end of their cell, so that a later column is not taken for moves.
fn parse_cell(before: &str, arguments: &str) -> Result<PlayArgs> {
    if before.ends_with('"') {
        return parse(&rest_of_csv_cell(arguments));
    }
    let cell = arguments.split('\t').next().unwrap_or_default();
    let mut play = parse(cell.trim_end_matches(CLOSING_MARKS))?;
    // A row that is not quoted may have commas in its flags, but a handout writes none in the moves.
    if let Some(divider @ (',' | ';')) = before.trim_end().chars().last() {
        let moves = play.moves.join(" ");
        play.moves = moves.split(divider).take(1).map(String::from).collect();
    }
    Ok(play)
}

/// Undoes what chat programs and word processors do to quotes and spaces.
fn with_plain_characters(line: &str) -> String {
    let plain = |character: char| match character {
        '“' | '”' | '„' | '＂' => Some('"'),
        '‘' | '’' => Some('\''),
        '\u{200b}' | '\u{feff}' | '\x1a' => None,
        _ if character.is_whitespace() && character != '\t' => Some(' '),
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
