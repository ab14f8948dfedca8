//! Judge inputs, which need no parser.

use super::emit::Constant;
use super::{Compiler, Mode};
use crate::budget::Stop;
use crate::engine::{Move, Step, Throw};
use crate::interpreter::outline::Role;
use crate::interpreter::program::Op;
use crate::judge::Input;
use crate::notation::literal;
use crate::source::{Source, Span};

impl Compiler<'_> {
    /// A judge input is a world and its steps. Unless it is included, its answer follows.
    pub(super) fn judge_input(&mut self, input: Input, source: &Source) -> Result<(), Stop> {
        self.program.judge_inputs.insert(source.id);
        let (world, size_line) = (input.case.start(), input.spans.size_line);
        let is_outlined = self.mode != Mode::Script;
        if is_outlined {
            self.role = Role::Judge(literal(&world.snapshot()));
        }
        let world = self.world_constant(world, size_line, &input.spans.rows);
        self.emit(Op::Use(world), size_line);
        self.end_top_statement(size_line);
        for (step, &span) in input.case.steps().zip(&input.spans.steps) {
            self.cancel.check()?;
            self.step(step, span);
            if is_outlined {
                self.role = Role::Judge(step.to_string());
            }
            self.end_top_statement(span);
            self.check_memory(span);
            if self.is_finished() {
                break;
            }
        }
        if self.files.len() == 1 && !is_outlined {
            self.emit(Op::Answer, size_line);
        }
        self.warnings.extend(input.warning);
        Ok(())
    }

    /// The instruction for a step that is known in full.
    fn step(&mut self, step: Step, span: Span) {
        let op = match step {
            Step::Throw(Throw { side, height }) => Op::Throw {
                side: Some(self.constant(Constant::Side(side))),
                height: self.constant(Constant::Integer(height as i64)),
            },
            Step::Move(Move { direction, distance }) => Op::Move {
                direction: self.constant(Constant::Direction(direction)),
                distance: self.constant(Constant::Integer(distance.cast_signed())),
            },
        };
        self.emit(op, span);
    }
}
