//! The names that a Java source needs: its file's, and that of the class to run.

const DECLARATIONS: [&str; 4] = ["class", "enum", "interface", "record"];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct JavaNames {
    /// The public class, after which the file must be named.
    pub(super) file_stem: String,
    /// The class that has `main`, with its package.
    pub(super) main_class: String,
}

impl JavaNames {
    /// What is not found is called `Main`, and the compiler then says what is wrong.
    pub(super) fn of(source: &str) -> Self {
        let tokens = tokens(source);
        let mut names = Self {
            file_stem: "Main".into(),
            main_class: "Main".into(),
        };
        let mut class = "Main";
        let mut is_public = false;
        let mut depth = 0;
        for pair in tokens.windows(2) {
            match (pair[0], pair[1]) {
                ("{", _) => depth += 1,
                ("}", _) => depth -= 1,
                ("public", _) if depth == 0 => is_public = true,
                (keyword, name)
                    if depth == 0 && DECLARATIONS.contains(&keyword) && is_word(name) =>
                {
                    class = name;
                    if std::mem::take(&mut is_public) {
                        names.file_stem = name.into();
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
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_in_word)
}

/// Words and punctuation marks, without the comments and quoted text.
fn tokens(source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        if rest.starts_with("//") {
            rest = rest.split_once(['\n', '\r']).map_or("", |(_, after)| after);
        } else if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
        } else if first == '"' || first == '\'' {
            rest = after_quoted(&rest[1..], first);
        } else {
            let length = match is_in_word(first) {
                true => rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()),
                false => first.len_utf8(),
            };
            tokens.push(&rest[..length]);
            rest = &rest[length..];
        }
        rest = rest.trim_start();
    }
    tokens
}

/// What follows the closing quote.
fn after_quoted(text: &str, quote: char) -> &str {
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character == quote {
            break;
        }
        if character == '\\' {
            characters.next();
        }
    }
    characters.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_quotes_and_inner_classes_do_not_mislead() {
        let source = r#"
            /* public class Old { */ package week . three; // class Older
            class Runner { char c = '}'; String s = "\" {"; public static void main(String[] a) {} }
            public final class 魔板 { public static class Node { void main() {} } }
        "#;
        let expected = JavaNames {
            file_stem: "魔板".into(),
            main_class: "week.three.Runner".into(),
        };
        assert_eq!(JavaNames::of(source), expected);
    }
}
