//! Whether a name or a number stands alone among the words around it.
//!
//! Chinese has no spaces, so 张三 may be the start of 张三丰 or of 张三的作业. A name is taken to go
//! on unless what follows is a *common word*: one that students put in the names of their files.

use std::ops::Range;

use super::words::{Script, Word, joined};

/// A single character is listed only if hardly any name ends with it.
const COMMON_WORDS: &str = "的 第 班 级 号 男 女 作业 实验 魔板 魔版 代码 源码 源代码 源程序 源文件 程序 \
    报告 提交 补交 重交 修改 最终 副本 上机 课程 课设 算法 数据结构 编程 练习 习题 题目 答案 期中 期末 \
    大作业 同学 学生 姓名 学号 专业 学院 计科 软工 计算机 工程 技术 \
    lab hw homework pa assignment exercise ex task project solution";
/// The longest common word, 数据结构, is four words.
const MAX_COMMON_WORDS: usize = 4;

/// A syllable of pinyin is an initial and a final.
const INITIALS: &str = "b p m f d t n l g k h j q x zh ch sh r z c s y w";
const FINALS: &str = "a o e i u v ai ei ao ou an en ang eng ong ia ie iao iu ian in iang ing iong \
    ua uo uai ui uan un uang ue";
const SYLLABLES_WITHOUT_INITIAL: [&str; 5] = ["ai", "an", "ang", "ao", "er"];

/// Whether the words in the span are a whole name, and not part of a longer one.
pub(super) fn is_whole_name(words: &[Word], span: &Range<usize>) -> bool {
    let script = words[span.start].script;
    let continues = |neighbour: usize, is_joined: bool| match &words[neighbour] {
        word if word.script != script => false,
        word if script == Script::Letters => is_syllable(&word.text),
        _ => is_joined || is_lone_character(words, neighbour),
    };
    let (before, after) = (&words[..span.start], &words[span.end..]);
    let begins = before.is_empty()
        || ends_with_common_word(before)
        || !continues(span.start - 1, words[span.start].is_joined);
    let ends = after.is_empty()
        || begins_with_common_word(after)
        || !continues(span.end, after[0].is_joined);
    begins && ends
}

pub(super) fn begins_with_common_word(words: &[Word]) -> bool {
    (1..=words.len().min(MAX_COMMON_WORDS)).any(|count| is_common(&words[..count]))
}

fn ends_with_common_word(words: &[Word]) -> bool {
    (1..=words.len().min(MAX_COMMON_WORDS)).any(|count| is_common(&words[words.len() - count..]))
}

fn is_common(words: &[Word]) -> bool {
    is_listed(&joined(words), COMMON_WORDS)
}

/// As 丰 is in `张 三 丰`.
fn is_lone_character(words: &[Word], index: usize) -> bool {
    !words[index].is_joined && !words.get(index + 1).is_some_and(|next| next.is_joined)
}

/// As `feng` is in `zhang_san_feng`, and `final` is not in `zhang_san_final`.
fn is_syllable(word: &str) -> bool {
    let mut rests = INITIALS.split(' ').filter_map(|it| word.strip_prefix(it));
    rests.any(|rest| is_listed(rest, FINALS)) || SYLLABLES_WITHOUT_INITIAL.contains(&word)
}

fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
