//! Where a compiler is really installed.
//!
//! What rustup, pyenv and their like put on the PATH is a *shim*, which reads the user's settings
//! and then starts one of several versions. A confined process can read no settings. So the shim is
//! asked once, beforehand, and that version is then started directly.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use tempfile::TempDir;

use super::readable::parts_of;
use crate::runner::compiler::Compiler;
use crate::runner::language::Family;

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// Compilers start these, which may be installed apart from them.
const HELPERS: [&str; 3] = ["cc", "as", "ld"];
const ASK_PYTHON: &str = "import site, sys
print(sys.executable, sys.prefix, sys.base_prefix, site.getusersitepackages(), sep='\\n')";

#[derive(Debug)]
pub(super) struct Toolchain {
    pub(super) compiler: Compiler,
    /// What it needs to read.
    pub(super) folders: Vec<PathBuf>,
    pub(super) environment: Vec<(&'static str, OsString)>,
    /// Go compiles its standard library anew unless builds share this. No program can reach it.
    cache: Option<TempDir>,
}

impl Toolchain {
    pub(super) fn find(family: Family, compiler: &Compiler) -> io::Result<Self> {
        let mut toolchain = Self {
            compiler: compiler.clone(),
            folders: Vec::new(),
            environment: Vec::new(),
            cache: None,
        };
        let shim = &compiler.path;
        match family {
            Family::C | Family::Cpp | Family::Pascal => toolchain.add_prefix_of(shim),
            Family::Python => toolchain.add_python(&ask(shim, &["-c", ASK_PYTHON])?)?,
            Family::Java => toolchain.add_home(&java_home(compiler)?, "javac"),
            Family::Rust => toolchain.add_home(&ask(shim, &["--print", "sysroot"])?, "rustc"),
            Family::Go => toolchain.add_go(&ask(shim, &["env", "GOROOT"])?)?,
        }
        let helpers: Vec<PathBuf> = HELPERS.iter().flat_map(which::which).collect();
        for helper in &helpers {
            toolchain.add_prefix_of(helper);
        }
        let programs = [&toolchain.compiler.path].into_iter().chain(&helpers);
        let folders = programs.filter_map(|program| program.parent());
        let search_path = env::join_paths(folders.chain(SYSTEM_PATH.map(Path::new)));
        let search_path = search_path.map_err(io::Error::other)?;
        toolchain.environment.push(("PATH", search_path));
        Ok(toolchain)
    }

    pub(super) fn cache(&self) -> Option<&Path> {
        self.cache.as_ref().map(TempDir::path)
    }

    /// For a program in `PREFIX/bin`, or a link to one.
    fn add_prefix_of(&mut self, program: &Path) {
        let target = fs::canonicalize(program).ok();
        for program in [program].into_iter().chain(target.as_deref()) {
            self.folders.push(program.into());
            if let Some(prefix) = program.ancestors().nth(2) {
                self.folders.extend(parts_of(prefix));
            }
        }
    }

    /// For a toolchain that has a folder to itself. A distribution may give `/usr`, which is not one.
    fn add_home(&mut self, home: &str, compiler: &str) {
        let home = Path::new(home.trim());
        self.compiler.path = home.join("bin").join(compiler);
        match SYSTEM_PATH
            .iter()
            .any(|bin| home.join("bin") == Path::new(bin))
        {
            true => self.folders.extend(parts_of(home)),
            false => self.folders.push(home.into()),
        }
    }

    fn add_python(&mut self, answer: &str) -> io::Result<()> {
        let paths: Vec<&Path> = answer.lines().map(Path::new).collect();
        let [program, prefix, base_prefix, users_packages] = paths[..] else {
            return Err(io::Error::other(answer));
        };
        self.compiler.path = program.into();
        self.folders.extend(parts_of(prefix));
        self.folders.extend(parts_of(base_prefix));
        self.folders.push(prefix.join("pyvenv.cfg"));
        if prefix == base_prefix && users_packages.is_dir() {
            self.folders.push(users_packages.into());
            self.environment.push(("PYTHONPATH", users_packages.into()));
        }
        Ok(())
    }

    fn add_go(&mut self, home: &str) -> io::Result<()> {
        self.add_home(home, "go");
        let cache = tempfile::tempdir()?;
        self.environment.extend([
            ("GOCACHE", cache.path().into()),
            ("GOROOT", home.trim().into()),
            // With cgo, a source could choose the C compiler's flags.
            ("CGO_ENABLED", "0".into()),
        ]);
        self.cache = Some(cache);
        Ok(())
    }
}

fn java_home(compiler: &Compiler) -> io::Result<String> {
    let arguments = ["-XshowSettings:properties", "-version"];
    let settings = answer_of(&compiler.companion("java"), &arguments)?.stderr;
    let settings = String::from_utf8_lossy(&settings);
    let home = settings
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = home.ok_or_else(|| io::Error::other("java does not give its java.home"))?;
    // Java 8 gives its runtime's folder, which is inside the compiler's.
    Ok(home.trim_end_matches("/jre").into())
}

fn ask(program: &Path, arguments: &[&str]) -> io::Result<String> {
    String::from_utf8(answer_of(program, arguments)?.stdout).map_err(io::Error::other)
}

fn answer_of(program: &Path, arguments: &[&str]) -> io::Result<std::process::Output> {
    // A shim reads settings in the current folder too, and that may be a student's.
    let output = Command::new(program)
        .args(arguments)
        .current_dir("/")
        .output()?;
    match output.status.success() {
        true => Ok(output),
        false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr))),
    }
}
