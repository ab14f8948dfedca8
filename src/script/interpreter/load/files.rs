//! Reading included files, within the limits.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::admit::{admit, too_much_source};
use crate::base::budget::limits;
use crate::base::diagnostic::{Code, Diagnostic, clipped, io_reason};
use crate::base::i18n::{Phrase, grouped, say};
use crate::base::source::{Source, Sources, Span};
use crate::script::interpreter::host::Loader;

const COUNTS_EACH_TIME: Phrase = Phrase("A file counts each time that it is included.");

pub struct Files<'a> {
    pub sources: &'a mut Sources,
    loader: &'a dyn Loader,
    /// Each is included by the one before it.
    open: Vec<Open>,
    count: usize,
    bytes: usize,
}

struct Open {
    /// What its includes are relative to.
    folder: PathBuf,
    identity: Option<PathBuf>,
}

pub struct Included {
    pub source: Rc<Source>,
    pub path: PathBuf,
    pub identity: PathBuf,
}

impl<'a> Files<'a> {
    pub fn new(sources: &'a mut Sources, loader: &'a dyn Loader, first: &Source) -> Self {
        Self { sources, loader, open: Vec::new(), count: 1, bytes: first.text.len() }
    }

    pub fn enter(&mut self, file: Option<(&Path, &Path)>) {
        let (path, identity) = file.unzip();
        self.open.push(Open {
            folder: path.and_then(Path::parent).map(Path::to_owned).unwrap_or_default(),
            identity: identity.map(Path::to_owned),
        });
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }

    /// `span` is where the path is `written`.
    pub fn read(&mut self, written: &str, span: Span) -> Result<Included, Diagnostic> {
        self.count += 1;
        if self.count > limits::SOURCE_FILES {
            let limit = grouped(limits::SOURCE_FILES);
            let title = say!("the script reads more than the limit of {limit} files", limit);
            let report = Diagnostic::error(Code::SourceLimit, title);
            return Err(report.label(span, say!("one too many")).help(COUNTS_EACH_TIME));
        }
        let path = self.open.last().map(|file| file.folder.join(written)).unwrap_or_default();
        let name = path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
        let room = limits::SOURCE_BYTES.saturating_sub(self.bytes);
        let loaded = self.loader.load(&path, room).map_err(|error| {
            let title = say!("cannot include {name}", name = clipped(&name, 200));
            Diagnostic::error(Code::MissingInclude, title)
                .label(span, io_reason(&error))
                .help(say!("The path is relative to the file that has the `include`."))
        })?;
        self.bytes += loaded.bytes.len();
        if self.bytes > limits::SOURCE_BYTES {
            return Err(too_much_source().label(span, say!("passed here")).help(COUNTS_EACH_TIME));
        }
        if self.open.iter().any(|file| file.identity.as_ref() == Some(&loaded.identity)) {
            let title = say!("{name} includes itself", name);
            return Err(Diagnostic::error(Code::CircularInclude, title)
                .label(span, say!("this file is already being included"))
                .help(say!("Move what the files share into another one, and include that.")));
        }
        let source = admit(self.sources, name, loaded.bytes)?;
        Ok(Included { source, path, identity: loaded.identity })
    }
}
