//! Checking the names in `--set` against all the tests, before any of them runs.

use super::execute::prepare;
use super::{GoldenTest, Options};
use crate::base::budget::{Cancel, Stop};
use crate::session::WarningsOnly;

/// A message on a name that no test declares.
pub fn unknown_parameter(
    tests: &[GoldenTest],
    options: &Options,
    cancel: &Cancel,
) -> Result<Option<String>, Stop> {
    let mut parameters = options.parameters.clone();
    for test in tests {
        if parameters.unknown().is_none() {
            break;
        }
        // Whatever is wrong with a test is reported when it runs.
        let Ok((mut session, text)) = prepare(test, options, cancel) else { continue };
        let _ = cancel
            .within(Some(options.timeout), || session.check(text, &mut WarningsOnly(|_, _| ())));
        cancel.check()?;
        parameters.declared.append(&mut session.parameters.declared);
    }
    Ok(parameters.unknown())
}
