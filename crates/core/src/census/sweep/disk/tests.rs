//! Stores on disk: against the naive search, and under every failure that a disk can have.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Barrier, Mutex};
use std::{fs, io};

use fnv::FnvHasher;
use proptest::prelude::*;
use tempfile::tempdir;

use super::folder::Step;
use super::publisher::MOST_DRAFTS;
use super::{ShardTask, ShardWorker, StoredCensus, open};
use crate::budget::{Budget, Resources};
use crate::census::result::{Census, CensusOptions};
use crate::census::sweep::distances;
use crate::census::sweep::layout::{Cut, Layout, layout_for};
use crate::census::sweep::maker::ShardMaker;
use crate::census::sweep::tests::{FINE_CUT, chain_of, has_a_group_to_sweep};
use crate::census::tests::naive_census;
use crate::error::{Error, Result, Stop};
use crate::perm::Perm;
use crate::perm::vector::Backend;
use crate::puzzle::Puzzle;
use crate::testing::{Naive, any_puzzle, cancelled_at, puzzle_of, seeded};

/// What is to go wrong at the `nth` step of one kind, from 0.
#[derive(Clone, Copy, Debug)]
enum Mishap {
    /// That step fails, as on a full disk.
    Fails,
    /// It fails, and so does every later step, as after a kill.
    Kills,
    /// It waits until `PAUSE` has been met twice.
    Pauses,
}

struct Script {
    mishap: Option<(Mishap, Step, usize)>,
    is_killed: bool,
    /// The steps that have succeeded, and the one that failed.
    taken: Vec<Step>,
}

static SCRIPTS: Mutex<BTreeMap<PathBuf, Script>> = Mutex::new(BTreeMap::new());
static PAUSE: Barrier = Barrier::new(2);

/// A folder calls this before each step.
pub(super) fn before(step: Step, folder: &Path) -> io::Result<()> {
    let mut scripts = SCRIPTS.lock().unwrap();
    let Some(script) = scripts.get_mut(folder) else {
        return Ok(());
    };
    let failure = Err(io::ErrorKind::StorageFull.into());
    if script.is_killed {
        return failure;
    }
    let now = (step, count(&script.taken, step));
    script.taken.push(step);
    match script.mishap.filter(|&(_, step, nth)| (step, nth) == now) {
        None => return Ok(()),
        Some((Mishap::Fails, ..)) => {}
        Some((Mishap::Kills, ..)) => script.is_killed = true,
        Some((Mishap::Pauses, ..)) => {
            drop(scripts);
            PAUSE.wait();
            PAUSE.wait();
            return Ok(());
        }
    }
    failure
}

fn count(steps: &[Step], kind: Step) -> usize {
    steps.iter().filter(|&&step| step == kind).count()
}

/// The result of some work in a folder, and the steps that it took.
fn scripted<T>(
    folder: &Path,
    mishap: Option<(Mishap, Step, usize)>,
    work: impl FnOnce() -> T,
) -> (T, Vec<Step>) {
    let script = Script {
        mishap,
        is_killed: false,
        taken: Vec::new(),
    };
    SCRIPTS.lock().unwrap().insert(folder.into(), script);
    let result = work();
    (
        result,
        SCRIPTS.lock().unwrap().remove(folder).unwrap().taken,
    )
}

fn fine_layout(puzzle: &Puzzle) -> Box<dyn Layout> {
    layout_for(&puzzle.perms(), &chain_of(puzzle), FINE_CUT)
}

fn fine_worker(puzzle: &Puzzle) -> ShardWorker {
    let resources = Resources::new(&Budget::default());
    let maker = ShardMaker::new(
        fine_layout(puzzle),
        puzzle.perms(),
        Backend::fastest(),
        &resources,
    );
    ShardWorker {
        puzzle: puzzle.clone(),
        maker: maker.unwrap(),
    }
}

fn open_finely(
    puzzle: &Puzzle,
    folder: &Path,
    options: CensusOptions,
    budget: &Budget,
) -> Result<StoredCensus> {
    let resources = Resources::new(budget);
    open(
        puzzle,
        fine_layout(puzzle),
        folder,
        options,
        None,
        &resources,
    )
    .map(StoredCensus)
}

fn take(puzzle: &Puzzle, folder: &Path, options: CensusOptions) -> Result<Census> {
    open_finely(puzzle, folder, options, &Budget::default().threads(1))?.finish()
}

fn check(census: Result<Census>, puzzle: &Puzzle, options: CensusOptions) {
    let census = census.unwrap();
    assert_eq!(census.stopped, None);
    assert_eq!(
        (census.counts, census.farthest),
        naive_census(puzzle, options)
    );
}

fn whole() -> CensusOptions {
    CensusOptions::default().farthest(3)
}

/// It has six shards, and seven moves to its farthest boards.
fn small_puzzle() -> Puzzle {
    let puzzle = Puzzle::named("pancake:6").unwrap();
    assert_eq!(fine_layout(&puzzle).sizes().shards, 6);
    puzzle
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let name_of = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
    paths
        .map(|path| (name_of(&path), fs::read(&path).unwrap()))
        .collect()
}

