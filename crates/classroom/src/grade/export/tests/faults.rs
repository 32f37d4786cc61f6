//! A bad hand-in affects only its own student.

use super::*;

/// Reads a class of two, and returns the hand-in that holds these files.
fn beside_a_good_student(files: &[(&str, &[u8])]) -> HandIn {
    let mut export = read(&zip(&[files, &[("z.c", MAIN)]].concat()));
    assert_eq!(export.hand_ins.len(), 2);
    assert_eq!(export.hand_ins[1].files.len(), 1);
    export.hand_ins.swap_remove(0)
}

#[track_caller]
fn check_refusal(files: &[(&str, &[u8])], cause: &str) {
    let hand_in = beside_a_good_student(&[&[("a/good.c", MAIN)], files].concat());
    assert!(hand_in.files.is_empty());
    let refusal = hand_in.refusal.unwrap();
    assert!(refusal.contains(cause), "{refusal}");
}

#[test]
fn a_path_that_leaves_its_folder_is_refused() {
    check_refusal(&[("a/../z.c", MAIN)], "leaves its folder");
    for name in ["../m.c", "/m.c", r"C:\m.c", r"x\..\..\m.c"] {
        check_refusal(&[("a/b.zip", &zip_of(name))], "leaves its folder");
    }
}

#[test]
fn a_bomb_is_stopped_even_if_its_header_lies() {
    let size: u32 = 17 << 20;
    let bomb = zip(&[("m.c", &vec![b' '; size as usize])]);
    check_refusal(&[("a/b.zip", &bomb)], "16 MiB");
    let liar = bomb.replace(size.to_le_bytes(), 9_u32.to_le_bytes());
    let hand_in = beside_a_good_student(&[("a.zip", &liar)]);
    assert!(hand_in.files.is_empty());
    assert!(hand_in.troubles[0].contains("damaged"));
}

#[test]
fn too_many_files_or_levels_are_refused() {
    let names: String = (0..2_000).map(|number| format!("{number}.png ")).collect();
    check_refusal(&[("a/b.zip", &zip_of(&names))], "2000 files");
    let deep = (0..4).fold(zip_of("m.c"), |inner, _| zip(&[("b.zip", &inner)]));
    check_refusal(&[("a/b.zip", &deep)], "4 levels");
}

#[test]
fn a_damaged_archive_leaves_the_other_files() {
    let hand_in = beside_a_good_student(&[("a/m.c", MAIN), ("a/\x1b.zip", b"PK")]);
    assert_eq!(hand_in.files.len(), 1);
    assert_eq!(
        hand_in.troubles,
        [r"cannot read a/\x1b.zip: the archive is damaged or incomplete"]
    );
}

#[test]
fn damage_never_panics_or_changes_a_source() {
    for archive in [zip_of("m.c"), rar("m.c"), tar_gz("m.c"), SEVEN_ZIP.to_vec()] {
        for position in 0..archive.len() {
            let mut flipped = archive.clone();
            flipped[position] ^= 1 << (position % 8);
            let files = [
                ("a/cut.zip", &archive[..position]),
                ("a/flipped.zip", &flipped),
            ];
            for file in beside_a_good_student(&files).files {
                assert!(*file.bytes == *MAIN || file.path.ends_with("board.h"));
            }
        }
    }
}

#[test]
fn an_export_with_no_student_is_an_error() {
    let message = |archive: &[u8]| try_read(archive).unwrap_err().to_string();
    assert!(message(&zip_of(".hidden")).contains("holds no homework"));
    assert!(message(b"not a zip").contains("damaged"));
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.c"), MAIN).unwrap();
    std::os::unix::fs::symlink("a.c", folder.path().join("b.c")).unwrap();
    let export = Export::read(folder.path(), &[], Locale::English).unwrap();
    assert_eq!(summary(&export), "a.c: a.c; b.c:");
    assert!(export.hand_ins[1].troubles[0].contains("link"));
}
