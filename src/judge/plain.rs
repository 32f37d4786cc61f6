//! The fast path for long inputs: cases in plain ASCII, answered from lines already written once.
//!
//! It takes only what it is sure of, and leaves the rest to the tokenizer.

use super::Tiles;
use crate::error::Stop;
use crate::perm::rank::{EIGHT_FACTORIAL, EightRanker};
use crate::perm::vector::prefetch;
use crate::search::Pages;

/// The bytes that one case may take here.
const WINDOW: usize = 64;
/// How many cases are read before they are answered, so that the lookups overlap.
const BATCH: usize = 256;

/// An answer's text, and last the bytes in it. All zeros until it is known.
type Line = [u8; 32];
const TEXT_BYTES: usize = 31;
/// Where the line `-1` is kept, after those of the boards.
const MINUS_ONE: u32 = EIGHT_FACTORIAL as u32;

pub(super) struct Plain {
    has_limits: bool,
    ranker: EightRanker,
    /// By the rank of the tiles as they are listed.
    lines: Pages<Line>,
    /// The moves in each known line. It is small enough for the cache, so a `-1` never waits for memory.
    lengths: Vec<u8>,
    text: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Query {
    limit: u32,
    /// As octal digits.
    tiles: u32,
    rank: u32,
}

/// How much of the input was used.
#[derive(Clone, Copy, Default)]
pub(super) struct Taken {
    pub(super) bytes: usize,
    pub(super) line_feeds: u64,
    pub(super) cases: u64,
}

impl Plain {
    pub(super) fn new(has_limits: bool) -> Result<Self, Stop> {
        // Rounded up, the lines fill one huge page.
        let mut lines = Pages::zeroed(EIGHT_FACTORIAL.next_power_of_two())?;
        lines[MINUS_ONE as usize] = line("-1\n");
        Ok(Self {
            has_limits,
            ranker: EightRanker::new(),
            lines,
            lengths: vec![0; EIGHT_FACTORIAL + 1],
            text: vec![0; BATCH * size_of::<Line>()],
        })
    }

    /// Answers up to `room` cases from the front of `input`. `solve` gives a board's number of moves and its
    /// answer, the first time that it is seen; `None` is written as `-1`.
    pub(super) fn answer(
        &mut self,
        input: &[u8],
        room: u64,
        output: &mut Vec<u8>,
        mut solve: impl FnMut(Tiles) -> Option<(usize, String)>,
    ) -> Taken {
        let mut taken = Taken::default();
        let mut batch = [Query::default(); BATCH];
        loop {
            let most = (room - taken.cases).min(BATCH as u64) as usize;
            let len = self.read_batch(input, &mut batch[..most], &mut taken);
            self.write(&batch[..len], output, &mut solve);
            if len < BATCH {
                return taken;
            }
        }
    }

    /// A case, and the bytes and line feeds up to its last tile.
    #[inline(always)]
    fn read<const IS_TIDY: bool>(&self, window: &[u8; WINDOW]) -> Option<(Query, usize, u64)> {
        let mut cursor = Cursor::<IS_TIDY> {
            window,
            at: 0,
            line_feeds: 0,
        };
        let limit = if self.has_limits {
            cursor.gap()?.number()?
        } else {
            u32::MAX
        };
        let tiles = cursor.gap()?.row()? | cursor.gap()?.row()? << 12;
        let rank = self.ranker.rank(tiles);
        let is_whole = cursor
            .window
            .get(cursor.at)
            .is_some_and(|&next| next == b'\n' || !IS_TIDY && next.is_ascii_whitespace());
        (is_whole && rank < EIGHT_FACTORIAL).then_some((
            Query {
                limit,
                tiles,
                rank: rank as u32,
            },
            cursor.at,
            cursor.line_feeds,
        ))
    }

    /// Fills `batch` from `taken` onwards, and returns how many cases it holds.
    #[inline(never)]
    fn read_batch(&self, input: &[u8], batch: &mut [Query], taken: &mut Taken) -> usize {
        let (mut rest, mut line_feeds, mut len) = (&input[taken.bytes..], taken.line_feeds, 0);
        while let (Some(query), Some(window)) = (batch.get_mut(len), rest.first_chunk()) {
            let Some((mut case, bytes, lines)) = self
                .read::<true>(window)
                .or_else(|| self.read::<false>(window))
            else {
                break;
            };
            case.rank = line_for(case, &self.lengths);
            prefetch(&self.lines[case.rank as usize]);
            (*query, rest, line_feeds, len) = (case, &rest[bytes..], line_feeds + lines, len + 1);
        }
        *taken = Taken {
            bytes: input.len() - rest.len(),
            line_feeds,
            cases: taken.cases + len as u64,
        };
        len
    }

