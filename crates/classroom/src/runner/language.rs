//! The languages that can be built, with the flags that online judges use.

use std::path::Path;

use crate::platform::Platform;

/// In a command, these stand for the built program, the build's folder and the main class.
pub(super) const PROGRAM: &str = "{program}";
pub(super) const FOLDER: &str = "{folder}";
pub(super) const CLASS: &str = "{class}";
/// This stands for what Python made of the source.
pub(super) const BYTECODE: &str = "{bytecode}";
/// In a command to run, this stands for the compiler that was found.
pub(super) const COMPILER: &str = "{compiler}";
/// And this for the `java` that came with that compiler. An older one cannot run its classes.
pub(super) const JAVA: &str = "{java}";

/// Free Pascal refuses to be asked for a larger stack, in bytes.
const MAX_PASCAL_STACK: u64 = 67_107_839;

/// Which language it is, for the code that reads a source or a compiler's messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    C,
    Cpp,
    Python,
    Java,
    Pascal,
    Rust,
    Go,
}

/// What runs a program. It decides how much more than the judge's limits the program is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Runtime {
    MachineCode,
    Interpreter,
    VirtualMachine,
}

#[derive(Debug)]
pub(crate) struct Language {
    pub(crate) family: Family,
    pub(super) extensions: &'static [&'static str],
    /// The first of these that is on the PATH is used.
    pub(super) compilers: &'static [&'static str],
    /// What to install in order to get one.
    pub(super) installed_by: &'static str,
    /// They come before the source file.
    pub(super) flags: &'static [&'static str],
    /// They come after it.
    pub(super) libraries: &'static [&'static str],
    /// Judges offer several versions of a language. These flags are tried in turn until one builds.
    /// Those of C++ differ from judge to judge, so they come from the [`Platform`].
    dialects: &'static [&'static [&'static str]],
    pub(super) has_sanitizers: bool,
    pub(super) run: &'static [&'static str],
    pub(super) runtime: Runtime,
    /// A right program that does nothing.
    pub(super) empty_program: &'static str,
}

const C: Language = Language {
    family: Family::C,
    extensions: &["c"],
    compilers: &["gcc", "clang"],
    installed_by: "GCC (Windows: MinGW-w64, Dev-C++)",
    flags: &["-O2", "-DONLINE_JUDGE", "-o", PROGRAM],
    libraries: &["-lm"],
    dialects: &[&["-std=gnu11"], &["-std=gnu89"]],
    has_sanitizers: true,
    run: &[PROGRAM],
    runtime: Runtime::MachineCode,
    empty_program: "#include <stdio.h>\nint main() { return 0; }",
};

/// What most languages have in common.
const COMPILED: Language = Language {
    libraries: &[],
    dialects: &[&[]],
    has_sanitizers: false,
    ..C
};

