//! `grade`, on programs as IDEs leave them.

use serde_json::{Value, json};

use crate::Folder;
use crate::grade::{GRADE, columns, contestant, mark_of};

const C: &str = include_str!("../programs/solutions/right_1151.c");
const CPP: &str = include_str!("../programs/solutions/right_1151.cpp");
const GO: &str = include_str!("../programs/solutions/right_1151.go");
const JAVA: &str = include_str!("../programs/solutions/right_1151.java");
const PASCAL: &str = include_str!("../programs/solutions/right_1151.pas");
const PYTHON: &str = include_str!("../programs/solutions/right_1151.py");

fn grade(folder: &Folder) -> Vec<Value> {
    let line = format!("{GRADE} sicily1151 . --json --cases 200 --run-limit 60 --memory-limit 1G");
    folder.run(&line).json_lines(0)
}

/// Checks that just these were marked, and that each passed with this warning or with none.
#[track_caller]
fn assert_all_pass(marks: &[Value], expected: &[(&str, Option<&str>)]) {
    for &(submission, warning) in expected {
        let mark = mark_of(marks, submission);
        assert_eq!(mark["verdict"], "pass", "{mark}");
        assert_eq!(mark["warnings"][0]["id"].as_str(), warning, "{mark}");
    }
    assert_eq!(marks.len(), expected.len(), "{marks:?}");
}

fn utf16(text: &str) -> Vec<u8> {
    let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
    units.flat_map(u16::to_le_bytes).collect()
}

/// The text with one part replaced, which must be there.
#[track_caller]
fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from}");
    text.replace(from, to)
}

#[test]
fn a_rust_project_has_its_modules_and_a_file_may_be_utf16() {
    let folder = Folder::with(&[
        (
            "a/src/main.rs",
            "mod solver;\nfn main() { solver::begin() }",
        ),
        (
            "a/src/solver.rs",
            &edited(&contestant("none"), "fn main()", "pub fn begin()"),
        ),
        ("a/target/debug/build/out.rs", "fn main() {}"),
    ]);
    folder.write("b.rs", utf16(&contestant("none")));
    assert_all_pass(
        &grade(&folder),
        &[("a/src/main.rs", None), ("b.rs", Some("encoding"))],
    );
}

#[test]
fn what_a_student_writes_is_never_taken_for_our_own_trouble() {
    let folder = Folder::with(&[
        (
            "full.rs",
            "compile_error!(\"a: No space left on device\"); fn main() {}",
        ),
        ("library.rs", "#![crate_type = \"lib\"]"),
    ]);
    for number in 0..=100 {
        folder.write(&format!("semester/{number}.rs"), "fn main() {}");
    }
    let expected = json!([["compile-error"], ["compile-error"], ["no-program"]]);
    assert_eq!(columns(&grade(&folder), &["verdict"]), expected);
}

#[test]
#[ignore = "needs g++"]
fn visual_studios_programs_are_marked_on_their_answers() {
    let (before_main, main) = CPP.split_once("int main()").unwrap();
    let main = edited(
        &edited(main, "scanf", "scanf_s"),
        "return 0;",
        "_getch(); return;",
    );
    let with_sizes = edited(
        C,
        "scanf(\"%8s\", word)",
        "scanf_s(\"%*[ \\n]%8s%n\", word, 9u, &move)",
    );
    let with_sizes = edited(
        &with_sizes,
        "strcpy(boards[tail++],",
        "strcpy_s(boards[tail++], 9,",
    );
    let folder = Folder::with(&[
        ("a/魔板/pch.cpp", "#include \"pch.h\""),
        (
            "a/魔板/pch.h",
            "#pragma once\n#include \"targetver.h\"\n#include <tchar.h>\n#include <conio.h>",
        ),
        ("a/魔板/x64/Debug/old.cpp", "int main() {}"),
        (
            "b.c",
            &edited(&edited(C, "int main", "void main"), "return 0;", "return;"),
        ),
        (
            "c.c",
            &format!(
                "int index;\n{}",
                edited(&with_sizes, "#include <string.h>", "")
            ),
        ),
        (
            "d.cpp",
            &format!("#define scanf_s scanf\n{}", edited(CPP, "scanf", "scanf_s")),
        ),
        (
            "e.cpp",
            &format!(
                "#include \"StdAfx.h\"\n{}",
                edited(CPP, "main()", "_tmain(int argc, _TCHAR* argv[])")
            ),
        ),
    ]);
    folder.write("f/f.vcxproj", "");
    let reversing = edited(CPP, "reverse(w.begin(),w.end());", "strrev(&w[0]);");
    folder.write("f/f.cpp", edited(CPP, "#include <cstring>", ""));
    folder.write(
        "g.cpp",
        edited(&reversing, "puts(\"-1\")", "puts(itoa(-1, op + 49000, 10))"),
    );
    let source = format!("#include \"pch.h\" // 预编译头\r\n{before_main}void main(){main}");
    folder.write("a/魔板/源.cpp", utf16(&source));
    let warning = Some("visual-studio");
    let expected = [
        ("a/魔板/源.cpp", warning),
        ("b.c", warning),
        ("c.c", warning),
        ("d.cpp", None),
        ("e.cpp", warning),
        ("f/f.cpp", warning),
        ("g.cpp", warning),
    ];
    assert_all_pass(&grade(&folder), &expected);
}

