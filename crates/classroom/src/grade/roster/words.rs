//! A name cut into words, so that a match begins and ends where a word does.

/// A shorter number may as well be a year, a class or a problem, such as 2023, 2301 or 1151.
pub(super) const LEAST_LONG_NUMBER_CHARS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Digits,
    Letters,
    Chinese,
}

/// A run of digits, a run of letters, or one Chinese character.
#[derive(Clone, Debug)]
pub(super) struct Word {
    /// In lower case.
    pub(super) text: String,
    pub(super) script: Script,
    /// Whether it follows the word before with no space or punctuation.
    pub(super) is_joined: bool,
}

/// A capital after a small letter begins a word, as in `ZhangSan`.
pub(super) fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut previous = ' ';
    for character in folded(text).chars() {
        if let Some(script) = script_of(character) {
            let continues = script_of(previous) == Some(script)
                && script != Script::Chinese
                && !(previous.is_lowercase() && character.is_uppercase());
            match words.last_mut() {
                Some(word) if continues => word.text.extend(character.to_lowercase()),
                _ => words.push(Word {
                    text: character.to_lowercase().collect(),
                    script,
                    is_joined: script_of(previous).is_some(),
                }),
            }
        }
        previous = character;
    }
    words
}

/// The words with nothing between them.
pub(super) fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect()
}

fn script_of(character: char) -> Option<Script> {
    match character {
        '0'..='9' => Some(Script::Digits),
        _ if is_chinese(character) => Some(Script::Chinese),
        _ => character.is_alphabetic().then_some(Script::Letters),
    }
}

/// Names use the rare characters of Unicode's extensions too.
pub(super) fn is_chinese(character: char) -> bool {
    matches!(
        character,
        '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}'
    )
}

/// Turns full-width forms, which are in the same order as ASCII, into ASCII.
pub(super) fn folded(text: &str) -> String {
    let fold = |character| match character {
        '！'..='～' => char::from(b'!' + (character as u32 - '！' as u32) as u8),
        _ => character,
    };
    text.chars().map(fold).collect()
}
