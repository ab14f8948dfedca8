//! The answer to each request.

use std::collections::BTreeMap;

use lsp_server::ErrorCode;
use lsp_types::request::{self as requested, Request};
use lsp_types::{
    CodeActionKind, CodeActionParams, CompletionItem, CompletionItemKind,
    CompletionItemLabelDetails, CompletionList, CompletionParams, CompletionTextEdit,
    CompletionTriggerKind, DocumentFormattingParams, DocumentSymbolParams, Documentation, Hover,
    HoverContents, InlayHint, InlayHintLabel, InlayHintParams, InlayHintTooltip, Location,
    MarkupContent, MarkupKind, ReferenceParams, RenameParams, SymbolKind,
    TextDocumentPositionParams, TextEdit, Url,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::overlay::Overlay;
use super::paths::path_of;
use super::positions::Positions;
use super::references::References;
use super::{Refusal, Server, reports};
use crate::base::diagnostic::quoted;
use crate::base::i18n::say;
use crate::base::source::Span;
use crate::script::format::format;
use crate::script::interpreter::resolve::Symbol;
use crate::session::ide::{Analysis, CompletionKind, Declared, Hint, fix_title};

type Answer<T> = Result<T, Refusal>;

pub fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "completionProvider": { "triggerCharacters": [" "] },
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
    })
}

