//! Solving and validating every judge input in a file.

use super::{Document, Session, Status, Text};
use crate::base::budget::limits;
use crate::base::diagnostic::Diagnostic;
use crate::puzzle::input::{self, Case, Input, Problem};
use crate::script::interpreter::{Failure, Host};

impl Session {
    fn read_inputs(&self, document: &Document, host: &mut dyn Host) -> Result<Vec<Input>, Failure> {
        let file = input::read(&document.source).and_then(|file| file.into_all(&document.source));
        let (inputs, ignored) = file.map_err(Failure::malformed)?;
        self.warn(&ignored, host)?;
        Ok(inputs)
    }

    /// Every input of a file, if all are legal, and whether the answers written there are right.
    pub fn legal_cases(
        &mut self,
        problem: Problem,
        text: Text,
        host: &mut dyn Host,
    ) -> Result<(Vec<Case>, Status), Failure> {
        let document = self.decode(text)?;
        let inputs = self.read_inputs(&document, host)?;
        let violations =
            inputs.iter().filter_map(|input| problem.validate(input, &document.source).err());
        let violations: Vec<Diagnostic> = violations.take(limits::REPORTS).collect();
        if !violations.is_empty() {
            return Err(Failure::Malformed(violations));
        }
        let mut status = Status::Success;
        for input in &inputs {
            if let Some(wrong) = input.check_written(&self.cancel)? {
                self.warn([&wrong], host)?;
                status = Status::Wrong;
            }
        }
        Ok((inputs.into_iter().map(|input| input.case).collect(), status))
    }

    /// The status says whether the answers written in the file are right.
    pub fn solve_all(&mut self, text: Text, host: &mut dyn Host) -> Result<Status, Failure> {
        let document = self.decode(text)?;
        let mut status = Status::Success;
        for input in self.read_inputs(&document, host)? {
            let world = self.answer(&input, &document, host)?;
            if let Some(wrong) = input.written.and_then(|written| written.check(&world)) {
                self.warn([&wrong], host)?;
                status = Status::Wrong;
            }
        }
        Ok(status)
    }
}
