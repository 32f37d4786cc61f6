//! The puzzles that are known by name. This file lists them, and each of the others makes a few.

mod cube;
mod gathers;
mod grids;
mod magic;
mod rings;
mod stacks;

use std::ops::RangeInclusive;

use super::builder::PuzzleBuilder;
use super::definition::Puzzle;
use super::limits::MAX_CELLS;
use super::metric::Metric;
use crate::error::{Error, Result, refuse};
use crate::text::{natural, quoted, words};

struct Family {
    /// The name, with a capital letter for each size.
    form: &'static str,
    summary: &'static str,
    /// What each size may be. The builder checks the number of cells that two sizes make together.
    sizes: RangeInclusive<usize>,
    usual_metric: Metric,
    /// Makes the member that has these sizes, which are in range.
    make: fn(&[usize]) -> Result<PuzzleBuilder>,
}

/// The range of a puzzle that has no size in its name.
const NO_SIZES: RangeInclusive<usize> = 0..=0;

static FAMILIES: [Family; 12] = [
    Family {
        form: "magic:2xN",
        summary: "the Magic Board, with N columns",
        sizes: 2..=MAX_CELLS / 2,
        usual_metric: Metric::Given,
        make: |sizes| magic::magic(sizes[0]),
    },
    Family {
        form: "sicily1515",
        summary: "a judge's Magic Board, with three other moves",
        sizes: NO_SIZES,
        usual_metric: Metric::Given,
        make: |_| magic::sicily1515(),
    },
    Family {
        form: "boj1682",
        summary: "a judge's Magic Board, with a fourth move",
        sizes: NO_SIZES,
        usual_metric: Metric::Given,
        make: |_| magic::boj1682(),
    },
    Family {
        form: "cube:N",
        summary: "the N×N×N Rubik's cube, from 2 to 6",
        sizes: 2..=6,
        usual_metric: Metric::Powers,
        make: |sizes| cube::cube(sizes[0]),
    },
    Family {
        form: "pancake:N",
        summary: "a stack of N pancakes, flipped from the top",
        sizes: 2..=MAX_CELLS,
        usual_metric: Metric::Given,
        make: |sizes| stacks::pancake(sizes[0]),
    },
    Family {
        form: "burnt:N",
        summary: "a stack of N pancakes that each have a burnt side",
        sizes: 2..=MAX_CELLS / 2,
        usual_metric: Metric::Given,
        make: |sizes| stacks::burnt(sizes[0]),
    },
    Family {
        form: "lrx:N",
        summary: "N tiles that shift left or right, and swap the first two",
        sizes: 2..=MAX_CELLS,
        usual_metric: Metric::Given,
        make: |sizes| rings::lrx(sizes[0]),
    },
    Family {
        form: "lx:N",
        summary: "N tiles that shift left, and swap the first two",
        sizes: 2..=MAX_CELLS,
        usual_metric: Metric::Given,
        make: |sizes| rings::lx(sizes[0]),
    },
    Family {
        form: "topspin:N",
        summary: "a ring of N tiles, with a turntable that reverses four",
        sizes: 4..=MAX_CELLS,
        usual_metric: Metric::Given,
        make: |sizes| rings::topspin(sizes[0]),
    },
    Family {
        form: "wreath:N",
        summary: "two rings of N tiles that cross twice",
        sizes: 4..=MAX_CELLS / 2 + 1,
        usual_metric: Metric::Inverses,
        make: |sizes| rings::wreath(sizes[0]),
    },
    Family {
        form: "loopover:RxC",
        summary: "R rows and C columns that slide and wrap round",
        sizes: 2..=MAX_CELLS / 2,
        usual_metric: Metric::Inverses,
        make: |sizes| grids::loopover(sizes[0], sizes[1]),
    },
    Family {
        form: "globe:MxN",
        summary: "M+1 rings of 2N tiles round a globe whose halves flip",
        sizes: 1..=MAX_CELLS / 2,
        usual_metric: Metric::Inverses,
        make: |sizes| grids::globe(sizes[0], sizes[1]),
    },
];

