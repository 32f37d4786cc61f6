//! `completions` and `man`: the command line, described for shells and for `man`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use crate::Cli;
use crate::failure::{DONE, Result};

#[derive(clap::Args)]
pub(crate) struct CompletionArgs {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

impl CompletionArgs {
    pub(crate) fn run(self) -> Result {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "magicboard", &mut script);
        io::stdout().write_all(&script)?;
        Ok(DONE)
    }
}

/// One page, with a section for each command.
pub(crate) fn print_man_page() -> Result {
    let (mut root, mut out) = (
        Cli::command().disable_help_subcommand(true),
        io::stdout().lock(),
    );
    root.build();
    let man = Man::new(root.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
    ] {
        section(&man, &mut out)?;
    }
    for command in root.get_subcommands() {
        writeln!(
            out,
            ".SH \"MAGICBOARD {}\"",
            command.get_name().to_uppercase()
        )?;
        let usage = command
            .clone()
            .render_usage()
            .to_string()
            .replace("Usage:", "      ");
        usage
            .lines()
            .try_for_each(|line| writeln!(out, "{}\n.PP", line.trim().replace('-', "\\-")))?;
        let (man, mut text) = (Man::new(command.clone()), Vec::new());
        for section in [Man::render_description_section, Man::render_options_section] {
            section(&man, &mut text)?;
        }
        out.write_all(
            String::from_utf8_lossy(&text)
                .replace("\n.SH ", "\n.SS ")
                .as_bytes(),
        )?;
    }
    writeln!(
        out,
        ".SH NOTES\n.nf\n{}\n.fi",
        crate::AFTER_HELP.replace('-', "\\-")
    )?;
    Ok(DONE)
}
