//! Reading `--set`.

use super::Exit;
use super::arguments::Setting;
use crate::app::console;
use crate::base::source::Sources;
use crate::script::interpreter::Parameters;
use crate::session::Status;

impl Setting {
    /// A value that does not parse is bad usage, not a malformed script.
    pub fn parameters(&self) -> Result<Parameters, Exit> {
        let mut parameters = Parameters::default();
        let mut sources = Sources::default();
        for (name, value) in &self.set {
            parameters.add(name, value, &mut sources).map_err(|failure| {
                console::report_all(&failure, &sources);
                Exit::Reported(Status::Unusable)
            })?;
        }
        Ok(parameters)
    }
}
