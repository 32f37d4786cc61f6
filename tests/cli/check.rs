//! `check`, `validate` and `gen`.

use crate::{Folder, SAMPLE, command, feed};

fn folder() -> Folder {
    Folder::with(&[
        ("in", SAMPLE),
        ("right", "2  AB\n1  A\n"),
        ("wrong", "2  AC\n1  A\n"),
        ("short", "2  AB\n"),
    ])
}

#[test]
fn testlib_statuses_and_first_words() {
    for (line, status, first_words) in [
        ("sicily1151 in right", 0, "ok "),
        ("sicily1151 in right right", 0, "ok "),
        ("sicily1151 in wrong right", 1, "wrong answer case 1"),
        ("sicily1151 in short", 2, "wrong output format case 2"),
        ("sicily1151 in right wrong", 3, "FAIL the ANSWER"),
        ("sicily1151 wrong right", 3, "FAIL wrong: line 1"),
        ("sicily1151 in missing", 3, "FAIL missing"),
        ("sicily1151 in right right right", 3, "FAIL "),
        ("sicily1151 - -", 3, "FAIL "),
        ("sicily1151 in", 3, "FAIL "),
        ("nowhere in right", 3, "FAIL "),
    ] {
        let ran = folder().run(&format!("check {line}"));
        assert!(
            ran.exits(status).is_empty() && ran.stderr.starts_with(first_words),
            "{line}: {ran:?}"
        );
    }
}

#[test]
fn kattis_statuses_and_messages() {
    let folder = folder();
    for (answer, output, status, message) in [
        ("right", "2 BA 1 A", 42, "ok"),
        ("right", "2 BA", 43, "wrong output format"),
        ("wrong", "", 3, "FAIL"),
    ] {
        feed(
            &mut folder.command(&format!(
                "check --protocol kattis sicily1151 in {answer} . case_sensitive -x"
            )),
            output,
        )
        .exits(status);
        assert!(folder.read("judgemessage.txt").starts_with(message));
    }
}

#[test]
fn validate_follows_its_protocol() {
    for (flags, input, status) in [
        ("", SAMPLE, 0),
        ("", "4", 3),
        ("file", SAMPLE, 3),
        ("--protocol kattis", SAMPLE, 42),
        ("--protocol kattis", "4", 43),
    ] {
        feed(&mut command(&format!("validate sicily1151 {flags}")), input).exits(status);
    }
}

#[test]
fn gen_overwrites_only_when_forced() {
    let folder = Folder::with(&[("02.out", "mine"), ("05.in", "")]);
    folder.run("gen sicily1151 .").complains(2, "--force");
    assert!(folder.read("02.out") == "mine" && !folder.path("01.in").exists());
    folder
        .run("gen sicily1151 . --force")
        .complains(0, "05.in and any later tests are from an older set");
    assert_eq!(
        [folder.read("01.in"), folder.read("01.out")],
        [SAMPLE, "2  AB\n1  A\n"]
    );
    folder.run("check sicily1151 02.in 02.out").exits(0);
}
