//! The text of `magicboard --help`, which lists the commands by who uses them.

use clap::Subcommand;
use clap::builder::Styles;

use crate::commands::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    (
        "For students",
        &["solve", "judge", "stress", "rank", "unrank"],
    ),
    (
        "For teachers",
        &[
            "page", "apply", "grade", "gen", "package", "check", "validate",
        ],
    ),
    ("For researchers", &["census", "info"]),
    ("Help and setup", &["completions", "man", "help"]),
];

/// Clap adds the command `help` itself, so it has no doc comment.
const ABOUT_HELP: &str = "Print this message, or a command's own help";

pub(crate) const AFTER_HELP: &str = "\
Examples for students:
  magicboard solve 2 6 8 4 5 7 3 1 --steps
  magicboard judge sicily1151 input.txt
  magicboard stress acwing1107 mine.cpp

Examples for teachers:
  magicboard page --no-answers --distance 7 -o homework.html
  magicboard apply --to 2684/1375 --input hand-ins.txt
  magicboard grade sicily1151 homework --csv marks.csv
  magicboard package sicily1151 --for hydro -o board.zip

Examples for researchers:
  magicboard census --puzzle magic:2x6
  magicboard info --puzzle cube:3

Exit status (`check` and `validate` follow their protocol):
  0    done
  1    no solution, or the program or moves under test are wrong
  2    bad usage, bad input or a failed write
  3    stopped by a memory or time limit
  130  Ctrl-C";

/// Clap can list commands under only one heading, so the list is part of the template.
pub(crate) fn template() -> String {
    let program = Command::augment_subcommands(clap::Command::new("magicboard"));
    let styles = Styles::default();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut text = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS {
        text += &format!("\n{header}{heading}:{header:#}\n");
        for name in names {
            let about = program.find_subcommand(name).and_then(|it| it.get_about());
            let about = about.map_or(ABOUT_HELP.into(), ToString::to_string);
            text += &format!("  {literal}{name:<11}{literal:#}  {about}\n");
        }
    }
    text + &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}")
}
