//! `completions` and `man`: the command line, described for shells and for `man`.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

use crate::failure::{DONE, Result};

#[derive(clap::Args)]
pub(crate) struct CompletionArgs {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

impl CompletionArgs {
    pub(crate) fn run(self, mut program: Command) -> Result {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "magicboard", &mut script);
        io::stdout().write_all(&script)?;
        Ok(DONE)
    }
}

/// One page, with a section for each command.
pub(crate) fn print_man_page(program: Command) -> Result {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let mut out = io::stdout().lock();
    let man = Man::new(program.clone());
    man.render_title(&mut out)?;
    man.render_name_section(&mut out)?;
    man.render_synopsis_section(&mut out)?;
    for command in program.get_subcommands() {
        print_section(&mut out, command)?;
    }
    if let Some(notes) = program.get_after_help() {
        let notes = with_real_hyphens(&notes.to_string());
        writeln!(out, ".SH NOTES\n.nf\n{notes}\n.fi")?;
    }
    Ok(DONE)
}

fn print_section(out: &mut impl Write, command: &Command) -> io::Result<()> {
    let name = command.get_name().to_uppercase();
    writeln!(out, ".SH \"MAGICBOARD {name}\"")?;
    let usage = command.clone().render_usage().to_string();
    for line in usage.replace("Usage:", "").lines() {
        writeln!(out, "{}\n.PP", with_real_hyphens(line.trim()))?;
    }
    let man = Man::new(command.clone());
    let mut text = Vec::new();
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    // The command's own headings go one level down.
    let text = String::from_utf8_lossy(&text).replace("\n.SH ", "\n.SS ");
    out.write_all(text.as_bytes())
}

/// Unescaped, `man` would typeset a flag's hyphens as dashes.
fn with_real_hyphens(text: &str) -> String {
    text.replace('-', "\\-")
}
