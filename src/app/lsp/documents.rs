//! The open texts, which win over the disk.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use lsp_types::{Diagnostic, DidChangeTextDocumentParams, TextDocumentItem, Uri};

use super::positions::Lines;
use super::run::Run;
use super::{Event, reports, uri};
use crate::app::files::Disk;
use crate::base::i18n::say;
use crate::base::source::Source;
use crate::script::interpreter::{Loaded, Loader};
use crate::session::Text;
use crate::session::ide::Analysis;

struct Document {
    /// A buffer that is no file has its URI here.
    path: PathBuf,
    version: i32,
    text: Arc<str>,
    /// The identities of the files that it includes.
    includes: Vec<PathBuf>,
    reports: Vec<Diagnostic>,
    /// `None` if it has errors.
    run: Option<Run>,
    /// Whether its reports were published before its run had ended.
    is_run_late: bool,
}

#[derive(Default)]
pub struct Documents(BTreeMap<Uri, Document>);

/// Files as the editor has them at one moment, by their identities.
#[derive(Clone, Default)]
pub struct Overlay {
    pub texts: HashMap<PathBuf, Arc<str>>,
    uris: HashMap<PathBuf, Uri>,
}

impl Loader for Overlay {
    fn load(&self, path: &Path, most: usize) -> io::Result<Loaded> {
        let identity = uri::identity(path);
        match self.texts.get(&identity) {
            // Decoding would drop a byte-order mark, and so shift the first line.
            Some(text) => {
                let bytes = text
                    .strip_prefix('\u{feff}')
                    .map_or(text.to_string(), |rest| format!(" {rest}"));
                Ok(Loaded { bytes: bytes.into(), identity })
            }
            // Reading a pipe could wait for ever, or take the client's own messages.
            None if !path.metadata()?.is_file() => {
                Err(io::Error::other(say!("it is not an ordinary file")))
            }
            None => Disk::default().load(path, most),
        }
    }
}

impl Overlay {
    pub fn text(&self, path: &Path) -> io::Result<Text> {
        Text::load(self, path)
    }

    pub fn analyse(&self, path: &Path) -> Option<Analysis> {
        Some(Analysis::of(self.text(path).ok()?, self.clone()))
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.uris.values().map(path_of)
    }

    /// The client's own URI for a file, if it has it open.
    pub fn uri(&self, source: &Source) -> Option<Uri> {
        self.uris
            .get(&identity(source))
            .cloned()
            .or_else(|| uri::from_path(Path::new(&source.name)))
    }
}

pub fn identity(source: &Source) -> PathBuf {
    uri::identity(Path::new(&source.name))
}

/// Each change returns the documents whose reports it outdates.
impl Documents {
    pub fn open(
        &mut self,
        TextDocumentItem { uri, version, text, .. }: TextDocumentItem,
    ) -> Vec<Uri> {
        let document = Document {
            path: path_of(&uri),
            version,
            text: text.into(),
            includes: Vec::new(),
            reports: Vec::new(),
            run: None,
            is_run_late: false,
        };
        self.0.insert(uri.clone(), document);
        self.depending_on(uri)
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Vec<Uri> {
        let Some(document) = self.0.get_mut(&params.text_document.uri) else { return Vec::new() };
        let mut text = document.text.to_string();
        for change in params.content_changes {
            let lines = Lines::new(&text);
            let ends =
                change.range.map(|range| (lines.offset(range.start), lines.offset(range.end)));
            let (start, end) = ends.unwrap_or((0, text.len()));
            text.replace_range(start.min(end)..start.max(end), &change.text);
        }
        document.text = text.into();
        document.version = params.text_document.version;
        self.depending_on(params.text_document.uri)
    }

    pub fn close(&mut self, uri: Uri) -> Vec<Uri> {
        self.0.remove(&uri);
        self.depending_on(uri)
    }

    /// A document with errors may be missing this very file.
    fn depending_on(&self, uri: Uri) -> Vec<Uri> {
        let file = uri::identity(&path_of(&uri));
        let others = self.0.iter().filter(|(_, document)| {
            document.includes.contains(&file)
                || document.run.is_none() && document.text.contains("include")
        });
        others.map(|(uri, _)| uri.clone()).chain([uri]).collect()
    }

    pub fn uris(&self) -> impl Iterator<Item = &Uri> {
        self.0.keys()
    }

    pub fn overlay(&self) -> Overlay {
        let mut overlay = Overlay::default();
        for (uri, document) in &self.0 {
            let identity = uri::identity(&document.path);
            overlay.texts.insert(identity.clone(), Arc::clone(&document.text));
            overlay.uris.insert(identity, uri.clone());
        }
        overlay
    }

    pub fn run(&self, uri: &Uri) -> Option<&Run> {
        self.0.get(uri)?.run.as_ref()
    }

    /// Checks a document, and starts running it in place of any earlier run.
    pub fn refresh(&mut self, uri: &Uri, events: &Sender<Event>) {
        let overlay = self.overlay();
        let Some(document) = self.0.get_mut(uri) else { return };
        document.run = None;
        let Some(analysis) = overlay.analyse(&document.path) else { return };
        document.includes =
            analysis.sources.iter().skip(1).map(|source| identity(source)).collect();
        document.reports = reports::convert_all(&analysis.reports, &analysis, &overlay);
        if !analysis.has_errors {
            document.run =
                Run::start(document.path.clone(), overlay, analysis.steps(), events.clone());
        }
    }

    /// The version and its reports, with those of its run if that ends in a moment.
    pub fn take_reports(&mut self, uri: &Uri) -> Option<(i32, Vec<Diagnostic>)> {
        let document = self.0.get_mut(uri)?;
        let from_run = document.run.as_ref().map(Run::reports);
        document.is_run_late = from_run == Some(None);
        let mut reports = document.reports.clone();
        let from_run = from_run.flatten().into_iter().flatten();
        reports.extend(from_run.filter(|report| !document.reports.contains(report)));
        Some((document.version, reports))
    }

    pub fn with_late_runs(&self) -> Vec<Uri> {
        let late = self.0.iter().filter(|(_, document)| document.is_run_late);
        let ended = late.filter(|(_, document)| document.run.as_ref().is_some_and(Run::has_ended));
        ended.map(|(uri, _)| uri.clone()).collect()
    }
}

pub fn path_of(uri: &Uri) -> PathBuf {
    uri::to_path(uri).unwrap_or_else(|| uri.as_str().into())
}
