//! Finding a compiler or an interpreter, and what it needs in order to run in the sandbox.
//!
//! A tool is found and questioned outside the sandbox, without sight of the solution. Inside, a
//! search of the PATH would silently pass over one that cannot be read.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use super::build::Builder;
use super::process::{self, Bounds};
use super::sandbox::{Needs, TEMPORARY_FOLDERS};
use crate::base::i18n::say;
use crate::base::text::command_words;
use crate::judge::trial::{Ending, Run};
use crate::judge::{Limits, StressError};

/// From the `python` that Windows comes with, which only points to its Store.
const NOT_INSTALLED: i32 = 9009;
const QUESTION_LIMITS: Limits = Limits::strict(Duration::from_secs(30), 4_096);
/// What a tool may use of the folder that holds its `bin`. That may be a home folder, so the rest
/// is not its own.
const INSTALLED_PARTS: [&str; 8] =
    ["bin", "build.txt", "include", "lib", "lib64", "libexec", "pyvenv.cfg", "ssl"];
/// Each is a list of paths that a compiler or a linker searches.
const SEARCH_PATHS: [&str; 8] = [
    "COMPILER_PATH",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "C_INCLUDE_PATH",
    "DEVELOPER_DIR",
    "GCC_EXEC_PREFIX",
    "LIBRARY_PATH",
    "SDKROOT",
];

#[derive(Clone, Debug, Default)]
pub struct Tool {
    /// The program, and any words before its first option, as in `ccache g++`. Never empty.
    pub command: Vec<String>,
    /// These go after our own, and so win.
    pub flags: Vec<String>,
    pub needs: Needs,
}

impl Tool {
    /// The tool that the environment variable names, or else the usual ones.
    pub fn choices(variable: &str, usual: &[&str]) -> Vec<Self> {
        let chosen = env::var(variable).ok().and_then(|value| Self::parse(&value));
        chosen.map_or_else(|| usual.iter().map(|name| Self::named(name)).collect(), |it| vec![it])
    }

    pub fn named(program: &str) -> Self {
        Self { command: vec![program.to_owned()], ..Self::default() }
    }

    /// With the flags in an environment variable added.
    pub fn with_flags(mut self, variable: &str) -> Self {
        self.flags.extend(command_words(&env::var(variable).unwrap_or_default()));
        self
    }

    fn parse(value: &str) -> Option<Self> {
        // A path may have spaces in it.
        if Path::new(value).is_file() {
            return Some(Self::named(value));
        }
        let mut command = command_words(value);
        let first_flag = command.iter().position(|word| word.starts_with('-'));
        let flags = command.split_off(first_flag.unwrap_or(command.len()));
        (!command.is_empty()).then_some(Self { command, flags, ..Self::default() })
    }

    /// The program's name, without its folder or its ending.
    pub fn name(&self) -> String {
        let file = Path::new(&self.command[0]).file_name().unwrap_or_default().to_string_lossy();
        file.trim_end_matches(env::consts::EXE_SUFFIX).to_owned()
    }

    /// The first of `choices` that is installed, and what `question` learned of it.
    pub fn first<T>(
        choices: &[Self],
        question: impl Fn(&Self) -> Result<Option<T>, StressError>,
    ) -> Result<(Self, T), StressError> {
        let mut first_error = None;
        for tool in choices.iter().filter_map(Self::located) {
            match question(&tool) {
                Ok(Some(answer)) => return Ok((tool, answer)),
                Ok(None) => {}
                Err(error @ StressError::Stopped(_)) => return Err(error),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| {
            let names: Vec<_> = choices.iter().map(|it| format!("`{}`", it.command[0])).collect();
            StressError::Unusable(say!(
                "{tools} was not found; install it, and check that it is on your PATH",
                tools = names.join(&format!(" {} ", say!("or")))
            ))
        }))
    }

    /// With the program's full path. `None` if it is not on the PATH.
    fn located(&self) -> Option<Self> {
        let mut tool = self.clone();
        tool.command[0] = on_path(&self.command[0])?.to_string_lossy().into_owned();
        for program in self.command.iter().filter_map(|word| on_path(word)) {
            tool.installed_at(&program);
        }
        Some(tool)
    }

