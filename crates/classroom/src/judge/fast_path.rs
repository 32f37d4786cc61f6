//! The fast path for long inputs: cases in ordinary ASCII, answered with text that is written once.
//!
//! Without it, `answer.rs` does this:
//!
//! ```text
//! for each case:
//!     cut the limit and the eight tiles into strings, and parse each
//!     follow the table from the board back to the start
//!     write the moves as text, or -1 if there are more than the limit
//! ```
//!
//! This file gives the same output, with these optimisations:
//!
//! - **Each answer is memoised.** There are only 8! boards, so a long input repeats them. The
//!   text is kept in a *slot*, found by the board's rank. Slots have one size, so copying an answer
//!   needs no loop.
//! - **A row is parsed as one integer.** Four tiles and their spaces fit in a `u64`, where one
//!   subtraction, two masks and a multiplication check them and pack them (SIMD within a register).
//! - **A case is read from a window of fixed size**, so the compiler can drop most bounds checks.
//! - **The judge's own layout is tried first.** Such *tidy* input has one line feed in each gap and
//!   a limit of one or two digits, so reading it needs no loop. Other spacing gets a second try.
//! - **Cases are read in batches.** The slots are too large for the fastest caches, so each is
//!   prefetched as its case is read, and the waits for memory overlap.
//! - **The lengths have a small table of their own.** It stays in the cache, so a case whose limit
//!   is too low gets its `-1` without waiting for the board's slot.
//! - **Choices that depend on the data use no branch.** The processor cannot predict whether a
//!   limit is enough, or whether it has two digits.
//!
//! It takes only the cases that it is sure of, and stops at any other. The tokenizer reads that
//! one, so every warning and error comes from one place.

use std::hint::select_unpredictable;

use magicboard_core::Stop;
use magicboard_core::internal::{EIGHT_FACTORIAL, EightRanker, Ledger, Pages, Tile, prefetch};

use super::case::{ROW_CELLS, Tiles};
use super::case_reader::Taken;
use super::problem::NO_SOLUTION;

/// The most bytes that one case may take here.
const WINDOW_BYTES: usize = 64;
/// How many cases are read before they are answered, so that the lookups overlap.
const BATCH_CASES: usize = 256;

/// A packed board has an octal digit for each tile, with the first tile lowest.
const TILE_BITS: usize = 3;
const TILE_MASK: u32 = (1 << TILE_BITS) - 1;
const ROW_BITS: usize = ROW_CELLS * TILE_BITS;

/// An answer's text, with its size in the last byte. It is all zeros until the answer is known.
type Slot = [u8; SLOT_BYTES];
const SLOT_BYTES: usize = 32;
/// Where a slot holds the size of its text, which is also the most text that fits before it.
const SIZE_BYTE: usize = SLOT_BYTES - 1;
/// The index of the slot that holds `-1`, after those of the boards.
const MINUS_ONE_SLOT: u32 = EIGHT_FACTORIAL as u32;

pub(super) struct FastPath {
    /// Whether each case begins with a move limit.
    has_limits: bool,
    ranker: EightRanker,
    /// By the rank of the tiles as they are listed.
    slots: Pages<Slot>,
    /// The number of moves in each slot's answer: 0 if that is `-1`, or is not yet known.
    lengths: Vec<u8>,
    /// Where the answers of one batch are joined.
    batch_text: Vec<u8>,
}

/// A case that has been read, and waits for its answer.
#[derive(Clone, Copy, Default)]
struct PendingCase {
    limit: u32,
    packed_tiles: u32,
    /// The board's rank, or [`MINUS_ONE_SLOT`] once the limit is known to be too low.
    slot_index: u32,
}

/// A board's shortest solution.
pub(super) struct Solution {
    /// The number of moves.
    pub(super) length: usize,
    /// The answer, as the format writes it.
    pub(super) text: String,
}

impl Solution {
    /// Someone's own puzzle may have long names or long solutions, which do not fit.
    fn fits_slot(&self) -> bool {
        self.text.len() <= SIZE_BYTE && self.length <= usize::from(u8::MAX)
    }

    fn answer_within(&self, limit: u32) -> &str {
        if self.length <= limit as usize {
            &self.text
        } else {
            NO_SOLUTION
        }
    }
}

impl FastPath {
    pub(super) fn new(has_limits: bool) -> Result<Self, Stop> {
        // Rounded up, the slots fill one huge page.
        let mut slots = Pages::zeroed(EIGHT_FACTORIAL.next_power_of_two(), &Ledger::unlimited())?;
        slots[MINUS_ONE_SLOT as usize] = slot_of(NO_SOLUTION);
        Ok(Self {
            has_limits,
            ranker: EightRanker::new(),
            slots,
            lengths: vec![0; EIGHT_FACTORIAL + 1],
            batch_text: vec![0; BATCH_CASES * SLOT_BYTES],
        })
    }

