//! A level's tasks, as a cluster may run them.

use super::*;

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
