//! Mistakes in how the answers reach the judge, whatever the search found.

use bstr::ByteSlice;

use super::mistake::Mistake;
use super::observation::Observation;
use crate::judge::Judge;
use crate::runner::{Ending, Run, Streams};

/// How Python, Java, Rust and Go say that a file is missing.
const MISSING_FILE: [&str; 4] = ["FileNotFound", "NoSuchFile", "o such file", "NotFound"];

/// How the program was run.
#[derive(Clone, Copy)]
pub(super) struct Setup {
    pub(super) streams: Streams,
    pub(super) may_open_files: bool,
}

/// Whether every run shows that the program reads or writes somewhere else than the judge does.
pub(super) fn uses_other_streams(seen: &[Observation], setup: Setup) -> Option<Mistake> {
    let runs: Vec<&Run> = seen
        .iter()
        .map(|one| one.alone.as_ref())
        .collect::<Option<_>>()?;
    let has_sign = |run: &Run| {
        let misses_a_file = MISSING_FILE
            .iter()
            .any(|words| run.stderr.contains_str(words));
        run.has_written_elsewhere || misses_a_file
    };
    if setup.streams != Streams::Standard {
        let shows_it = |run: &&Run| run.output.is_none() && has_sign(run);
        return runs.iter().all(shows_it).then_some(Mistake::FileNames);
    }
    let shows_it = |run: &&Run| {
        let is_silent = run.ending.is_success() && run.output.as_ref().is_some_and(Vec::is_empty);
        (!run.has_read_stdin || is_silent) && (has_sign(run) || setup.may_open_files)
    };
    runs.iter().all(shows_it).then_some(Mistake::LeftoverFiles)
}

/// Whether every wrong output would be right, but for one thing that comes with it.
pub(super) fn fault_in_delivery(judge: &mut Judge, seen: &[Observation]) -> Option<Mistake> {
    let mut wrong = Vec::new();
    for one in seen.iter().filter(|one| !one.is_right) {
        let run = one.alone.as_ref()?;
        wrong.push((one, run.output.as_deref()?, run.ending));
    }
    let mut are_right_after = |repair: &dyn Fn(&[u8]) -> Vec<u8>| {
        wrong
            .iter()
            .all(|(one, output, _)| one.is_answered_by(&repair(output), judge))
    };

    // A crash has no code, or on Windows a negative one.
    let is_chosen = |ending| matches!(ending, Ending::Exited(status) if status.code() > Some(0));
    if wrong.iter().all(|&(_, _, ending)| is_chosen(ending)) {
        return are_right_after(&<[u8]>::to_vec).then_some(Mistake::ExitStatus);
    }
    if !wrong.iter().all(|(_, _, ending)| ending.is_success()) {
        return None;
    }
    if are_right_after(&|output| output.replace("\0", "")) {
        return Some(Mistake::NulByte);
    }
    let outputs: Vec<&[u8]> = wrong.iter().map(|&(_, output, _)| output).collect();
    if outputs.len() < seen.len() {
        return None;
    }
    let extra = common_pieces(&outputs);
    let is_explained = !extra.is_empty() && are_right_after(&|output| without(output, &extra));
    is_explained.then_some(Mistake::ExtraText)
}

/// An output cut into numbers, words of ASCII letters, and runs of anything else but white space.
/// So `Steps:7` is three pieces, and a prompt comes apart from the answer that follows it.
fn pieces(output: &[u8]) -> Vec<&[u8]> {
    let kind = |byte: &u8| match byte {
        b'0'..=b'9' | b'-' => "number",
        _ if byte.is_ascii_alphabetic() => "word",
        _ if byte.is_ascii_whitespace() => "space",
        _ => "other",
    };
    let runs = output.chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| kind(&run[0]) != "space").collect()
}

/// The pieces that every output has, as often as every output has them. The answers differ from
/// case to case, so these are what is printed beside them.
fn common_pieces<'a>(outputs: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let mut common = pieces(outputs[0]);
    for output in outputs {
        let mut left = pieces(output);
        common.retain(|piece| remove_first(&mut left, piece));
    }
    common
}

/// What is left of an output, on one line.
fn without(output: &[u8], extra: &[&[u8]]) -> Vec<u8> {
    let mut left = pieces(output);
    for piece in extra {
        remove_first(&mut left, piece);
    }
    let mut line = left.join(&b' ');
    line.push(b'\n');
    line
}

fn remove_first(pieces: &mut Vec<&[u8]>, unwanted: &[u8]) -> bool {
    let place = pieces.iter().position(|&piece| piece == unwanted);
    place.map(|place| pieces.remove(place)).is_some()
}
