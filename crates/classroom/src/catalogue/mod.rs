//! Everything that students and teachers are told, in English and in Chinese.
//!
//! Each message is a method of [`Locale`], with its two texts side by side. The other files of this
//! folder hold the messages, a topic in each. `mistakes.rs` is the table of known mistakes.

mod building;
#[cfg(feature = "teachers")]
mod classes;
mod clues;
#[cfg(feature = "teachers")]
mod exports;
#[cfg(feature = "teachers")]
mod feedback;
mod locale;
mod mistakes;
#[cfg(feature = "teachers")]
mod motions;
#[cfg(feature = "teachers")]
mod packages;
mod puzzles;
mod reports;
#[cfg(feature = "teachers")]
mod rosters;
#[cfg(feature = "teachers")]
mod statements;
mod verdicts;
mod warnings;

pub use locale::Locale;
pub use mistakes::Mistake;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_language_lacks_a_message() {
        let is_chinese = |character| matches!(character, '一'..='鿿' | '（'..='：');
        let topics = [
            building::TEXTS,
            #[cfg(feature = "teachers")]
            classes::TEXTS,
            clues::TEXTS,
            #[cfg(feature = "teachers")]
            exports::TEXTS,
            #[cfg(feature = "teachers")]
            feedback::TEXTS,
            mistakes::TEXTS,
            #[cfg(feature = "teachers")]
            motions::TEXTS,
            #[cfg(feature = "teachers")]
            packages::TEXTS,
            puzzles::TEXTS,
            reports::TEXTS,
            #[cfg(feature = "teachers")]
            rosters::TEXTS,
            #[cfg(feature = "teachers")]
            statements::TEXTS,
            verdicts::TEXTS,
            warnings::TEXTS,
        ];
        for [english, chinese] in topics.concat() {
            assert!(
                !english.is_empty() && !english.contains(is_chinese),
                "{english}"
            );
            assert!(chinese.contains(is_chinese), "{english}");
        }
    }
}
