//! `census --store`.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::{Folder, run, start};

const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// The files of the store `work` whose names end so.
fn files_ending(folder: &Folder, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.path("work")).into_iter().flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .collect()
}

#[test]
fn a_store_states_its_disk_and_where_it_resumes() {
    let folder = Folder::with(&[]);
    let part = folder.run("census --store work --max-moves 2 --csv");
    assert_eq!(part.exits(0), "distance,boards\n0,1\n1,3\n2,7\n");
    part.complains(0, "note: the store needs up to ");
    assert!(!part.stderr.contains("resuming"));

    let whole = folder.run("census --store work --farthest 2");
    whole.complains(0, "resuming at distance 3");
    assert_eq!(whole.stdout, run("census --farthest 2").exits(0));
}

/// On a fast machine the kill may come after the end, which must do no harm either.
#[test]
fn a_killed_census_resumes_and_gives_the_same_counts() {
    let folder = Folder::with(&[]);
    let line = "census --puzzle pancake:10 --json --store work";
    let mut child = start(&mut folder.command(line));
    let has_begun_level_3 =
        || (3..=11).any(|it| !files_ending(&folder, &format!("-{it}.shard")).is_empty());
    while !has_begun_level_3() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(POLL_INTERVAL);
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let known = [
        1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232,
    ];
    let had_finished = !files_ending(&folder, "-11.shard").is_empty();
    let resumed = folder.run(line);
    assert!(had_finished || resumed.stderr.contains("resuming at"));
    assert_eq!(resumed.json(0)["counts"], serde_json::json!(known));
}

#[test]
fn a_timeout_says_that_the_same_command_goes_on() {
    let folder = Folder::with(&[("boards", "5876/4123\n")]);
    for flags in ["--store counts", "--store distances --input boards"] {
        let ran = folder.run(&format!("census --timeout 0 {flags}"));
        ran.complains(3, "the time is up; the same command goes on");
    }
}

#[test]
fn a_store_is_not_begun_for_a_list_with_a_bad_row() {
    let folder = Folder::with(&[("boards", "5876/4123\n5876/4122\n")]);
    let ran = folder.run("census --store work --input boards");
    ran.complains(2, "mend the list first");
    assert!(!folder.path("work").exists());
}

#[test]
fn a_long_list_whose_census_does_not_fit_points_to_a_store() {
    let boards = "12 11 10 9 8 7 6 5 4 3 2 1\n".repeat(700);
    let folder = Folder::with(&[("boards", &boards)]);
    let ran = folder.run("census --puzzle lrx:12 --input boards --memory 30M --max-moves 20");
    ran.complains(1, "--store DIR would be quicker");
}

#[test]
fn distances_resume_too() {
    let folder = Folder::with(&[("boards", "5876/4123\n2684/1375\n")]);
    let line = "census --store work --input boards";
    assert_eq!(
        folder.run(&format!("{line} --max-moves 3")).exits(1),
        "2\ntoo-far\n"
    );
    let whole = folder.run(line);
    whole.complains(0, "resuming at distance 4");
    assert_eq!(whole.stdout, "2\n7\n");

    folder.write("boards", "4123/5876\n");
    folder.run(line).complains(2, "use another folder");
}

#[test]
fn another_puzzles_store_and_a_damaged_file_are_refused_by_name() {
    let folder = Folder::with(&[]);
    folder.run("census --store work --max-moves 4").exits(0);
    let other = folder.run("census --store work --puzzle lrx:8");
    other.complains(2, "census.index");
    other.complains(2, "another puzzle");

    for path in files_ending(&folder, ".shard") {
        let mut bytes = fs::read(&path).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(path, bytes).unwrap();
    }
    let damaged = folder.run("census --store work");
    damaged.complains(2, ".shard: ");
    damaged.complains(2, "damaged");
}

#[test]
fn the_users_own_files_survive() {
    let names = [
        "work/notes.txt",
        "work/0-0-0.shard",
        "work/a-1.part",
        "work/more/census.index",
    ];
    let folder = Folder::with(&names.map(|name| (name, "mine")));
    folder.run("census --store work --max-moves 3").exits(0);
    folder.run("census --store work").exits(0);
    assert_eq!(names.map(|name| folder.read(name)), ["mine"; 4]);
}

#[test]
fn advice_points_to_a_store_only_where_one_helps() {
    run("census --puzzle magic:2x7 --memory 1G").complains(3, "--store DIR");
    let hopeless = run("census --puzzle magic:2x12 --memory 1G");
    hopeless.complains(3, "--max-moves");
    assert!(!hopeless.stderr.contains("--store"));

    let folder = Folder::with(&[("file", "")]);
    let cramped = folder.run("census --puzzle magic:2x8 --memory 1M --store work");
    cramped.complains(3, "raise --memory");
    assert!(!cramped.stderr.contains("--store") && !cramped.stderr.contains("--max-moves"));

    folder.run("census --store -").complains(2, "name a folder");
    folder.run("census --store file").complains(2, "file");
    let identical = folder.run("census --store work --start 1122/3344");
    identical.complains(2, "identical tiles");
}
