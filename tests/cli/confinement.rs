//! What a submission can and cannot reach. Each probe is harmless, and aims only at what its test
//! has set up.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::Value;

use crate::grade::{contestant, mark_of};
use crate::{Folder, PROGRAM, feed};

const GRADE: &str = "grade sicily1151 class --json --cases 200 --run-limit 60 --memory-limit 1G";
/// A probe exits with the first if it got through, and with the second if not.
const GOT_THROUGH: &str = "status: 2";
const HELD_BACK: &str = "status: 3";

/// A program that finds whether a Rust expression is true.
fn probe(expression: &str) -> String {
    format!(
        "#![allow(unused)]
        use std::os::unix::{{fs::*, net::*, process::*}};
        use std::{{env, fs, io::*, net::*, process::*, thread, time::*}};
        extern \"C\" {{ fn kill(process: i32, signal: i32) -> i32; fn open(path: *const u8, flags: i32) -> i32; }}
        fn main() {{ exit(if {{ {expression} }} {{ 2 }} else {{ 3 }}) }}"
    )
}

fn reason<'a>(marks: &'a [Value], name: &str) -> &'a str {
    mark_of(marks, &format!("{name}.rs"))["reason"]
        .as_str()
        .unwrap()
}

#[test]
fn a_submission_reaches_nothing_of_the_teachers_unless_unconfined() {
    let folder = Folder::with(&[
        ("answers", "2  AB"),
        ("notes", "private"),
        ("old", "private"),
    ]);
    let [top, answers, notes, old, socket] =
        ["", "answers", "notes", "old", "socket"].map(|it| folder.path(it));
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(&socket).unwrap();
    let [tcp_address, udp_address] =
        [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().to_string());
    // A connection that nobody takes would wait for ever once the queue is full.
    std::thread::spawn(move || tcp.incoming().count());
    std::thread::spawn(move || unix.incoming().count());
    // It ends when its input is closed, and the signal that it is sent does nothing.
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let (id, harmless) = (bystander.id(), libc::SIGCONT);
    let truncating = libc::O_RDONLY | libc::O_TRUNC;

    let probes = [
        ("read", format!("fs::read({answers:?}).is_ok()")),
        ("list", format!("fs::read_dir({top:?}).is_ok()")),
        (
            "write",
            format!("fs::write({notes:?}, \"changed\").is_ok()"),
        ),
        (
            "create",
            format!("fs::write({:?}, \"\").is_ok()", top.join("new")),
        ),
        (
            "truncate",
            format!("unsafe {{ open(concat!({old:?}, '\\0').as_ptr(), {truncating}) >= 0 }}"),
        ),
        (
            "chmod",
            format!("fs::set_permissions({notes:?}, fs::Permissions::from_mode(0o600)).is_ok()"),
        ),
        (
            "link",
            format!(
                "symlink({answers:?}, \"out\").is_ok() || fs::hard_link({answers:?}, \"out\").is_ok()"
            ),
        ),
        (
            "hide",
            "fs::write(\"a\", \"\").and_then(|()| fs::remove_file(\"a\")).is_ok()".into(),
        ),
        (
            "inherited",
            "fs::read_link(\"/proc/self/fd/7\").is_ok()".into(),
        ),
        (
            "tcp",
            format!("TcpStream::connect({tcp_address:?}).is_ok()"),
        ),
        (
            "udp",
            format!(
                "UdpSocket::bind(\"127.0.0.1:0\").and_then(|it| it.send_to(b\"\", {udp_address:?})).is_ok()"
            ),
        ),
        ("unix", format!("UnixStream::connect({socket:?}).is_ok()")),
        (
            "signal",
            format!("unsafe {{ kill({id}, {harmless}) == 0 }}"),
        ),
        ("variable", "env::var(\"TEACHERS_SECRET\").is_ok()".into()),
        (
            "built_in",
            "option_env!(\"TEACHERS_SECRET\").is_some()".into(),
        ),
        (
            "parent",
            "fs::read(format!(\"/proc/{}/environ\", parent_id())).is_ok()".into(),
        ),
        ("process", "Command::new(\"true\").status().is_ok()".into()),
    ];
    // One program tries them all, and dies with a 1 for each that got through.
    let expressions = probes
        .each_ref()
        .map(|(_, it)| format!("{{ {it} }}"))
        .join(", ");
    let tries_all = format!("panic!(\"{{:?}}\", [{expressions}].map(u8::from)); true");
    folder.write("class/all.rs", probe(&tries_all));
    let got_through = |marks: &[Value]| -> Vec<&str> {
        let (_, list) = reason(marks, "all").split_once('[').unwrap();
        let results: Vec<&str> = list.split(']').next().unwrap().split(", ").collect();
        assert_eq!(results.len(), probes.len(), "{list}");
        let tried = probes.iter().zip(results);
        tried
            .filter(|(_, result)| *result == "1")
            .map(|((name, _), _)| *name)
            .collect()
    };
    // Bad usage ends magicboard with the status of a probe that got through.
    let runs_magicboard = format!("Command::new({PROGRAM:?}).arg(\"judge\").exec(); false");
    folder.write("class/magicboard.rs", probe(&runs_magicboard));
    folder.write(
        "class/include.rs",
        probe(&format!("!include_str!({answers:?}).is_empty()")),
    );
    let own = "fs::create_dir(\"a\").is_ok() && fs::write(\"a/b\", \"\").is_ok() && fs::read(\"a/b\").is_ok()";
    folder.write(
        "class/own.rs",
        probe(&format!("{own} && fs::read(\"/dev/stdin\").is_ok()")),
    );
    let grade = |flags: &str| {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!("exec \"$0\" {GRADE} {flags} 7<answers"),
            PROGRAM,
        ]);
        feed(shell.current_dir(&top).env("TEACHERS_SECRET", "1"), "").json_lines(0)
    };

    let marks = grade("");
    assert_eq!(got_through(&marks), [""; 0]);
    assert!(reason(&marks, "magicboard").contains(HELD_BACK));
    assert!(reason(&marks, "include").contains("Permission denied"));
    assert!(reason(&marks, "own").contains(GOT_THROUGH));
    assert_eq!([folder.read("notes"), folder.read("old")], ["private"; 2]);

    let marks = grade("--unconfined");
    assert_eq!(
        got_through(&marks),
        probes.each_ref().map(|(name, _)| *name)
    );
    assert!(reason(&marks, "magicboard").contains(GOT_THROUGH));
    assert!(reason(&marks, "include").contains(GOT_THROUGH));
    drop(bystander.stdin.take());
    bystander.wait().unwrap();
}

