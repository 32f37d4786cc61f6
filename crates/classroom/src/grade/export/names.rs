//! Turning the stored names of one folder or archive into readable, distinct paths.

use std::collections::{BTreeSet, HashMap};

use magicboard_core::internal::text::decode;

use super::container::{Kind, RawEntry};

/// `学生` in GBK. It is not valid UTF-8, so putting it first keeps the decoder from guessing UTF-8.
const GBK_HINT: &[u8] = b"\xd1\xa7\xc9\xfa";

/// A file or folder, with a readable path.
#[derive(Clone)]
pub(super) struct Entry {
    /// Its position in the container's list.
    pub(super) index: usize,
    /// With `/` between the parts. The start is cut off as the entry is sorted into folders.
    pub(super) path: String,
    pub(super) kind: Kind,
}

/// Decodes the names, and numbers any that come out the same.
pub(super) fn readable(raw_entries: &[RawEntry]) -> Vec<Entry> {
    let legacy_names = decode_legacy_names(raw_entries);
    let mut tree = Tree::default();
    let mut entries = Vec::new();
    for (index, raw) in raw_entries.iter().enumerate() {
        let mut parts = Vec::new();
        for name in split(&raw.name) {
            let legacy = legacy_names.get(name).filter(|_| !raw.is_unicode);
            let text = legacy.map_or_else(|| String::from_utf8_lossy(name), Into::into);
            // The second byte of a GBK character may be that of `\`, so this waits for the text.
            let split_again = text.split('\\').map(String::from);
            parts.extend(split_again.map(|part| {
                let is_legacy = legacy.is_some() && !part.is_ascii();
                (part, is_legacy)
            }));
        }
        parts.retain(|(part, _)| !matches!(part.as_str(), "" | "."));
        if parts.is_empty() {
            continue;
        }
        let mut path = tree.add(parts, matches!(raw.kind, Kind::Folder));
        if matches!(raw.name[0], b'/' | b'\\') {
            path.insert(0, '/');
        }
        let kind = raw.kind.clone();
        entries.push(Entry { index, path, kind });
    }
    entries
}

/// Whether a path is absolute, starts with a drive letter or has a `..`.
pub(super) fn leaves_folder(path: &str) -> bool {
    let has_drive = matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    has_drive || path.starts_with('/') || path.split('/').any(|part| part == "..")
}

fn split(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|&byte| byte == b'/')
}

/// The text of each name that is in a legacy encoding, such as GBK.
///
/// One name is too little to go on: the GBK bytes of `学` are also valid UTF-8. So the names are
/// judged together, and decoded together.
fn decode_legacy_names(entries: &[RawEntry]) -> HashMap<&[u8], String> {
    let unmarked = entries.iter().filter(|entry| !entry.is_unicode);
    let names = unmarked.flat_map(|entry| split(&entry.name));
    // One folder may mix encodings, so the names that are plainly UTF-8 are set aside.
    let names: BTreeSet<&[u8]> = names.filter(|name| !is_plainly_utf8(name)).collect();
    if !names.iter().any(|name| is_plainly_legacy(name)) {
        return HashMap::new();
    }
    // No name holds a `/`, so the text can be split at the same places.
    let joined = bstr::join("/", [GBK_HINT].iter().chain(&names));
    let text = decode(&joined);
    let texts = text.split('/').skip(1).map(String::from);
    names.into_iter().zip(texts).collect()
}

/// GBK that passes for UTF-8 reads as characters of two bytes, and hardly ever as longer ones.
fn is_plainly_utf8(name: &[u8]) -> bool {
    let has_long_character = |text: &str| text.chars().any(|it| it.len_utf8() > 2);
    name.is_ascii() || str::from_utf8(name).is_ok_and(has_long_character)
}

/// Whether a name is not UTF-8, or reads in it as letters that are very rare in names. Visual
/// Studio's default name `源.cpp` reads as `Դ.cpp`.
fn is_plainly_legacy(name: &[u8]) -> bool {
    let is_rare =
        |it| matches!(it, '\u{370}'..='\u{385}' | '\u{460}'..='\u{48f}' | '\u{500}'..='\u{5cf}');
    str::from_utf8(name)
        .ok()
        .is_none_or(|text| text.contains(is_rare))
}

/// A part of a path, and whether it was in a legacy encoding. `张三` in GBK and `张三` in UTF-8
/// are two folders, which may belong to two students.
type Part = (String, bool);

/// The names given so far. Folders are known by number, and the top is 0.
#[derive(Default)]
struct Tree {
    /// The number and the name of each folder, by its parent and its part.
    folders: HashMap<(usize, Part), (usize, String)>,
    /// How often each name was asked for in each folder.
    uses: HashMap<(usize, String), usize>,
}

impl Tree {
    /// Returns a path that no other file has.
    fn add(&mut self, mut parts: Vec<Part>, is_folder: bool) -> String {
        let file = parts.pop_if(|_| !is_folder);
        let mut parent = 0;
        let mut names = Vec::new();
        for part in parts {
            let key = (parent, part);
            if !self.folders.contains_key(&key) {
                let folder = (self.folders.len() + 1, self.unused(parent, key.1.0.clone()));
                self.folders.insert(key.clone(), folder);
            }
            let (number, name) = &self.folders[&key];
            parent = *number;
            names.push(name.clone());
        }
        names.extend(file.map(|(name, _)| self.unused(parent, name)));
        names.join("/")
    }

    /// The second `main.cpp` in a folder becomes `main (2).cpp`.
    fn unused(&mut self, folder: usize, mut name: String) -> String {
        loop {
            let uses = self.uses.entry((folder, name.clone())).or_default();
            *uses += 1;
            if *uses == 1 {
                return name;
            }
            let dot = name.find('.').filter(|&dot| dot > 0);
            name.insert_str(dot.unwrap_or(name.len()), &format!(" ({uses})"));
        }
    }
}
