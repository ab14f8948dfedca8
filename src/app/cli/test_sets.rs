//! Files of tests: `validate`, and reading and writing them for other commands.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::arguments::{Running, Validate};
use super::many_files::Wanted;
use super::{Exit, Outcome, Shell, read};
use crate::app::console;
use crate::app::files::{Existing, check_writable, write_together};
use crate::base::diagnostic::Code;
use crate::base::diagnostic::characters::sanitised;
use crate::base::i18n::{grouped, say};
use crate::base::source::decode;
use crate::base::text::lines;
use crate::judge::Test;
use crate::puzzle::input::{Case, Problem};
use crate::script::interpreter::Parameters;
use crate::session::Status;

/// The user's own tests. What is wrong with them has been reported.
pub struct GivenTests {
    /// The legal ones.
    pub tests: Vec<Test>,
    /// The worst of the files that were left out.
    pub status: Status,
    pub has_wrong_answer: bool,
    /// The inputs, and the names that their answers may have.
    pub files: Vec<PathBuf>,
}

impl Shell {
    pub fn validate(&mut self, arguments: &Validate) -> Outcome {
        let problem = arguments.problem;
        let is_one_file = matches!(&arguments.paths[..], [path] if !path.is_dir());
        self.for_each_file(&arguments.paths, Wanted::Inputs, |shell, file| {
            let verdict = match shell.legal_cases(problem, file)?.0.len() {
                1 => say!("legal for {problem}", problem),
                count => say!(
                    "all {count} inputs are legal for {problem}",
                    count = grouped(count),
                    problem
                ),
            };
            if !is_one_file {
                write!(shell.out, "{}: ", sanitised(&file.display().to_string()))?;
            }
            writeln!(shell.out, "{verdict}")?;
            shell.out.flush()?;
            Ok(Status::Success)
        })
    }

    /// An input that can be understood but breaks a limit is illegal, not malformed, even when
    /// it is so far out that the reader refuses it.
    fn legal_cases(&mut self, problem: Problem, file: &Path) -> Result<(Vec<Case>, Status), Exit> {
        let text = read(file)?;
        let mut is_illegal = false;
        let result = self.in_session(
            &Running::default(),
            Parameters::default(),
            None,
            |session, printer| {
                session.legal_cases(problem, text, printer).inspect_err(|failure| {
                    is_illegal = failure.reports().iter().any(|report| {
                        matches!(
                            report.code,
                            Code::IllegalInput
                                | Code::OutOfRange
                                | Code::GridLimit
                                | Code::GridTooSmall
                        )
                    });
                })
            },
        );
        result.map_err(|exit| if is_illegal { Exit::Reported(Status::Wrong) } else { exit })
    }

    pub fn given_tests(&mut self, problem: Problem, paths: &[PathBuf]) -> Result<GivenTests, Exit> {
        let mut tests = Vec::new();
        let mut has_wrong_answer = false;
        let mut files = Vec::new();
        let status = self.for_each_file(paths, Wanted::Inputs, |shell, file| {
            files.push(file.to_owned());
            files.extend(answer_files(file));
            let (cases, written) = shell.legal_cases(problem, file)?;
            has_wrong_answer |= !check_answer_file(file, &cases)? || written != Status::Success;
            let name = test_name(file, paths);
            let is_alone = cases.len() == 1;
            tests.extend((1..).zip(cases).map(|(number, case)| Test {
                name: if is_alone { name.clone() } else { format!("{name}#{number}") },
                case,
                is_given: true,
            }));
            Ok(Status::Success)
        })?;
        Ok(GivenTests { tests, status, has_wrong_answer, files })
    }
}

/// Without its ending, and without the folder that was asked for if there is just one.
fn test_name(file: &Path, paths: &[PathBuf]) -> String {
    let short = match paths {
        [folder] if folder.is_dir() => file.strip_prefix(folder).unwrap_or(file),
        [_] => file.file_name().map_or(file, Path::new),
        _ => file,
    };
    short.with_extension("").display().to_string()
}

fn answer_files(input: &Path) -> [PathBuf; 2] {
    ["out", "ans"].map(|ending| input.with_extension(ending))
}

/// Warns if the `.out` or `.ans` beside `input` is wrong, and returns whether all is well.
fn check_answer_file(input: &Path, cases: &[Case]) -> Result<bool, Exit> {
    let beside = answer_files(input);
    let Some(path) = beside.iter().find(|path| path.is_file()) else { return Ok(true) };
    let written = decode(read(path)?.bytes).unwrap_or_else(|undecodable| undecodable.text);
    let right: String = cases.iter().map(Case::answer).collect();
    let mut written = lines(&written).map(str::trim_end).filter(|line| !line.is_empty());
    let line = match right.lines().position(|line| written.next() != Some(line)) {
        Some(index) => index + 1,
        None if written.next().is_some() => right.lines().count() + 1,
        None => return Ok(true),
    };
    console::warning(&say!(
        "the answer in {path} is wrong from line {line}, so the right one is used; `dripstone \
         solve --all {input}` prints it",
        path = path.display(),
        line,
        input = input.display()
    ));
    Ok(false)
}

/// Writes `NAME.in` and `NAME.out` for each, or nothing if one of those is in the way.
pub fn write_tests(folder: &Path, tests: &[(String, Case)], replace: bool) -> Result<(), Exit> {
    let existing = Existing::replace_if(replace);
    let paths = |name: &str| {
        let input = folder.join(format!("{name}.in"));
        let [answer, other_answer] = answer_files(&input);
        // An old `.ans` would be the answer to another input.
        [input, answer].into_iter().chain(other_answer.exists().then_some(other_answer))
    };
    for path in tests.iter().flat_map(|(name, _)| paths(name)) {
        check_writable(&path, existing).map_err(|error| Exit::cannot_write(&path, &error))?;
    }
    fs::create_dir_all(folder).map_err(|error| {
        Exit::Unusable(say!(
            "cannot make the folder {folder}: {error}",
            folder = folder.display(),
            error
        ))
    })?;
    for (name, case) in tests {
        let (input, answer) = (case.to_string(), case.answer());
        let paths: Vec<_> = paths(name).collect();
        let texts = [&input, &answer, &answer].map(String::as_bytes);
        let files: Vec<_> = paths.iter().map(PathBuf::as_path).zip(texts).collect();
        write_together(&files, existing)
            .map_err(|(path, error)| Exit::cannot_write(path, &error))?;
    }
    Ok(())
}
