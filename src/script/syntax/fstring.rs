//! Reading an f-string, such as `f"height {h}"`.

use pest::Parser;

use super::grammar::{Grammar, Rule};
use super::literal;
use super::mistakes::unclosed;
use super::scanner::{Piece, pieces};
use super::statement::Builder;
use super::tree::{Expr, ExprKind};
use crate::base::diagnostic::{Advice, Code, Diagnostic};
use crate::base::i18n::{Phrase, say};
use crate::base::source::Span;

const PLAIN_BRACES: Phrase = Phrase("For a brace itself, write `{{` or `}}`.");

impl Builder<'_, '_> {
    pub fn fstring(&mut self, whole: Span) -> Result<ExprKind, Diagnostic> {
        let mut parts = Vec::new();
        let mut text = String::new();
        let end_text = |text: &mut String| {
            (!text.is_empty()).then(|| Expr::new(ExprKind::Text(std::mem::take(text)), whole))
        };
        for (piece, range) in pieces(self.source.slice(whole)) {
            let span = whole.part(range);
            let written = self.source.slice(span);
            match piece {
                Piece::Text => text += &literal::unescaped(written, span)?,
                Piece::DoubledBrace => text += &written[1..],
                Piece::Hole => {
                    parts.extend(end_text(&mut text));
                    parts.push(self.filling(span)?);
                }
                Piece::LoneBrace => return Err(self.lone_brace(span)),
                Piece::Quote => parts.extend(end_text(&mut text)),
            }
        }
        Ok(ExprKind::Fstring(parts.into()))
    }

    /// The expression between the braces of `hole`.
    fn filling(&mut self, hole: Span) -> Result<Expr, Diagnostic> {
        let inside = hole.part(1..hole.range().len() - 1);
        let text = self.source.slice(inside);
        let Some(node) = Grammar::parse(Rule::filling, text).ok().and_then(|mut all| all.next())
        else {
            let help = if text.contains('\'') {
                say!("Strings go between double quotes: `\"text\"`.")
            } else if text.contains(':') {
                say!("There are no formats. To line values up, write `{pad(n, 3)}`.")
            } else {
                PLAIN_BRACES.said()
            };
            let title = say!("the braces in an f-string must hold one expression");
            let report = Diagnostic::error(Code::Syntax, title);
            return Err(report.label(hole, say!("this is not one")).help(help));
        };
        let outside = std::mem::replace(&mut self.offset, inside.start());
        let filling = self.expression(node);
        self.offset = outside;
        filling
    }

    fn lone_brace(&self, brace: Span) -> Diagnostic {
        if self.source.slice(brace) == "{" {
            let help = say!("Add the missing `}`. For a brace itself, write `{{`.");
            return unclosed(brace, self.source).help(help);
        }
        Diagnostic::error(Code::Syntax, say!("this `{text}` closes nothing", text = "}"))
            .label(brace, say!("never opened"))
            .help(Advice::fixing(PLAIN_BRACES.into(), brace, "}}"))
    }
}
