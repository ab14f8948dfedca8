//! Which C or C++ compiler to use, and how its options are spelt.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use super::tool::Tool;
use crate::stress::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// GCC, or Clang with its usual linker.
    Gnu,
    /// Clang's options, but Microsoft's linker and library.
    ClangForMsvc,
    /// `cl` and `clang-cl`.
    Msvc,
}

pub struct Compiler {
    /// The first that is installed is used.
    pub tools: Vec<Tool>,
    pub dialect: Dialect,
}

impl Compiler {
    /// The user's own choice, or else the usual ones. `prefers_gcc` looks past a `g++` that is Clang.
    pub fn find(language: Language, prefers_gcc: bool) -> Self {
        let (variable, flags, [gcc, clang, generic]) = match language {
            Language::C => ("CC", "CFLAGS", ["gcc", "clang", "cc"]),
            _ => ("CXX", "CXXFLAGS", ["g++", "clang++", "c++"]),
        };
        let real_gcc = prefers_gcc.then(|| hidden_gcc(gcc)).flatten();
        let mut usual = vec![real_gcc.as_deref().unwrap_or(gcc), clang, generic];
        usual.extend(cfg!(windows).then_some("cl"));
        let tools = Tool::choices(variable, &usual).into_iter();
        let tools: Vec<_> = tools.map(|tool| tool.with_flags(flags)).collect();
        Self { dialect: tools.iter().find_map(Dialect::of).unwrap_or(Dialect::Gnu), tools }
    }
}

/// On macOS `g++` is Clang, and a real one has its version in its name, as in `g++-14`.
fn hidden_gcc(name: &str) -> Option<String> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    let mut names = (9..=30).rev().map(|version| format!("{name}-{version}"));
    let newest = names.find(|name| folders.iter().any(|folder| folder.join(name).is_file()))?;
    let is_hidden = ask(&Tool::named(name), "--version").is_none_or(|it| it.contains("clang"));
    is_hidden.then_some(newest)
}

/// `None` if it is not installed.
fn ask(tool: &Tool, option: &str) -> Option<String> {
    let mut command = Command::new(&tool.command[0]);
    command.args(&tool.command[1..]).args(&tool.flags).arg(option).stdin(Stdio::null());
    Some(String::from_utf8_lossy(&command.output().ok()?.stdout).into_owned())
}

impl Dialect {
    /// `None` if the tool is known not to be installed.
    fn of(tool: &Tool) -> Option<Self> {
        let name = Path::new(tool.command.last()?).file_stem()?.to_ascii_lowercase();
        if name == "cl" || name == "clang-cl" {
            Some(Self::Msvc)
        } else if cfg!(windows) && ask(tool, "-dumpmachine")?.contains("msvc") {
            Some(Self::ClangForMsvc)
        } else {
            Some(Self::Gnu)
        }
    }

    /// GCC's `flags` as this compiler takes them.
    pub fn respelt(self, flags: &[&str]) -> Vec<OsString> {
        let respell = |flag: &str| match (self, flag.strip_prefix("-std=gnu")) {
            (Self::Gnu | Self::ClangForMsvc, _) => Some(flag.to_owned()),
            (Self::Msvc, Some(version)) => Some(format!("-std:c{version}")),
            (Self::Msvc, None) if flag == "-include" => Some("-FI".to_owned()),
            (Self::Msvc, None) if flag.starts_with("-Wno-") => None,
            (Self::Msvc, None) => Some(flag.to_owned()),
        };
        flags.iter().filter_map(|flag| respell(flag)).map(OsString::from).collect()
    }

    /// For a linker that sets the stack's size. Elsewhere, that is set when a program starts.
    pub fn stack_flag(self, megabytes: u64) -> Option<String> {
        let bytes = megabytes.min(1_024) << 20;
        match self {
            Self::Msvc => Some(format!("-F{bytes}")),
            Self::ClangForMsvc => Some(format!("-Wl,/STACK:{bytes}")),
            Self::Gnu if cfg!(windows) => Some(format!("-Wl,--stack,{bytes}")),
            // Apple's processors allow no more.
            Self::Gnu if cfg!(target_os = "macos") => {
                Some(format!("-Wl,-stack_size,{:#x}", bytes.min(512 << 20)))
            }
            Self::Gnu => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn microsofts_compiler_is_known_by_name_and_gets_its_own_options() {
        let dialect = Dialect::of(&Tool::named("tools/CL.exe"));
        assert_eq!(dialect, Some(Dialect::Msvc));
        let flags = ["-std=gnu++17", "-w", "-Wno-narrowing", "-include", "queue"];
        assert_eq!(Dialect::Msvc.respelt(&flags), ["-std:c++17", "-w", "-FI", "queue"]);
        assert_eq!(Dialect::ClangForMsvc.respelt(&flags), flags);
        assert_eq!(Dialect::ClangForMsvc.stack_flag(1).as_deref(), Some("-Wl,/STACK:1048576"));
    }
}