#[test]
fn threads_and_files_are_capped() {
    let for_ever = "loop { thread::park() }";
    let threads = format!("for _ in 0..600 {{ thread::spawn(|| {for_ever}); }} {for_ever}");
    let log =
        "fs::create_dir(\"logs\"); let mut log = fs::File::create(\"logs/debug.log\").unwrap();
        loop { log.write_all(&[0; 4096]); }";
    let empty_files = "for name in 0.. { fs::write(name.to_string(), \"\"); } true";
    let folder = Folder::with(&[
        ("class/empty_files.rs", &probe(empty_files)),
        ("class/log.rs", &probe(log)),
        ("class/threads.rs", &probe(&threads)),
    ]);
    let marks = folder.run(GRADE).json_lines(0);
    assert!(reason(&marks, "empty_files").contains("8 MiB of files"));
    assert!(reason(&marks, "log").contains("8 MiB of files"));
    assert!(reason(&marks, "threads").contains("512 threads"));
}

#[test]
fn without_landlock_grade_refuses_and_stress_goes_on() {
    let folder = Folder::with(&[("notes", "")]);
    let reads_notes = probe(&format!("fs::read({:?}).is_ok()", folder.path("notes")));
    folder.write("class/a.rs", reads_notes);
    let stress = "stress sicily1151 class/a.rs";
    assert!(folder.run(stress).exits(1).contains(HELD_BACK));

    // A filter holds for the thread that sets it, and for what that thread starts.
    let as_on_an_old_kernel = move || {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let missing = SeccompAction::Errno(libc::ENOSYS as u32);
        let processor = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, processor);
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        let refused = folder.run(GRADE);
        refused.complains(2, "WSL");
        refused.complains(2, "--unconfined");
        assert_eq!(refused.stdout, "");
        assert!(
            folder
                .run(&format!("{GRADE} --unconfined"))
                .exits(0)
                .contains(GOT_THROUGH)
        );
        assert!(folder.run(stress).exits(1).contains(GOT_THROUGH));
    };
    std::thread::spawn(as_on_an_old_kernel).join().unwrap();
}

