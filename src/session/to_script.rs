//! Turning a judge input into a script.

use super::{Session, Text};
use crate::base::diagnostic::characters::sanitised;
use crate::base::i18n::say;
use crate::base::source::Source;
use crate::base::text::lines;
use crate::script::interpreter::{Failure, Host, Mode};

impl Session {
    /// A script is checked, and comes back as it is but for the parameters.
    pub fn convert_to_script(
        &mut self,
        text: Text,
        host: &mut dyn Host,
    ) -> Result<String, Failure> {
        let document = self.decode(text)?;
        if document.is_judge_input() {
            self.parameters.require_known()?;
            return Ok(self.read_input(&document, host)?.case.to_script());
        }
        self.compile(&document, Mode::Script, host)?;
        let script = self.with_parameters_written(&document.source)?;
        Ok(lines(&script).map(|line| sanitised(line) + "\n").collect())
    }

    fn with_parameters_written(&self, source: &Source) -> Result<String, Failure> {
        let mut script = String::new();
        let mut at = 0;
        for &(original, replacement) in &self.parameters.replaced {
            if original.source != source.id {
                let file = &self.sources.get(original.source).name;
                return Err(Failure::Usage(say!(
                    "`--to script` cannot write a `--set` whose `let` is in {file}, an included \
                     file",
                    file
                )));
            }
            script += &source.text[at..original.start()];
            script += self.sources.slice(replacement);
            at = original.end();
        }
        Ok(script + &source.text[at..])
    }
}
