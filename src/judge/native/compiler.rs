//! Which C or C++ compiler to use, and how its options are spelt.

use std::ffi::OsString;
use std::path::Path;

use super::build::Builder;
use super::tool::Tool;
use crate::judge::{Language, StressError};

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
    pub tool: Tool,
    pub dialect: Dialect,
    pub is_clang: bool,
}

impl Compiler {
    /// The user's own choice, or else the usual ones. `prefers_gcc` looks past a `g++` that is Clang.
    pub fn find(prefers_gcc: bool, builder: &Builder) -> Result<Self, StressError> {
        let (variable, flags, [gcc, clang, generic]) = match builder.source.language {
            Language::C => ("CC", "CFLAGS", ["gcc", "clang", "cc"]),
            _ => ("CXX", "CXXFLAGS", ["g++", "clang++", "c++"]),
        };
        let first_of = |usual: &[&str]| {
            let choices = Tool::choices(variable, usual).into_iter();
            let choices: Vec<_> = choices.map(|tool| tool.with_flags(flags)).collect();
            Tool::first(&choices, |tool| description(tool, builder))
        };
        let mut found = first_of(&[gcc, clang, generic, "cl"][..3 + usize::from(cfg!(windows))]);
        if prefers_gcc && !found.as_ref().is_ok_and(|(_, said)| said.contains("\ngcc ")) {
            // On macOS `g++` is Clang, and a real one has its version in its name, as in `g++-14`.
            let names: Vec<_> = (9..=30).rev().map(|version| format!("{gcc}-{version}")).collect();
            found = first_of(&names.iter().map(String::as_str).collect::<Vec<_>>()).or(found);
        }
        let (mut tool, said) = found?;
        let field = |name: &str| said.lines().find_map(|line| line.strip_prefix(name));
        // What is on the PATH may only be a script that starts the compiler.
        let of_clang = field("InstalledDir: ").and_then(|bin| Path::new(bin).parent());
        let of_gcc = field("COLLECT_LTO_WRAPPER=").and_then(|it| Path::new(it).ancestors().nth(5));
        if let Some(prefix) = of_clang.or(of_gcc) {
            tool.installed_in(prefix);
        }
        tool.links();
        let dialect = match field("Target: ") {
            _ if is_microsofts(&tool) => Dialect::Msvc,
            Some(target) if target.contains("msvc") => Dialect::ClangForMsvc,
            _ => Dialect::Gnu,
        };
        Ok(Self { tool, dialect, is_clang: said.contains("clang version") })
    }
}

/// What the compiler says of its version, its target and its place.
fn description(tool: &Tool, builder: &Builder) -> Result<Option<String>, StressError> {
    if is_microsofts(tool) {
        return Ok(Some(String::new()));
    }
    let targets = tool.flags.iter().map(String::as_str).filter(|it| it.starts_with("--target="));
    let arguments: Vec<_> = targets.chain(["-v"]).collect();
    Ok(tool.ask(&arguments, builder)?.map(|run| run.errors))
}

fn is_microsofts(tool: &Tool) -> bool {
    let name = tool.command.last().and_then(|word| Path::new(word).file_stem());
    name.is_some_and(|name| ["cl", "clang-cl"].iter().any(|it| name.eq_ignore_ascii_case(it)))
}

impl Dialect {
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
    pub fn stack_flag(self, bytes: u64) -> Option<String> {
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
        assert!(is_microsofts(&Tool::named("tools/CL.exe")));
        let flags = ["-std=gnu++17", "-w", "-Wno-narrowing", "-include", "queue"];
        assert_eq!(Dialect::Msvc.respelt(&flags), ["-std:c++17", "-w", "-FI", "queue"]);
        assert_eq!(Dialect::ClangForMsvc.respelt(&flags), flags);
        assert_eq!(
            Dialect::ClangForMsvc.stack_flag(1 << 20).as_deref(),
            Some("-Wl,/STACK:1048576")
        );
    }
}
