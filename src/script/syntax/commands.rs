//! `throw` and `move`, whose arguments are easy to forget or to swap.

use super::tree::{Expr, ExprKind, StatementKind};
use crate::base::diagnostic::{Advice, Code, Diagnostic, clipped, quoted};
use crate::base::i18n::say;
use crate::base::source::{Source, Span};
use crate::puzzle::engine::Direction;

type Built = Result<StatementKind, Diagnostic>;

fn bad(title: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadCommand, title)
}

fn written(expr: &Expr, source: &Source) -> String {
    clipped(source.slice(expr.span), 24)
}

pub fn throw(first: Option<Expr>, second: Option<Expr>, span: Span, source: &Source) -> Built {
    let Some(first) = first else {
        return Err(bad(say!("`throw` needs a height"))
            .label(span.after(), say!("a height goes here"))
            .help(say!("Write the side and the height, as in `throw left 3`.")));
    };
    let text = written(&first, source);
    let is_side = |expr: &Expr| matches!(expr.bare(), ExprKind::Side(_));
    match (first.bare(), second) {
        (ExprKind::Direction(direction), height) => {
            let height = height.map_or("3".to_owned(), |height| written(&height, source));
            let from = |side: &str, help| Advice::fixing(help, first.span, side);
            let help = match direction {
                Direction::East => from(
                    "left",
                    say!(
                        "A stick flying {text} comes from the left: write `throw left {height}`.",
                        text,
                        height
                    ),
                ),
                Direction::West => from(
                    "right",
                    say!(
                        "A stick flying {text} comes from the right: write `throw right {height}`.",
                        text,
                        height
                    ),
                ),
                _ => say!(
                    "A stick flies level: write `throw left {height}` or `throw right {height}`.",
                    height
                )
                .into(),
            };
            Err(bad(say!("`throw` takes the side that the stick comes from"))
                .label(first.span, say!("this is a direction"))
                .help(help))
        }
        (ExprKind::Side(_), None) => Err(bad(say!("`throw` needs a height"))
            .label(span.after(), say!("a height goes here"))
            .help(say!("Heights count from 1 at the floor, as in `throw {text} 3`.", text))),
        (_, None) => Ok(StatementKind::Throw { side: None, height: first }),
        (_, Some(side)) if is_side(&side) && !is_side(&first) => {
            Err(bad(say!("the side and the height are swapped"))
                .label(first.span.to(side.span), say!("the side comes first"))
                .help(Advice::fixing(
                    say!("Write `throw {side} {text}`.", side = written(&side, source), text),
                    first.span.to(side.span),
                    swapped(&first, &side, source),
                )))
        }
        (
            ExprKind::Side(_) | ExprKind::Name(_) | ExprKind::Index { .. } | ExprKind::Call { .. },
            Some(height),
        ) => Ok(StatementKind::Throw { side: Some(first.into()), height }),
        (ExprKind::Text(side), Some(height)) if matches!(&**side, "left" | "right") => {
            Err(bad(say!("{text} is not a side", text = quoted(&text)))
                .label(first.span, say!("this is a string"))
                .help(Advice::fixing(
                    say!("Write `throw {side} {height}`.", side, height = written(&height, source)),
                    first.span,
                    side,
                )))
        }
        (_, Some(_)) => Err(bad(say!("{text} is not a side", text = quoted(&text)))
            .label(first.span, say!("expected `left` or `right`"))
            .help(say!(
                "Write the side and one height, as in `throw left 3`, or the height alone."
            ))),
    }
}

pub fn movement(first: Option<Expr>, second: Option<Expr>, span: Span, source: &Source) -> Built {
    let Some(first) = first else {
        return Err(bad(say!("`move` needs a direction and a distance"))
            .label(span.after(), say!("they go here"))
            .help(say!("Write `move ↗ 5`, or `move northeast 5`.")));
    };
    let is_direction =
        |expr: &Expr| matches!(expr.bare(), ExprKind::Direction(_) | ExprKind::Side(_));
    let text = written(&first, source);
    match second {
        None if matches!(first.bare(), ExprKind::Integer(_)) => {
            Err(bad(say!("`move` needs a direction and a distance"))
                .label(first.span, say!("only one of them is here"))
                .help(say!("Write the direction first, as in `move ↗ {text}`.", text)))
        }
        None => Err(bad(say!("`move` needs a distance"))
            .label(span.after(), say!("a distance goes here"))
            .help(say!("Say how far the clouds go, as in `move {text} 1`.", text))),
        Some(second) if is_direction(&second) && !is_direction(&first) => {
            Err(bad(say!("the direction and the distance are swapped"))
                .label(first.span.to(second.span), say!("the direction comes first"))
                .help(Advice::fixing(
                    say!(
                        "Write `move {direction} {text}`.",
                        direction = written(&second, source),
                        text
                    ),
                    first.span.to(second.span),
                    swapped(&first, &second, source),
                )))
        }
        Some(distance) => Ok(StatementKind::Move { direction: first.into(), distance }),
    }
}

fn swapped(first: &Expr, second: &Expr, source: &Source) -> String {
    format!("{} {}", source.slice(second.span), source.slice(first.span))
}
