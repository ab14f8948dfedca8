//! `:edit`.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use super::Repl;
use crate::base::diagnostic::{io_reason, quoted};
use crate::base::i18n::say;
use crate::base::source::decode;
use crate::base::text::command_words;

const USUAL_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };

impl Repl<'_> {
    pub fn edit(&mut self) -> io::Result<()> {
        self.screen.out.flush()?;
        // A file that failed to open is the likeliest one to need editing.
        let unopened = self.last_read.as_deref().filter(|_| !self.session.has_open_file());
        let outcome = match self.session.open_path().or(unopened) {
            Some(path) => self.run_editor(path).map(|()| None),
            None => self.edit_last_entry().map(Some),
        };
        match outcome {
            Ok(None) => self.reload(),
            Ok(Some(entry)) => {
                self.edited = Some(entry);
                Ok(())
            }
            Err(reason) => self.screen.refuse(&reason),
        }
    }

    fn edit_last_entry(&self) -> Result<String, String> {
        let unusable =
            |error| say!("cannot use a temporary file: {reason}", reason = io_reason(&error));
        let folder = tempfile::tempdir().map_err(unusable)?;
        let path = folder.path().join("entry.drip");
        fs::write(&path, format!("{}\n", self.last_entry)).map_err(unusable)?;
        self.run_editor(&path)?;
        Ok(decode(fs::read(&path).map_err(unusable)?).unwrap_or_else(|damaged| damaged.text))
    }

    fn run_editor(&self, path: &Path) -> Result<(), String> {
        let mut settings = ["VISUAL", "EDITOR"].into_iter().flat_map(env::var);
        let setting = settings.find(|it| !it.trim().is_empty()).unwrap_or(USUAL_EDITOR.to_owned());
        let words = if Path::new(&setting).is_file() {
            vec![setting.clone()]
        } else {
            command_words(&setting)
        };
        let (program, options) = words.split_first().unwrap_or((&setting, &[]));
        // On Windows, only this finds a `code.cmd`.
        let mut command = Command::new(which::which(program).unwrap_or(program.into()));
        // What is left in a pipe is the REPL's.
        let input = if self.is_piped { Stdio::null() } else { Stdio::inherit() };
        let status = command.args(options).arg(Path::new(".").join(path)).stdin(input).status();
        let editor = quoted(&setting);
        match status {
            Ok(status) if status.success() => Ok(()),
            Ok(_) => Err(say!("the editor {editor} failed, so nothing was taken", editor)),
            Err(error) => Err(say!(
                "cannot start the editor {editor}: {reason}; set `EDITOR` to yours",
                editor,
                reason = io_reason(&error)
            )),
        }
    }
}
