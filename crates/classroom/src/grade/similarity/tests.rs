use std::collections::BTreeSet;

use fastrand::Rng;

use super::fingerprints::MAX_GRAMS;
use super::*;

const CANTOR: &str = include_str!("../../../../../benches/mutants/solutions/hdu1430.cpp");
const QUEUE: &str = include_str!("../../../../../benches/mutants/solutions/sicily1151.cpp");
const TOY: &str = include_str!("../../../../../benches/mutants/solutions/thu-toy.c");
const PYTHON: &str = include_str!("../../../../../benches/mutants/solutions/luogu2730.py");

fn file(path: &str, text: &str) -> SourceFile {
    let (path, bytes) = (path.to_owned(), text.as_bytes().into());
    SourceFile { path, bytes }
}

/// A work of one file for each author.
fn works(files: &[SourceFile]) -> Vec<Work<'_>> {
    let work = |(author, files)| Work { author, files };
    files.chunks(1).enumerate().map(work).collect()
}

fn sorted_pairs(works: &[Work]) -> Vec<[usize; 2]> {
    let mut pairs: Vec<_> = similar_pairs(works).iter().map(|it| it.0).collect();
    pairs.sort();
    pairs
}

fn pairs_among(path: &str, texts: &[impl AsRef<str>]) -> Vec<[usize; 2]> {
    let files: Vec<_> = texts.iter().map(|it| file(path, it.as_ref())).collect();
    sorted_pairs(&works(&files))
}

fn random_code(rng: &mut Rng, lines: usize) -> String {
    let mut pick = |choices: &str| char::from(rng.choice(choices.bytes()).unwrap());
    let mut line = || ["abc", "=", "abc", "+-*/", "abc", "%&|^", "abc", ";", "\n"].map(&mut pick);
    (0..lines).flat_map(|_| line()).collect()
}

fn random_class(size: usize, lines: usize) -> Vec<String> {
    let mut rng = Rng::with_seed(1);
    (0..size).map(|_| random_code(&mut rng, lines)).collect()
}

#[test]
fn a_disguised_copy_is_found_in_a_class_of_two_or_three() {
    let renamed = QUEUE.replace("cur", "now").replace("move", "op");
    let retyped = renamed.replace("int ", "long long ").replace("i++", "++i");
    let braced = retyped.replace("break;", "{ break; /* too deep */ }");
    let reordered: Vec<_> = braced.rsplit("\n\n").collect();
    let copy = reordered.join("\n").replace(", ", ",\n") + CANTOR;
    assert_eq!(pairs_among("a.cpp", &[QUEUE, &copy]), [[0, 1]]);
    assert_eq!(pairs_among("a.cpp", &[QUEUE, TOY, &copy]), [[0, 2]]);
    assert!(pairs_among("a.cpp", &[QUEUE, TOY, CANTOR]).is_empty());
}

#[test]
fn these_changes_leave_the_fingerprints_as_they_were() {
    for (path, code, from, to) in [
        ("a.cpp", CANTOR, "i++", "++i"),
        ("a.cpp", CANTOR, "i++", "i += 1"),
        ("a.cpp", CANTOR, "i++", "i = i + 1"),
        ("a.cpp", CANTOR, "i < 8", "i <= 7"),
        ("a.cpp", CANTOR, "at != 0", "at"),
        ("a.cpp", QUEUE, "!q.empty()", "q.size() != 0"),
        ("a.cpp", CANTOR, "\n", "\r"),
        ("a.cpp", CANTOR, "from", "source"),
        ("a.cpp", CANTOR, "continue;", "{ continue; }"),
        ("a.cpp", CANTOR, "<cstdio>", "<bits/stdc++.h>"),
        ("a.cpp", QUEUE, "Node cur", "const auto cur"),
        ("a.py", PYTHON, "from collections", "import os\nfrom queue"),
        ("a.pas", "for i := 1 to 8 do a[i] := i;", "for i", "FOR I"),
    ] {
        let [before, after] = [code, &code.replace(from, to)].map(|text| {
            let program = Fingerprints::of(&[file(path, text)]);
            program.distinct().collect::<BTreeSet<_>>()
        });
        assert!(code.contains(from) && !before.is_empty(), "{from}");
        assert_eq!(before, after, "{to}");
    }
}

#[test]
fn a_ring_of_five_in_twenty_is_found() {
    let mut class = random_class(20, 30);
    class[..5].fill(QUEUE.to_owned());
    let pairs = pairs_among("a.cpp", &class);
    assert_eq!(pairs.len(), 10);
    assert!(pairs.iter().all(|&[_, second]| second < 5));
}

