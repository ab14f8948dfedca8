//! Building a source file as the judge would, with the user's own tools.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use super::{java, process};
use crate::budget::Cancel;
use crate::diagnostic::io_reason;
use crate::source::decode;
use crate::stress::StressError;
use crate::stress::trial::{Ending, Run};

const BUILD_TIME: Duration = Duration::from_secs(120);
const SHOWN_LINES: usize = 40;

/// What `bits/stdc++.h` includes, for compilers that have none.
const STANDARD_HEADERS: &str = "\
    algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstddef cstdint \
    cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list \
    map memory numeric optional queue random set sstream stack string string_view tuple \
    type_traits unordered_map unordered_set utility variant vector";

/// Returns the command that runs the solution.
pub fn build(source: &Path, folder: &Path, cancel: &Cancel) -> Result<Vec<OsString>, StressError> {
    let ending = source.extension().and_then(|ending| ending.to_str()).map(str::to_ascii_lowercase);
    let build: fn(&Builder) -> Built = match ending.as_deref() {
        Some("cpp" | "cc" | "cxx") => |builder| builder.cpp(),
        Some("c") => |builder| builder.c(),
        Some("java") => |builder| builder.java(),
        Some("py") => |builder| builder.python(),
        Some("rs") => |builder| builder.rust(),
        Some("js") => |builder| builder.javascript(),
        _ => {
            return Err(StressError::Unusable(format!(
                "{} is not a .cpp, .c, .java, .py, .rs or .js file; to test any other program, \
                 put its command after `--`",
                source.display()
            )));
        }
    };
    let bytes = fs::read(source).map_err(|error| {
        StressError::Unusable(format!("cannot read {}: {}", source.display(), io_reason(&error)))
    })?;
    // A few unreadable bytes are usually in a comment, and otherwise the compiler will say.
    let text = decode(bytes).unwrap_or_else(|undecodable| undecodable.text);
    build(&Builder { source, text, folder, cancel })
}

type Built = Result<Vec<OsString>, StressError>;

struct Builder<'a> {
    source: &'a Path,
    /// The source in UTF-8.
    text: String,
    folder: &'a Path,
    cancel: &'a Cancel,
}

