//! `:save` and `:render`. Both start from the session as a script.

use std::io::{self, Write};
use std::path::Path;

use super::Repl;
use super::commands::path_of;
use crate::console;
use crate::diagnostic::{Code, io_reason};
use crate::files::{NoFiles, write_atomically};
use crate::interpreter::Failure;
use crate::session::{Printer, Session, Text};
use crate::source::has_ending;
use crate::text::{Locale, counted, say};
use crate::view::Format;

/// It becomes a replay's title.
fn session_name() -> &'static str {
    Locale::of_files().speak(|| say!("the session"))
}

impl Repl<'_> {
    pub fn save(&mut self, file: &str, replace: bool) -> io::Result<()> {
        let path = path_of(file);
        self.screen.out.flush()?;
        let Some(text) = self.saved_text(has_ending(&path, "in")) else {
            return self.screen.refuse(&say!("nothing was saved to {path}", path = path.display()));
        };
        let lines = counted(text.lines().count(), "line");
        match write_atomically(&path, &text, replace) {
            Ok(()) => {
                self.screen.aside(&say!("Saved {lines} to {path}.", lines, path = path.display()))
            }
            Err(error) => self.screen.refuse(&unwritten(&path, &error, &format!(":save! {file}"))),
        }
    }

    /// What to save: a judge input, or a script that is known to compile.
    fn saved_text(&self, is_judge_input: bool) -> Option<String> {
        self.in_fresh_session(|fresh, script| {
            let text = Text::new(session_name(), script.as_str());
            let mut sink = io::sink();
            if is_judge_input {
                let mut warn = console::report;
                let case =
                    fresh.convert_to_case(text, &mut Printer::new(&mut sink, &mut warn, None));
                case.map(|case| case.to_string())
            } else {
                fresh
                    .check(text, &mut Printer::new(&mut sink, &mut |_, _| (), None))
                    .map(|()| script)
            }
        })
    }

    pub fn render(&mut self, file: &str, replace: bool) -> io::Result<()> {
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
        match write_atomically(&path, &page, replace) {
            Ok(()) => self.screen.aside(&say!("Wrote {frames} to {name}.", frames, name)),
            Err(error) => {
                self.screen.refuse(&unwritten(&path, &error, &format!(":render! {file}")))
            }
        }
    }

    /// The page, and how many frames it has. The session's warnings have been shown already.
    fn drawing(&self, format: Format) -> Option<(String, usize)> {
        self.in_fresh_session(|fresh, script| {
            let replay = fresh.record(
                Text::new(session_name(), script),
                format,
                1..=u64::MAX,
                &mut Printer::new(&mut io::sink(), &mut |_, _| (), None),
            );
            let replay = replay.map_err(with_way_to_choose_steps)?;
            Ok((replay.draw(format, &fresh.sources), replay.frames().count()))
        })
    }

    /// Gives `work` a new session, and this one as a script. A failure is reported.
    fn in_fresh_session<T>(
        &self,
        work: impl FnOnce(&mut Session, String) -> Result<T, Failure>,
    ) -> Option<T> {
        let mut fresh = Session::new(NoFiles, self.cancel, 0);
        let result = self.cancel.within(self.timeout, || work(&mut fresh, self.session.script()));
        result.inspect_err(|failure| console::report_all(failure, &fresh.sources)).ok()
    }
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
