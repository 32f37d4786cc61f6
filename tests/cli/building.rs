//! Building a source: choosing a dialect, explaining compile errors, and what a compiler is given.

use std::fs;

use magicboard::stress::{Built, CompileError, Source};
use magicboard::{Budget, Locale};

use crate::Folder;

/// Calls `gets`, which C++14 removed, and uses `auto`, which C++11 brought.
const GETS_CPP: &str = include_str!("../programs/solutions/gets.cpp");

fn compile_error(name: &str, text: &[u8], locale: Locale) -> CompileError {
    let folder = Folder::with(&[]);
    fs::write(folder.path(name), text).unwrap();
    let source = Source::new(folder.path(name), locale).unwrap();
    match source.build(&Budget::default()).unwrap() {
        Built::Failed(error) => error,
        Built::Program(_) => panic!("{} was built", text.escape_ascii()),
    }
}

#[track_caller]
fn explains(name: &str, text: impl AsRef<[u8]>, expected: &str) {
    let error = compile_error(name, text.as_ref(), Locale::English);
    let explanation = error.explanation.as_deref().unwrap_or_default();
    assert!(explanation.starts_with(expected), "{error}");
    assert!(error.reason.ends_with(explanation), "{error}");
    assert_eq!(error.first_error(), error.reason);
}

#[track_caller]
fn gives_only_the_line(name: &str, text: &str, line: usize) {
    let error = compile_error(name, text.as_bytes(), Locale::English);
    assert_eq!(
        (error.line, &error.explanation),
        (Some(line), &None),
        "{error}"
    );
    assert_ne!(error.first_error(), error.reason);
}

/// A program with these statements from line 2 on.
fn in_main(statements: impl AsRef<[u8]>) -> Vec<u8> {
    [b"int main() {\n", statements.as_ref(), b"\n}\n"].concat()
}

#[test]
fn slips_in_rust_are_explained_in_both_languages() {
    let wide = "fn main() { // 好；\n let a = 1；\n}";
    explains("a.rs", wide, "line 2 has `；`, which only looks like `;`");
    let error = compile_error("a.rs", wide.as_bytes(), Locale::Chinese);
    assert!(
        error.reason.contains("没有通过编译：第 2 行的 `；`"),
        "{error}"
    );

    explains(
        "a.rs",
        "fn main() {\n let a = 1\n let b = 2;\n}",
        "line 2 lacks",
    );
    explains("a.rs", "fn main() {\n let a = b;\n}", "line 2 uses `b`");
    gives_only_the_line("a.rs", "fn main() {\n let a: u8 = \"；\"; // ，\n}", 2);
}

#[test]
#[ignore = "needs g++"]
fn pasted_characters_in_c_and_cpp_are_explained() {
    for name in ["a.c", "a.cpp"] {
        for (statements, expected) in [
            (
                "\u{a0} return 0;",
                "line 2 has an invisible character, U+00A0",
            ),
            (
                "\u{3000}return 0;",
                "line 2 has an invisible character, U+3000",
            ),
            (
                "\u{200b}int a;",
                "line 2 has an invisible character, U+200B",
            ),
            (
                "\u{feff}int a;",
                "line 2 has an invisible character, U+FEFF",
            ),
            ("int a；\n\nreturn 0;", "line 2 has `；`"),
            ("int a，b;\nint c;\nb = 1;", "line 2 has `，`"),
            ("const char* a = \"A”;", "line 2 has `”`"),
        ] {
            explains(name, in_main(statements), expected);
        }
        explains(name, in_main(b"return 0\xa3\xbb"), "line 2 has `；`");
        explains(
            name,
            in_main(b"\xa1\xa1return 0;"),
            "line 2 has an invisible",
        );
        gives_only_the_line(name, "// ；\nint a = \"，\" * 2; /* \u{a0} */", 2);
    }
}