impl Puzzle {
    /// The 2×4 Magic Board of IOI 1996.
    pub fn magic_board() -> Self {
        Self::named("magic:2x4").expect("2×4 is within the limits")
    }

    /// A puzzle by name, under [its usual metric](Metric::usual_for): `magic:2xN`, `sicily1515`,
    /// `boj1682`, `cube:N`, `pancake:N`, `burnt:N`, `lrx:N`, `lx:N`, `topspin:N`, `wreath:N`,
    /// `loopover:RxC` or `globe:MxN`. The error for any other name describes these.
    ///
    /// ```
    /// let cube = magicboard_core::Puzzle::named("cube:2")?;
    /// assert!(cube.move_names().eq(["U", "U2", "U'", "R", "R2", "R'", "F", "F2", "F'"]));
    /// # Ok::<(), magicboard_core::Error>(())
    /// ```
    pub fn named(name: &str) -> Result<Self> {
        let (family, sizes) = find(name).ok_or_else(|| unknown(name))?;
        family.check(&sizes, name)?;
        let mut builder = (family.make)(&sizes)?;
        builder.name(&family.name_with(&sizes));
        builder.build()?.with_metric(family.usual_metric)
    }
}

/// The usual metric of the puzzle with this name, if there is one.
pub(super) fn usual_metric(name: &str) -> Option<Metric> {
    find(name).map(|(family, _)| family.usual_metric)
}

/// The family that a name belongs to, and the sizes in the name.
fn find(name: &str) -> Option<(&'static Family, Vec<usize>)> {
    let name = words(name).concat().to_lowercase().replace('×', "x");
    FAMILIES
        .iter()
        .find_map(|family| Some((family, family.sizes_in(&name)?)))
}

fn unknown(name: &str) -> Error {
    let mut cause = format!(
        "unknown puzzle {}: use a .toml, .tws, .def or .json file, or one of these",
        quoted(name)
    );
    for Family { form, summary, .. } in &FAMILIES {
        cause += &format!("\n  {form:<14}{summary}");
    }
    Error::invalid(cause)
}

impl Family {
    /// The numbers that stand for the capital letters, if the name has this family's form.
    fn sizes_in(&self, name: &str) -> Option<Vec<usize>> {
        let mut sizes = Vec::new();
        let mut rest = name;
        for symbol in self.form.chars() {
            if symbol.is_ascii_uppercase() {
                let digit_count = rest.bytes().take_while(u8::is_ascii_digit).count();
                let size = natural(&rest[..digit_count])?;
                // A size that does not fit a `usize` is out of range too.
                sizes.push(usize::try_from(size).unwrap_or(usize::MAX));
                rest = &rest[digit_count..];
            } else {
                rest = rest.strip_prefix(symbol)?;
            }
        }
        rest.is_empty().then_some(sizes)
    }

    /// The letters that stand for the sizes.
    fn letters(&self) -> impl Iterator<Item = char> {
        self.form.chars().filter(char::is_ascii_uppercase)
    }

    /// Refuses a size that is out of range, before any array of that size is made.
    fn check(&self, sizes: &[usize], name: &str) -> Result<()> {
        let (name, least, most) = (quoted(name), self.sizes.start(), self.sizes.end());
        for (letter, size) in self.letters().zip(sizes) {
            if size < least {
                refuse!("{name} is too small: {letter} must be at least {least}");
            }
            if size > most {
                refuse!(
                    "{name} is too large: {letter} must be at most {most}, \
                     for the limit of {MAX_CELLS} cells"
                );
            }
        }
        Ok(())
    }

    fn name_with(&self, sizes: &[usize]) -> String {
        let mut name = self.form.to_string();
        for (letter, size) in self.letters().zip(sizes) {
            name = name.replace(letter, &size.to_string());
        }
        name
    }
}