    #[inline(never)]
    fn write(
        &mut self,
        cases: &[Query],
        output: &mut Vec<u8>,
        solve: &mut impl FnMut(Tiles) -> Option<(usize, String)>,
    ) {
        let (mut len, lines, text) = (0, &mut self.lines[..], &mut self.text[..]);
        for &case in cases {
            let rank = case.rank as usize;
            if lines[rank][TEXT_BYTES] == 0 {
                match solve(std::array::from_fn(|at| (case.tiles >> (3 * at) & 7) as u8)) {
                    Some((moves, answer))
                        if answer.len() > TEXT_BYTES || moves > u8::MAX.into() =>
                    {
                        output.extend(&text[..std::mem::take(&mut len)]);
                        output.extend(if moves <= case.limit as usize {
                            answer.as_bytes()
                        } else {
                            b"-1\n"
                        });
                        continue;
                    }
                    Some((moves, answer)) => {
                        (lines[rank], self.lengths[rank]) = (line(&answer), moves as u8)
                    }
                    None => lines[rank] = lines[MINUS_ONE as usize],
                }
            }
            // The length may have come to light only since the case was read.
            let line = &lines[line_for(case, &self.lengths) as usize];
            text[len..len + size_of::<Line>()].copy_from_slice(line);
            len += usize::from(line[TEXT_BYTES]);
        }
        output.extend(&text[..len]);
    }
}

/// The line that answers a case, as far as is known.
#[inline(always)]
fn line_for(case: Query, lengths: &[u8]) -> u32 {
    std::hint::select_unpredictable(
        u32::from(lengths[case.rank as usize]) <= case.limit,
        case.rank,
        MINUS_ONE,
    )
}

fn line(text: &str) -> Line {
    let mut line = Line::default();
    line[..text.len()].copy_from_slice(text.as_bytes());
    line[TEXT_BYTES] = text.len() as u8;
    line
}

/// A tidy cursor expects the judge's own layout, and so has next to nothing to decide.
struct Cursor<'a, const IS_TIDY: bool> {
    window: &'a [u8; WINDOW],
    at: usize,
    line_feeds: u64,
}

impl<const IS_TIDY: bool> Cursor<'_, IS_TIDY> {
    #[inline(always)]
    fn word(&self) -> Option<u64> {
        Some(u64::from_le_bytes(
            *self.window.get(self.at..)?.first_chunk()?,
        ))
    }

    /// Passes some white space. A carriage return counts only before a line feed.
    #[inline(always)]
    fn gap(&mut self) -> Option<&mut Self> {
        let before = self.at;
        if IS_TIDY {
            (self.at, self.line_feeds) = (before + 1, self.line_feeds + 1);
            return (*self.window.get(before)? == b'\n').then_some(self);
        }
        loop {
            match self.window.get(self.at..)? {
                [b'\n', ..] => self.line_feeds += 1,
                [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => {}
                _ => return (self.at > before).then_some(self),
            }
            self.at += 1;
        }
    }

    /// A number that fits 32 bits.
    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        let [first, second, third] = self
            .window
            .get(self.at..)?
            .first_chunk()?
            .map(|byte| u32::from(byte.wrapping_sub(b'0')));
        // Limits of one digit and of two come in no order, so no branch tells them apart.
        let has_two = second < 10;
        let mut number = std::hint::select_unpredictable(has_two, first * 10 + second, first);
        self.at += 1 + usize::from(has_two);
        if second.max(third) < 10 {
            if IS_TIDY {
                return None;
            }
            while let digit @ b'0'..=b'9' = *self.window.get(self.at)? {
                number = number
                    .checked_mul(10)?
                    .checked_add(u32::from(digit - b'0'))?;
                self.at += 1;
            }
        }
        (first < 10).then_some(number)
    }

    /// Four tiles with single spaces between them, as octal digits from 0.
    #[inline(always)]
    fn row(&mut self) -> Option<u32> {
        let tiles = self.word()?.wrapping_sub(u64::from_le_bytes(*b"1 1 1 1\0"));
        self.at += 7;
        // The product gathers the four 3-bit tiles, which lie 16 bits apart, above bit 39.
        let packed = (tiles & 0x0007_0007_0007_0007).wrapping_mul(1 << 39 | 1 << 26 | 1 << 13 | 1)
            >> 39
            & 0o7777;
        (tiles & 0x00f8_fff8_fff8_fff8 == 0).then_some(packed as u32)
    }
}