impl Builder<'_> {
    fn cpp(&self) -> Built {
        fs::create_dir_all(self.folder.join("include/bits"))?;
        let includes: String = STANDARD_HEADERS
            .split_whitespace()
            .map(|header| format!("#include <{header}>\n"))
            .collect();
        fs::write(self.folder.join("include/bits/stdc++.h"), includes)?;
        // `-idirafter` is searched last, so the compiler's own header wins.
        let compile = |standard| {
            self.native(
                &tools("CXX", &["g++", "clang++", "c++"]),
                "Main.cpp",
                &[standard, "-idirafter", "include"],
            )
        };
        compile("-std=gnu++17").or_else(|older| {
            if matches!(older, StressError::Stopped(_)) {
                Err(older)
            } else {
                compile("-std=gnu++20").map_err(|_| older)
            }
        })
    }

    fn c(&self) -> Built {
        self.native(&tools("CC", &["gcc", "clang", "cc"]), "Main.c", &["-std=gnu11", "-lm"])
    }

    fn native(&self, compilers: &[String], file: &str, flags: &[&str]) -> Built {
        let program = format!("Main{}", env::consts::EXE_SUFFIX);
        // Windows gives a program 1 MiB of stack, far less than the judge does.
        let stack = cfg!(windows).then_some("-Wl,--stack,268435456");
        let arguments: Vec<_> = [file, "-o", &program, "-O2", "-w", "-DONLINE_JUDGE", "-DBOJ"]
            .into_iter()
            .chain(flags.iter().copied())
            .chain(stack)
            .collect();
        self.compile(compilers, file, &arguments)?;
        Ok(vec![self.folder.join(program).into()])
    }

    fn rust(&self) -> Built {
        let program = format!("Main{}", env::consts::EXE_SUFFIX);
        self.compile(
            &tools("RUSTC", &["rustc"]),
            "Main.rs",
            &[
                "Main.rs",
                "-o",
                &program,
                "-O",
                "--edition=2021",
                "-Awarnings",
                "--cfg",
                "ONLINE_JUDGE",
            ],
        )?;
        Ok(vec![self.folder.join(program).into()])
    }

    fn java(&self) -> Built {
        let java::Names { file, main_class } = java::names(&self.text);
        self.compile(
            &["javac".to_owned()],
            &file,
            &["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-nowarn", "-d", "classes", &file],
        )?;
        let options = [
            "-Xss256m",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Dfile.encoding=UTF-8",
            "-DONLINE_JUDGE=1",
            "-DBOJ=1",
            "-cp",
            "classes",
        ];
        Ok(["java"]
            .into_iter()
            .chain(options)
            .chain([main_class.as_str()])
            .map(OsString::from)
            .collect())
    }

    /// Asks Python where it really is, as a launcher in front of it can cost more than a run.
    fn python(&self) -> Built {
        let check = "import sys; sys.tracebacklimit = 0; \
            compile(open('Main.py', encoding='utf-8').read(), 'Main.py', 'exec'); \
            print(sys.executable)";
        let names: &[&str] =
            if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };
        // A declaration of the old encoding would no longer be true.
        let declares_encoding = |line: &str| {
            line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
        };
        let lines = self.text.split_inclusive('\n').enumerate();
        let text = lines
            .map(|(index, line)| if index < 2 && declares_encoding(line) { "#\n" } else { line })
            .collect();
        let run = Builder { text, ..*self }.compile(
            &tools("PYTHON", names),
            "Main.py",
            &["-X", "utf8", "-c", check],
        )?;
        Ok([run.output.trim(), "-X", "utf8", "Main.py"].map(OsString::from).into())
    }

    fn javascript(&self) -> Built {
        self.compile(&["node".to_owned()], "Main.js", &["--check", "Main.js"])?;
        Ok(["node", "--stack-size=4000", "Main.js"].map(OsString::from).into())
    }

    /// Writes the source as `file`, and runs the first of `tools` that is installed.
    fn compile(
        &self,
        tools: &[String],
        file: &str,
        arguments: &[&str],
    ) -> Result<Run, StressError> {
        fs::write(self.folder.join(file), &self.text)?;
        for tool in tools {
            let mut command = Command::new(tool);
            command.args(arguments).current_dir(self.folder);
            // A compiler that is killed cannot remove its own temporary files.
            command.envs(["TMPDIR", "TMP", "TEMP"].map(|variable| (variable, self.folder)));
            let run = match process::run(command, "", BUILD_TIME, &|| self.cancel.check().is_err())
            {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                run => run.map_err(|error| {
                    StressError::Unusable(format!("cannot start {tool}: {}", io_reason(&error)))
                })?,
            };
            self.cancel.check()?;
            return if run.ending == Ending::Finished {
                Ok(run)
            } else {
                Err(self.compile_error(tool, file, &run))
            };
        }
        let tools = tools.iter().map(|tool| format!("`{tool}`")).collect::<Vec<_>>().join(" or ");
        Err(StressError::Unusable(format!(
            "cannot build {}: {tools} was not found; install it, and check that it is on your PATH",
            self.source.display()
        )))
    }

    fn compile_error(&self, tool: &str, file: &str, run: &Run) -> StressError {
        let name = self.source.display().to_string();
        let said = format!("{}{}", run.errors, run.output)
            .replace(&self.folder.join(file).display().to_string(), file)
            .replace(file, &name);
        let said = said.lines().take(SHOWN_LINES).collect::<Vec<_>>().join("\n");
        StressError::Unusable(match run.ending {
            Ending::TimedOut => format!("{tool} took too long on {name}:\n{said}"),
            _ => format!("{tool} could not compile {name}:\n{said}"),
        })
    }
}

/// The tool that the environment variable names, or else the usual ones.
fn tools(variable: &str, usual: &[&str]) -> Vec<String> {
    env::var(variable)
        .ok()
        .filter(|tool| !tool.is_empty())
        .map_or_else(|| usual.iter().map(|&tool| tool.to_owned()).collect(), |tool| vec![tool])
}