static LANGUAGES: [Language; 7] = [
    C,
    Language {
        family: Family::Cpp,
        extensions: &["cpp", "cc", "cxx"],
        compilers: &["g++", "clang++"],
        dialects: &[],
        empty_program: "#include <new>\nint main() { delete new int; }",
        ..C
    },
    Language {
        family: Family::Python,
        extensions: &["py"],
        // On Windows, `python3` is often a stub that only opens the Microsoft Store.
        compilers: if cfg!(windows) {
            &["py", "python"]
        } else {
            &["python3", "python"]
        },
        installed_by: "Python 3",
        // With `-I`, no module of the student's can stand in for one that the compiler imports.
        flags: &["-I", "-m", "compileall", "-q", "-b"],
        run: &[COMPILER, BYTECODE],
        runtime: Runtime::Interpreter,
        empty_program: "import collections",
        ..COMPILED
    },
    Language {
        family: Family::Java,
        extensions: &["java"],
        compilers: &["javac"],
        installed_by: "JDK",
        flags: &["-d", "."],
        dialects: &[&["-encoding", "UTF-8"]],
        run: &[
            JAVA,
            // A search may recurse through all 40,320 boards. Only the part that is used counts.
            "-Xss256m",
            // The heap starts small, so the memory that is measured follows what the program keeps.
            "-Xms8m",
            // The largest limit is 1 GiB. This is above it, so the measurement stops a program first.
            "-Xmx1280m",
            "-XX:+UseSerialGC",
            "-DONLINE_JUDGE=true",
            "-cp",
            FOLDER,
            CLASS,
        ],
        runtime: Runtime::VirtualMachine,
        empty_program: "class Main { public static void main(String[] none) {} }",
        ..COMPILED
    },
    Language {
        family: Family::Pascal,
        extensions: &["pas"],
        compilers: &["fpc"],
        installed_by: "Free Pascal",
        flags: &["-O2", "-dONLINE_JUDGE", "-l-", "-v0ew"],
        dialects: &[&["-Mfpc"], &["-Mdelphi"]],
        empty_program: "begin end.",
        ..COMPILED
    },
    Language {
        family: Family::Rust,
        extensions: &["rs"],
        compilers: &["rustc"],
        installed_by: "Rust",
        flags: &["-O", "-o", PROGRAM],
        dialects: &[&["--edition=2021"], &["--edition=2024"]],
        empty_program: "fn main() {}",
        ..COMPILED
    },
    Language {
        family: Family::Go,
        extensions: &["go"],
        compilers: &["go"],
        installed_by: "Go",
        flags: &["build", "-o", PROGRAM],
        empty_program: "package main\nfunc main() {}",
        ..COMPILED
    },
];

impl Language {
    /// By the file's extension, in either case.
    pub(crate) fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        let mut languages = LANGUAGES.iter();
        languages.find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// The flags of each version of the language that this judge offers, in the order to try them.
    pub(super) fn dialects_on(&self, platform: &Platform) -> Vec<Vec<String>> {
        if self.family == Family::Cpp {
            let standards = platform.cpp_standards.iter();
            return standards
                .map(|year| vec![format!("-std=gnu++{year}")])
                .collect();
        }
        let owned = |flags: &&[&str]| flags.iter().map(ToString::to_string).collect();
        self.dialects.iter().map(owned).collect()
    }

    /// The flags that only Windows needs. There, the size of a program's stack is set when it is linked.
    pub(super) fn windows_flags(&self, platform: &Platform) -> Vec<String> {
        match self.family {
            Family::C | Family::Cpp => vec![
                format!("-Wl,--stack,{}", platform.stack),
                // An IDE's DLLs are not on the PATH when the program runs.
                "-static".into(),
                // Windows makes `TMP` absolute before GCC sees it. With this flag, GCC keeps its
                // intermediate files in the current folder, under relative names.
                "-save-temps".into(),
            ],
            Family::Pascal => vec![format!("-Cs{}", platform.stack.min(MAX_PASCAL_STACK))],
            // Rust's two linkers for Windows have no flag in common, and the rest need none.
            _ => Vec::new(),
        }
    }

    /// Every extension, for a message.
    pub(crate) fn known_extensions() -> String {
        let extensions = LANGUAGES.iter().flat_map(|language| language.extensions);
        let dotted: Vec<String> = extensions
            .map(|extension| format!(".{extension}"))
            .collect();
        dotted.join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_platform_gives_the_standards_and_the_stack() {
        let platform = Platform {
            cpp_standards: &["14", "98"],
            stack: 128 << 20,
            ..Platform::GENEROUS
        };
        let [cpp, pascal] = ["a.cpp", "a.pas"].map(|name| Language::of(Path::new(name)).unwrap());
        assert_eq!(
            cpp.dialects_on(&platform),
            [["-std=gnu++14"], ["-std=gnu++98"]]
        );
        assert_eq!(cpp.windows_flags(&platform)[0], "-Wl,--stack,134217728");
        assert_eq!(pascal.windows_flags(&platform), ["-Cs67107839"]);
    }
}