impl Server<'_> {
    pub fn answer(&self, method: &str, params: Value) -> Answer<Value> {
        match method {
            requested::CodeActionRequest::METHOD => self.with(params, Self::quick_fixes),
            requested::Completion::METHOD => self.with(params, Self::complete),
            requested::DocumentSymbolRequest::METHOD => self.with(params, Self::symbols),
            requested::Formatting::METHOD => self.with(params, Self::format),
            requested::GotoDefinition::METHOD => self.with(params, Self::definition),
            requested::HoverRequest::METHOD => self.with(params, Self::hover),
            requested::InlayHintRequest::METHOD => self.with(params, Self::hints),
            requested::PrepareRenameRequest::METHOD => self.with(params, Self::prepare_rename),
            requested::References::METHOD => self.with(params, Self::references),
            requested::Rename::METHOD => self.with(params, Self::rename),
            requested::SignatureHelpRequest::METHOD => self.with(params, Self::signature),
            _ => Err(Refusal(
                ErrorCode::MethodNotFound,
                say!("there is no method {method}", method = quoted(method)),
            )),
        }
    }

    fn with<P: DeserializeOwned, R: Serialize>(
        &self,
        params: Value,
        handler: fn(&Self, P) -> Answer<R>,
    ) -> Answer<Value> {
        let invalid = |error| {
            Refusal(ErrorCode::InvalidParams, say!("the parameters are wrong: {error}", error))
        };
        Ok(json!(handler(self, serde_json::from_value(params).map_err(invalid)?)?))
    }

    fn analyse(&self, uri: &Url) -> Answer<(Analysis, Overlay)> {
        let files = self.documents.overlay();
        let unknown =
            || Refusal(ErrorCode::InvalidParams, say!("cannot read {uri}", uri = uri.as_str()));
        Ok((files.analyse(&path_of(uri)).ok_or_else(unknown)?, files))
    }

    fn analyse_at(&self, place: &TextDocumentPositionParams) -> Answer<(Analysis, Overlay, usize)> {
        let (script, files) = self.analyse(&place.text_document.uri)?;
        let offset = Positions::new(&script.source.text).offset(place.position);
        Ok((script, files, offset))
    }

    fn quick_fixes(&self, params: CodeActionParams) -> Answer<Vec<Value>> {
        // The empty kind is the root of all kinds.
        let is_ours = |kind: &CodeActionKind| matches!(kind.as_str(), "" | "quickfix");
        if params.context.only.is_some_and(|only| !only.is_empty() && !only.iter().any(is_ours)) {
            return Ok(Vec::new());
        }
        let uri = &params.text_document.uri;
        let (script, files) = self.analyse(uri)?;
        let lines = Positions::new(&script.source.text);
        let converted = reports::convert_all(&script.reports, &script, &files);
        let actions = script.reports.iter().zip(converted).filter_map(|(report, shown)| {
            let fix = report.fix.as_ref().filter(|fix| fix.span.source == script.source.id)?;
            let edit = TextEdit::new(lines.range(fix.span.range()), fix.replacement.clone());
            let is_near =
                params.range.start <= shown.range.end && shown.range.start <= params.range.end;
            is_near.then(|| {
                json!({
                    "title": fix_title(fix),
                    "kind": "quickfix",
                    "isPreferred": true,
                    "diagnostics": [shown],
                    "edit": { "changes": { uri.as_str(): [edit] } },
                })
            })
        });
        Ok(actions.collect())
    }

    fn complete(&self, params: CompletionParams) -> Answer<CompletionList> {
        let (script, _, offset) = self.analyse_at(&params.text_document_position)?;
        let (typed, mut found) = script.completions(offset);
        // A space offers only what must follow `move` or `throw`.
        if params
            .context
            .is_some_and(|it| it.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER)
        {
            found.retain(|completion| completion.kind == CompletionKind::Way);
        }
        let range = Positions::new(&script.source.text).range(typed.clone());
        let items = found.iter().enumerate().map(|(index, completion)| {
            let word = (completion.kind == CompletionKind::Way).then(|| completion.detail.clone());
            let edit = TextEdit::new(range, completion.text.clone());
            CompletionItem {
                label: completion.text.clone(),
                kind: Some(match completion.kind {
                    CompletionKind::Way => CompletionItemKind::ENUM_MEMBER,
                    CompletionKind::Variable => CompletionItemKind::VARIABLE,
                    CompletionKind::Function => CompletionItemKind::FUNCTION,
                    CompletionKind::Keyword => CompletionItemKind::KEYWORD,
                }),
                detail: Some(completion.detail.clone()).filter(|detail| !detail.is_empty()),
                documentation: (!completion.meaning.is_empty())
                    .then(|| Documentation::MarkupContent(markdown(completion.meaning.to_owned()))),
                filter_text: word.clone(),
                label_details: word.map(|word| CompletionItemLabelDetails {
                    detail: None,
                    description: Some(word),
                }),
                sort_text: Some(format!("{index:05}")),
                text_edit: Some(CompletionTextEdit::Edit(edit)),
                ..Default::default()
            }
        });
        Ok(CompletionList { is_incomplete: typed.is_empty(), items: items.collect() })
    }

    fn symbols(&self, params: DocumentSymbolParams) -> Answer<Vec<Value>> {
        let (script, _) = self.analyse(&params.text_document.uri)?;
        let lines = Positions::new(&script.source.text);
        let symbol = |declared: Declared| {
            let kind =
                if declared.is_function { SymbolKind::FUNCTION } else { SymbolKind::VARIABLE };
            json!({
                "name": script.source.slice(declared.name),
                "kind": kind,
                "range": lines.range(declared.statement.range()),
                "selectionRange": lines.range(declared.name.range()),
            })
        };
        Ok(script.outline().into_iter().map(symbol).collect())
    }

    /// A script with syntax errors is left as it is.
    fn format(&self, params: DocumentFormattingParams) -> Answer<Option<Vec<TextEdit>>> {
        let (script, _) = self.analyse(&params.text_document.uri)?;
        let old = &script.source.text;
        let whole = Positions::new(old).range(0..old.len());
        let edits = |new: String| Vec::from_iter((new != *old).then(|| TextEdit::new(whole, new)));
        Ok(format(&script.source).ok().map(edits))
    }

    fn definition(&self, place: TextDocumentPositionParams) -> Answer<Option<Location>> {
        let (script, files, offset) = self.analyse_at(&place)?;
        Ok(script
            .definition(offset)
            .and_then(|span| reports::location(span, &script.sources, &files)))
    }

    fn hover(&self, place: TextDocumentPositionParams) -> Answer<Option<Hover>> {
        let (script, _, offset) = self.analyse_at(&place)?;
        let run = self
            .documents
            .run(&place.text_document.uri)
            .filter(|_| script.symbol_at(offset).is_none());
        let hint = run.and_then(|run| run.hints(offset..offset).pop());
        let described = || {
            let (span, code, meaning) = script.describe(offset)?;
            Some((span.range(), markdown(format!("```drip\n{code}\n```\n{meaning}"))))
        };
        let shown = hint.map(|hint| (hint.statement.clone(), picture(&hint))).or_else(described);
        Ok(shown.map(|(range, content)| Hover {
            contents: HoverContents::Markup(content),
            range: Some(Positions::new(&script.source.text).range(range)),
        }))
    }

    fn hints(&self, params: InlayHintParams) -> Answer<Vec<InlayHint>> {
        let (script, _) = self.analyse(&params.text_document.uri)?;
        let lines = Positions::new(&script.source.text);
        let range = lines.offset(params.range.start)..lines.offset(params.range.end);
        let hints = self.documents.run(&params.text_document.uri).map(|run| run.hints(range));
        let convert = |hint: &Hint| InlayHint {
            position: lines.position(hint.statement.end),
            label: InlayHintLabel::String(hint.summary.clone()),
            tooltip: Some(InlayHintTooltip::MarkupContent(picture(hint))),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        };
        Ok(hints.iter().flatten().map(convert).collect())
    }

    fn references(&self, params: ReferenceParams) -> Answer<Vec<Location>> {
        let (script, files, offset) = self.analyse_at(&params.text_document_position)?;
        let Some((_, symbol)) = script.symbol_at(offset) else { return Ok(Vec::new()) };
        let found = References::find(script, symbol, &files, &self.folders);
        Ok(found.locations(params.context.include_declaration, &files))
    }

    fn prepare_rename(&self, place: TextDocumentPositionParams) -> Answer<lsp_types::Range> {
        let (script, _, offset) = self.analyse_at(&place)?;
        let (span, _) = own_symbol(&script, offset)?;
        Ok(Positions::new(&script.source.text).range(span.range()))
    }

    fn rename(&self, params: RenameParams) -> Answer<Value> {
        let (script, files, offset) = self.analyse_at(&params.text_document_position)?;
        let (_, symbol) = own_symbol(&script, offset)?;
        let found = References::find(script, symbol, &files, &self.folders);
        if let Some(objection) = found.objection_to(&params.new_name, &files) {
            return Err(Refusal(ErrorCode::RequestFailed, objection));
        }
        let mut changes: BTreeMap<String, Vec<TextEdit>> = BTreeMap::new();
        for Location { uri, range } in found.locations(true, &files) {
            let edit = TextEdit::new(range, params.new_name.clone());
            changes.entry(uri.to_string()).or_default().push(edit);
        }
        Ok(json!({ "changes": changes }))
    }

    fn signature(&self, place: TextDocumentPositionParams) -> Answer<Option<Value>> {
        let (script, _, offset) = self.analyse_at(&place)?;
        Ok(script.open_call(offset).map(|(signature, argument)| {
            // Labels are offsets, as a parameter's name may occur inside another name.
            let mut start = signature.name.encode_utf16().count() + "(".len();
            let parameters = signature.parameters.iter().map(|name| {
                let end = start + name.encode_utf16().count();
                json!({ "label": [std::mem::replace(&mut start, end + ", ".len()), end] })
            });
            json!({
                "signatures": [{
                    "label": signature.text(),
                    "documentation": markdown(signature.meaning.clone()),
                    "parameters": parameters.collect::<Vec<_>>(),
                }],
                "activeSignature": 0,
                "activeParameter": argument.min(signature.parameters.len().saturating_sub(1)),
            })
        }))
    }
}

fn own_symbol(script: &Analysis, offset: usize) -> Answer<(Span, Symbol)> {
    let own = script.symbol_at(offset).filter(|(_, symbol)| !matches!(symbol, Symbol::Builtin(_)));
    let reason = say!("only a script's own variables and functions can be renamed");
    own.ok_or_else(|| Refusal(ErrorCode::RequestFailed, reason.to_owned()))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn picture(hint: &Hint) -> MarkupContent {
    markdown(match &hint.picture {
        Some(picture) => format!("{}\n```text\n{picture}```", hint.summary),
        None => format!("{}\n\n{}", hint.summary, say!("This world is too large to draw.")),
    })
}
