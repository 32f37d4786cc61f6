//! The names that a Java source needs: its file's, and that of the class to run.

use super::code::{Code, is_in_word, tokens_with_offsets};
use super::language::Family;

const PUBLIC: &str = "public";
/// A longer name might not fit the file system.
const MAX_STEM_BYTES: usize = 200;
const DECLARATIONS: [&str; 4] = ["class", "enum", "interface", "record"];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct JavaNames {
    /// The public class, after which the file must be named. It is always ASCII.
    pub(super) file_stem: String,
    /// The class that has `main`, with its package.
    pub(super) main_class: String,
    /// The offset of the word `public` before a class whose name cannot be a file's.
    unwanted_public: Option<usize>,
}

impl JavaNames {
    /// What is not found is called `Main`, and the compiler then says what is wrong.
    pub(super) fn of(source: &str) -> Self {
        let code = Code::of(source, Family::Java);
        let (offsets, tokens): (Vec<usize>, Vec<&str>) = tokens_with_offsets(code.text()).unzip();
        let mut names = Self {
            file_stem: "Main".into(),
            main_class: "Main".into(),
            unwanted_public: None,
        };
        let mut class = "Main";
        let mut public_at = None;
        let mut depth = 0;
        for (pair, offset) in tokens.windows(2).zip(offsets) {
            match (pair[0], pair[1]) {
                ("{", _) => depth += 1,
                ("}", _) => depth -= 1,
                (PUBLIC, _) if depth == 0 => public_at = Some(offset),
                (keyword, name)
                    if depth == 0 && DECLARATIONS.contains(&keyword) && is_word(name) =>
                {
                    class = name;
                    match public_at.take() {
                        Some(_) if name.is_ascii() && name.len() <= MAX_STEM_BYTES => {
                            names.file_stem = name.into()
                        }
                        Some(offset) => names.unwanted_public = Some(offset),
                        None => {}
                    }
                }
                ("void", "main") if depth == 1 => names.main_class = class.into(),
                _ => {}
            }
        }
        if let ["package", rest @ ..] = &tokens[..] {
            let package: String = rest
                .iter()
                .copied()
                .take_while(|&token| token != ";")
                .collect();
            names.main_class = format!("{package}.{}", names.main_class);
        }
        names
    }

    /// The source as javac is to see it. Only a public class needs a file of its own name, so one
    /// with a Chinese name loses that word, and no line or column moves.
    pub(super) fn fit_to_file(&self, source: &str) -> String {
        let mut source = source.to_string();
        if let Some(offset) = self.unwanted_public {
            source.replace_range(offset..offset + PUBLIC.len(), &" ".repeat(PUBLIC.len()));
        }
        source
    }
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_quotes_and_inner_classes_do_not_mislead() {
        let source = r#"
            /* public class Old { */ package week . three; // class Older
            class Runner { char c = '}'; String s = "\" {"; public static void main(String[] a) {} }
            public final class Board { public static class Node { void main() {} } }
        "#;
        let expected = JavaNames {
            file_stem: "Board".into(),
            main_class: "week.three.Runner".into(),
            unwanted_public: None,
        };
        assert_eq!(JavaNames::of(source), expected);
    }

    #[test]
    fn a_chinese_class_gets_an_ascii_file() {
        let source = "/* 作业 */ public class 魔板 { public static void main() {} }";
        let names = JavaNames::of(source);
        assert_eq!([&names.file_stem, &names.main_class], ["Main", "魔板"]);
        assert_eq!(
            names.fit_to_file(source),
            source.replacen("public", "      ", 1)
        );
    }
}
