//! Failed writes, kills and damaged files.

use super::*;

#[test]
fn it_resumes_after_each_write_rename_and_sync_fails() {
    // These levels make new shards, skip empty ones, and write over old ones.
    let (puzzle, options) = (&small_puzzle(), whole().max_moves(3));
    let clean = tempdir().unwrap();
    let (_, steps) = scripted(clean.path(), None, || take(puzzle, clean.path(), options));
    let check_mishap = |mishap| {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        let (failed, early) = scripted(folder, Some(mishap), || take(puzzle, folder, options));
        assert!(refusal(failed).contains("cannot write"));

        let (resumed, late) = scripted(folder, None, || take(puzzle, folder, options));
        check(resumed, puzzle, options);
        assert_eq!(files_in(folder), files_in(clean.path()), "{mishap:?}");
        // Only the drafts are made twice.
        let files_made = count(&early, Step::SyncFile) + count(&late, Step::SyncFile);
        assert!(files_made <= count(&steps, Step::SyncFile) + MOST_DRAFTS);
    };
    for kind in [Step::Write, Step::Rename, Step::SyncFile, Step::SyncFolder] {
        assert!(steps.contains(&kind));
        for nth in 0..count(&steps, kind) {
            check_mishap((Mishap::Fails, kind, nth));
            check_mishap((Mishap::Kills, kind, nth));
        }
    }
}

#[test]
fn damage_that_lands_on_padding_is_refused_before_a_board_is_listed() {
    let (puzzle, folder) = (&Puzzle::named("pancake:9").unwrap(), tempdir().unwrap());
    let options = whole().max_moves(1);
    take(puzzle, folder.path(), options).unwrap();
    let files = files_in(folder.path());
    let (name, sound) = files.iter().find(|it| it.0.ends_with("-1.shard")).unwrap();
    // A row's last bit is padding, and some of these bytes are the low halves of bits' numbers.
    for at in (0..sound.len()).filter(|&at| ![0, 127].contains(&sound[at])) {
        let mut bytes = sound.clone();
        bytes[at] = 127;
        fs::write(folder.path().join(name), bytes).unwrap();
        assert!(refusal(take(puzzle, folder.path(), options)).contains("is damaged"));
    }
}

#[test]
fn nothing_gets_its_name_before_what_it_relies_on_is_synced() {
    use Step::{Rename, SyncFile, SyncFolder, Write};
    let (puzzle, folder) = (Puzzle::named("pancake:3").unwrap(), tempdir().unwrap());
    take(&puzzle, folder.path(), whole().max_moves(2)).unwrap();
    let (_, mut steps) = scripted(folder.path(), None, || {
        take(&puzzle, folder.path(), whole())
    });
    steps.dedup();
    let of_shard = [SyncFolder, Rename, Write, SyncFile, Rename];
    let of_index = [SyncFolder, Write, SyncFile, Rename, SyncFolder];
    assert_eq!(steps, [of_shard, of_index].concat());
}

#[test]
fn a_damaged_file_is_refused_by_name_and_gives_no_wrong_count() {
    let (puzzle, folder) = (&small_puzzle(), tempdir().unwrap());
    let folder = folder.path();
    take(puzzle, folder, whole().max_moves(3)).unwrap();
    let files = files_in(folder);
    let is_needed = |name: &&String| name.ends_with("0-3.shard") || name.ends_with(".index");
    let needed: Vec<_> = files.keys().filter(is_needed).collect();
    assert_eq!(needed.len(), 2);
    for name in needed {
        let sound = &files[name];
        let flipped = (0..sound.len()).map(|at| {
            let mut bytes = sound.clone();
            bytes[at] ^= 1 << (at % 8);
            bytes
        });
        let cut_short = (0..sound.len()).map(|len| sound[..len].to_vec());
        for damaged in flipped
            .chain(cut_short)
            .chain([[sound, &b"\n"[..]].concat()])
        {
            fs::write(folder.join(name), damaged).unwrap();
            let message = refusal(take(puzzle, folder, whole()));
            assert!(
                message.contains(&format!("{name}: this file is damaged")),
                "{message}"
            );
        }
        fs::remove_file(folder.join(name)).unwrap();
        assert!(refusal(take(puzzle, folder, whole())).contains(name));
        fs::write(folder.join(name), sound).unwrap();
    }
    check(take(puzzle, folder, whole()), puzzle, whole());
}
