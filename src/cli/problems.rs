//! `validate` and `gen`.

use std::io::Write;
use std::path::Path;

use super::arguments::{Gen, Running, Validate};
use super::batch::Wanted;
use super::{Exit, Outcome, Shell, read};
use crate::diagnostic::Code;
use crate::diagnostic::characters::sanitised;
use crate::interpreter::Parameters;
use crate::judge::{Case, Problem};
use crate::session::Status;
use crate::stress;
use crate::text::grouped;

impl Shell {
    pub fn validate(&mut self, arguments: &Validate) -> Outcome {
        let problem = arguments.problem;
        let is_one_file = matches!(&arguments.paths[..], [path] if !path.is_dir());
        self.for_each_file(&arguments.paths, Wanted::Inputs, |shell, file| {
            let verdict = match shell.legal_cases(problem, file)?.len() {
                1 => format!("legal for {problem}"),
                count => format!("all {} inputs are legal for {problem}", grouped(count)),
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
    pub fn legal_cases(&mut self, problem: Problem, file: &Path) -> Result<Vec<Case>, Exit> {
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

    pub fn generate(&mut self, arguments: &Gen) -> Outcome {
        write!(
            self.out,
            "{}",
            stress::generate(arguments.problem, arguments.size, arguments.seed)
        )?;
        Ok(Status::Success)
    }
}
