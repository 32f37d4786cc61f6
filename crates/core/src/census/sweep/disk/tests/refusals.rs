//! What a store refuses, and other people's files, which it leaves alone.

use super::*;

#[cfg(unix)]
#[test]
fn a_backup_of_hard_links_is_not_written_over() {
    let (puzzle, folder) = (&small_puzzle(), tempdir().unwrap());
    let [store, backup] = ["store", "backup"].map(|name| folder.path().join(name));
    take(puzzle, &store, whole().max_moves(3)).unwrap();
    let files = files_in(&store);
    fs::create_dir(&backup).unwrap();
    for name in files.keys() {
        fs::hard_link(store.join(name), backup.join(name)).unwrap();
    }
    check(take(puzzle, &store, whole()), puzzle, whole());
    assert_eq!(files_in(&backup), files);
}

#[test]
fn another_puzzle_a_later_format_and_a_second_run_are_refused_and_change_nothing() {
    let (puzzle, folder) = (&small_puzzle(), tempdir().unwrap());
    let folder = folder.path();
    take(puzzle, folder, whole().max_moves(3)).unwrap();
    let files = files_in(folder);
    let other_start = puzzle.clone().with_start("2 1 3 4 5 6").unwrap();
    for other in [other_start, Puzzle::named("lrx:6").unwrap()] {
        assert!(refusal(take(&other, folder, whole())).contains("of another puzzle"));
    }
    let first_run = open_finely(puzzle, folder, whole(), &Budget::default()).unwrap();
    assert!(refusal(take(puzzle, folder, whole())).contains("another run"));
    drop(first_run);
    assert_eq!(files_in(folder), files);

    let mut index = files["census.index"].clone();
    index[8] = 2;
    index.truncate(index.len() - 4);
    index.extend(crc32fast::hash(&index).to_le_bytes());
    fs::write(folder.join("census.index"), index).unwrap();
    assert!(refusal(take(puzzle, folder, whole())).contains("format 2"));
}

#[test]
fn only_its_own_files_are_deleted() {
    let (puzzle, folder) = (&small_puzzle(), tempdir().unwrap());
    let folder = folder.path();
    take(puzzle, folder, whole().max_moves(1)).unwrap();
    let shard = files_in(folder)
        .into_keys()
        .find(|it| it.ends_with("-0.shard"))
        .unwrap();
    let fingerprint = &shard[..16];
    let theirs = [
        "notes.txt".into(),
        format!("{shard}.bak"),
        format!("{fingerprint}-00-0.shard"),
        format!("{fingerprint}-mine.part"),
        "0123456789abcdef-0-0.shard".into(),
    ];
    let left_by_a_kill = format!("{fingerprint}-77.part");
    for name in theirs.iter().chain([&left_by_a_kill]) {
        fs::write(folder.join(name), "mine").unwrap();
    }
    check(take(puzzle, folder, whole()), puzzle, whole());
    let files = files_in(folder);
    assert!(theirs.iter().all(|name| files[name] == b"mine"));
    assert!(!files.contains_key(&left_by_a_kill) && !files.contains_key(&shard));

    let foreign = tempdir().unwrap();
    fs::write(foreign.path().join("census.index"), "a list of my censuses").unwrap();
    assert!(refusal(take(puzzle, foreign.path(), whole())).contains("not of a census"));
    assert_eq!(
        files_in(foreign.path())["census.index"],
        b"a list of my censuses"
    );
}

#[test]
fn what_a_store_cannot_do_is_refused_before_a_folder_is_made() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("store");
    let open = |puzzle: &Puzzle, memory| {
        let budget = Budget::default().memory(memory);
        StoredCensus::open(puzzle, &folder, CensusOptions::default(), &budget)
            .err()
            .unwrap()
    };
    let named = |name| Puzzle::named(name).unwrap();
    let coloured = named("lrx:4").with_start("0 0 1 1").unwrap();
    assert!(
        open(&coloured, 1 << 30)
            .to_string()
            .contains("identical tiles")
    );
    for name in ["lrx:17", "cube:3", "lrx:256"] {
        assert!(
            open(&named(name), 1 << 30)
                .to_string()
                .contains("limit of 35,184,372,088,832")
        );
    }
    let too_large = open(&named("magic:2x7"), 32 << 20);
    assert!(matches!(
        too_large,
        Error::TooLarge {
            needed: ..7e7,
            can_be_stored: false,
            ..
        }
    ));
    assert!(!folder.exists());
}
