//! `:save` and `:render`. Both start from the session as a script.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use same_file::is_same_file;

use super::Repl;
use super::commands::path_of;
use crate::app::console;
use crate::app::files::{self, Disk, Existing, check_writable};
use crate::base::diagnostic::{Code, io_reason};
use crate::base::i18n::{Locale, counted, say};
use crate::base::source::{decode, encode_like, has_ending};
use crate::replay::Format;
use crate::script::interpreter::{Failure, NoFiles};
use crate::session::{
    Destination, Document, Recorded, Recorder, Session, StepControl, Text, WarningsOnly,
};

/// What reports call the session as a script. It is also the title of its replay.
fn session_name() -> &'static str {
    Locale::of_files().speak(|| say!("the session"))
}

impl Repl<'_> {
    pub fn save(&mut self, file: &str, existing: Existing) -> io::Result<()> {
        let path = path_of(file);
        self.screen.out.flush()?;
        let is_open = self.session.open_path().is_some_and(|open| is_same(open, &path));
        let saved = check_writable(&path, existing).and_then(|_| {
            match self.session.open_document().filter(|_| is_open).cloned() {
                Some(document) => self.save_over_open_file(&document, &path),
                None => {
                    let text = self.saved_text(&path, false);
                    text.map(|text| files::write(&path, &text, existing).map(|()| text)).transpose()
                }
            }
        });
        match saved {
            Ok(Some(text)) => {
                let lines = counted(text.lines().count(), "line");
                self.screen.aside(&say!("Saved {lines} to {path}.", lines, path = path.display()))
            }
            Ok(None) => {
                self.screen.refuse(&say!("nothing was saved to {path}", path = path.display()))
            }
            Err(error) => self.screen.refuse(&unwritten(&path, &error, &format!(":save! {file}"))),
        }
    }

    /// Nothing that the file holds may be lost. Gives the text, as [`Self::saved_text`] does.
    fn save_over_open_file(
        &mut self,
        document: &Document,
        path: &Path,
    ) -> io::Result<Option<String>> {
        let opened = &document.source.text;
        let on_disk = fs::read(path)?;
        let is_known = |text: String| text == *opened || Some(&text) == self.last_saved.as_ref();
        if !decode(on_disk.clone()).is_ok_and(is_known) {
            return Err(io::Error::other(say!(
                "it has been changed since it was opened; save under another name, or `:reload` it"
            )));
        }
        let text = if !self.session.has_typed_entries() {
            opened.clone()
        } else if document.is_judge_input() && !self.is_bare_input(opened) {
            return Err(io::Error::other(say!(
                "it holds more than its one input, and the rest would be lost; save under another name"
            )));
        } else {
            let Some(text) = self.saved_text(path, true) else { return Ok(None) };
            text
        };
        let bytes = encode_like(&on_disk, &text).unwrap_or_else(|| text.clone().into());
        files::write(path, bytes, Existing::ReplaceIfStill(&on_disk))?;
        self.last_saved = Some(text.clone());
        Ok(Some(text))
    }

    /// Whether a judge input has nothing else around it, such as its answer or further inputs.
    fn is_bare_input(&self, text: &str) -> bool {
        let mut session = Session::new(NoFiles, self.cancel, 0);
        let case = session.convert_to_case(Text::new("", text), &mut WarningsOnly(|_, _| ()));
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        case.is_ok_and(|case| squeezed(&case.to_string()) == squeezed(text))
    }

    /// What to save: a judge input, or a script that is known to compile. A failure is reported.
    fn saved_text(&self, path: &Path, is_open_file: bool) -> Option<String> {
        self.check_for_obstacles()?;
        let is_judge_input = has_ending(path, "in");
        if !is_judge_input && let Some(script) = self.script_with_includes(path, is_open_file) {
            return Some(script);
        }
        let destination = Destination { is_open_file, reaches_includes: false };
        self.in_fresh_session(destination, |fresh, script| {
            let text = Text::new(session_name(), script.as_str());
            if is_judge_input {
                Ok(fresh.convert_to_case(text, &mut WarningsOnly(console::report))?.to_string())
            } else {
                fresh.check(text, &mut WarningsOnly(|_, _| ())).map(|()| script)
            }
        })
    }

    /// The script with the open file's `include` lines, if they would still work from `path`.
    fn script_with_includes(&self, path: &Path, is_open_file: bool) -> Option<String> {
        let folder_of = |file: &Path| Path::new(".").join(file.parent().unwrap_or(file));
        if !is_same(&folder_of(self.session.open_path()?), &folder_of(path)) {
            return None;
        }
        let script = self.session.script(Destination { is_open_file, reaches_includes: true });
        // With its identity, saving over a library shows as a file that includes itself.
        let file = Some((path.to_owned(), path.canonicalize().unwrap_or_else(|_| path.to_owned())));
        let text = Text { file, ..Text::new(session_name(), script.as_str()) };
        let mut fresh = Session::new(Disk::default(), self.cancel, 0);
        let checked = fresh.check(text, &mut WarningsOnly(|_, _| ()));
        checked.ok().map(|()| script)
    }

    pub fn render(&mut self, file: &str, existing: Existing) -> io::Result<()> {
        let path = path_of(file);
        let name = path.display();
        let Some(format) = Format::of(&path) else {
            let message =
                say!("{name} must end in .html, .svg or .md, which chooses the format", name);
            return self.screen.refuse(&message);
        };
        if self.session.state().world().is_none() {
            return self.screen.refuse(say!("there is no world to draw yet"));
        }
        self.screen.out.flush()?;
        let Some((page, frames)) = self.drawing(format) else {
            return self.screen.refuse(&say!("nothing was written to {name}", name));
        };
        let frames = counted(frames, "frame");
        match files::write(&path, &page, existing) {
            Ok(()) => self.screen.aside(&say!("Wrote {frames} to {name}.", frames, name)),
            Err(error) => {
                self.screen.refuse(&unwritten(&path, &error, &format!(":render! {file}")))
            }
        }
    }

    /// The page, and how many frames it has. The session's warnings have been shown already.
    fn drawing(&self, format: Format) -> Option<(String, usize)> {
        self.check_for_obstacles()?;
        self.in_fresh_session(Destination::ANYWHERE, |fresh, script| {
            let recorded = fresh.record(
                Text::new(session_name(), script),
                Recorder::new(format, 1..=u64::MAX, StepControl::CommandLine),
                &mut WarningsOnly(|_, _| ()),
            );
            let Recorded { replay, failed_expect } = recorded.map_err(with_way_to_choose_steps)?;
            if let Some(failure) = &failed_expect {
                console::report_all(failure, &fresh.sources);
            }
            Ok((replay.draw(format, &fresh.sources), replay.frames().count()))
        })
    }

    /// `None` if no script can do what the session did. The reason is reported.
    fn check_for_obstacles(&self) -> Option<()> {
        self.session.obstacle_to_saving().map_or(Ok(()), Err).map_err(console::error).ok()
    }

    /// Gives `work` a new session, and this one as a script. A failure is reported.
    fn in_fresh_session<T>(
        &self,
        destination: Destination,
        work: impl FnOnce(&mut Session, String) -> Result<T, Failure>,
    ) -> Option<T> {
        let mut fresh = Session::new(NoFiles, self.cancel, 0);
        let result =
            self.cancel.within(self.timeout, || work(&mut fresh, self.session.script(destination)));
        result.inspect_err(|failure| console::report_all(failure, &fresh.sources)).ok()
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    // Comparing opens them, and a pipe could wait for ever.
    let is_plain = |path: &Path| path.is_file() || path.is_dir();
    is_plain(one) && is_plain(other) && is_same_file(one, other).unwrap_or(false)
}

/// The report on a long run advises an option that only the command line has.
fn with_way_to_choose_steps(failure: Failure) -> Failure {
    match failure {
        Failure::Runtime(report) if report.code == Code::NotDrawable => report
            .note(say!("For `--steps`, `:save` the session and use `dripstone render`."))
            .into(),
        _ => failure,
    }
}

/// `insisting` is the command that would replace the file.
fn unwritten(path: &Path, error: &io::Error, insisting: &str) -> String {
    let name = path.display();
    match error.kind() {
        io::ErrorKind::AlreadyExists => {
            say!("{name} already exists; `{insisting}` replaces it", name, insisting)
        }
        _ => say!("cannot write {name}: {reason}", name, reason = io_reason(error)),
    }
}