#[test]
#[ignore = "needs g++"]
fn visual_studios_spellings_are_explained() {
    for name in ["a.c", "a.cpp"] {
        explains(name, in_main("scanf_s(\"\");"), "line 2 calls `scanf_s`");
        explains(name, in_main("__int64 a;"), "line 2 has `__int64`");
        explains(name, in_main("unsigned __int64 a;"), "line 2 has `__int64`");
        explains(name, "\n#include \"StdAfx.h\"", "line 2 includes stdafx.h");
        explains(name, "\nint _tmain() {}", "line 2 has `_tmain`");
        explains(
            name,
            "int _tmain(int n, _TCHAR** a) {}",
            "line 1 has `_tmain`",
        );
        explains(name, in_main("return board_s;"), "line 2 uses `board_s`");

        let units = "\u{feff}int main() {}".encode_utf16();
        let utf16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
        explains(name, utf16, "it is saved as UTF-16");
    }
    explains("a.cpp", "\nvoid main() {}", "line 2 has `void main`");
}

#[test]
#[ignore = "needs g++"]
fn a_missing_semicolon_is_named_at_its_own_line_and_only_where_sure() {
    for name in ["a.c", "a.cpp"] {
        for statements in [
            "int a = 1 // one\n\nreturn a;",
            "int a\nfor (;;)\nfor (;;);",
            "int a; if (a) main()\nreturn 0;",
        ] {
            explains(name, in_main(statements), "line 2 lacks a semicolon");
        }
        gives_only_the_line(name, "int f(int a) {\nreturn a a;\n}", 2);
    }
    explains("a.cpp", "struct A {\n}\nint main() {}", "line 2 lacks");
    gives_only_the_line("a.cpp", "int main()\nint a;\n}", 2);
}

#[test]
#[ignore = "needs g++"]
fn gets_is_built_as_cpp11() {
    let folder = Folder::with(&[("a.cpp", GETS_CPP)]);
    let ran = folder.run("stress luogu2730 a.cpp --time 0 --boards 1");
    assert!(ran.exits(0).contains("-std=gnu++11"), "{ran:?}");
}

#[test]
#[ignore = "needs g++"]
fn an_error_of_one_standard_does_not_hide_the_slip() {
    explains(
        "a.cpp",
        GETS_CPP.replace("h = 0,", "h = o,"),
        "line 12 uses `o`",
    );

    let old = "#include <string>\nusing namespace std;\nint hash[9];\nint main() { hash[0] = 1;\n";
    explains(
        "a.cpp",
        format!("{old}return hsah[0]; }}"),
        "line 5 uses `hsah`",
    );
    gives_only_the_line("a.cpp", &format!("{old}return \"\"; }}"), 5);
    // No standard accepts both of these, and it is the name that should change.
    gives_only_the_line("a.cpp", &format!("{old}auto a = 1; }}"), 4);
}

#[test]
#[ignore = "needs every compiler"]
fn slips_in_the_other_languages_are_explained() {
    explains("a.py", "# 好，\nprint（1)", "line 2 has `（`");
    explains("a.py", b"a = 1\nprint(a\xa3\xa9", "line 2 has `）`");
    explains("a.py", "if 1:\n\u{a0}\u{a0}pass", "line 2 has an invisible");
    gives_only_the_line("a.py", "if 1:\nprint('，')", 2);

    let java = |statement: &[u8]| [b"class Main { void f() {\n", statement, b"\n} }"].concat();
    explains(
        "a.java",
        java("\u{3000}f();".as_bytes()),
        "line 2 has an invisible",
    );
    explains("a.java", java(b"f()\xa3\xbb"), "line 2 has `；`");
    explains("a.java", java(b"f() // \xc4\xa7\xb0\xe5"), "line 2 lacks");
    explains("a.java", java(b"solve(1, 2);"), "line 2 uses `solve`");

    explains("a.pas", "begin { ， }\nwriteln；\nend.", "line 2 has `；`");
    explains("a.pas", "begin\nwriteln\nwriteln\nend.", "line 2 lacks");
    explains("a.pas", "begin\nStep := 1\nend.", "line 2 uses `Step`");
    gives_only_the_line("a.pas", "begin if true then writeln;\nelse\nend.", 2);

    explains("a.go", "package main\nfunc main（) {}", "line 2 has `（`");
    explains(
        "a.go",
        "package main\nfunc main() { a++ }",
        "line 2 uses `a`",
    );
}

/// These put a script on the PATH in a compiler's place.
#[cfg(unix)]
mod with_mocks {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;
    use crate::{Ran, feed};

