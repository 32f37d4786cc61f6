//! Within a crate, each module uses only those below it. The compiler sees to that between crates.

use std::fs;
use std::path::Path;

/// From the top down, as in `docs/architecture.md`.
const CORE: &str =
    "internal distances solve census search puzzle group budget perm text error amounts";
const CLASSROOM: &str = "package grade stress judge runner catalogue";

/// The text of a module's file, or of every Rust file in its folder.
fn source_of(module: &Path) -> String {
    let Ok(entries) = fs::read_dir(module) else {
        let is_rust = module.extension().is_none_or(|extension| extension == "rs");
        let text = || fs::read_to_string(module.with_extension("rs")).unwrap();
        return is_rust.then(text).unwrap_or_default();
    };
    let sources = entries.map(|entry| source_of(&entry.unwrap().path()));
    sources.collect()
}

#[test]
fn imports_point_down() {
    for (folder, layers) in [
        ("crates/core/src", CORE),
        ("crates/classroom/src", CLASSROOM),
    ] {
        let layers: Vec<&str> = layers.split(' ').collect();
        for (depth, layer) in layers.iter().enumerate() {
            let source = source_of(&Path::new(folder).join(layer));
            for above in &layers[..depth] {
                let path = format!("crate::{above}::");
                assert!(!source.contains(&path), "{layer} uses {above}");
            }
        }
    }
}
