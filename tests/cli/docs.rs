//! The `console` blocks of the READMEs and the manual, executed. A line `…` stands for any lines.

use std::fs;

use crate::run;

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((&"…", rest)) => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        Some((line, rest)) => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

#[test]
fn every_example_prints_what_it_shows() {
    let manual = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "md");
    let mut examples = 0;
    for path in manual.chain(["README.md".into(), "README.zh-CN.md".into()]) {
        let text = fs::read_to_string(&path).unwrap();
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let ran = run(["magicboard ", "cargo run -q --release -- "]
                .iter()
                .find_map(|prefix| line.strip_prefix(prefix))
                .unwrap());
            let found = ran.stderr + &ran.stdout;
            let [expected_lines, found_lines] =
                [expected, &found].map(|text| text.trim_end().lines().collect::<Vec<_>>());
            assert!(
                matches(&expected_lines, &found_lines),
                "{path:?}: {line} printed\n{found}"
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}
