//! Judging an output by the judge's real rule.

use std::io::Read;

use super::reply::ReplyReader;
use super::{Answers, Case, Judge, Reply};
use crate::error::{Error, Result};
use crate::text::{counted, decoded, quoted};

/// The most that is read of a program's output, or of a test input to be validated.
const MAX_BYTES: u64 = 256 << 20;
/// Longer sequences were right at IOI 1996, but lost the bonus.
const IOI_BONUS_MOVES: usize = 300;

/// What a judge says of an output. Each holds one line of explanation, safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Right.
    Accepted(String),
    /// Well formed, but not right.
    WrongAnswer(String),
    /// Missing, extra or unreadable output.
    WrongFormat(String),
}

/// All of a stream, or `None` past the limit.
pub(super) fn read_limited(source: impl Read) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::Read)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= MAX_BYTES))
}

/// Judges outputs for one input.
///
/// ```
/// use magicboard::{Judge, Verdict};
///
/// let mut judge = Judge::new("sicily1151".parse()?);
/// let mut checker = judge.checker(&b"4  5 8 7 6  4 1 2 3  -1"[..])?;
/// assert!(matches!(checker.check(&b"4 AAAB"[..])?, Verdict::Accepted(_)));
/// assert!(matches!(checker.check(&b"2 AC"[..])?, Verdict::WrongAnswer(_)));
/// # Ok::<(), magicboard::Error>(())
/// ```
pub struct Checker<'a> {
    judge: &'a mut Judge,
    cases: Vec<Case>,
}

impl Checker<'_> {
    /// Any bytes give a verdict. It fails only if they cannot be read.
    pub fn check(&mut self, output: impl Read) -> Result<Verdict> {
        Ok(match read_limited(decoded(output))? {
            Some(output) => self.judge.grade(&self.cases, &output).0,
            None => Verdict::WrongFormat("the output is longer than the limit of 256 MiB".into()),
        })
    }
}

impl Judge {
    /// Reads an input, as tolerantly as [`answer`](Self::answer) does, in order to judge outputs for it.
    pub fn checker(&mut self, input: impl Read) -> Result<Checker<'_>> {
        let cases = self
            .read_cases(input)?
            .into_iter()
            .map(|(case, _)| case)
            .collect();
        Ok(Checker { judge: self, cases })
    }

    /// The verdict, and the index of the case that it is about.
    pub(crate) fn grade(&mut self, cases: &[Case], output: &[u8]) -> (Verdict, Option<usize>) {
        let mut reader = ReplyReader::new(self, output);
        let mut remark = String::new();
        for (index, case) in cases.iter().enumerate() {
            let (reply, text) = match reader.next() {
                Ok(reply) => reply,
                Err(cause) => {
                    return (
                        Verdict::WrongFormat(format!("{}: {cause}", self.title(index, case))),
                        Some(index),
                    );
                }
            };
            if let Some(flaw) = self.flaw(case, &reply) {
                let words: Vec<&[u8]> = text
                    .split(u8::is_ascii_whitespace)
                    .filter(|word| !word.is_empty())
                    .take(60)
                    .collect();
                let printed = if words.is_empty() {
                    "an empty line".into()
                } else {
                    quoted(words.join(&b' '))
                };
                return (
                    Verdict::WrongAnswer(format!(
                        "{}: printed {printed}, but {flaw}",
                        self.title(index, case)
                    )),
                    Some(index),
                );
            }
            if self.format.answers == Answers::MovePerLine && reply.moves.len() > IOI_BONUS_MOVES {
                remark = format!("; at IOI 1996, more than {IOI_BONUS_MOVES} moves lost the bonus");
            }
        }
        match reader.surplus() {
            Some(surplus) => (
                Verdict::WrongFormat(format!("printed {} after the last answer", quoted(surplus))),
                None,
            ),
            None => (
                Verdict::Accepted(counted(cases.len(), "case") + &remark),
                None,
            ),
        }
    }

    /// The replies at the front of an output, as far as they can be read.
    pub(crate) fn replies<'a>(&self, output: &'a [u8]) -> impl Iterator<Item = Reply> + use<'a> {
        let mut reader = ReplyReader::new(self, output);
        std::iter::from_fn(move || Some(reader.next().ok()?.0))
    }

    /// Why a reply is wrong, if it is.
    pub(crate) fn flaw(&mut self, case: &Case, reply: &Reply) -> Option<String> {
        let length = reply.length.unwrap_or(reply.moves.len() as i64);
        let solution = self.solution(case).map(|steps| self.puzzle.sequence(steps));
        let has_moves = self.format.answers != Answers::Length;
        if length < 0 || !has_moves {
            return match solution {
                None => (length != -1).then(|| "the answer is -1".into()),
                Some(best) if length == best.len() as i64 => None,
                Some(best) if best.is_empty() => Some("no moves are needed".into()),
                Some(best) => Some(format!(
                    "the shortest way takes {}: {}",
                    counted(best.len(), "move"),
                    quoted(best.to_string())
                )),
            };
        }
        let ([_, to], moves) = (self.ends(case), self.puzzle.sequence(reply.moves.clone()));
        let made = self.made(case, &reply.moves);
        Some(match solution {
            _ if length != moves.len() as i64 => {
                format!("that is {}, not {length}", counted(moves.len(), "move"))
            }
            _ if made != to && moves.is_empty() => format!("with no moves the board stays {made}"),
            _ if made != to => format!("those moves make {made}"),
            _ if moves.len() as u64 > case.limit => {
                format!("that is more than the limit of {}", case.limit)
            }
            Some(best) if self.format.accepts_any || best == moves => return None,
            Some(best) if best.is_empty() => "no moves are needed".into(),
            Some(best) if best.len() < moves.len() => {
                format!("{} is shorter", quoted(best.to_string()))
            }
            best => format!("{} is as short and comes first", quoted(best?.to_string())),
        })
    }

    fn title(&self, index: usize, case: &Case) -> String {
        let [from, to] = self.ends(case);
        let limit = if case.limit < u64::MAX {
            format!(", limit {}", case.limit)
        } else {
            String::new()
        };
        let from = if from == *self.puzzle.start() {
            String::new()
        } else {
            format!("from {from} to ")
        };
        format!("case {} ({from}{to}{limit})", index + 1)
    }
}
