//! Output files and pipes.

use std::fs;

use crate::{Folder, SAMPLE, command, finish, start};

#[test]
fn an_input_error_keeps_the_answers_so_far() {
    let folder = Folder::with(&[
        ("in", &SAMPLE.replace("8 7 6 5", "8 7 x 5")),
        ("out", "old"),
    ]);
    folder
        .run("judge sicily1151 in -o out")
        .complains(2, "in: line 5: expected a tile");
    assert_eq!(folder.read("out"), "2  AB\n");
}

#[test]
fn a_failure_to_read_or_write_leaves_the_old_file() {
    let folder = Folder::with(&[("in", SAMPLE), ("out", "old")]);
    for line in [
        "judge sicily1151 missing -o out",
        "judge sicily1151 . -o out",
        "page 1234 -o out",
    ] {
        folder.run(line).exits(2);
    }
    folder
        .run("judge sicily1151 in -o missing/out")
        .complains(2, "missing/out: cannot write");
    assert_eq!(
        (folder.read("out"), fs::read_dir(&folder.0).unwrap().count()),
        ("old".into(), 2)
    );
}

#[test]
fn an_output_that_is_an_input_is_refused() {
    let puzzle = include_str!("../../puzzles/classroom.toml");
    let folder = Folder::with(&[("in", SAMPLE), ("p.toml", puzzle)]);
    fs::hard_link(folder.path("in"), folder.path("link")).unwrap();
    for line in [
        "judge sicily1151 in -o ./in",
        "judge sicily1151 in -o link",
        "page --puzzle p.toml -o p.toml",
        "census --puzzle p.toml --svg p.toml",
    ] {
        folder.run(line).complains(2, "also an input");
    }
    let redirected = folder
        .command("judge sicily1151 -o in")
        .stdin(fs::File::open(folder.path("in")).unwrap())
        .output();
    assert_eq!(redirected.unwrap().status.code(), Some(2));
    assert_eq!([folder.read("in"), folder.read("p.toml")], [SAMPLE, puzzle]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in ["page", "info --puzzle pancake:256"] {
        let mut child = start(&mut command(line));
        drop(child.stdout.take());
        let ran = finish(child);
        assert_eq!((ran.status, &*ran.stderr), (0, ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn devices_links_and_permissions_are_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("in", SAMPLE), ("out", "old")]);
    assert_eq!(
        folder.run("judge sicily1151 in -o /dev/stdout").exits(0),
        "2  AB\n1  A\n"
    );
    folder
        .run("judge sicily1151 in -o /dev/full")
        .complains(2, "/dev/full: cannot write");
    let mut limited = std::process::Command::new("sh");
    limited
        .args([
            "-c",
            "trap '' XFSZ; ulimit -f 1; exec \"$0\" page -o out",
            crate::PROGRAM,
        ])
        .current_dir(&folder.0);
    finish(start(&mut limited)).complains(2, "out: cannot write");
    assert_eq!(folder.read("out"), "old");

    fs::set_permissions(folder.path("out"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("out", folder.path("link")).unwrap();
    folder.run("judge sicily1151 in -o link").exits(0);
    assert!(folder.path("link").is_symlink() && folder.read("out") == "2  AB\n1  A\n");
    assert_eq!(
        folder.path("out").metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
}