    /// Answers up to `room` cases from the front of `input`. `solve` is asked about each board
    /// whose answer is not yet kept, and gives `None` if the board cannot be reached.
    pub(super) fn answer(
        &mut self,
        input: &[u8],
        room: u64,
        output: &mut Vec<u8>,
        solve: &mut dyn FnMut(Tiles) -> Option<Solution>,
    ) -> Taken {
        let mut taken = Taken::default();
        let mut batch = [PendingCase::default(); BATCH_CASES];
        loop {
            let batch_room = (room - taken.cases).min(BATCH_CASES as u64) as usize;
            let count = self.read_batch(input, &mut batch[..batch_room], &mut taken);
            self.write_batch(&batch[..count], output, solve);
            if count < BATCH_CASES {
                return taken;
            }
        }
    }

    /// Fills `batch` from `taken` onwards, and returns how many cases it holds.
    #[inline(never)]
    fn read_batch(&self, input: &[u8], batch: &mut [PendingCase], taken: &mut Taken) -> usize {
        let mut rest = &input[taken.bytes..];
        let mut line_feeds = taken.line_feeds;
        let mut count = 0;
        while let Some(entry) = batch.get_mut(count)
            && let Some(window) = rest.first_chunk()
        {
            let tidy = self.read_case::<true>(window);
            let tidy_or_not = tidy.or_else(|| self.read_case::<false>(window));
            let Some((mut case, case_bytes, case_line_feeds)) = tidy_or_not else {
                break;
            };
            case.slot_index = answering_slot(case, &self.lengths);
            prefetch(&self.slots[case.slot_index as usize]);
            *entry = case;
            rest = &rest[case_bytes..];
            line_feeds += case_line_feeds;
            count += 1;
        }
        *taken = Taken {
            bytes: input.len() - rest.len(),
            line_feeds,
            cases: taken.cases + count as u64,
        };
        count
    }

    /// The case at the front of a window, and the bytes and line feeds up to its last tile.
    #[inline(always)]
    fn read_case<const IS_TIDY: bool>(
        &self,
        window: &[u8; WINDOW_BYTES],
    ) -> Option<(PendingCase, usize, u64)> {
        let mut cursor = Cursor::<IS_TIDY> {
            window,
            offset: 0,
            line_feeds: 0,
        };
        let limit = if self.has_limits {
            cursor.pass_gap()?;
            cursor.read_number()?
        } else {
            u32::MAX
        };
        cursor.pass_gap()?;
        let first_row = cursor.read_row()?;
        cursor.pass_gap()?;
        let second_row = cursor.read_row()?;

        let packed_tiles = first_row | (second_row << ROW_BITS);
        let rank = self.ranker.rank(packed_tiles);
        let has_distinct_tiles = rank < EIGHT_FACTORIAL;
        let case = PendingCase {
            limit,
            packed_tiles,
            slot_index: rank as u32,
        };
        let is_sure = cursor.is_at_word_end() && has_distinct_tiles;
        is_sure.then_some((case, cursor.offset, cursor.line_feeds))
    }

    /// Appends the answers of a batch to `output`.
    #[inline(never)]
    fn write_batch(
        &mut self,
        batch: &[PendingCase],
        output: &mut Vec<u8>,
        solve: &mut dyn FnMut(Tiles) -> Option<Solution>,
    ) {
        let slots = &mut self.slots[..];
        let text = &mut self.batch_text[..];
        let mut text_end = 0;
        for &case in batch {
            let index = case.slot_index as usize;
            let is_unknown = slots[index][SIZE_BYTE] == 0;
            if is_unknown {
                match solve(unpacked(case.packed_tiles)) {
                    Some(solution) if solution.fits_slot() => {
                        slots[index] = slot_of(&solution.text);
                        self.lengths[index] = solution.length as u8;
                    }
                    // This answer goes straight to the output, so the earlier ones must go first.
                    Some(solution) => {
                        output.extend(&text[..text_end]);
                        text_end = 0;
                        output.extend(solution.answer_within(case.limit).as_bytes());
                        continue;
                    }
                    None => slots[index] = slots[MINUS_ONE_SLOT as usize],
                }
            }
            // The limit is compared again, as the length may not have been known at the reading.
            let slot = &slots[answering_slot(case, &self.lengths) as usize];
            // The whole slot is copied, and the next answer overwrites what lies past its text.
            text[text_end..text_end + SLOT_BYTES].copy_from_slice(slot);
            text_end += usize::from(slot[SIZE_BYTE]);
        }
        output.extend(&text[..text_end]);
    }
}