    fn install(folder: &Folder, path: &str, script: &str) {
        let path = folder.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// The scripts are found in `bin`, and may write to the file `$LOG`.
    fn stress(folder: &Folder, name: &str) -> Command {
        let mut command = folder.command(&format!("stress acwing1107 {name} --time 0 --boards 1"));
        command.env("PATH", folder.path("bin"));
        command.env("LOG", folder.path("log"));
        command
    }

    fn run(command: &mut Command) -> Ran {
        feed(command, "")
    }

    #[test]
    fn an_unknown_standard_hides_nothing_and_a_semicolon_ends_the_attempts() {
        let gcc_4_9 = r#"echo "$*" >>"$LOG"
            case "$*" in
            *++17* | *++2*) echo "g++: error: unrecognized command line option '-std=gnu++17'" ;;
            *) echo "main.cpp:3:1: error: $ERROR" ;;
            esac; exit 1"#;
        let folder = Folder::with(&[("a.cpp", "int main() {\nf()\nreturn 0; }")]);
        install(&folder, "bin/g++", gcc_4_9);

        let ran = run(stress(&folder, "a.cpp").env("ERROR", "expected ';' before 'return'"));
        assert!(ran.exits(1).contains("line 2 lacks a semicolon"), "{ran:?}");
        assert!(folder.read("log").lines().count() <= 2);

        let ran = run(stress(&folder, "a.cpp").env("ERROR", "something rare"));
        assert!(
            ran.exits(1).contains("a.cpp:3:1: error: something rare"),
            "{ran:?}"
        );
    }

    #[test]
    fn a_javac_that_speaks_gbk_is_shown_and_understood() {
        let folder = Folder::with(&[("作业.java", "class Main {\nint 魔板\n}")]);
        let javac =
            r#"printf "Main.java:2: \264\355\316\363: \320\350\322\252';'\nint 魔板\n"; exit 1"#;
        install(&folder, "bin/javac", javac);
        let ran = run(&mut stress(&folder, "作业.java"));
        for expected in ["line 2 lacks", "作业.java:2: 错误: 需要';'", "int 魔板"] {
            assert!(ran.exits(1).contains(expected), "{ran:?}");
        }
    }

    #[test]
    fn only_relative_ascii_paths_reach_a_compiler() {
        for (name, compiler) in [
            ("魔板.c", "gcc"),
            ("魔板.cpp", "g++"),
            ("魔板.py", "python3"),
            ("魔板.java", "javac"),
            ("魔板.pas", "fpc"),
            ("魔板.rs", "rustc"),
            ("魔板.go", "go"),
        ] {
            let folder = Folder::with(&[(name, "public class 魔板 {}")]);
            // Only the last call is kept. An earlier one asks where the compiler is installed.
            let script = r#"echo "$* $TMPDIR $TMP $TEMP" >"$LOG"; exit 1"#;
            install(&folder, &format!("bin/{compiler}"), script);
            let temporary = folder.path("张三");
            fs::create_dir(&temporary).unwrap();
            let variables = ["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, &temporary));
            run(stress(&folder, name).envs(variables)).exits(1);
            let given = folder.read("log");
            assert!(given.is_ascii() && !given.contains('/'), "{given}");
        }
    }

    #[test]
    fn java_is_the_one_beside_javac() {
        let folder = Folder::with(&[("Main.java", "")]);
        install(&folder, "jdk/javac", "");
        install(&folder, "jdk/java", r#"echo new >"$LOG""#);
        install(&folder, "bin/java", r#"echo old >"$LOG""#);
        symlink(folder.path("jdk/javac"), folder.path("bin/javac")).unwrap();
        run(&mut stress(&folder, "Main.java"));
        assert_eq!(folder.read("log"), "new\n");
    }

    #[test]
    #[ignore = "needs Java"]
    fn a_public_class_with_a_chinese_name_runs() {
        let java = "public class 魔板 { public static void main(String[] a) throws Exception {
            System.in.read(); System.out.println(0); } }";
        let folder = Folder::with(&[("魔板.java", java)]);
        let mut command = folder.command("stress acwing1107 魔板.java --json --time 0 --boards 5");
        // Java needs a locale in which the class's file can be named.
        let report = run(command.env("LC_ALL", "C.UTF-8")).json(1);
        assert_eq!(report["input"], "1 7 2 4 5 3 6 8\n", "{report}");
    }
}
