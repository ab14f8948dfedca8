//! Running a script: for the page, or to a file.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::json;
use super::script::{Edit, Script, Stretch};
use crate::budget::{Cancel, limits};
use crate::diagnostic::{Diagnostic, NO_TERMINAL};
use crate::editor::{fix_title, mark_text};
use crate::files::NoFiles;
use crate::interpreter::{Event, Failure, Host};
use crate::judge::is_judge_input;
use crate::session::{Printer, Recorder, Session, Text};
use crate::source::Sources;
use crate::view::{Format, Replay};

/// More would be slow to draw at every keystroke. A judge input has at most 100.
const PICTURED_STEPS: u64 = 250;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ show(text: string): void; picture(json: string): void }")]
    pub type Screen;

    /// Takes a `Picture` as soon as it is complete, which may be long before the run ends.
    #[wasm_bindgen(method)]
    fn picture(this: &Screen, json: &str);

    /// Takes what the command would write to a terminal, as it is written.
    #[wasm_bindgen(method)]
    fn show(this: &Screen, text: &str);
}

impl Write for &Screen {
    /// The printer writes only whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.show(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A host that also records, for as long as there is room. That never ends the run.
struct Watching<'a> {
    printer: Printer<'a>,
    /// `None` once its picture has been shown.
    recorder: Option<Recorder>,
    screen: &'a Screen,
    is_judge_input: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Picture {
    /// The player's JSON, if there was a world to draw.
    replay: Option<String>,
    is_judge_input: bool,
    /// Whether the run went on past the end of the replay.
    is_cut_short: bool,
    has_failed: bool,
}

/// Why a recording ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Full,
    Failed,
    Finished,
}

impl Watching<'_> {
    fn show_picture(&mut self, end: End, sources: &Sources) {
        let Some(recorder) = self.recorder.take() else { return };
        let replay = Replay::new(recorder.into_sections());
        self.screen.picture(&json(&Picture {
            replay: (!replay.sections.is_empty()).then(|| replay.player_data(sources)),
            is_judge_input: self.is_judge_input,
            is_cut_short: end == End::Full,
            has_failed: end == End::Failed,
        }));
    }
}

impl Host for Watching<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        if let Some(recorder) = &mut self.recorder
            && (recorder.hear(event).is_err() || recorder.has_passed_wanted_steps())
        {
            self.show_picture(End::Full, sources);
        }
        self.printer.notify(event, sources)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    /// Of a failure, drawn as for a terminal.
    reports: String,
    marks: Vec<Mark>,
}

#[derive(Serialize)]
struct Mark {
    #[serde(flatten)]
    at: Stretch,
    severity: &'static str,
    message: String,
    fix: Option<Remedy>,
}

#[derive(Serialize)]
struct Remedy {
    title: String,
    edit: Edit,
}

fn mark(report: &Diagnostic, script: &Script) -> Mark {
    Mark {
        at: script.stretch(report.span().unwrap_or_default().range()),
        severity: report.severity.name(),
        message: mark_text(report),
        fix: report.fix.as_ref().map(|fix| Remedy {
            title: fix_title(fix),
            edit: Edit { at: script.stretch(fix.span.range()), insert: fix.replacement.clone() },
        }),
    }
}

fn new_session() -> Session {
    Session::new(NoFiles, &Cancel::default(), 0)
}

fn drawn(failure: &Failure, sources: &Sources, width: usize) -> String {
    failure.reports().iter().map(|report| report.draw(sources, width)).collect()
}

/// Reports are drawn to fit `width` columns.
#[wasm_bindgen]
pub fn run(text: String, width: usize, screen: &Screen) -> String {
    let script = Script::new(text);
    let mut session = new_session();
    let mut marks = Vec::new();
    let mut warn = |warning: &Diagnostic, sources: &Sources| {
        screen.show(&warning.draw(sources, width));
        if marks.len() < limits::REPORTS {
            marks.push(mark(warning, &script));
        }
    };
    let mut out = screen;
    let mut host = Watching {
        printer: Printer::new(&mut out, &mut warn, None),
        recorder: Some(Recorder::new(Format::Html, 1..=PICTURED_STEPS)),
        screen,
        is_judge_input: is_judge_input(&script.source, None),
    };
    let failure = session.run(script.text(), &mut host).err();
    host.show_picture(
        if failure.is_some() { End::Failed } else { End::Finished },
        &session.sources,
    );
    marks.extend(failure.iter().flat_map(Failure::reports).map(|report| mark(report, &script)));
    json(&Outcome {
        reports: failure.iter().map(|failure| drawn(failure, &session.sources, width)).collect(),
        marks,
    })
}

/// Does `work` in a new session, and drops what it prints. The error is its reports.
fn quietly(
    work: impl FnOnce(&mut Session, &mut dyn Host) -> Result<String, Failure>,
) -> Result<String, String> {
    let mut session = new_session();
    let result = work(&mut session, &mut Printer::new(&mut io::sink(), &mut |_, _| (), None));
    result.map_err(|failure| drawn(&failure, &session.sources, NO_TERMINAL))
}

/// What `dripstone render` writes to `file`, whose ending chooses the format. With any other ending
/// it is the player's JSON.
#[wasm_bindgen]
pub fn render(
    text: String,
    title: &str,
    file: &str,
    first: u32,
    last: u32,
) -> Result<String, String> {
    quietly(|session, host| {
        let format = Format::of(Path::new(file));
        let steps = first.into()..=last.into();
        let text = Text::new(title, text);
        let mut replay = session.record(text, format.unwrap_or(Format::Html), steps, host)?;
        title.clone_into(&mut replay.title);
        Ok(match format {
            Some(format) => replay.draw(format, &session.sources),
            None => replay.player_data(&session.sources),
        })
    })
}

#[wasm_bindgen(js_name = toScript)]
pub fn to_script(input: String) -> Result<String, String> {
    quietly(|session, host| session.convert_to_script(Script::new(input).text(), host))
}
