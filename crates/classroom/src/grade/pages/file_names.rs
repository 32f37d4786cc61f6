//! The file name of each student's page.
//!
//! A name that is safe as it is stays as it is. Any other is made safe, and gets a hash of what it
//! was. So a file name depends on its student and not on the rest of the class, and marking again
//! after a late hand-in does not put someone else's page under a name that was already shared.

use std::collections::{HashMap, HashSet};

use crate::grade::results::Student;

/// At 4 bytes each, this is well within the 255 of Linux, and leaves room in a path on Windows.
const MAX_NAME_CHARS: usize = 48;
/// The devices of Windows, with or without a digit after them, and the teacher's page.
const RESERVED: [&str; 7] = ["con", "prn", "aux", "nul", "com", "lpt", "index"];
/// The constants of the hash FNV-1a. The standard library's hash may change between releases.
const FNV_OFFSET_BASIS: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;

/// One for each student, in order.
pub(super) fn of(students: &[Student]) -> Vec<String> {
    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    for student in students {
        *namesakes.entry(&student.name).or_default() += 1;
    }
    let mut taken = HashSet::new();
    let file_name = |student: &Student| {
        let name = student.name.as_str();
        let safe = made_safe(name);
        let mut stem = if namesakes[name] > 1 {
            let hand_in = student.marks.first().map_or("", |mark| &mark.student);
            format!("{safe}~{:08x}", hash(&format!("{name}/{hand_in}")))
        } else if safe == name && name.chars().all(has_one_spelling) {
            safe.clone()
        } else {
            format!("{safe}~{:08x}", hash(name))
        };
        // Only students who are alike in everything that was hashed are left to their order.
        while !taken.insert(stem.to_lowercase()) {
            stem = format!("{safe}~{:08x}", hash(&format!("{stem}{}", taken.len())));
        }
        stem + ".html"
    };
    students.iter().map(file_name).collect()
}

fn made_safe(name: &str) -> String {
    let safe = |character: char| match character {
        ' ' | '-' | '.' | '·' => character,
        _ if character.is_alphanumeric() => character,
        _ => '_',
    };
    let name: String = name.chars().take(MAX_NAME_CHARS).map(safe).collect();
    let name = name.trim_matches([' ', '-', '.']);
    // Windows looks only at what comes before the first dot.
    let base = name.split('.').next().unwrap_or_default();
    let base = base.trim_end().trim_end_matches(char::is_numeric);
    match name.is_empty() || RESERVED.iter().any(|it| base.eq_ignore_ascii_case(it)) {
        true => format!("_{name}"),
        false => name.into(),
    }
}

/// A file system may take a capital or an accented letter for another, but none of these.
fn has_one_spelling(character: char) -> bool {
    matches!(character, '一'..='鿿' | '·') || (character.is_ascii() && !character.is_uppercase())
}

fn hash(text: &str) -> u32 {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME);
    text.bytes().fold(FNV_OFFSET_BASIS, mix)
}