    /// Runs it with these arguments. `None` if it only says that it is not installed.
    pub fn ask(&self, arguments: &[&str], builder: &Builder) -> Result<Option<Run>, StressError> {
        let cancel = builder.grader.cancel;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).args(arguments).stdin(Stdio::null());
        command.envs(TEMPORARY_FOLDERS.map(|variable| (variable, builder.folder)));
        let run = process::run(command, &Bounds::of(QUESTION_LIMITS), &|| cancel.check().is_err())?;
        cancel.check()?;
        match run.ending {
            Ending::Finished => Ok(Some(run)),
            Ending::Exited(NOT_INSTALLED) => Ok(None),
            _ => Err(self.broken(&(run.errors + &run.output))),
        }
    }

    pub fn broken(&self, said: &str) -> StressError {
        StressError::Unusable(
            say!("`{tool}` does not work here:", tool = self.name()) + "\n" + said,
        )
    }

    /// Runs `program` from now on, and not the version manager's stand-in that was on the PATH.
    pub fn really_is(&mut self, program: &Path) {
        self.command = vec![program.to_string_lossy().into_owned()];
        self.needs.readable.clear();
        self.installed_at(program);
    }

    /// Lets it read `program`, and all that was installed with that.
    pub fn installed_at(&mut self, program: &Path) {
        let real = fs::canonicalize(program).ok();
        for program in [program].into_iter().chain(real.as_deref()) {
            self.needs.readable.push(program.to_owned());
            let bin = program.parent().filter(|folder| folder.ends_with("bin"));
            if let Some(prefix) = bin.and_then(Path::parent) {
                self.installed_in(prefix);
            }
        }
    }

    pub fn installed_in(&mut self, prefix: &Path) {
        for entry in fs::read_dir(prefix).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            // A compiler may keep a C library in a folder that is named for its target.
            let is_target = name.contains("-linux-") || name.contains("-apple-darwin");
            if is_target || INSTALLED_PARTS.contains(&name.as_str()) {
                self.needs.readable.push(entry.path());
            }
        }
    }

    /// Lets it use the assembler and the linker, and the paths that the user gave it.
    pub fn links(&mut self) {
        for program in ["cc", "as", "ld"].into_iter().filter_map(on_path) {
            self.installed_at(&program);
        }
        for variable in SEARCH_PATHS {
            self.needs.pass_paths(variable);
        }
        self.needs.readable.extend(self.flags.iter().flat_map(|flag| paths_in(flag)));
    }

    /// The whole command line, with `arguments` before the user's flags.
    pub fn line(&self, arguments: Vec<OsString>) -> Vec<OsString> {
        let command = self.command.iter().map(OsString::from);
        command.chain(arguments).chain(self.flags.iter().map(OsString::from)).collect()
    }
}

fn on_path(program: &str) -> Option<PathBuf> {
    path::absolute(which::which(program).ok()?).ok()
}

/// The paths in a flag such as `-Iinclude`, `--sysroot=/sdk` or `-Wl,-rpath,lib`.
pub fn paths_in(flag: &str) -> Vec<PathBuf> {
    const JOINED: [&str; 9] =
        ["-I", "-L", "-B", "-F", "-isystem", "-iquote", "-idirafter", "-include", "@"];
    let is_macro = flag.starts_with("-D") && !flag.contains('/');
    let joined = JOINED.iter().find_map(|option| flag.strip_prefix(option));
    let pieces = flag.split([',', '=']).chain(joined).map(|piece| piece.trim_matches('"'));
    pieces
        .filter(|it| !is_macro && !it.is_empty() && !it.starts_with('-'))
        .map(Into::into)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_holds_a_command_and_its_flags() {
        let tool = Tool::parse(r#"ccache "C:\My Tools\g++"  -O1 -I 'a b'"#).unwrap_or_default();
        assert_eq!(tool.command, ["ccache", r"C:\My Tools\g++"]);
        assert_eq!(tool.flags, ["-O1", "-I", "a b"]);
        assert!(Tool::parse(" ").is_none());
    }

    #[test]
    fn paths_are_found_in_flags() {
        let flags = ["-Ia b", "-O2", "c", "--sysroot=/d", "-Wl,-rpath,e", "-DNAME=tests"];
        let paths: Vec<_> = flags.into_iter().flat_map(paths_in).collect();
        assert_eq!(paths, ["a b", "c", "/d", "e"].map(PathBuf::from));
    }
}