fn refusal<T>(result: Result<T>) -> String {
    match result {
        Err(error @ Error::Store { .. }) => error.to_string(),
        Err(error) => panic!("another error: {error}"),
        Ok(_) => panic!("no error"),
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_store_equals_a_naive_search_however_it_is_broken_off(
        puzzle in any_puzzle().prop_filter("nothing to sweep", has_a_group_to_sweep),
        first_part in 0..6usize,
    ) {
        let folder = tempdir().unwrap();
        for options in [whole().max_moves(first_part), whole(), whole()] {
            let census = open_finely(&puzzle, folder.path(), options, &Budget::default());
            check(census.unwrap().finish(), &puzzle, options);
        }
    }
}

#[test]
fn blocks_of_every_form_are_read_back_in_both_layouts() {
    let even_moves = [
        Perm::of(&[1, 2, 3, 4, 5, 6, 7, 8, 0]),
        Perm::of(&[1, 2, 0, 3, 4, 5, 6, 7, 8]),
    ];
    let half_empty_blocks = puzzle_of(&Perm::identity(9), &even_moves);
    let [symmetric, general] = ["pancake:9", "pancake:8"].map(|it| Puzzle::named(it).unwrap());
    for puzzle in [half_empty_blocks, symmetric, general] {
        let folder = tempdir().unwrap();
        let census =
            StoredCensus::open(&puzzle, folder.path(), whole(), &Budget::default()).unwrap();
        check(census.finish(), &puzzle, whole());
        let used: usize = files_in(folder.path()).values().map(Vec::len).sum();
        let as_bits = fine_layout(&puzzle).sizes().boards() / 8;
        assert!((used as u64) < as_bits, "the last two levels are lists");
    }
}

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
fn the_stated_disk_holds_every_level() {
    let (puzzle, folder) = (&Puzzle::named("pancake:10").unwrap(), tempdir().unwrap());
    let stated = Arc::new(AtomicU64::new(0));
    let reported = stated.clone();
    let budget = Budget::default().on_progress(move |progress| {
        if let Some(bytes) = progress.disk_needed {
            reported.store(bytes as u64, Relaxed);
        }
    });
    let mut needs = Vec::new();
    for max_moves in 1..=11 {
        let options = CensusOptions::default().max_moves(max_moves);
        let census = StoredCensus::open(puzzle, folder.path(), options, &budget).unwrap();
        census.finish().unwrap();
        let used: usize = files_in(folder.path()).values().map(Vec::len).sum();
        assert!(used as u64 <= stated.load(Relaxed));
        needs.push(stated.load(Relaxed));
    }
    // The first levels and the last need less than those between.
    assert!(needs[0] < needs[8] / 10 && needs[10] < needs[8]);
}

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
fn a_store_that_went_further_gives_the_nearer_counts_but_not_their_boards() {
    let (puzzle, folder) = (&small_puzzle(), tempdir().unwrap());
    let stopped = open_finely(puzzle, folder.path(), whole(), &cancelled_at(5)).unwrap();
    let stopped = stopped.finish().unwrap();
    assert_eq!(stopped.stopped, Some(Stop::Cancelled));
    assert_eq!(
        (stopped.counts, stopped.farthest),
        naive_census(puzzle, whole().max_moves(4))
    );

    let nearer = CensusOptions::default().max_moves(2);
    check(take(puzzle, folder.path(), nearer), puzzle, nearer);
    assert!(refusal(take(puzzle, folder.path(), nearer.farthest(1))).contains("gone past"));
}

#[test]
fn tasks_may_run_twice_at_once_or_late_and_idle_shards_have_none() {
    let (puzzle, folder, budget) = (&small_puzzle(), tempdir().unwrap(), &Budget::default());
    let folder = folder.path();
    let worker = &fine_worker(puzzle);
    let mut census = open_finely(puzzle, folder, whole(), budget).unwrap();
    let mut earlier: Vec<ShardTask> = Vec::new();
    while let tasks @ [_, ..] = &census.tasks().unwrap()[..] {
        let run = |task| worker.run(folder, task, budget).unwrap();
        let run_all = || Vec::from_iter(tasks.iter().flat_map(run));
        let (gains, twins) = rayon::join(run_all, run_all);
        assert_eq!([&twins, &run_all()], [&gains; 2]);
        assert!(earlier.iter().all(|task| run(task).is_empty()));
        assert!(census.finish_level(&gains[1..]).is_err());
        let full_disk = Some((Mishap::Fails, Step::SyncFile, 0));
        assert!(
            scripted(folder, full_disk, || census.finish_level(&gains))
                .0
                .is_err()
        );
        census.finish_level(&gains).unwrap();
        assert!(census.finish_level(&gains).is_err());
        earlier.extend_from_slice(tasks);
    }
    check(census.into_census(None), puzzle, whole());
    // The last level has two boards, so at least four shards are full before it.
    assert!(earlier.iter().filter(|task| task.distance == 7).count() <= 2);

    let elsewhere = tempdir().unwrap();
    assert!(refusal(worker.run(elsewhere.path(), &earlier[0], budget)).contains("census.index"));
}

#[test]
fn a_task_that_is_overtaken_while_it_writes_does_no_harm() {
    let (puzzle, folder, budget) = (&small_puzzle(), tempdir().unwrap(), &Budget::default());
    let folder = folder.path();
    take(puzzle, folder, whole().max_moves(3)).unwrap();
    let mut census = open_finely(puzzle, folder, whole(), budget).unwrap();
    let task = &census.tasks().unwrap()[0];
    scripted(folder, Some((Mishap::Pauses, Step::Write, 0)), || {
        std::thread::scope(|scope| {
            let slow = scope.spawn(|| fine_worker(puzzle).run(folder, task, budget));
            PAUSE.wait();
            let finished = census.finish();
            PAUSE.wait();
            check(finished, puzzle, whole());
            assert!(slow.join().unwrap().unwrap().is_empty());
        });
    });
    check(take(puzzle, folder, whole()), puzzle, whole());
}

#[test]
fn small_shards_share_a_task() {
    let (puzzle, folder) = (Puzzle::named("pancake:12").unwrap(), tempdir().unwrap());
    let open = |options| StoredCensus::open(&puzzle, folder.path(), options, &Budget::default());
    open(whole().max_moves(1)).unwrap().finish().unwrap();
    let tasks = open(whole()).unwrap().tasks().unwrap();
    assert_eq!(tasks.len(), 8);
    assert!(tasks.iter().all(|task| task.shards.len() > 1));
}

#[test]
fn distances_are_kept_across_runs_for_the_same_boards() {
    let (puzzle, folder) = (&small_puzzle(), tempdir().unwrap());
    let chain = chain_of(puzzle);
    let naive = Naive::search(&Perm::identity(6), &puzzle.perms(), usize::MAX);
    let gathers = naive.boards.concat();
    let find = |gathers: &[u8], max_moves, budget: &Budget| {
        distances(
            puzzle,
            &chain,
            gathers,
            max_moves,
            Some(folder.path()),
            &Resources::new(budget),
        )
    };
    let within = |most| {
        Vec::from_iter(
            naive
                .distances
                .iter()
                .map(|&it| (it <= most).then_some(it as u32)),
        )
    };

    for (max_moves, budget, reached, stopped) in [
        (None, cancelled_at(4), 3, Some(Stop::Cancelled)),
        (None, Budget::default(), 7, None),
        (Some(2), Budget::default(), 2, None),
    ] {
        let found = find(&gathers, max_moves, &budget).unwrap();
        assert_eq!(found.not_found.is_empty(), reached == 7);
        assert_eq!((found.distances, found.stopped), (within(reached), stopped));
    }
    assert!(refusal(find(&gathers[6..], None, &Budget::default())).contains("another folder"));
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

#[test]
fn shards_on_disk_are_cut_as_the_format_says() {
    for (name, shards) in [
        ("magic:2x5", 1),
        ("lrx:11", 11),
        ("magic:2x6", 132),
        ("lrx:13", 156),
        ("magic:2x7", 182),
        ("lrx:15", 2730),
        ("magic:2x8", 43_680),
    ] {
        let puzzle = Puzzle::named(name).unwrap();
        let layout = layout_for(&puzzle.perms(), &chain_of(&puzzle), Cut::ON_DISK);
        assert_eq!(layout.sizes().shards, shards, "{name}");
    }
}

/// The digests are of the files that the first release of format 1 wrote. While a store's bytes
/// are still those, its old stores open. If this fails, the change needs a new format, and a
/// migration from this one.
#[test]
fn stores_have_the_bytes_of_format_1() {
    let named = |name| Puzzle::named(name).unwrap();
    let [turn, three_cycle] =
        [13, 3].map(|len| Perm::from_fn(13, |it| if it < len { (it + 1) % len } else { it }));
    let alternating = puzzle_of(&Perm::identity(13), &[turn, three_cycle]);
    let mut digests = Vec::new();
    for (puzzle, max_moves) in [
        (named("pancake:8"), 8),
        (named("pancake:9"), 9),
        (named("burnt:8"), 4),
        (named("magic:2x6"), 6),
        (alternating, 6),
    ] {
        let folder = tempdir().unwrap();
        let options = CensusOptions::default().max_moves(max_moves);
        let census = StoredCensus::open(&puzzle, folder.path(), options, &Budget::default());
        census.unwrap().finish().unwrap();
        let mut hasher = FnvHasher::default();
        for (name, bytes) in files_in(folder.path()) {
            hasher.write(name.as_bytes());
            hasher.write(&bytes);
        }
        digests.push(hasher.finish());
    }
    let of_format_1 = [
        5_752_189_344_577_325_936,
        9_125_444_276_195_580_949,
        16_781_140_393_281_935_928,
        7_109_583_169_352_348_864,
        11_271_625_189_982_713_628,
    ];
    assert_eq!(digests, of_format_1);
}
