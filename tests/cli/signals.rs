//! Ctrl-C, and the processes that a test must not leave behind.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use sysinfo::{Process, ProcessStatus, ProcessesToUpdate, System};

use crate::{FAR_BOARD, Folder, finish, start};

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A shell's background jobs ignore Ctrl-C, and the program would inherit that from these tests. It
/// does not inherit a handler, so the tests set one that does what the signal does by default.
pub(crate) fn heed_ctrl_c() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(Signal::INT.as_raw(), always).unwrap();
}

fn command(line: &str) -> std::process::Command {
    heed_ctrl_c();
    crate::command(line)
}

pub(crate) fn interrupt(child: &Child) {
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

/// Polls the program until `has_happened` holds. It fails if the program ends first.
fn wait_until(child: &Child, has_happened: impl Fn(&Process) -> bool) {
    let id = sysinfo::Pid::from_u32(child.id());
    let mut system = System::new().unwrap();
    loop {
        system.refresh_processes(ProcessesToUpdate::Some(&[id]), true);
        let process = system.process(id);
        let running = process.filter(|process| process.status() != ProcessStatus::Zombie);
        if has_happened(running.expect("the program ended too soon")) {
            return;
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// A search shows itself only by its work. Starting up takes about 5 ms of CPU time, and unlike
/// the time on the clock, that does not grow on a busy machine.
fn is_searching(process: &Process) -> bool {
    Duration::from_millis(process.accumulated_cpu_time()) > Duration::from_millis(300)
}

#[test]
fn ctrl_c_keeps_finished_answers_and_gives_a_bound() {
    let solved: String = (1..=48).map(|tile| format!("{tile} ")).collect();
    let mut child = start(&mut command(
        "solve --puzzle magic:2x24 --memory 64M --input -",
    ));
    child
        .stdin
        .as_ref()
        .unwrap()
        .write_all(format!("{solved}\n{FAR_BOARD}\n{FAR_BOARD}\n").as_bytes())
        .unwrap();
    let (mut stdout, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut text).unwrap();
    wait_until(&child, is_searching);
    interrupt(&child);
    stdout.read_to_string(&mut text).unwrap();
    assert!(
        text.starts_with("0\nstopped: at least ") && text.lines().count() == 2,
        "{text}"
    );
    finish(child).exits(130);
}

#[test]
fn ctrl_c_prints_the_best_so_far() {
    let mut random = fastrand::Rng::with_seed(13);
    let scramble: String = (0..500).map(|_| random.char('A'..='C')).collect();
    let child = start(&mut command(&format!(
        "solve --puzzle magic:2x13 --best-effort=600 --scramble {scramble}"
    )));
    wait_until(&child, is_searching);
    interrupt(&child);
    assert!(finish(child).exits(130).contains(" (at least "));
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let mut child = start(&mut command("judge hdu1430"));
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"12345678 12345678\n").unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    interrupt(&child);
    finish(child).exits(130);
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_a_stress_test() {
    heed_ctrl_c();
    let script =
        "sleep 600 & echo $! >> pids; setsid sleep 600 & echo $! $$ >> pids; touch ready; $1";
    for (last_step, status) in [("true", 1), ("wait", 130)] {
        let folder = Folder::with(&[("program.sh", script)]);
        let child = start(&mut folder.command(&format!(
            "stress sicily1151 --run-limit 600 -- sh program.sh {last_step}"
        )));
        if status == 130 {
            wait_until(&child, |_| folder.path("ready").exists());
            interrupt(&child);
        }
        finish(child).exits(status);
        for pid in folder.read("pids").split_whitespace() {
            assert!(
                test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err(),
                "{pid} lives"
            );
        }
    }
}

#[test]
fn ctrl_c_ends_a_wait_for_a_full_pipe() {
    heed_ctrl_c();
    let boards = "2684/1375\n".repeat(100_000);
    let folder = Folder::with(&[("boards", &boards)]);
    let mut child = start(&mut folder.command("solve --input boards"));
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    // Once it has begun to answer, only the full pipe can make it sleep.
    wait_until(&child, |process| process.status() == ProcessStatus::Sleep);
    interrupt(&child);
    // Nothing reads the pipe, so this returns only if the signal ended the program.
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_ctrl_c_prints_the_bound_and_kills_so_that_a_shell_loop_ends() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    // The controlling side of a new pseudo-terminal is a terminal too.
    let terminal = std::fs::File::open("/dev/ptmx").unwrap();
    let mut solve = command(&format!(
        "solve --puzzle magic:2x24 --memory 64M {FAR_BOARD}"
    ));
    let solve = solve
        .stdin(terminal)
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let child = solve.spawn().unwrap();
    wait_until(&child, is_searching);
    interrupt(&child);
    let output = child.wait_with_output().unwrap();
    assert!(output.stdout.starts_with(b"stopped: at least "));
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    // The program under test sends the hang-up, and then fails.
    let script = "trap '' HUP; exec \"$0\" stress sicily1151 -- sh -c \"kill -HUP $$; exit 1\"";
    let mut shell = std::process::Command::new("sh");
    let ran = finish(start(shell.args(["-c", script, crate::PROGRAM])));
    assert!(ran.exits(1).starts_with("crash"));
}
