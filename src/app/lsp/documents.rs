//! The open texts, which win over the disk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use lsp_types::{Diagnostic, DidChangeTextDocumentParams, TextDocumentItem, Url};

use super::events::Event;
use super::overlay::{Overlay, identity};
use super::paths::{self, path_of};
use super::positions::Positions;
use super::reports;
use super::run::Run;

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
pub struct Documents(BTreeMap<Url, Document>);

/// Each change returns the documents whose reports it outdates.
impl Documents {
    pub fn open(
        &mut self,
        TextDocumentItem { uri, version, text, .. }: TextDocumentItem,
    ) -> Vec<Url> {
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

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Vec<Url> {
        let Some(document) = self.0.get_mut(&params.text_document.uri) else { return Vec::new() };
        let mut text = document.text.to_string();
        for change in params.content_changes {
            let lines = Positions::new(&text);
            let ends =
                change.range.map(|range| (lines.offset(range.start), lines.offset(range.end)));
            let (start, end) = ends.unwrap_or((0, text.len()));
            text.replace_range(start.min(end)..start.max(end), &change.text);
        }
        document.text = text.into();
        document.version = params.text_document.version;
        self.depending_on(params.text_document.uri)
    }

    pub fn close(&mut self, uri: Url) -> Vec<Url> {
        self.0.remove(&uri);
        self.depending_on(uri)
    }

    /// A document with errors may be missing this very file.
    fn depending_on(&self, uri: Url) -> Vec<Url> {
        let file = paths::identity(&path_of(&uri));
        let others = self.0.iter().filter(|(_, document)| {
            document.includes.contains(&file)
                || document.run.is_none() && document.text.contains("include")
        });
        others.map(|(uri, _)| uri.clone()).chain([uri]).collect()
    }

    pub fn uris(&self) -> impl Iterator<Item = &Url> {
        self.0.keys()
    }

    pub fn overlay(&self) -> Overlay {
        let mut overlay = Overlay::default();
        for (uri, document) in &self.0 {
            let identity = paths::identity(&document.path);
            overlay.texts.insert(identity.clone(), Arc::clone(&document.text));
            overlay.uris.insert(identity, uri.clone());
        }
        overlay
    }

    pub fn run(&self, uri: &Url) -> Option<&Run> {
        self.0.get(uri)?.run.as_ref()
    }

    /// Checks a document, and starts running it in place of any earlier run.
    pub fn refresh(&mut self, uri: &Url, events: &Sender<Event>) {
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
    pub fn take_reports(&mut self, uri: &Url) -> Option<(i32, Vec<Diagnostic>)> {
        let document = self.0.get_mut(uri)?;
        let from_run = document.run.as_ref().map(Run::reports);
        document.is_run_late = from_run == Some(None);
        let mut reports = document.reports.clone();
        let from_run = from_run.flatten().into_iter().flatten();
        reports.extend(from_run.filter(|report| !document.reports.contains(report)));
        Some((document.version, reports))
    }

    pub fn with_late_runs(&self) -> Vec<Url> {
        let late = self.0.iter().filter(|(_, document)| document.is_run_late);
        let ended = late.filter(|(_, document)| document.run.as_ref().is_some_and(Run::has_ended));
        ended.map(|(uri, _)| uri.clone()).collect()
    }
}