#[test]
#[ignore = "needs g++"]
fn a_project_is_built_whole_and_an_error_names_the_students_file() {
    let library = format!(
        "#include <魔板.h>\n{}",
        edited(CPP, "int main()", "int solve()")
    );
    let main = "#include \"..\\Include\\魔板.H\"\nint main() { return solve(); }";
    let folder = Folder::with(&[
        (
            "a/cmake-build-debug/CMakeFiles/3.28/CMakeCXXCompilerId.cpp",
            "int main() {}",
        ),
        ("a/include/魔板.h", "int solve();"),
        ("a/src/board - 副本.cpp", "int solve() { return 1; }"),
        ("a/src/board.cpp", &library),
        (
            "a/src/pool.c",
            "#include <stdlib.h>\nint *make(void) { return malloc(4); }",
        ),
        ("a/src/main.cpp.txt", main),
        ("b/draft.cpp", "int rankOf("),
        ("b/final.cpp", CPP),
        ("c/board.h", "\nint solve() { return nothing; }"),
        ("c/main.cpp", "#include \"board.h\"\nint main() {}"),
        ("d/main.cpp", "#include \"../b/final.cpp\""),
        ("e/board.cpp", "int *queue;\nint solve() { return *queue; }"),
        ("e/main.cpp", "int solve(); int main() { return solve(); }"),
    ]);
    let marks = grade(&folder);
    assert_all_pass(
        &marks[..2],
        &[("a/src/main.cpp.txt", None), ("b/final.cpp", None)],
    );
    assert_eq!(
        columns(&marks[2..], &["verdict"]),
        json!([["compile-error"], ["compile-error"], ["crash"]])
    );
    for (mark, place) in [(&marks[2], "board.h:2:"), (&marks[4], "board.cpp:2:")] {
        assert!(mark["reason"].as_str().unwrap().contains(place), "{mark}");
    }
}

#[test]
#[ignore = "needs every compiler"]
fn the_other_languages_have_their_modules() {
    let java_library = edited(
        &edited(JAVA, "class Main", "class Board"),
        "void main",
        "void solve",
    );
    let (pascal_declarations, pascal_body) = PASCAL.rsplit_once("\nbegin\n").unwrap();
    let pascal_unit = format!(
        "unit Board8; interface procedure Solve; implementation {pascal_declarations}
         procedure Solve; begin {}; end.",
        pascal_body.trim_end_matches(['.', '\n'])
    );
    let folder = Folder::with(&[
        ("go/main.go", "package main\nfunc main() { solve() }"),
        ("go/solve.go", &edited(GO, "func main", "func solve")),
        (
            "java/src/Main.java",
            "import week3.Board; class Main { public static void main(String[] a) { Board.solve(a); } }",
        ),
        ("java/src/module-info.java", "module homework {}"),
        (
            "java/src/week3/Board.java",
            &format!("package week3; {java_library}"),
        ),
        ("pascal/Board8.pas", &pascal_unit),
        ("pascal/P1151.pas", "uses board8; begin Solve end."),
        ("pycharm/app/run.py", "from board.bfs import paths"),
        ("pycharm/board/bfs.py", PYTHON),
        ("python/main.py", "import 魔板.search"),
        ("python/run.py", "import main"),
        ("python/魔板/__init__.py", ""),
    ]);
    // Chinese in GBK, as Notepad used to save it.
    folder.write(
        "python/魔板/search.py",
        [b"name = '\xc4\xa7\xb0\xe5'\n", PYTHON.as_bytes()].concat(),
    );
    let expected = [
        ("go/main.go", None),
        ("java/src/Main.java", None),
        ("pascal/P1151.pas", None),
        ("pycharm/app/run.py", None),
        ("python/main.py", Some("encoding")),
        ("python/run.py", Some("encoding")),
    ];
    assert_all_pass(&grade(&folder), &expected);
}
