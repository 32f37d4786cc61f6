//! `grade`, on a class that writes Rust.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::{Folder, feed};

/// Most of these tests are not about confinement, and so must also run where there is none.
pub(crate) const GRADE: &str = match cfg!(target_os = "linux") {
    true => "grade",
    false => "grade --unconfined",
};
const PRINTS_THE_SAMPLE: &str = "fn main() { println!(\"2  AB\\n1  A\") }";

/// The contestant, with its arguments built in.
pub(crate) fn contestant(flaw: &str) -> String {
    let arguments = format!(r#"["sicily1151", "{flaw}"].map(String::from).into_iter()"#);
    include_str!("../programs/contestant.rs").replace("std::env::args().skip(1)", &arguments)
}

#[track_caller]
pub(crate) fn mark_of<'a>(marks: &'a [Value], submission: &str) -> &'a Value {
    let mark = marks.iter().find(|mark| mark["submission"] == submission);
    mark.unwrap_or_else(|| panic!("no {submission} in {marks:?}"))
}

/// These keys of each mark.
pub(crate) fn columns(marks: &[Value], keys: &[&str]) -> Value {
    let row = |mark: &Value| keys.iter().map(|&key| mark[key].clone()).collect::<Value>();
    marks.iter().map(row).collect()
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_submission_gets_its_own_verdict() {
    let hog = "fn main() { let mut all = Vec::new(); loop { all.push(std::hint::black_box(vec![1u8; 1 << 20])) } }";
    let folder = Folder::with(&[
        ("=1+1.rs", "fn main() {"),
        (
            "flood.rs",
            "fn main() { loop { println!(\"{:9999}\", 1) } }",
        ),
        ("hang.rs", "fn main() { loop { std::thread::park() } }"),
        ("hog.rs", hog),
        ("notes.docx", ""),
        ("sample.rs", PRINTS_THE_SAMPLE),
        ("李四/main.rs", &contestant("none")),
        ("王 五.rs", &contestant("limit")),
    ]);
    let flags = "--cases 500 --run-limit 1 --memory-limit 100M --lang zh --json --csv marks.csv";
    let marks = folder
        .run(&format!("{GRADE} sicily1151 . {flags}"))
        .json_lines(0);

    let expected = json!([
        ["=1+1.rs", "compile-error", 0, 7, 0],
        ["flood.rs", "wrong", 0, 7, 0],
        ["hang.rs", "timeout", 0, 7, 0],
        ["hog.rs", "memory-limit", 0, 7, 0],
        ["notes.docx", "no-program", 0, 7, 0],
        ["sample.rs", "wrong", 1, 7, 0],
        ["李四/main.rs", "pass", 7, 7, 100],
        ["王 五.rs", "wrong", 2, 7, 76],
    ]);
    assert_eq!(
        columns(
            &marks,
            &["submission", "verdict", "passed", "tests", "score"]
        ),
        expected
    );
    assert!(marks.iter().all(|mark| mark["reason"] != ""));
    assert_eq!(marks[6]["student"], "李四");
    assert_eq!(marks[6]["similar_to"], json!(["王 五.rs"]));
    assert!(
        marks[7]["mistake"]
            .as_str()
            .unwrap()
            .starts_with("步数限制差了一步")
    );

    let csv = folder.read("marks.csv");
    let head = "\u{feff}提交,结果,通过,测试点数,秒,错误,学生,分数,错误代码,原因,警告,相似提交,备注\r\n\
                '=1+1.rs,compile-error,0,7,0.0,,'=1+1.rs,0,,error: this file contains an unclosed";
    assert!(
        csv.starts_with(head) && csv.contains("\n王 五.rs,wrong,2,7,"),
        "{csv}"
    );
}

#[test]
fn the_table_ends_with_the_commonest_mistakes() {
    let folder = Folder::with(&[
        ("a.rs", &contestant("reversed")),
        ("b.rs", &contestant("slow")),
    ]);
    let ran = folder.run(&format!("{GRADE} sicily1151 . --run-limit 1.5 --cases all"));
    for part in [
        "submission  verdict  passed  seconds  score  reason\n",
        "moves reversed\n",
        "timeout",
        "searches afresh\n",
        "0 of 2 submissions pass.",
        "mistakes:\n   1  The moves are printed in reverse.",
        "changes no mark:\n 100%  a.rs  b.rs\n",
    ] {
        assert!(ran.exits(0).contains(part), "{part}: {ran:?}");
    }
}

#[test]
fn a_roster_gives_each_student_one_row_and_one_page() {
    let right = contestant("none");
    let sample = PRINTS_THE_SAMPLE.as_bytes();
    let two_programs = zip_of(&[("a.rs", sample), ("b.rs.txt", right.as_bytes())]);
    let export = zip_of(&[
        ("赵六的作业/20230002-李四.zip", &two_programs),
        (
            "赵六的作业/20230005.zip",
            &zip_of(&[("../main.rs", sample)]),
        ),
        ("赵六的作业/张伟.rs", sample),
        (
            "赵六的作业/旁听生.rs",
            b"fn main() { println!(\"<script>\") }",
        ),
    ]);
    let roster = "学号,姓名\n20230005,赵六\n20230002,李四\n20230003,张伟\n20230004,张伟\n";
    let folder = Folder::with(&[("名单.csv", roster)]);
    folder.write("export.zip", export);
    let flags =
        "--roster 名单.csv --csv marks.csv --report pages --cases 200 --run-limit 60 --json";
    let marks = folder
        .run(&format!("{GRADE} sicily1151 export.zip {flags}"))
        .json_lines(0);

    let expected = json!([
        ["20230005", "20230005.zip", "no-program", 0],
        ["20230002", "20230002-李四.zip", "wrong", 0],
        ["20230002", "20230002-李四.zip", "pass", 100],
        ["20230003", "20230003 张伟", "absent", 0],
        ["20230004", "20230004 张伟", "absent", 0],
        [null, "张伟.rs", "wrong", 0],
        [null, "旁听生.rs", "wrong", 0],
    ]);
    assert_eq!(
        columns(&marks, &["number", "student", "verdict", "score"]),
        expected
    );

    let csv = folder.read("marks.csv");
    let rows: Vec<&str> = csv.lines().collect();
    let expected = [
        (
            "\u{feff}number,name,submission,verdict,passed,tests,seconds,mistake,student,score,",
            "note",
        ),
        ("20230005,赵六,20230005.zip,no-program,", "leaves"),
        (
            "20230002,李四,赵六的作业/20230002-李四.zip/b.rs.txt,pass,",
            "the best of 2",
        ),
        ("20230003,张伟,,absent,", "`张伟.rs` may be theirs"),
        ("20230004,张伟,,absent,", "`张伟.rs` may be theirs"),
        (",,赵六的作业/张伟.rs,wrong,", "fits several students"),
        (",,赵六的作业/旁听生.rs,wrong,", "fits nobody"),
    ];
    assert_eq!(rows.len(), expected.len(), "{csv}");
    for (row, (start, part)) in rows.iter().zip(expected) {
        assert!(row.starts_with(start) && row.contains(part), "{row}");
    }

    assert!(folder.read("pages/index.html").contains("赵六"));
    let page = folder.read("pages/旁听生.rs.html");
    assert!(
        page.contains("&lt;script&gt;") && !page.contains("<script"),
        "{page}"
    );
    assert!(!page.contains("李四") && !page.contains("张伟"), "{page}");
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_what_is_finished_and_spares_older_marks() {
    use crate::signals::{heed_ctrl_c, interrupt};

    heed_ctrl_c();
    let folder = Folder::with(&[("marks.csv", "older"), ("pages/index.html", "older")]);
    let [first, second, started] =
        ["class/a.rs", "class/b.rs", "started"].map(|it| folder.path(it));
    folder.write(
        "class/a.rs",
        format!("fn main() {{ _ = std::fs::remove_file({second:?}) }}"),
    );
    folder.write("class/b.rs", PRINTS_THE_SAMPLE);
    let hangs = format!(
        "fn main() {{ _ = std::fs::write({started:?}, \"\"); loop {{ std::thread::park() }} }}"
    );
    folder.write("class/c.rs", hangs);
    let flags = "--unconfined --threads 1 --run-limit 600 --csv marks.csv --report pages";
    let mut child = crate::start(&mut folder.command(&format!("grade sicily1151 class {flags}")));
    while !started.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    interrupt(&child);

    let ran = crate::finish(child);
    ran.complains(130, "marks.incomplete.csv");
    assert!(first.exists() && !second.exists());
    for part in ["a.rs", "b.rs", "incomplete: 1 of 3"] {
        assert!(ran.stdout.contains(part), "{ran:?}");
    }
    assert_eq!(
        [folder.read("marks.csv"), folder.read("pages/index.html")],
        ["older"; 2]
    );
    let csv = folder.read("marks.incomplete.csv");
    assert!(
        csv.contains("\nb.rs,wrong,1,") && csv.contains("\n,,,,,,c.rs,,,,,,incomplete"),
        "{csv}"
    );
    assert!(
        folder
            .read("pages/incomplete/index.html")
            .contains("incomplete")
    );
}

#[test]
fn a_folder_that_cannot_be_graded_is_refused_with_the_cure() {
    let folder = Folder::with(&[("notes.docx", "")]);
    folder
        .run("grade usaco .")
        .complains(2, "holds no source file: put each");
    folder
        .run("grade usaco missing")
        .complains(2, "cannot read `missing`");

    let folder = Folder::with(&[("a.rs", ""), ("b/b.rs", "")]);
    for output in ["--csv a.rs", "--csv b/b.rs", "--report b", "--report ."] {
        folder
            .run(&format!("grade usaco . {output}"))
            .complains(2, "also an input");
    }
    let mut no_compilers = folder.command("grade usaco .");
    feed(no_compilers.env("PATH", ""), "").complains(2, "install Rust");
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}
