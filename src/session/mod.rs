//! Loading and running sources: once, entry by entry with undo, or for an editor.
//!
//! It uses every folder above it, and reaches files and the screen only through a `Loader` and a
//! `Host`.

mod fall_watcher;
#[cfg(feature = "tools")]
pub mod ide;
#[cfg(feature = "cli")]
mod interactive;
#[cfg(feature = "cli")]
mod journal;
mod printer;
#[cfg(feature = "tools")]
mod record;
#[cfg(feature = "tools")]
mod recorder;
#[cfg(feature = "cli")]
mod several_inputs;
mod solve;
mod status;
#[cfg(feature = "cli")]
mod to_case;
#[cfg(feature = "tools")]
mod to_script;
#[cfg(feature = "cli")]
mod watch;

#[cfg(feature = "cli")]
use std::io;
#[cfg(feature = "cli")]
use std::path::Path;
use std::path::PathBuf;
use std::rc::Rc;

use self::fall_watcher::FallWatcher;
#[cfg(feature = "cli")]
pub use self::interactive::{Breakpoint, Call, FreshStart, Halt, Interactive, Move, Where};
#[cfg(feature = "cli")]
pub use self::journal::Destination;
pub use self::printer::Printer;
#[cfg(feature = "cli")]
pub use self::printer::Trace;
#[cfg(feature = "tools")]
pub use self::printer::WarningsOnly;
#[cfg(feature = "tools")]
pub use self::record::Recorded;
#[cfg(feature = "tools")]
pub use self::recorder::{Recorder, StepControl};
pub use self::status::Status;
#[cfg(feature = "cli")]
pub use self::watch::Change;
use crate::base::budget::Cancel;
#[cfg(feature = "tools")]
use crate::base::budget::limits;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, SourceId, Sources};
use crate::script;
use crate::script::interpreter::{
    self, Compiled, Event, Failure, Host, Loader, Mode, Parameters, Program, Routine, Runtime,
    State, Survey, Workspace, admit,
};
#[cfg(feature = "cli")]
use crate::script::interpreter::{Loaded, TestBlock};

/// A script or a judge input that has been read, but not yet decoded.
#[derive(Clone)]
pub struct Text {
    /// What reports call it.
    pub name: String,
    /// Its path and its identity, if it is a file.
    pub file: Option<(PathBuf, PathBuf)>,
    pub bytes: Vec<u8>,
}

impl Text {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), file: None, bytes: bytes.into() }
    }

    #[cfg(feature = "cli")]
    pub fn load(loader: &dyn Loader, path: &Path) -> io::Result<Self> {
        let Loaded { bytes, identity } = loader.load(path, limits::SOURCE_BYTES)?;
        Ok(Self {
            name: path.display().to_string(),
            file: Some((path.to_owned(), identity)),
            bytes,
        })
    }
}

/// A [`Text`] that has been decoded.
#[derive(Clone)]
pub struct Document {
    pub source: Rc<Source>,
    file: Option<(PathBuf, PathBuf)>,
}

pub struct Session {
    pub sources: Sources,
    pub parameters: Parameters,
    /// Filled in by loading, if it is there.
    pub survey: Option<Survey>,
    program: Program,
    state: State,
    /// The judge inputs that have been run or compiled.
    inputs: Vec<SourceId>,
    loader: Box<dyn Loader>,
    cancel: Cancel,
}

impl Session {
    pub fn new(loader: impl Loader + 'static, cancel: &Cancel, seed: i64) -> Self {
        Self {
            sources: Sources::default(),
            parameters: Parameters::default(),
            survey: None,
            program: Program::default(),
            state: State::new(seed),
            inputs: Vec::new(),
            loader: Box::new(loader),
            cancel: cancel.clone(),
        }
    }

    pub fn decode(&mut self, Text { name, file, bytes }: Text) -> Result<Document, Failure> {
        let source = admit(&mut self.sources, name, bytes).map_err(Failure::malformed)?;
        Ok(Document { source, file })
    }

    pub fn run(&mut self, text: Text, host: &mut dyn Host) -> Result<(), Failure> {
        match self.begin(text, host)? {
            Some(script) => self.execute(&script.routine, host),
            None => Ok(()),
        }
    }

    /// Compiles a script, for the caller to execute. A judge input is answered at once.
    pub fn begin(&mut self, text: Text, host: &mut dyn Host) -> Result<Option<Compiled>, Failure> {
        let document = self.decode(text)?;
        if document.is_judge_input() {
            self.parameters.require_known()?;
            self.inputs.push(document.source.id);
            return self.answer_first(&document, host).map(|()| None);
        }
        self.compile(&document, Mode::Script, host).map(Some)
    }

    /// Executes a test's block, and then undoes all that it did.
    #[cfg(feature = "cli")]
    pub fn execute_test(&mut self, test: &TestBlock, host: &mut dyn Host) -> Result<(), Failure> {
        let before = self.state.save();
        let result = self.execute(&test.body, host);
        self.state.restore(before);
        result
    }

    /// Whether any `expect` has run, outside the tests.
    #[cfg(feature = "cli")]
    pub fn has_expected(&self) -> bool {
        self.state.has_expected
    }

    /// Finds what can be found without running, and tells the host of any warnings.
    #[cfg(feature = "tools")]
    pub fn check(&mut self, text: Text, host: &mut dyn Host) -> Result<(), Failure> {
        let document = self.decode(text)?;
        self.compile(&document, Mode::Checked, host)?;
        let floating: Vec<_> = self.state.floating_warnings().take(limits::REPORTS).collect();
        self.warn(&floating, host)
    }

    fn warn<'a>(
        &self,
        warnings: impl IntoIterator<Item = &'a Diagnostic>,
        host: &mut dyn Host,
    ) -> Result<(), Failure> {
        let mut warnings = warnings.into_iter();
        warnings.try_for_each(|warning| host.notify(Event::Warning(warning), &self.sources))
    }

    fn compile(
        &mut self,
        document: &Document,
        mode: Mode,
        host: &mut dyn Host,
    ) -> Result<Compiled, Failure> {
        let workspace = Workspace {
            program: &mut self.program,
            state: &mut self.state,
            sources: &mut self.sources,
            parameters: &mut self.parameters,
            loader: &*self.loader,
            cancel: &self.cancel,
            survey: self.survey.as_mut(),
        };
        let file = document.file.as_ref().map(|(path, identity)| (&**path, &**identity));
        let compiled = interpreter::load(&document.source, file, mode, workspace)?;
        if mode.is_whole_script() {
            self.parameters.require_known()?;
        }
        self.inputs.extend(&compiled.inputs);
        self.warn(&compiled.warnings, host)?;
        Ok(compiled)
    }

    pub fn execute(&mut self, routine: &Routine, host: &mut dyn Host) -> Result<(), Failure> {
        self.on_machine(host, |state, runtime| interpreter::run(routine, state, runtime))
    }

    fn on_machine<T>(
        &mut self,
        host: &mut dyn Host,
        work: impl FnOnce(&mut State, Runtime) -> T,
    ) -> T {
        let host = &mut FallWatcher { host, inputs: self.inputs.clone() };
        let Self { program, sources, cancel, state, .. } = self;
        work(state, Runtime { program, sources, host, cancel })
    }
}

impl Document {
    pub fn is_judge_input(&self) -> bool {
        script::is_judge_input(&self.source, self.file.as_ref().map(|(path, _)| &**path))
    }
}
