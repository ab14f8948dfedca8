//! `fmt`.

use std::io::Write;
use std::path::Path;

use super::arguments::Fmt;
use super::many_files::Wanted;
use super::{Exit, Outcome, Shell, read};
use crate::app::console;
use crate::app::files::{self, Existing};
use crate::base::budget::limits;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::characters::sanitised;
use crate::base::i18n::say;
use crate::base::source::{Sources, encode_like, has_ending};
use crate::script;
use crate::script::format::{format, too_large};
use crate::script::interpreter::admit;
use crate::session::{Status, Text};

impl Shell {
    pub fn format(&mut self, arguments: &Fmt) -> Outcome {
        self.for_each_file(&arguments.paths, Wanted::Scripts, |shell, path| {
            shell.format_file(path, arguments.check)
        })
    }

    fn format_file(&mut self, path: &Path, only_checks: bool) -> Outcome {
        let text = read(path)?;
        let changed = formatted(&text, path)?.filter(|bytes| *bytes != text.bytes);
        self.cancel.check()?;
        match changed {
            Some(_) if only_checks => {
                writeln!(
                    self.out,
                    "{}",
                    say!("{name} is not formatted", name = sanitised(&text.name))
                )?;
                self.out.flush()?;
                return Ok(Status::Wrong);
            }
            None if only_checks => {}
            // An editor replaces its buffer with this, so it is written even if it is the same.
            _ if text.file.is_none() => self.out.write_all(&changed.unwrap_or(text.bytes))?,
            Some(bytes) => files::write(path, bytes, Existing::ReplaceIfStill(&text.bytes))
                .map_err(|error| Exit::cannot_write(path, &error))?,
            None => {}
        }
        Ok(Status::Success)
    }
}

/// The script in the one style and in its own encoding. A judge input gives nothing.
fn formatted(text: &Text, path: &Path) -> Result<Option<Vec<u8>>, Exit> {
    let name = &text.name;
    let mut sources = Sources::default();
    let source = admit(&mut sources, name.clone(), text.bytes.clone())
        .map_err(|report| malformed(&[report], &sources))?;
    if has_ending(path, "in") || script::is_judge_input(&source, Some(path)) {
        console::warning(&say!("{name} is a judge input, so it is left as it is", name));
        return Ok(None);
    }
    let script = format(&source).map_err(|reports| malformed(&reports, &sources))?;
    let bytes = encode_like(&text.bytes, &script).ok_or_else(|| {
        Exit::Unusable(say!("cannot format {name}: in its encoding it would be read as other text; save it as UTF-8", name))
    })?;
    if bytes.len() > limits::SOURCE_BYTES {
        return Err(malformed(&[too_large(&source)], &sources));
    }
    Ok(Some(bytes))
}

fn malformed(reports: &[Diagnostic], sources: &Sources) -> Exit {
    reports.iter().for_each(|report| console::report(report, sources));
    Exit::Reported(Status::Malformed)
}
