use std::collections::HashSet;
use std::time::Duration;

use magicboard_core::Budget;

use crate::catalogue::Locale;
use crate::grade::results::{Feedback, Mark, Marks, SimilarPair, Student};
use crate::grade::similarity::{Likeness, Passage};
use crate::judge::Judge;
use crate::runner::SourceFile;
use crate::stress::{Finding, Source, Stress, Verdict};

fn student(name: &str, source: &str) -> Student {
    let mark = Mark {
        student: name.into(),
        submission: format!("{name}/main.c"),
        verdict: Verdict::Wrong,
        score: 40,
        passed: 4,
        tests: 10,
        slowest: Duration::ZERO,
        mistake: None,
        reason: name.into(),
        warnings: Vec::new(),
        similar_to: Vec::new(),
        feedback: Feedback::Nothing,
        files: vec![SourceFile {
            path: format!("{name}/main.c"),
            bytes: source.as_bytes().into(),
        }],
    };
    Student {
        name: name.into(),
        enrolled: None,
        marks: vec![mark],
        note: None,
    }
}

/// A class in which every two students are alike in their second line.
fn class(students: Vec<Student>) -> Marks {
    let passages = vec![Passage {
        file: 0,
        lines: 2..=2,
    }];
    let pair = |first, second| SimilarPair {
        places: [(first, 0), (second, 0)],
        likeness: Likeness {
            share: 0.9,
            passages: [passages.clone(), passages.clone()],
        },
    };
    let pairs = (0..students.len()).flat_map(|second| (0..second).map(move |it| pair(it, second)));
    Marks {
        similar_pairs: pairs.collect(),
        students,
        format: "sicily1151",
        locale: Locale::English,
    }
}

fn file_names(names: &[&str]) -> Vec<String> {
    let students: Vec<_> = names.iter().map(|name| student(name, "")).collect();
    super::file_names::of(&students)
}

#[test]
fn a_students_page_holds_nothing_of_another() {
    let mut ada = student("ada", "first\nsecond");
    ada.note = Some("may be Grace".into());
    ada.marks[0].similar_to = vec!["Grace/main.c".into()];
    let pages = class(vec![ada, student("Grace", "Grace's code")]).pages();
    let [(_, index), (name, page), _] = &pages[..] else {
        panic!("there are three pages");
    };
    assert_eq!(name, "ada.html");
    assert!(!page.contains("Grace") && !page.contains("href"));
    assert!(index.contains("may be Grace") && index.contains("<li class=marked>second"));
}

#[test]
fn students_text_stays_text() {
    let text = "<script>\"&\u{202e}\u{200f}\x1b";
    let mut author = student(text, text);
    author.note = Some(text.into());
    for (_, page) in class(vec![author.clone(), author]).pages() {
        assert!(!page.contains("<script") && !page.contains(['\u{202e}', '\u{200f}', '\x1b']));
        assert!(page.contains(r#"&lt;script&gt;"&amp;\u{202e}\u{200f}\x1b"#));
    }
}

#[test]
fn file_names_are_safe_and_do_not_depend_on_the_class() {
    let long = "长".repeat(300);
    let names = [
        "1 张三", "li", "Li", "index", "nul.c", "COM1", "../a", "a:b", "a?b", "", &long,
    ];
    let all = file_names(&names);
    assert_eq!(all[..2], ["1 张三.html", "li.html"]);
    for (name, file_name) in names.iter().zip(&all) {
        assert_eq!(*file_name, file_names(&[name])[0]);
        assert!(file_name.len() < 255 && !file_name.contains(['/', ':', '?']));
        let unsafe_starts = [".", "index.", "nul.", "COM1"];
        assert!(!unsafe_starts.iter().any(|it| file_name.starts_with(it)));
    }
    let twice = file_names(&[names, names].concat());
    let distinct: HashSet<_> = twice.iter().map(|it| it.to_lowercase()).collect();
    assert_eq!(distinct.len(), twice.len());
}

#[test]
fn an_unfinished_student_is_listed_but_has_no_page() {
    let mut marks = class(vec![student("张 三", "")]);
    let mut late = student("late", "");
    late.marks.clear();
    marks.students.push(late);
    let pages = marks.pages();
    assert_eq!(pages.len(), 2);
    for part in ["incomplete", "<td>late", "%E5%BC%A0%20%E4%B8%89.html"] {
        assert!(pages[0].1.contains(part), "{part}");
    }
}

#[test]
fn many_pairs_make_a_page_of_bounded_size() {
    let source = "int x;\n".repeat(100);
    let students = (0..150).map(|it| student(&it.to_string(), &source));
    let index = &class(students.collect()).pages()[0].1;
    assert_eq!(index.matches("class=pair>").count(), 100);
    assert!(index.contains("none more alike than these: 6,075"));
}

#[test]
fn a_crash_is_drawn_and_its_line_is_marked_even_in_a_long_file() {
    let source = "\n".repeat(3000) + "fn main() { panic!(\"<oops>\") }\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("main.rs");
    std::fs::write(&path, &source).unwrap();
    let mut judge = Judge::new("sicily1151".parse().unwrap());
    let stress = Stress::of(Source::new(path, Locale::English).unwrap());
    let Ok(Finding::Failure(failure)) = stress.run(&mut judge, &Budget::default()) else {
        panic!("the program should crash");
    };
    let mut ada = student("ada", &source);
    ada.marks[0].feedback = Feedback::Failure(failure);
    let page = &class(vec![ada]).pages()[1].1;
    for part in [
        "\n&lt;oops&gt;",
        "class=tiles",
        "marked>fn main",
        "not shown: 2,001",
    ] {
        assert!(page.contains(part), "{part}: {page}");
    }
}