/// The index of the slot that answers a case, as far as is known.
#[inline(always)]
fn answering_slot(case: PendingCase, lengths: &[u8]) -> u32 {
    let length = u32::from(lengths[case.slot_index as usize]);
    select_unpredictable(length <= case.limit, case.slot_index, MINUS_ONE_SLOT)
}

fn slot_of(text: &str) -> Slot {
    let mut slot = Slot::default();
    slot[..text.len()].copy_from_slice(text.as_bytes());
    slot[SIZE_BYTE] = text.len() as u8;
    slot
}

fn unpacked(packed_tiles: u32) -> Tiles {
    std::array::from_fn(|place| ((packed_tiles >> (TILE_BITS * place)) & TILE_MASK) as Tile)
}

/// A place in a window. Each method gives `None` at anything that it does not expect.
///
/// A tidy cursor expects the judge's own layout, and so needs almost no branches.
struct Cursor<'a, const IS_TIDY: bool> {
    window: &'a [u8; WINDOW_BYTES],
    offset: usize,
    line_feeds: u64,
}

impl<const IS_TIDY: bool> Cursor<'_, IS_TIDY> {
    #[inline(always)]
    fn peek<const BYTES: usize>(&self) -> Option<[u8; BYTES]> {
        self.window.get(self.offset..)?.first_chunk().copied()
    }

    /// Whether white space follows, so that the last digit was not the first of a longer word.
    #[inline(always)]
    fn is_at_word_end(&self) -> bool {
        let next = self.window.get(self.offset);
        next.is_some_and(|&next| next == b'\n' || (!IS_TIDY && next.is_ascii_whitespace()))
    }

    /// Passes some white space. A carriage return counts only before a line feed.
    #[inline(always)]
    fn pass_gap(&mut self) -> Option<()> {
        let gap_start = self.offset;
        if IS_TIDY {
            self.offset += 1;
            self.line_feeds += 1;
            return (*self.window.get(gap_start)? == b'\n').then_some(());
        }
        loop {
            match self.window.get(self.offset..)? {
                [b'\n', ..] => self.line_feeds += 1,
                [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => {}
                _ => return (self.offset > gap_start).then_some(()),
            }
            self.offset += 1;
        }
    }

    /// A number that fits 32 bits.
    #[inline(always)]
    fn read_number(&mut self) -> Option<u32> {
        // A byte that is no digit gives a value of 10 or more.
        let digit_value = |byte: u8| u32::from(byte.wrapping_sub(b'0'));
        let [first, second, third] = self.peek()?.map(digit_value);

        // Limits of one digit and of two come in no order, so no branch tells them apart.
        let has_two_digits = second < 10;
        let mut number = select_unpredictable(has_two_digits, first * 10 + second, first);
        self.offset += 1 + usize::from(has_two_digits);

        let has_more_digits = second.max(third) < 10;
        if has_more_digits {
            if IS_TIDY {
                return None;
            }
            while let digit @ b'0'..=b'9' = *self.window.get(self.offset)? {
                number = number.checked_mul(10)?.checked_add(digit_value(digit))?;
                self.offset += 1;
            }
        }
        (first < 10).then_some(number)
    }

    /// Four tiles with single spaces between them, packed.
    ///
    /// ```text
    /// bytes, lowest first    '5' ' ' '8' ' ' '7' ' ' '6'  any
    /// less LOWEST_ROW         4   0   7   0   6   0   5   any
    /// gathered               0o5674
    /// ```
    #[inline(always)]
    fn read_row(&mut self) -> Option<u32> {
        const LOWEST_ROW: u64 = u64::from_le_bytes(*b"1 1 1 1\0");
        const ROW_BYTES: usize = "1 1 1 1".len();
        /// After the subtraction, the bits that hold the four tiles.
        const TILES: u64 = 0x0007_0007_0007_0007;
        /// The other bits of the row's seven bytes. Any wrong byte leaves one of them set.
        const MUST_BE_ZERO: u64 = 0x00f8_fff8_fff8_fff8;
        /// Multiplying by this adds four shifted copies. Tile `i` begins at bit `16 * i`, so the
        /// shift by `39 - 13 * i` takes it to bit `39 + 3 * i`, and the four end up side by side.
        const GATHER: u64 = (1 << 39) | (1 << 26) | (1 << 13) | 1;
        const GATHERED_AT_BIT: u32 = 39;
        const ROW_MASK: u64 = (1 << ROW_BITS) - 1;

        let spread = u64::from_le_bytes(self.peek()?).wrapping_sub(LOWEST_ROW);
        self.offset += ROW_BYTES;
        let gathered = (spread & TILES).wrapping_mul(GATHER);
        let packed = (gathered >> GATHERED_AT_BIT) & ROW_MASK;
        let is_row = (spread & MUST_BE_ZERO) == 0;
        is_row.then_some(packed as u32)
    }
}
