//! What format 1 fixes.

use super::*;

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
