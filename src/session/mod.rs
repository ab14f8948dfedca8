//! Loading and running sources, once or entry by entry.

mod convert;
mod interactive;
mod journal;
mod printer;
mod record;
mod solve;
mod status;
mod watch;

use std::path::PathBuf;
use std::rc::Rc;

pub use self::interactive::Interactive;
pub use self::printer::{Printer, Trace};
pub use self::status::Status;
pub use self::watch::Change;
use crate::budget::Cancel;
use crate::interpreter::{
    self, Compiled, Compiler, Event, Failure, Host, Loader, Mode, Program, Routine, Runtime, State,
};
use crate::judge;
use crate::source::{Source, Sources};
use crate::syntax::admit::admit;

/// A script or a judge input that has been read, but not yet decoded.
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
}

/// A [`Text`] that has been decoded.
pub struct Document {
    pub source: Rc<Source>,
    file: Option<(PathBuf, PathBuf)>,
}

pub struct Session {
    pub sources: Sources,
    program: Program,
    state: State,
    loader: Box<dyn Loader>,
    cancel: Cancel,
}

impl Session {
    pub fn new(loader: impl Loader + 'static, cancel: &Cancel, seed: i64) -> Self {
        Self {
            sources: Sources::default(),
            program: Program::default(),
            state: State::new(seed),
            loader: Box::new(loader),
            cancel: cancel.clone(),
        }
    }

    pub fn decode(&mut self, Text { name, file, bytes }: Text) -> Result<Document, Failure> {
        Ok(Document {
            source: admit(&mut self.sources, name, bytes).map_err(Failure::malformed)?,
            file,
        })
    }

    pub fn run(&mut self, text: Text, host: &mut dyn Host) -> Result<(), Failure> {
        let document = self.decode(text)?;
        let compiled = self.compile(&document, Mode::Script, host)?;
        self.execute(&compiled.routine, host)
    }

    /// Finds what can be found without running, and tells the host of any warnings.
    pub fn check(&mut self, text: Text, host: &mut dyn Host) -> Result<(), Failure> {
        let document = self.decode(text)?;
        let compiled = self.compile(&document, Mode::Script, host)?;
        compiled
            .foreseen
            .iter()
            .try_for_each(|warning| host.notify(Event::Warning(warning), &self.sources))
    }

    fn compile(
        &mut self,
        document: &Document,
        mode: Mode,
        host: &mut dyn Host,
    ) -> Result<Compiled, Failure> {
        let compiler = Compiler::new(
            &mut self.program,
            &mut self.state,
            &mut self.sources,
            &*self.loader,
            &self.cancel,
            mode,
        );
        let compiled = compiler.compile(
            &document.source,
            document.file.as_ref().map(|(path, identity)| (&**path, &**identity)),
        )?;
        compiled
            .warnings
            .iter()
            .try_for_each(|warning| host.notify(Event::Warning(warning), &self.sources))?;
        Ok(compiled)
    }

    fn execute(&mut self, routine: &Routine, host: &mut dyn Host) -> Result<(), Failure> {
        interpreter::run(
            routine,
            &mut self.state,
            Runtime { program: &self.program, sources: &self.sources, host, cancel: &self.cancel },
        )
    }
}

impl Document {
    pub fn is_judge_input(&self) -> bool {
        judge::is_judge_input(&self.source, self.file.as_ref().map(|(path, _)| &**path))
    }
}
