//! A judge input as the statements that do the same.

use super::Loading;
use super::outline::{Item, Role};
use crate::base::budget::Stop;
use crate::base::source::{Source, Span};
use crate::puzzle::engine::{Move, Step, Throw};
use crate::puzzle::input;
use crate::puzzle::notation::literal;
use crate::script::syntax::tree::{Expr, ExprKind, Statement, StatementKind, WorldLiteral};

impl Loading<'_> {
    pub fn judge_input(&mut self, source: &Source) -> Result<(), Stop> {
        let (input, warnings) = match input::read(source) {
            Ok(file) => file.into_first(self.cancel)?,
            Err(report) => {
                self.errors.push(report);
                return Ok(());
            }
        };
        self.warnings.extend(warnings);
        self.inputs.push(source.id);
        let world = input.case.start();
        let span = input.spans.size_line;
        let floating_at = world.first_floating().map(|cell| input.cell_span(cell, source));
        let written = WorldLiteral { world: world.clone(), floating_at, states_clouds: false };
        let start = StatementKind::Use(Expr::new(ExprKind::World(written.into()), span));
        self.implied(start, span, || literal(&world.snapshot()));
        for (step, &span) in input.case.steps().zip(&input.spans.steps) {
            self.cancel.check()?;
            self.implied(command(step, span), span, || step.to_string());
        }
        Ok(())
    }

    fn implied(&mut self, kind: StatementKind, span: Span, text: impl FnOnce() -> String) {
        if self.errors.is_empty() {
            let statement = Statement { kind, span };
            self.compiler.compile(&statement, &[]);
            self.end(&statement, || Some(Item::new(span, Role::Judge(text()), Vec::new())));
        }
    }
}

fn command(step: Step, span: Span) -> StatementKind {
    let value = |kind| Expr::new(kind, span);
    match step {
        Step::Throw(Throw { side, height }) => StatementKind::Throw {
            side: Some(value(ExprKind::Side(side)).into()),
            height: value(ExprKind::Integer(height as i64)),
        },
        Step::Move(Move { direction, distance }) => StatementKind::Move {
            direction: value(ExprKind::Direction(direction)).into(),
            distance: value(ExprKind::Integer(distance.cast_signed())),
        },
    }
}
