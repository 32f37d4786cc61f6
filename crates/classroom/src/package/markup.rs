//! A statement as Markdown, HTML or LaTeX. A title or a move's name stays text in each.

use html_escape::encode_double_quoted_attribute as escaped;

use super::limits::{MEBIBYTES, SECONDS};
use super::statement::{Block, Statement};
use crate::catalogue::Locale;

/// How one kind of markup writes each part of a statement.
pub(super) struct Markup {
    heading: fn(&str) -> String,
    text: fn(&str) -> String,
    code: fn(&str) -> String,
    paragraph: fn(&str) -> String,
    drawing: fn(&str) -> String,
}

/// Only the title can hold a backtick or other markup, and it is escaped where it is written.
const MARKDOWN: Markup = Markup {
    heading: |title| format!("## {title}\n\n"),
    text: str::to_string,
    code: |code| format!("`{code}`"),
    paragraph: |text| format!("{text}\n\n"),
    drawing: |lines| format!("```text\n{lines}```\n\n"),
};

pub(super) const HTML: Markup = Markup {
    heading: |title| format!("<h2>{}</h2>\n", escaped(title)),
    text: |text| escaped(text).into(),
    code: |code| format!("<code>{}</code>", escaped(code)),
    paragraph: |text| format!("<p>{text}</p>\n"),
    // A browser drops a line feed that comes straight after the tag.
    drawing: |lines| format!("<pre>\n{}</pre>\n", escaped(lines)),
};

const LATEX: Markup = Markup {
    heading: |title| format!("\\section*{{{}}}\n\n", latex_text(title)),
    text: latex_text,
    code: |code| format!("\\texttt{{{}}}", latex_text(code)),
    paragraph: |text| format!("{text}\n\n"),
    drawing: |lines| format!("\\begin{{verbatim}}\n{lines}\\end{{verbatim}}\n\n"),
};

impl Markup {
    pub(super) fn blocks(&self, blocks: &[Block]) -> String {
        let write = |block: &Block| match block {
            Block::Drawing(lines) => (self.drawing)(lines),
            Block::Prose(prose) => {
                let styles = [self.text, self.code].into_iter().cycle();
                let parts = prose
                    .split('`')
                    .zip(styles)
                    .map(|(part, style)| style(part));
                (self.paragraph)(&parts.collect::<String>())
            }
        };
        blocks.iter().map(write).collect()
    }

    fn section(&self, title: String, blocks: &[Block]) -> String {
        (self.heading)(&title) + &self.blocks(blocks)
    }

    /// Everything below the title, with this markup where the sample belongs.
    fn body(&self, statement: &Statement, sample: &str) -> String {
        let locale = statement.locale;
        [
            self.section(locale.section_description(), &statement.description),
            self.section(locale.section_input(), &statement.input),
            self.section(locale.section_output(), &statement.output),
            sample.into(),
            self.section(locale.section_worked(), &statement.worked),
        ]
        .concat()
    }

    /// The limits, and the body with its sample in two sections.
    fn page_body(&self, statement: &Statement) -> String {
        let Statement { locale, sample, .. } = statement;
        let input = self.section(
            locale.section_sample_input(),
            &[Block::Drawing(sample.input.clone())],
        );
        let output = self.section(
            locale.section_sample_output(),
            &[Block::Drawing(sample.output.clone())],
        );
        (self.paragraph)(&locale.limits(SECONDS, MEBIBYTES))
            + &self.body(statement, &(input + &output))
    }
}

impl Statement {
    pub(super) fn markdown(&self) -> String {
        let mut title = String::new();
        for character in self.title.chars() {
            if character.is_ascii_punctuation() {
                title.push('\\');
            }
            title.push(character);
        }
        format!("# {title}\n\n{}\n", MARKDOWN.page_body(self).trim_end())
    }

    /// Hydro shows the title and the limits itself, and sets these two blocks side by side.
    pub(super) fn markdown_for_hydro(&self) -> String {
        let sample = &self.sample;
        let sample = format!(
            "```input1\n{}```\n\n```output1\n{}```\n\n",
            sample.input, sample.output
        );
        MARKDOWN.body(self, &sample)
    }

    pub(super) fn html(&self) -> String {
        let language = match self.locale {
            Locale::English => "en",
            Locale::Chinese => "zh-CN",
        };
        let title = escaped(&self.title);
        let body = HTML.page_body(self);
        format!(
            "<!DOCTYPE html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n\
             <title>{title}</title>\n<h1>{title}</h1>\n{body}</html>\n"
        )
    }

    /// Kattis's tools add the sample themselves.
    pub(super) fn latex(&self) -> String {
        let plain_title = &self.title;
        let title = latex_text(plain_title);
        let body = LATEX.body(self, "");
        format!("%% plainproblemname: {plain_title}\n\\problemname{{{title}}}\n\n{body}")
    }
}

fn latex_text(text: &str) -> String {
    let as_text = |character: char| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        _ => character.into(),
    };
    text.chars().map(as_text).collect()
}