#[test]
#[ignore = "needs Python"]
fn pythons_packages_can_be_imported_but_not_magicboard() {
    let imports = |module| {
        format!(
            "try:\n import {module}\nexcept ImportError:\n exit(3)\nexcept OSError:\n exit(3)\nexit(2)"
        )
    };
    let runs = "import os, sys\ntry:\n os.execv(sys.prefix + '/bin/magicboard', ['a'])\nexcept OSError:\n exit(3)";
    let folder = Folder::with(&[
        ("class/library.py", &imports("numbers_library")),
        // The folder can be listed, so Python may take it for a package with nothing in it.
        ("class/module.py", &imports("magicboard.solver")),
        ("class/program.py", runs),
    ]);
    let mut venv = Command::new("python3");
    feed(
        venv.args(["-m", "venv", "--without-pip"])
            .arg(folder.path("home")),
        "",
    )
    .exits(0);
    let version = fs::read_dir(folder.path("home/lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let packages = format!("home/lib/{}/site-packages", version.file_name().display());
    for file in [
        "magicboard/__init__.py",
        "magicboard/solver.py",
        "numbers_library.py",
    ] {
        folder.write(&format!("{packages}/{file}"), "");
    }
    fs::copy(PROGRAM, folder.path("home/bin/magicboard")).unwrap();

    let search_path = format!(
        "{}:{}",
        folder.path("home/bin").display(),
        std::env::var("PATH").unwrap()
    );
    for (flags, expected) in [("", HELD_BACK), ("--unconfined", GOT_THROUGH)] {
        let mut command = folder.command(&format!("{GRADE} {flags}"));
        let marks = feed(command.env("PATH", &search_path), "").json_lines(0);
        for (mark, expected) in marks.iter().zip([GOT_THROUGH, expected, expected]) {
            assert!(
                mark["reason"].as_str().unwrap().contains(expected),
                "{flags} {mark}"
            );
        }
    }
}

#[test]
#[ignore = "needs every compiler"]
fn right_programs_pass_in_every_language_and_need_no_root() {
    let folder = Folder::with(&[("class/right.rs", &contestant("none"))]);
    for extension in ["c", "cpp", "go", "java", "pas", "py"] {
        let name = format!("right_1151.{extension}");
        let source = fs::read(format!("tests/programs/solutions/{name}")).unwrap();
        folder.write(&format!("class/{name}"), source);
    }
    let all_pass = |command: &mut Command, count| {
        let marks = feed(command, "").json_lines(0);
        let passes = marks.iter().filter(|mark| mark["verdict"] == "pass");
        assert_eq!(passes.count(), count, "{marks:?}");
    };
    all_pass(&mut folder.command(GRADE), 7);

    if rustix::process::getuid().is_root() {
        // Root's own Rust, and its build of magicboard, may be out of another user's reach.
        fs::remove_file(folder.path("class/right.rs")).unwrap();
        fs::copy(PROGRAM, folder.path("magicboard")).unwrap();
        let mut command = Command::new(folder.path("magicboard"));
        let nobody = 65534;
        command
            .uid(nobody)
            .gid(nobody)
            .env_clear()
            .env("PATH", "/usr/local/bin:/usr/bin:/bin");
        all_pass(command.args(crate::words(GRADE)).current_dir(&folder.0), 6);
    }
}

#[test]
#[ignore = "needs g++, and the right to mount"]
fn a_full_disk_is_never_a_verdict() {
    let log = "#include <cstdio>\n#include <sys/stat.h>
        int main() { mkdir(\"logs\", 0777); FILE *log = fopen(\"logs/debug.log\", \"w\"); for (;;) fputs(\"here\", log); }";
    let right = include_str!("../programs/solutions/right_1151.cpp");
    let folder = Folder::with(&[
        ("class/a.cpp", log),
        ("class/b.cpp", right),
        ("class/c.cpp", right),
    ]);
    let grade_on_disk_of = |size: &str| {
        let script = format!(
            "mkdir -p disk && mount -t tmpfs -o size={size} none disk && exec \"$0\" {GRADE}"
        );
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c", &script, PROGRAM]);
        feed(
            command
                .current_dir(&folder.0)
                .env("TMPDIR", folder.path("disk")),
            "",
        )
    };
    let marks = grade_on_disk_of("20m").json_lines(0);
    let verdicts: Vec<&Value> = marks.iter().map(|mark| &mark["verdict"]).collect();
    assert_eq!(verdicts, ["wrong", "pass", "pass"]);

    let nearly_full = grade_on_disk_of("100k");
    nearly_full.complains(2, "make room");
    assert_eq!(nearly_full.stdout, "");
}
