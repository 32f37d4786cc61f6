mod archives;
mod faults;

use bstr::ByteSlice;

use super::*;
use archives::{MAIN, SEVEN_ZIP, rar, tar_gz, zip, zip_of};

fn try_read(archive: &[u8]) -> Result<Export> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.zip");
    fs::write(&path, archive).unwrap();
    Export::read(&path, &[], Locale::English)
}

fn read(archive: &[u8]) -> Export {
    try_read(archive).unwrap()
}

/// `student: path path; student: path`
fn summary(export: &Export) -> String {
    let line = |hand_in: &HandIn| {
        let paths = hand_in.files.iter().map(|file| format!(" {}", file.path));
        format!("{}:{}", hand_in.student, paths.collect::<String>())
    };
    let lines: Vec<String> = export.hand_ins.iter().map(line).collect();
    lines.join("; ")
}

#[track_caller]
fn check(names: &str, expected: &str) {
    assert_eq!(summary(&read(&zip_of(names))), expected);
}

#[test]
fn every_top_level_item_is_a_student() {
    let export = read(&zip_of(r"a.cpp b\x\main.c c.docx d/ .DS_Store"));
    assert_eq!(summary(&export), "a.cpp: a.cpp; b: b/x/main.c; c.docx:; d:");
    assert_eq!(export.hand_ins[2].others, ["c.docx"]);
    assert_eq!(export.skipped.len(), 1);
}

#[test]
fn lone_folders_and_archives_are_looked_through() {
    check(
        "x/y/a.c x/y/b.c x/out/a.exe __MACOSX/x/._a.c Thumbs.db",
        "a.c: x/y/a.c; b.c: x/y/b.c",
    );
    let export = read(&zip(&[("x/y.zip", &zip_of("a.c b.c"))]));
    assert_eq!(summary(&export), "a.c: x/y.zip/a.c; b.c: x/y.zip/b.c");
}

#[test]
fn a_lone_project_is_one_student() {
    check("li/a.c li/a.h", "li: li/a.c li/a.h");
    check("li/p.sln li/p/a.c", "li: li/p/a.c");
}

#[test]
fn moodle_items_with_one_prefix_are_one_student() {
    for (names, expected) in [
        ("@file/a.c @onlinetext/a.html", "@file: @file/a.c"),
        ("@file_/a.c @onlinetext_/a.html", "@file_: @file_/a.c"),
        ("@file_a_b.c @file_a.h", "@file_: @file_/a.h @file_/a_b.c"),
    ] {
        let filled = |text: &str| text.replace('@', "张三_12345_assignsubmission_");
        check(&filled(names), &filled(expected));
    }
}

#[test]
fn junk_is_left_out_but_nobody_is_lost() {
    check(
        "a/m.c a/pch.cpp a/x64/Debug/n.c a/.vs/o.c a/._m.c
         b/Debug/m.c b/Debug/CMakeFiles/n.c
         c/venv/m.py c/venv/Scripts/n.py c/e/site-packages/o.py
         out/m.c",
        "a: a/m.c a/pch.cpp; b: b/Debug/m.c; c: c/venv/m.py; out: out/m.c",
    );
    check("li/m.c out/m.c", "li: li/m.c; out: out/m.c");
}

#[test]
fn each_format_is_told_by_its_signature() {
    let export = read(&zip(&[
        ("a.7z", SEVEN_ZIP),
        ("b.zip", &rar("m.c")),
        ("c.tgz", &tar_gz("./m.c")),
        ("d.docx", &zip_of("m.c")),
    ]));
    assert_eq!(
        summary(&export),
        "a.7z: a.7z/魔板/board.h a.7z/魔板/main.cpp; b.zip: b.zip/m.c; c.tgz: c.tgz/m.c; d.docx:"
    );
    assert_eq!(&*export.hand_ins[0].files[1].bytes, MAIN);
    assert_eq!(&*export.hand_ins[1].files[0].bytes, MAIN);
}

#[test]
fn names_in_gbk_and_unmarked_utf8_become_text() {
    // The writer marks any name that is not ASCII as UTF-8, so the names are put in afterwards.
    let archive = zip_of("<>/m.c <>[]/m.c (utf8)/m.c")
        .replace("<>", b"\xd1\xa7")
        .replace("[]", b"\xc9\xfa")
        .replace("(utf8)", "学生");
    assert_eq!(
        summary(&read(&archive)),
        "学: 学/m.c; 学生: 学生/m.c; 学生 (2): 学生 (2)/m.c"
    );
}

#[test]
fn a_name_that_is_valid_in_both_encodings_takes_the_likelier() {
    for (bytes, name) in [(&b"\xd4\xb4"[..], "源.c"), ("é".as_bytes(), "é.c")] {
        let export = read(&zip_of("<>.c").replace("<>", bytes));
        assert_eq!(export.hand_ins[0].student, name);
    }
}

#[test]
fn files_with_the_same_name_are_both_kept() {
    let archive = zip_of("li.cpp LI.cpp").replace("LI.cpp", "li.cpp");
    assert_eq!(
        summary(&read(&archive)),
        "li (2).cpp: li (2).cpp; li.cpp: li.cpp"
    );
}

#[test]
fn the_teachers_own_files_are_not_students() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("marks")).unwrap();
    for name in ["li.c", "roster.csv", "marks/all.csv"] {
        fs::write(path(name), MAIN).unwrap();
    }
    let own_files = ["roster.csv", "marks/all.csv", "reports"].map(path);
    let export = Export::read(folder.path(), &own_files, Locale::English).unwrap();
    assert_eq!(summary(&export), "li.c: li.c");
    assert!(export.skipped.is_empty());
}
