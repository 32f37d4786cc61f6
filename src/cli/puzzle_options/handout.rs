//! The flags that choose a puzzle, as they go out in a handout and come back in a hand-in.

use std::ffi::OsStr;
use std::path::{Component, Path};

use clap::ValueEnum;
use magicboard::Puzzle;

use super::{PuzzleArgs, is_json};
use crate::failure::Result;
use crate::shell::flag;

impl PuzzleArgs {
    /// Whether any flag chose the puzzle.
    pub(crate) fn is_given(&self) -> bool {
        self.puzzle.is_some()
            || self.metric.is_some()
            || self.moves.is_some()
            || self.start.is_some()
    }

    /// The flags that choose `puzzle` again from this folder.
    pub(crate) fn own_flags(&self, puzzle: &Puzzle) -> Vec<String> {
        self.flags(puzzle, |path| path.display().to_string())
    }

    /// The same for students, who should learn nothing of the teacher's folders.
    pub(crate) fn handout_flags(&self, puzzle: &Puzzle) -> Vec<String> {
        self.flags(puzzle, public_path)
    }

    fn flags(&self, puzzle: &Puzzle, write_path: fn(&Path) -> String) -> Vec<String> {
        let mut words = flag("--puzzle", write_path(self.name_or_path()));
        if let Some(metric) = self.metric.and_then(|metric| metric.to_possible_value()) {
            words.extend(flag("--metric", metric.get_name()));
        }
        if let Some(list) = &self.moves {
            words.extend(flag("--moves", list));
        }
        if let Some(path) = self.start_file() {
            words.extend(flag("--start", write_path(path)));
        } else if self.start.is_some() {
            // Written by rows, it needs no --order.
            words.extend(flag("--start", puzzle.start()));
        }
        words
    }

    /// A hand-in is a stranger's text, so it may not name just any file to be read.
    pub(crate) fn could_be_a_handouts(&self) -> bool {
        self.order.is_none() && self.files().iter().all(|path| is_below_here(path))
    }

    /// The part in which these flags choose another puzzle than `puzzle`, which `set` chose.
    ///
    /// No file of theirs is read. One with the name of the teacher's file stands for that file.
    pub(crate) fn difference_from(&self, set: &Self, puzzle: &Puzzle) -> Result<Option<&str>> {
        if !have_same_name(self.name_or_path(), set.name_or_path()) {
            return Ok(Some("puzzle"));
        }
        let start = match (self.start_file(), set.start_file()) {
            (None, _) => &self.start,
            (Some(own), Some(teachers)) if have_same_name(own, teachers) => &set.start,
            (Some(_), _) => return Ok(Some("--start")),
        };
        if (self.metric, &self.moves, start) == (set.metric, &set.moves, &set.start) {
            return Ok(None);
        }
        // Other words may still mean the same, as `--moves B,A` and `--moves A,B` do.
        let with_teachers_files = Self {
            puzzle: set.puzzle.clone(),
            metric: self.metric,
            moves: self.moves.clone(),
            start: start.clone(),
            order: None,
        };
        let own = with_teachers_files.load()?;
        Ok(if own.start() != puzzle.start() {
            Some("--start")
        } else if own.gathers() != puzzle.gathers() {
            Some("--metric or --moves")
        } else {
            None
        })
    }

    pub(super) fn start_file(&self) -> Option<&Path> {
        let text = self.start.as_deref().filter(|text| is_json(text));
        text.map(Path::new)
    }
}

/// A path below the current folder with `/` between its parts, or else only the file's name.
fn public_path(path: &Path) -> String {
    let parts: Vec<&OsStr> = match is_below_here(path) {
        true => path.iter().filter(|&part| part != ".").collect(),
        false => path.file_name().into_iter().collect(),
    };
    parts.join(OsStr::new("/")).to_string_lossy().into()
}

fn is_below_here(path: &Path) -> bool {
    let goes_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    path.components().all(goes_down)
}

fn have_same_name(a: &Path, b: &Path) -> bool {
    let [a, b] = [a, b].map(|path| path.file_name().unwrap_or_default());
    a.eq_ignore_ascii_case(b)
}
