//! Running a script: for the page, or to a file.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use super::json;
use super::script::{Edit, Script, Stretch};
use crate::base::budget::{Cancel, limits};
use crate::base::diagnostic::{Diagnostic, NO_TERMINAL};
use crate::base::source::Sources;
use crate::replay::Format;
use crate::script::interpreter::{Event, Failure, Host, NoFiles};
use crate::script::is_judge_input;
use crate::session::ide::{Analysis, fix_title, mark_text};
use crate::session::{Printer, Recorded, Recorder, Session, StepControl, Text, WarningsOnly};

/// More would be slow to draw at every keystroke. A judge input has at most 100.
const PICTURED_STEPS: u64 = 250;
/// Stopping a run ends its worker, so the picture is sent again after each of this many first
/// sections. There is a limit because each picture repeats all the sections before it.
const DRAFTED_SECTIONS: usize = 10;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ show(text: string): void; picture(json: string): void }")]
    pub type Screen;

    /// Takes drafts of a `Picture`, and then the whole, which may be long before the run ends.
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
    /// `None` once its whole picture has been shown.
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
    end: End,
}

/// Why a recording ends.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
enum End {
    /// It is a draft, and more may follow.
    Unfinished,
    /// The run went on past the end of the replay.
    Full,
    Failed,
    Finished,
}

impl Watching<'_> {
    fn show_picture(&mut self, end: End, sources: &Sources) {
        let Some(recorder) = &mut self.recorder else { return };
        let replay = recorder.player_data(sources);
        self.screen.picture(&json(&Picture { replay, is_judge_input: self.is_judge_input, end }));
        if end != End::Unfinished {
            self.recorder = None;
        }
    }
}

impl Host for Watching<'_> {
    fn notify(&mut self, event: Event, sources: &Sources) -> Result<(), Failure> {
        if let Some(recorder) = &mut self.recorder {
            let sections = recorder.section_count();
            if recorder.hear(event).is_err() || recorder.has_passed_wanted_steps() {
                self.show_picture(End::Full, sources);
            } else if sections < DRAFTED_SECTIONS && recorder.section_count() > sections {
                self.show_picture(End::Unfinished, sources);
            }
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
        recorder: Some(Recorder::new(Format::Html, 1..=PICTURED_STEPS, StepControl::DownloadMenu)),
        screen,
        is_judge_input: is_judge_input(&script.source, None),
    };
    let failure = session.run(script.text(), &mut host).err();
    host.show_picture(
        if failure.is_some() { End::Failed } else { End::Finished },
        &session.sources,
    );
    marks.extend(failure.iter().flat_map(Failure::reports).map(|report| mark(report, &script)));
    let checked = Analysis::of(script.text(), NoFiles);
    let lints = checked.reports.iter().filter(|report| report.code.is_lint());
    marks.extend(lints.map(|report| mark(report, &script)));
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
    let result = work(&mut session, &mut WarningsOnly(|_, _| ()));
    result.map_err(|failure| drawn(&failure, &session.sources, NO_TERMINAL))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Rendering {
    /// What `dripstone render` writes. For an ending that it does not know, the player's JSON.
    contents: String,
    has_failed_expect: bool,
}

/// A `Rendering` for `file`, whose ending chooses the format.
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
        let recorder =
            Recorder::new(format.unwrap_or(Format::Html), steps, StepControl::DownloadMenu);
        let Recorded { mut replay, failed_expect } =
            session.record(Text::new(title, text), recorder, host)?;
        title.clone_into(&mut replay.title);
        let contents = match format {
            Some(format) => replay.draw(format, &session.sources),
            None => replay.player_data(&session.sources),
        };
        Ok(json(&Rendering { contents, has_failed_expect: failed_expect.is_some() }))
    })
}

#[wasm_bindgen(js_name = toScript)]
pub fn to_script(input: String) -> Result<String, String> {
    quietly(|session, host| session.convert_to_script(Script::new(input).text(), host))
}
