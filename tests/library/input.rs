//! A judge's input as people really have it, and as they get it wrong.

use std::io::{self, ErrorKind, Write};

use magicboard::Error;

use crate::{answer, judge, try_answer, utf16};

const SAMPLE: &str = include_str!("../../samples/sicily1151.in");

/// The form that a Chinese or Japanese input method gives to a character.
fn full_width(character: char) -> char {
    const OFFSET: u32 = '！' as u32 - '!' as u32;
    if character.is_ascii_graphic() {
        char::from_u32(character as u32 + OFFSET).unwrap()
    } else {
        character
    }
}

#[test]
fn every_way_to_save_or_type_the_sample_gives_the_same_answer() {
    let texts = [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace('\n', " \t\n\n"),
        SAMPLE.replace(' ', "\t"),
        SAMPLE.trim_end().into(),
        SAMPLE.replace("\n-1\n", "\x1a"),
        format!("{}\x1a", SAMPLE.trim_end()),
        SAMPLE.replace('\n', " "),
        SAMPLE.replace(' ', "\n"),
        SAMPLE.replace(' ', ","),
        SAMPLE.replace(' ', "， "),
        SAMPLE
            .chars()
            .map(full_width)
            .collect::<String>()
            .replace(' ', "\u{3000}"),
        SAMPLE.replace('-', "−"),
        SAMPLE.replace(' ', "\u{a0}"),
        SAMPLE.replace("-1\n", ""),
        format!("{SAMPLE}then anything\0 {}", "x".repeat(5000)),
        SAMPLE.replacen('4', &"9".repeat(1024), 1),
    ];
    let encoded = [
        utf16(&texts[0], u16::to_le_bytes),
        utf16(SAMPLE, u16::to_be_bytes),
    ];
    for input in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(
            answer("sicily1151", &input),
            "2  AB\n1  A\n",
            "{:?}",
            String::from_utf8_lossy(&input)
        );
    }
    assert_eq!(
        answer("hdu1430", "１２３４５６７８\r\n1,7,2,4,5,3,6,8"),
        "C\n"
    );
    assert_eq!(answer("sicily1151", ""), "");
    assert_eq!(answer("hdu1430", "\n"), "");
    assert_eq!(answer("thu-toy", "0"), "");
}

#[test]
fn an_error_names_its_line_and_cause_after_the_earlier_answers() {
    let good = "4\n5 8 7 6\n4 1 2 3\n";
    let board = "1 2 3 4 5 6 7 8\n";
    for (format, input, output, message) in [
        (
            "sicily1151",
            format!("{good}3\n8 7 6 5\n1 2\n"),
            "2  AB\n",
            "line 6: the case is cut short",
        ),
        (
            "sicily1151",
            format!("{good}3\n8 7 6 5\n-1\n"),
            "2  AB\n",
            "line 6: the case is cut short",
        ),
        (
            "sicily1151",
            format!("{good}four"),
            "2  AB\n",
            "line 4: expected a move limit or -1, not `four`",
        ),
        (
            "sicily1151",
            format!("{good}3\r\n8 7 x\x1b"),
            "2  AB\n",
            r"line 5: expected a tile from 1 to 8, not `x\x1b`",
        ),
        (
            "sicily1151",
            format!("{good}3\n8 7 6 9"),
            "2  AB\n",
            "line 5: the tile `9` is outside 1–8",
        ),
        (
            "sicily1151",
            format!("{good}-2"),
            "2  AB\n",
            "line 4: the move limit `-2` is below -1",
        ),
        (
            "sicily1151",
            good.repeat(99) + "1 0",
            &"2  AB\n".repeat(99),
            "line 298: the tile `0` is outside",
        ),
        (
            "sicily1151",
            "9".repeat(1025),
            "",
            "longer than the limit of 1024 bytes",
        ),
        (
            "acwing1107",
            board.repeat(2),
            "0\n",
            "line 2: this format takes one board",
        ),
        ("acwing1107", "\n".into(), "", "line 1: the input is empty"),
        ("acwing1107", "12345678".into(), "", "tiles need spaces"),
        (
            "thu-toy",
            format!("2\n{board}"),
            "0\n",
            "line 2: the count is 2, but the input ends after 1 board",
        ),
        (
            "thu-toy",
            format!("40\n{}", board.repeat(99)),
            &"0\n".repeat(40),
            "line 42: the count is 40, but `1` follows",
        ),
        ("thu-toy", String::new(), "", "the input is empty"),
        (
            "hdu1430",
            "12345678\n1234567".into(),
            "",
            "line 2: expected a board of 8 digits",
        ),
        (
            "hdu1430",
            "12345678\n".into(),
            "",
            "line 1: the case is cut short",
        ),
        ("hdu1430", "12345679".into(), "", "outside 1–8"),
    ] {
        let (found, _, error) = try_answer(format, &input);
        let error = error.unwrap().to_string();
        assert!(
            found == output && error.contains(message),
            "{input:?} gave {found:?} and {error}"
        );
    }
}

#[test]
fn endless_junk_is_refused() {
    for byte in [0, b'7', 0xff] {
        let error = judge("sicily1151")
            .answer(io::repeat(byte), io::sink(), |_| {})
            .unwrap_err();
        assert!(error.to_string().contains("longer than the limit"));
    }
}

/// An output that refuses every byte with this kind of error.
struct FailingOutput(ErrorKind);

impl Write for FailingOutput {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(self.0.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_broken_pipe_does_not_hide_an_error_in_the_input() {
    let error_of = |input: &str, kind| {
        judge("sicily1151")
            .answer(input.as_bytes(), FailingOutput(kind), |_| {})
            .unwrap_err()
    };
    let bad_input = SAMPLE.replace("-1", "four");
    assert_eq!(
        error_of(&bad_input, ErrorKind::BrokenPipe).to_string(),
        "line 7: expected a move limit or -1, not `four`"
    );

    // The failure to write is still reported after a good input, or if it is of another kind.
    let after_good_input = error_of(SAMPLE, ErrorKind::BrokenPipe);
    assert!(matches!(after_good_input, Error::Write(_)));
    let on_a_full_disk = error_of(&bad_input, ErrorKind::StorageFull);
    assert!(matches!(on_a_full_disk, Error::Write(_)));
}
