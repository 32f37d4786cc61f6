//! A folder on disk.

use std::fs::{self, File, FileType};
use std::io;
use std::path::{Path, PathBuf};

use super::{Container, Content, Fault, Kind, Listing, Quota, Result, Visitor};

pub(in super::super) struct Folder {
    root: PathBuf,
    own_files: Vec<PathBuf>,
    /// The path of each listed entry.
    paths: Vec<PathBuf>,
}

impl Folder {
    pub(in super::super) fn new(root: &Path, own_files: &[PathBuf]) -> Result<Self> {
        // The teacher's file may be a link, and then both the link and its target are left out.
        let spellings = |path: &PathBuf| [fs::canonicalize(path).ok(), location(path)];
        Ok(Self {
            root: fs::canonicalize(root)?,
            own_files: own_files.iter().flat_map(spellings).flatten().collect(),
            paths: Vec::new(),
        })
    }

    /// What a folder holds, but for the teacher's files. `prefix` starts each name.
    fn children(
        &self,
        folder: &Path,
        prefix: &[u8],
    ) -> io::Result<Vec<(PathBuf, Vec<u8>, FileType)>> {
        let mut children = Vec::new();
        for child in fs::read_dir(folder)? {
            let child = child?;
            if !self.own_files.contains(&child.path()) {
                let name = [prefix, child.file_name().as_encoded_bytes()].concat();
                children.push((child.path(), name, child.file_type()?));
            }
        }
        // The order decides which of two equal names is numbered, so it must not be left to chance.
        children.sort_by(|a, b| b.1.cmp(&a.1));
        Ok(children)
    }
}

impl Container for Folder {
    fn list(&mut self, listing: &mut Listing<'_>) -> Result<()> {
        let mut stack = self.children(&self.root, b"")?;
        while let Some((path, name, file_type)) = stack.pop() {
            let kind = if file_type.is_symlink() {
                Kind::Unreadable(Fault::Link)
            } else if file_type.is_file() {
                Kind::File { size: 0 }
            } else if file_type.is_dir() {
                match self.children(&path, &[&name[..], b"/"].concat()) {
                    Ok(children) => {
                        stack.extend(children);
                        // A folder that holds only the teacher's files is not a student's.
                        if self.own_files.iter().any(|own| own.starts_with(&path)) {
                            continue;
                        }
                        Kind::Folder
                    }
                    Err(error) => Kind::Unreadable(error.into()),
                }
            } else {
                Kind::Unreadable(Fault::Special)
            };
            listing.push(&name, cfg!(windows), kind)?;
            self.paths.push(path);
        }
        Ok(())
    }

    fn read(&mut self, visitor: &mut dyn Visitor, _: &Quota) -> Result<()> {
        for (index, path) in self.paths.iter().enumerate() {
            if visitor.wants(index) {
                let file = File::open(path).map_err(Fault::from);
                visitor.visit(index, file.map(Content::OnDisk));
            }
        }
        Ok(())
    }
}

/// The canonical path of a name, which need not exist and is not followed if it is a link.
fn location(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(
        fs::canonicalize(path.parent()?)
            .ok()?
            .join(path.file_name()?),
    )
}
