//! `validate` and `gen`.

use std::io::Write;
use std::path::Path;

use super::arguments::{Gen, Running, Validate};
use super::{Exit, Outcome, Shell, read};
use crate::diagnostic::Code;
use crate::interpreter::Failure;
use crate::judge::{Case, Problem};
use crate::session::Status;
use crate::stress;

impl Shell {
    pub fn validate(&mut self, arguments: &Validate) -> Outcome {
        self.legal_case(arguments.problem, &arguments.file)?;
        writeln!(self.out, "legal for {}", arguments.problem)?;
        Ok(Status::Success)
    }

    /// An input that can be understood but breaks a limit is illegal, not malformed, even when
    /// it is so far out that the reader refuses it.
    pub fn legal_case(&mut self, problem: Problem, file: &Path) -> Result<Case, Exit> {
        let text = read(file)?;
        let mut is_illegal = false;
        let result = self.in_session(&Running::default(), None, |session, printer| {
            let checked = session.decode(text).and_then(|document| {
                let input = session.read_input(&document, printer)?;
                problem
                    .validate(&input, &document.source)
                    .map(|()| input.case)
                    .map_err(Failure::malformed)
            });
            let mut reports = checked.as_ref().err().into_iter().flat_map(Failure::reports);
            is_illegal = reports.any(|report| {
                matches!(
                    report.code,
                    Code::IllegalInput | Code::OutOfRange | Code::GridLimit | Code::GridTooSmall
                )
            });
            checked
        });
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
