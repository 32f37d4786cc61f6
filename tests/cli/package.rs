//! `package`: what each system gets, and how it is written.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;

use magicboard::{Format, Judge, Verdict};

use crate::Folder;

/// A name with the special characters of every language that a package is written in.
const ODD_PUZZLE: &str = r#"
    name = "</title>]]> \"a\": 'b' #${c} *d* `e` \\f 魔板"
    start = "1 2 3 4 / 5 6 7 8"
    move = [{ name = "上_'", cycles = "(1 2 3 4)" }, { name = "X", cycles = "(1 2)" }]
"#;

pub(crate) fn unzipped(folder: &Folder, name: &str) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(fs::File::open(folder.path(name)).unwrap()).unwrap();
    let count = zip.len();
    let read = |index| {
        let mut file = zip.by_index(index).unwrap();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), text)
    };
    (0..count).map(read).collect()
}

/// The sum of the numbers that follow this mark.
fn total_after(mark: &str, text: &str) -> u32 {
    let number = |rest: &str| -> u32 {
        let mut parts = rest.split(|character: char| !character.is_ascii_digit());
        parts.next().unwrap().parse().unwrap()
    };
    text.split(mark).skip(1).map(number).sum()
}

#[test]
fn every_format_has_legal_tests_with_right_answers_worth_a_hundred_points() {
    let folder = Folder::with(&[]);
    for format in Format::all() {
        folder
            .run(&format!(
                "package {format} --for luogu --cases 500 -o {format}.zip"
            ))
            .exits(0);
        let files = unzipped(&folder, &format!("{format}.zip"));
        assert_eq!(total_after("score: ", &files["config.yml"]), 100);
        let accepts_many = format.name().starts_with("sicily") || format.name() == "ioi96";
        assert_eq!(files.contains_key("checker.cpp"), accepts_many, "{format}");

        let mut judge = Judge::new(format);
        let mut sizes = Vec::new();
        for (name, input) in files.iter().filter(|(name, _)| name.ends_with(".in")) {
            sizes.push(judge.validate(input.as_bytes()).unwrap());
            let answer = &files[&name.replace(".in", ".out")];
            let verdict = judge
                .checker(input.as_bytes())
                .unwrap()
                .check(answer.as_bytes());
            assert!(
                matches!(verdict, Ok(Verdict::Accepted(_))),
                "{format} {name}"
            );
        }
        assert!(sizes.len() > 5 && sizes.is_sorted(), "{format}: {sizes:?}");
        for statement in ["statement.md", "statement.zh-CN.md"] {
            assert!(
                folder
                    .read(&format!("{format}.{statement}"))
                    .contains(&files["01.in"])
            );
        }
    }
}

#[test]
fn a_packages_tests_are_those_of_gen_which_fail_every_planted_mistake() {
    let folder = Folder::with(&[]);
    for format in ["sicily1151", "acwing1107", "hdu1430", "thu-toy", "bzoj1331"] {
        folder
            .run(&format!("package {format} --for plain -o {format}"))
            .exits(0);
        let tests =
            Judge::new(format.parse().unwrap()).generate_rising(0, std::num::NonZero::<usize>::MAX);
        for (number, test) in (1..).zip(tests) {
            assert!(folder.read(&format!("{format}/tests/{number:02}.in")) == test.input);
        }
    }
}

#[test]
fn the_statement_draws_each_move_and_works_the_sample() {
    let folder = Folder::with(&[]);
    folder
        .run("package sicily1151 --for plain --cases 100 -o p")
        .exits(0);
    let statement = folder.read("p/statement.md");
    for part in [
        "1 2 3 4   C   1 7 2 4\n8 7 6 5  -->  8 6 3 5\n",
        "1 2 3 4   A   8 7 6 5   B   5 8 7 6\n8 7 6 5  -->  1 2 3 4  -->  4 1 2 3\n",
        "Up to 100 cases",
    ] {
        assert!(statement.contains(part), "{part}: {statement}");
    }
}