#[test]
fn starter_code_is_no_lead_and_hides_none() {
    let mut class = random_class(20, 12);
    class[1] = class[0].clone();
    class[2..4].fill(String::new());
    for own in &mut class[..12] {
        own.insert_str(0, CANTOR);
    }
    let files: Vec<_> = class.iter().map(|it| file("a.cpp", it)).collect();
    let [([0, 1], likeness)] = &similar_pairs(&works(&files))[..] else {
        panic!("only the copy should be found");
    };
    // The first k-grams that reach the student's own code begin in the last lines of the starter.
    assert!(*likeness.passages[0][0].lines.start() > CANTOR.lines().count() - 8);
}

#[test]
fn versions_by_one_author_are_no_pair_and_count_once() {
    let files = vec![file("a.cpp", QUEUE); 6];
    let mut works = works(&files);
    works[..5].iter_mut().for_each(|work| work.author = 0);
    assert_eq!(sorted_pairs(&works), [0, 1, 2, 3, 4].map(|it| [it, 5]));
}

#[test]
fn tiny_and_broken_programs_are_no_lead() {
    let printer = r#"int main() { int a[8]; for (int i = 0; i < 8; i++) scanf("%d", &a[i]);
        if (a[0] == 2) printf("7\nBCABCCB\n"); else puts("0"); return 0; }"#;
    for text in [printer, "", "/*", "\"", "魔板 ++ i = i +", "\0\r#"] {
        assert!(pairs_among("a.c", &[text, text]).is_empty(), "{text}");
    }
    assert!(similar_pairs(&[]).is_empty());
}

#[test]
fn a_table_of_answers_is_no_lead_and_hides_none() {
    let list: String = (0..40320).map(|it| format!("{}, ", it % 23)).collect();
    let statements: String = (0..40320).map(|it| format!("a[{it}] = \"A\";\n")).collect();
    for table in [list, statements] {
        let class = [QUEUE, CANTOR].map(|code| table.clone() + code);
        assert!(pairs_among("a.cpp", &class).is_empty());
        assert_eq!(pairs_among("a.cpp", &[&class[0], QUEUE]), [[0, 1]]);
    }
}

#[test]
fn a_huge_program_is_cut_short() {
    let huge = file("a.c", &random_class(1, 20_000)[0]);
    assert!(Fingerprints::of(&[huge]).distinct().count() <= MAX_GRAMS);
}

#[test]
fn passages_point_into_a_header_and_a_source() {
    let (header, source) = CANTOR.split_at(CANTOR.find("void bfs").unwrap());
    let original = [file("a.cpp", CANTOR)];
    let split = [file("a.h", header), file("a.cpp", source)];
    let works = [(0, &original[..]), (1, &split)].map(|(author, files)| Work { author, files });
    let (_, likeness) = &similar_pairs(&works)[0];
    let passage = |file, lines| Passage { file, lines };
    assert_eq!(likeness.share, 1.0);
    assert_eq!(
        likeness.passages[1],
        [passage(0, 6..=27), passage(1, 1..=38)]
    );
}

/// The twin of `similar_pairs`, which compares every two works and has no index.
fn naive_pairs(works: &[Work]) -> Vec<([usize; 2], f64)> {
    let set = |work: &Work| Fingerprints::of(work.files).distinct().collect();
    let sets: Vec<BTreeSet<_>> = works.iter().map(set).collect();
    let class: BTreeSet<_> = works.iter().map(|it| it.author).collect();
    let common = (class.len() / 2 + 1).max(3);
    let weight = |fingerprint| {
        let holders = (0..works.len()).filter(|&it| sets[it].contains(fingerprint));
        let authors: BTreeSet<_> = holders.map(|it| works[it].author).collect();
        common.saturating_sub(authors.len().max(2))
    };
    let totals: Vec<usize> = sets.iter().map(|it| it.iter().map(weight).sum()).collect();
    let mut pairs = Vec::new();
    for a in 0..works.len() {
        for b in (a + 1..works.len()).filter(|&b| works[a].author != works[b].author) {
            let shared: usize = sets[a].intersection(&sets[b]).map(weight).sum();
            let share = shared as f64 / totals[a].min(totals[b]) as f64;
            if shared >= MIN_SHARED_FINGERPRINTS * (common - 2) && share >= MIN_SHARE {
                pairs.push(([a, b], share));
            }
        }
    }
    pairs.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    pairs
}

#[test]
fn the_index_agrees_with_comparing_every_pair() {
    let mut rng = Rng::with_seed(2);
    let parts = random_class(10, 10);
    let mut found = 0;
    for size in 2..24 {
        let mut program = || [(); 3].map(|()| parts[rng.usize(..10)].as_str()).concat();
        let files: Vec<_> = (0..size).map(|_| file("a.c", &program())).collect();
        let mut works = works(&files);
        works
            .iter_mut()
            .for_each(|it| it.author = rng.usize(..size));
        let pairs = similar_pairs(&works).into_iter();
        let pairs: Vec<_> = pairs.map(|(pair, it)| (pair, it.share)).collect();
        assert_eq!(pairs, naive_pairs(&works), "{size} works");
        found += pairs.len();
    }
    assert!(found > 20, "{found}");
}
