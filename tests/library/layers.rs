//! The source's imports form no loop, and none goes through the crate root's re-exports.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use pathfinding::prelude::strongly_connected_components;

/// A module's path from its crate's root, such as `["solve", "exact", "table"]`.
type Module = Vec<String>;

/// Each module below `file`, with its text up to its unit tests. Tests may import anything.
fn read_modules(file: &Path, module: Module, modules: &mut BTreeMap<Module, String>) {
    let text = fs::read_to_string(file).unwrap();
    let text = text.split("\nmod tests {").next().unwrap().to_string();
    let folder = file.parent().unwrap();
    for line in text.lines().filter(|line| !line.starts_with("//")) {
        let declared = line
            .split_once("mod ")
            .and_then(|(_, rest)| rest.strip_suffix(';'));
        let Some(name) = declared.filter(|name| !name.starts_with("test")) else {
            continue;
        };
        let places = [format!("{name}.rs"), format!("{name}/mod.rs")];
        let mut files = places.iter().map(|place| folder.join(place));
        let child: PathBuf = files.find(|file| file.exists()).unwrap();
        read_modules(&child, [&module[..], &[name.into()]].concat(), modules);
    }
    modules.insert(module, text);
}

/// The paths in a module's `use` lines, from the crate's root, with braces multiplied out.
fn imports(module: &Module, text: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    let statements = ["\nuse ", "\npub use ", ") use "].map(|start| text.split(start).skip(1));
    for rest in statements.into_iter().flatten() {
        let statement = rest.split(';').next().unwrap();
        let (stem, leaves) = statement.split_once('{').unwrap_or(("", statement));
        for leaf in leaves
            .split([',', '}'])
            .map(str::trim)
            .filter(|leaf| !leaf.is_empty())
        {
            let mut path = module.clone();
            for segment in format!("{stem}{leaf}").split("::") {
                match segment {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    name => path.push(name.into()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

#[test]
fn imports_point_one_way() {
    for root in [
        "crates/core/src/lib.rs",
        "crates/classroom/src/lib.rs",
        "src/cli/main.rs",
    ] {
        let mut modules = BTreeMap::new();
        read_modules(root.as_ref(), Module::new(), &mut modules);
        let imported_by = |module: &Module| -> Vec<Module> {
            let mut paths = imports(module, &modules[module]);
            // Another crate's path shrinks to the importing module itself, which is no loop.
            for path in &mut paths {
                while !modules.contains_key(path) {
                    path.pop();
                }
            }
            paths
        };
        let names: Vec<Module> = modules.keys().cloned().collect();
        assert!(names.iter().flat_map(imported_by).count() > 50);
        for module in names.iter().filter(|module| !module.is_empty()) {
            assert!(
                !imported_by(module).contains(&Module::new()),
                "{module:?} uses the root"
            );
        }
        for component in strongly_connected_components(&names, imported_by) {
            assert!(
                component.len() == 1,
                "these import each other: {component:?}"
            );
        }
    }
}
