//! Output files and pipes.

use std::fs;
use std::process::Stdio;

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
fn an_input_error_before_any_answer_leaves_the_old_file() {
    let folder = Folder::with(&[("in", "x"), ("out", "old")]);
    folder
        .run("judge sicily1151 in -o out")
        .complains(2, "line 1");
    assert_eq!(folder.read("out"), "old");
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
fn a_closed_pipe_ends_the_program_quietly_and_keeps_its_status() {
    for (line, status) in [
        ("page", 0),
        ("info --puzzle pancake:256", 0),
        ("solve 5876/4123 --max-moves 1", 1),
        ("solve 2134 --puzzle magic:2x2 --order clockwise --json", 1),
        #[cfg(unix)]
        ("stress sicily1151 -- false", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = command(line);
        let child = command.stdout(writer).stderr(Stdio::piped()).spawn();
        let ran = finish(child.unwrap());
        assert_eq!((ran.status, &*ran.stderr), (status, ""), "{line}");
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

#[cfg(unix)]
#[test]
fn a_dangling_link_is_followed() {
    let folder = Folder::with(&[("in", SAMPLE)]);
    std::os::unix::fs::symlink("out", folder.path("link")).unwrap();
    folder.run("judge sicily1151 in -o link").exits(0);
    assert!(folder.path("link").is_symlink());
    assert_eq!(folder.read("out"), "2  AB\n1  A\n");
}

#[cfg(unix)]
#[test]
fn a_package_respects_links_and_permissions_too() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("out", "old")]);
    fs::set_permissions(folder.path("out"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("out", folder.path("link")).unwrap();
    folder
        .run("package usaco --for hustoj -o link --force")
        .exits(0);
    assert!(folder.path("link").is_symlink() && folder.read("out").starts_with("<?xml"));
    let mode = folder.path("out").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
}
