//! Finding the level of an export at which each file, folder or archive is one student's.

use std::collections::BTreeMap;
use std::mem;

use magicboard_core::internal::text::visible;

use super::container::{self, Container, Kind};
use super::fault::{Fault, Result};
use super::junk::{is_clutter, is_junk_folder, is_worth_reading, without_junk};
use super::limits::Quota;
use super::moodle;
use super::names::{Entry, leaves_folder};
use super::project::is_project;
use crate::catalogue::Locale;

/// Far more lone folders than any export has. It stops an archive that holds a copy of itself.
const MAX_LONE_LEVELS: usize = 16;

/// A file, folder or archive at one level.
pub(super) struct Item {
    pub(super) name: String,
    /// Their paths start inside the item. That of the item itself is empty.
    pub(super) entries: Vec<Entry>,
}

/// The level that holds the students.
pub(super) struct Layout {
    pub(super) container: Box<dyn Container>,
    /// The lone folders and archives above this level, each followed by `/`.
    pub(super) prefix: String,
    pub(super) skipped: Vec<String>,
    items: Vec<Item>,
    locale: Locale,
}

impl Layout {
    pub(super) fn find(
        mut container: Box<dyn Container>,
        quota: &Quota,
        locale: Locale,
    ) -> Result<Self> {
        let entries = container.entries(quota)?;
        let mut layout = Self {
            container,
            prefix: String::new(),
            skipped: Vec::new(),
            items: Vec::new(),
            locale,
        };
        layout.enter(entries);
        for _ in 0..MAX_LONE_LEVELS {
            let Some(entries) = layout.open_lone_item(quota) else {
                break;
            };
            layout.enter(entries);
        }
        Ok(layout)
    }

    /// Each student's name and items. Only in Moodle's exports does a student have several.
    pub(super) fn take_students(&mut self) -> Vec<(String, Vec<Item>)> {
        let mut students = BTreeMap::<String, Vec<Item>>::new();
        for item in mem::take(&mut self.items) {
            let (key, item) = moodle::with_owner(item);
            students.entry(key).or_default().push(item);
        }
        // The items are sorted, so `_file_` comes before `_onlinetext_` and gives the name.
        let named = |items: Vec<Item>| (items[0].name.clone(), items);
        students.into_values().map(named).collect()
    }

    /// Makes these entries the current level.
    fn enter(&mut self, entries: Vec<Entry>) {
        let mut items = BTreeMap::<String, Vec<Entry>>::new();
        for entry in entries.into_iter().filter(|it| !it.path.is_empty()) {
            let (name, rest) = entry.path.split_once('/').unwrap_or((&entry.path, ""));
            if name.is_empty() || leaves_folder(name) {
                let path = visible(format!("{}{}", self.prefix, entry.path));
                self.skipped
                    .push(Fault::LeavesFolder.line(&path, self.locale));
                continue;
            }
            let (name, path) = (name.into(), rest.into());
            items.entry(name).or_default().push(Entry { path, ..entry });
        }
        for (name, entries) in items {
            if is_clutter(&name) {
                self.skip(&name);
            } else {
                self.items.push(Item { name, entries });
            }
        }
    }

    /// If one folder or archive holds all the students, leaves this level and returns its entries.
    fn open_lone_item(&mut self, quota: &Quota) -> Option<Vec<Entry>> {
        let mut candidates = self.items.iter().filter(|item| !item.is_junk());
        let (Some(lone), None) = (candidates.next(), candidates.next()) else {
            return None;
        };
        if lone.name.contains(moodle::MARK) {
            return None;
        }
        let mut inner_container = None;
        let entries = match (lone.as_file(), container::is_archive(&lone.name)) {
            (None, _) => lone.entries.clone(),
            (Some(file), true) => {
                // An archive that cannot be read stays as a student, whose row gives the cause.
                let archive = container::open_inner(&mut *self.container, file, quota).ok()?;
                inner_container.insert(archive).entries(quota).ok()?
            }
            (Some(_), false) => return None,
        };
        if is_project(&entries) {
            return None;
        }
        let lone = lone.name.clone();
        for item in mem::take(&mut self.items) {
            if item.name != lone {
                self.skip(&item.name);
            }
        }
        self.prefix += &format!("{lone}/");
        if let Some(container) = inner_container {
            self.container = container;
        }
        Some(entries)
    }

    fn skip(&mut self, name: &str) {
        let path = visible(format!("{}{name}", self.prefix));
        self.skipped.push(self.locale.skipped_as_junk(path));
    }
}

impl Item {
    /// The item's own entry, unless it is a folder that can be read.
    fn as_file(&self) -> Option<&Entry> {
        let is_itself = |it: &&Entry| it.path.is_empty() && !matches!(it.kind, Kind::Folder);
        self.entries.iter().find(is_itself)
    }

    /// A folder named like junk may be a student's, so it is junk only if it holds no program.
    fn is_junk(&self) -> bool {
        is_junk_folder(&self.name)
            && !without_junk(&self.entries).any(|it| is_worth_reading(&it.path))
    }
}