#[test]
fn each_system_gets_its_own_layout_and_the_same_bytes_each_time() {
    let folder = Folder::with(&[]);
    for system in ["hydro", "hustoj", "domjudge", "luogu"] {
        let bytes_of = |name: &str, seed: u64| {
            let flags =
                format!("--for {system} --cases 100 --seed {seed} --lang zh -o {system}{name}");
            folder.run(&format!("package sicily1151 {flags}")).exits(0);
            fs::read(folder.path(&format!("{system}{name}"))).unwrap()
        };
        let first = bytes_of("", 1);
        assert!(first == bytes_of("-same", 1) && first != bytes_of("-other", 2));
    }
    let hydro = unzipped(&folder, "hydro");
    let config = &hydro["sicily1151/testdata/config.yaml"];
    assert!(config.contains("checker_type: testlib\nchecker: checker.cc\n"));
    assert_eq!(total_after(".out, score: ", config), 100);
    assert!(hydro["sicily1151/problem.yaml"].starts_with("title: \"魔板\""));

    let hustoj = folder.read("hustoj");
    let input_tags: String = hustoj
        .lines()
        .filter(|line| line.starts_with("<test_input"))
        .collect();
    assert_eq!(total_after("[", &input_tags), 90);
    assert!(hustoj.contains(r#"<time_limit unit="s">3<"#));
    assert!(hustoj.contains("expected INPUT ANSWER OUTPUT"));

    let domjudge = unzipped(&folder, "domjudge");
    assert!(domjudge["problem.yaml"].contains("validation: custom"));
    assert!(domjudge["problem.html"].contains("题目描述"));
    assert_eq!(domjudge["data/sample/01.ans"], "2  AB\n1  A\n");
}

#[test]
fn a_puzzles_names_stay_text() {
    let folder = Folder::with(&[("p.toml", ODD_PUZZLE)]);
    for system in ["hydro", "hustoj", "domjudge", "plain"] {
        folder
            .run(&format!(
                "package hdu1430 --for {system} --puzzle p.toml -o {system}"
            ))
            .exits(0);
    }
    let yaml = r#""</title>]]> \"a\": 'b' #${c} *d* `e` \\f 魔板""#;
    assert!(unzipped(&folder, "hydro")["hdu1430/problem.yaml"].contains(yaml));
    assert!(
        folder
            .read("hustoj")
            .contains("<title>&amp;lt;/title&amp;gt;]]&amp;gt; ")
    );
    let markdown = folder.read("plain/statement.md");
    assert!(
        markdown.starts_with(r#"# \<\/title\>\]\]\> \"a\"\: \'b\' \#\$\{c\} \*d\* \`e\` \\f 魔板"#)
    );
    assert!(markdown.contains("`上_' X`"));
    assert!(!folder.read("plain/checker.cpp").contains("title"));

    let domjudge = unzipped(&folder, "domjudge");
    assert!(domjudge["problem.html"].contains("<h1>&lt;/title&gt;]]&gt; &quot;a"));
    assert_eq!(domjudge["domjudge-problem.ini"].matches('\'').count(), 2);
    assert!(
        domjudge["problem_statement/problem.en.tex"]
            .contains(r"\#\$\{c\} *d* `e` \textbackslash{}f 魔板")
    );
}

#[test]
fn nothing_is_overwritten_or_half_written() {
    let folder = Folder::with(&[("a.statement.md", "mine"), ("p.toml", ODD_PUZZLE)]);
    folder
        .run("package usaco --for luogu -o a.zip")
        .complains(2, "--force");
    assert!(folder.read("a.statement.md") == "mine" && !folder.path("a.zip").exists());
    folder
        .run("package usaco --for luogu -o a.zip --force")
        .exits(0);
    assert!(folder.read("a.statement.md").starts_with("# Magic Board"));
    folder
        .run("package usaco --for hydro --puzzle p.toml -o p.toml --force")
        .complains(2, "also an input");

    // A folder is in the way of the last file.
    fs::create_dir_all(folder.path("d/tests/04.out")).unwrap();
    folder
        .run("package thu-toy --for plain --cases 36 -o d --force")
        .complains(2, "cannot write");
    assert_eq!(fs::read_dir(folder.path("d")).unwrap().count(), 1);
    assert_eq!(fs::read_dir(folder.path("d/tests")).unwrap().count(), 1);
}

#[test]
fn what_a_judge_cannot_carry_is_refused_with_the_reason() {
    let with_move = |name: &str, cycles: &str| {
        format!("start = '1 2 3 4 / 5 6 7 8'\nmove = [{{ name = '{name}', cycles = '{cycles}' }}]")
    };
    let folder = Folder::with(&[
        ("still.toml", &with_move("A", "")),
        ("long.toml", &with_move(&"A".repeat(33), "(1 2)")),
    ]);
    for (flags, cause) in [
        ("--puzzle magic:2x5", "two rows of four"),
        ("--puzzle still.toml", "no move of this puzzle changes"),
        ("--puzzle long.toml", "longer than 32 bytes"),
        ("--cases 1", "raise --cases"),
    ] {
        folder
            .run(&format!("package sicily1151 --for plain -o p {flags}"))
            .complains(2, cause);
        assert!(!folder.path("p").exists());
    }
}
