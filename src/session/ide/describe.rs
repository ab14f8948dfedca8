//! What a word means, and what a call takes.

use super::Analysis;
#[cfg(feature = "cli")]
use super::Declared;
use crate::base::diagnostic::clipped;
use crate::base::source::{Sources, Span};
use crate::base::text::{line_length, line_start, lines};
use crate::script::interpreter::builtins;
use crate::script::interpreter::resolve::Symbol;
use crate::script::syntax::Keyword;
use crate::script::syntax::scanner::{Kind, Token, Tokens};

pub struct Signature {
    pub name: String,
    pub parameters: Vec<String>,
    pub meaning: String,
}

impl Signature {
    pub fn text(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}

impl Analysis {
    /// The word at `offset`, how it is written or was declared, and what it means.
    pub fn describe(&self, offset: usize) -> Option<(Span, String, String)> {
        let token = self.token_at(offset).filter(|token| token.kind == Kind::Word)?;
        let span = self.source.span(token.range());
        let symbol = self.symbol_at(offset).map(|(_, symbol)| symbol);
        let (code, meaning) = match (symbol, self.definition(offset)) {
            (Some(Symbol::Function(_)), Some(name)) => {
                let signature = own_signature(name, &self.sources);
                (format!("fn {}", signature.text()), signature.meaning)
            }
            (_, Some(name)) => {
                let text = &self.sources.get(name.source).text;
                let line = &text[line_start(text, name.start())..];
                let line = line[..line_length(line)].trim();
                let code = match line.strip_suffix('{') {
                    Some(head) => format!("{head}{{ … }}"),
                    None => line.to_owned(),
                };
                // The comment above a parameter or a counter is about its block.
                let is_let = Keyword::starting(line) == Some(Keyword::Let);
                (
                    clipped(&code, 100),
                    if is_let { comment_above(name, &self.sources) } else { String::new() },
                )
            }
            _ => {
                let usage = token.keyword().and_then(|keyword| keyword.usage());
                let builtin =
                    builtins::find(token.text).map(|(_, it)| (it.forms("\n"), it.meaning.said()));
                let (code, meaning) =
                    usage.map(|it| (it.example.to_owned(), it.meaning)).or(builtin)?;
                (code, meaning.to_owned())
            }
        };
        Some((span, code, meaning))
    }

    /// The innermost call that is open at `offset`, and which argument that is in.
    #[cfg(feature = "cli")]
    pub fn open_call(&self, offset: usize) -> Option<(Signature, usize)> {
        // For each open bracket, the name that it calls, and the commas so far.
        let mut open: Vec<(Option<Token>, usize)> = Vec::new();
        let mut previous: Option<Token> = None;
        for token in self.tokens_before(offset).meaningful() {
            match token.text {
                "(" => {
                    open.push((previous.filter(|it| it.is_name() && it.end() == token.start), 0))
                }
                "[" => open.push((None, 0)),
                ")" | "]" => _ = open.pop(),
                "," => open.last_mut().into_iter().for_each(|(_, commas)| *commas += 1),
                // An earlier statement may have left a bracket open.
                "{" | "}" => open.clear(),
                _ if token.keyword().is_some_and(|it| it.only_starts_statements()) => open.clear(),
                _ => {}
            }
            previous = Some(token);
        }
        let (name, commas) = open.iter().rev().find_map(|&(name, commas)| Some((name?, commas)))?;
        let is_it = |it: &Declared| it.is_function && self.sources.slice(it.name) == name.text;
        let signature = match self.in_scope(offset).into_iter().rfind(is_it) {
            Some(function) => own_signature(function.name, &self.sources),
            None => {
                let (_, builtin) = builtins::find(name.text)?;
                Signature {
                    name: builtin.name.to_owned(),
                    parameters: builtin
                        .call_parameters()?
                        .iter()
                        .map(|&it| it.to_owned())
                        .collect(),
                    meaning: builtin.meaning.into(),
                }
            }
        };
        Some((signature, commas))
    }
}

/// `name` is in the function's definition.
pub fn own_signature(name: Span, sources: &Sources) -> Signature {
    let after = Tokens::from(&sources.get(name.source).text, name.end());
    let parameters = after.take_while(|token| token.text != ")").filter(Token::is_name);
    Signature {
        name: sources.slice(name).to_owned(),
        parameters: parameters.map(|token| token.text.to_owned()).collect(),
        meaning: comment_above(name, sources),
    }
}

fn comment_above(name: Span, sources: &Sources) -> String {
    let text = &sources.get(name.source).text;
    let mut end = line_start(text, name.start());
    let mut comment = Vec::new();
    while end > 0 {
        let start = line_start(text, end - if text[..end].ends_with("\r\n") { 2 } else { 1 });
        let line = lines(&text[start..end]).next().unwrap_or_default();
        let Some(words) = line.trim_start().strip_prefix('#') else { break };
        comment.insert(0, words.trim());
        end = start;
    }
    comment.join(" ")
}
