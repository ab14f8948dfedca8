//! Files and their includes.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::calls::may_shadow_a_builtin;
use super::{Compiler, File};
use crate::budget::{Stop, limits};
use crate::diagnostic::{Code, Diagnostic, clipped, io_reason};
use crate::interpreter::outline::Role;
use crate::interpreter::state::Unit;
use crate::judge;
use crate::notation::grouped;
use crate::source::{Source, Span};
use crate::syntax::admit::{admit, too_much_source};

impl Compiler<'_> {
    pub(super) fn file(
        &mut self,
        source: &Source,
        file: Option<(&Path, &Path)>,
        unit: Unit,
    ) -> Result<(), Stop> {
        let path = file.map(|(path, _)| path);
        let folder = path.and_then(Path::parent).map(Path::to_owned).unwrap_or_default();
        self.files.push(File {
            folder,
            identity: file.map(|(_, identity)| identity.to_owned()),
            unit,
            may_shadow_a_builtin: may_shadow_a_builtin(&source.text),
        });
        if judge::is_judge_input(source, path) {
            match judge::read(source) {
                Ok(input) => self.judge_input(input, source)?,
                Err(report) => self.errors.push(report),
            }
        } else {
            self.script(source)?;
        }
        self.files.pop();
        Ok(())
    }

    /// A file that cannot be included leaves its names unknown, and reporting those would be noise.
    pub(super) fn include(&mut self, written: &str, span: Span) -> Result<(), Stop> {
        if !self.blocks.is_empty() {
            self.not_at_top_level("include", span);
            self.lacks_a_file = true;
            return Ok(());
        }
        let path = self.files.last().map(|file| file.folder.join(written)).unwrap_or_default();
        match self.load(&path, span) {
            Ok((source, identity)) => {
                self.program.included_at.insert(source.id, span);
                let unit = self.state.names.unit_of(&identity);
                self.file(&source, Some((&path, &identity)), unit)?;
            }
            Err(report) if report.code == Code::SourceLimit => self.give_up(report),
            Err(report) => {
                self.lacks_a_file |= report.code != Code::CircularInclude;
                self.errors.push(report);
            }
        }
        self.role = Role::Omitted;
        Ok(())
    }

    fn load(&mut self, path: &Path, span: Span) -> Result<(Rc<Source>, PathBuf), Diagnostic> {
        self.files_read += 1;
        if self.files_read > limits::SOURCE_FILES {
            let title = format!(
                "the script reads more than the limit of {} files",
                grouped(limits::SOURCE_FILES)
            );
            return Err(Diagnostic::error(Code::SourceLimit, title)
                .label(span, "one too many")
                .help("A file counts each time that it is included."));
        }
        let name = path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
        let loaded = self
            .loader
            .load(path, limits::SOURCE_BYTES.saturating_sub(self.bytes_read))
            .map_err(|error| {
            Diagnostic::error(
                Code::MissingInclude,
                format!("cannot include {}", clipped(&name, 200)),
            )
            .label(span, io_reason(&error))
            .help("The path is relative to the file that has the `include`.")
        })?;
        self.bytes_read += loaded.bytes.len();
        if self.bytes_read > limits::SOURCE_BYTES {
            return Err(too_much_source()
                .label(span, "passed here")
                .help("A file counts each time that it is included."));
        }
        if self.files.iter().any(|file| file.identity.as_ref() == Some(&loaded.identity)) {
            return Err(Diagnostic::error(
                Code::CircularInclude,
                format!("{name} includes itself"),
            )
            .label(span, "this file is already being included")
            .help("Move what the files share into another one, and include that."));
        }
        Ok((admit(self.sources, name, loaded.bytes)?, loaded.identity))
    }
}
