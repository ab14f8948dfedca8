//! The language server. It keeps only the open texts, and analyses afresh for each question.

mod documents;
mod events;
mod overlay;
mod paths;
mod positions;
mod project;
mod references;
mod reports;
mod requests;
mod run;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notified, Notification as _};
use lsp_types::request::{self as requested, Request as _};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    LogMessageParams, MessageType, PublishDiagnosticsParams, Url,
};
use serde::Serialize;
use serde_json::{Value, from_value, json};

use self::documents::Documents;
use self::events::Event;
use crate::session::Status;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Serving,
    ShutDown,
}

/// Why a request has no answer.
struct Refusal(ErrorCode, String);

struct Server<'a> {
    out: &'a mut dyn Write,
    events: Sender<Event>,
    stage: Stage,
    documents: Documents,
    /// Where to look for the scripts that include another.
    folders: Vec<PathBuf>,
    /// The documents whose reports are out of date.
    stale: Vec<Url>,
    /// Whether the client can be told to ask for hints again.
    refreshes_hints: bool,
    requests_sent: i32,
}

/// Serves one client on standard input, until it says `exit`.
pub fn serve(out: &mut dyn Write) -> io::Result<Status> {
    let (events, inbox) = mpsc::channel();
    events::start_reading(events.clone())?;
    let mut server = Server {
        out,
        events,
        stage: Stage::Starting,
        documents: Documents::default(),
        folders: Vec::new(),
        stale: Vec::new(),
        refreshes_hints: false,
        requests_sent: 0,
    };
    loop {
        // A burst of edits is analysed once.
        let event = match inbox.try_recv() {
            Ok(event) => event,
            Err(_) => {
                server.catch_up()?;
                inbox.recv().unwrap_or(Event::InputEnded)
            }
        };
        match event {
            Event::Message(Message::Request(request)) => server.respond(request)?,
            Event::Message(Message::Notification(notice))
                if notice.method != notified::Exit::METHOD =>
            {
                server.take_notice(notice)?;
            }
            Event::Message(Message::Response(_)) => {}
            Event::Ran => server.publish_late_runs()?,
            Event::Message(Message::Notification(_)) | Event::InputEnded => {
                return Ok(if server.stage == Stage::ShutDown {
                    Status::Success
                } else {
                    Status::Wrong
                });
            }
        }
    }
}

impl Server<'_> {
    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.out)
    }

    fn notify(&mut self, method: &str, params: impl Serialize) -> io::Result<()> {
        self.send(Notification::new(method.to_owned(), params))
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        self.catch_up()?;
        let refused = |code, reason: &str| Err(Refusal(code, reason.to_owned()));
        let answer = match (self.stage, method.as_str()) {
            (Stage::Starting, requested::Initialize::METHOD) => Ok(self.initialize(&params)),
            (Stage::Starting, _) => {
                refused(ErrorCode::ServerNotInitialized, "`initialize` must come first")
            }
            (Stage::ShutDown, _) => {
                refused(ErrorCode::InvalidRequest, "the server has been shut down")
            }
            (Stage::Serving, requested::Initialize::METHOD) => {
                refused(ErrorCode::InvalidRequest, "the server is already initialized")
            }
            (Stage::Serving, requested::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Serving, method) => self.answer(method, params),
        };
        self.send(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, reason)) => Response::new_err(id, code as i32, reason),
        })
    }

    /// Only a little of what clients say matters, so the rest is not held to the protocol.
    fn initialize(&mut self, params: &Value) -> Value {
        self.stage = Stage::Serving;
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
        self.folders =
            uris.filter_map(|uri| Url::parse(uri.as_str()?).ok()?.to_file_path().ok()).collect();
        self.folders.dedup();
        self.refreshes_hints =
            params["capabilities"]["workspace"]["inlayHint"]["refreshSupport"] == true;
        json!({
            "capabilities": requests::capabilities(),
            "serverInfo": { "name": "dripstone", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    fn take_notice(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let changed = match method.as_str() {
            _ if self.stage != Stage::Serving => return Ok(()),
            notified::DidOpenTextDocument::METHOD => from_value(params)
                .map(|params: DidOpenTextDocumentParams| self.documents.open(params.text_document)),
            notified::DidChangeTextDocument::METHOD => from_value(params)
                .map(|params: DidChangeTextDocumentParams| self.documents.change(params)),
            notified::DidCloseTextDocument::METHOD => {
                from_value(params).map(|params: DidCloseTextDocumentParams| {
                    self.documents.close(params.text_document.uri)
                })
            }
            // Files that are included may have changed on disk.
            notified::DidSaveTextDocument::METHOD | notified::DidChangeWatchedFiles::METHOD => {
                Ok(self.documents.uris().cloned().collect())
            }
            _ => return Ok(()),
        };
        match changed {
            Ok(uris) => {
                self.stale.extend(uris);
                self.stale.sort();
                self.stale.dedup();
            }
            Err(error) => {
                let message = format!("`{method}` was ignored: {error}");
                self.notify(
                    notified::LogMessage::METHOD,
                    LogMessageParams { typ: MessageType::ERROR, message },
                )?;
            }
        }
        Ok(())
    }

    /// Checks and runs what has changed, and publishes the reports.
    fn catch_up(&mut self) -> io::Result<()> {
        let stale = std::mem::take(&mut self.stale);
        stale.iter().for_each(|uri| self.documents.refresh(uri, &self.events));
        stale.iter().try_for_each(|uri| self.publish(uri))?;
        // An edit to an included file changes the hints of the files that include it.
        if stale.len() > 1 { self.refresh_hints() } else { Ok(()) }
    }

    fn publish(&mut self, uri: &Url) -> io::Result<()> {
        let (version, diagnostics) = self.documents.take_reports(uri).unzip();
        let params =
            PublishDiagnosticsParams::new(uri.clone(), diagnostics.unwrap_or_default(), version);
        self.notify(notified::PublishDiagnostics::METHOD, params)
    }

    fn publish_late_runs(&mut self) -> io::Result<()> {
        let mut late = self.documents.with_late_runs();
        late.retain(|uri| !self.stale.contains(uri));
        late.iter().try_for_each(|uri| self.publish(uri))?;
        if late.is_empty() { Ok(()) } else { self.refresh_hints() }
    }

    fn refresh_hints(&mut self) -> io::Result<()> {
        if !self.refreshes_hints {
            return Ok(());
        }
        self.requests_sent = self.requests_sent.wrapping_add(1);
        let method = requested::InlayHintRefreshRequest::METHOD.to_owned();
        self.send(Request::new(self.requests_sent.into(), method, ()))
    }
}
