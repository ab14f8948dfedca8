//! Blocks: their heads, their ends, and the jumps out of them.

use std::rc::Rc;

use super::Compiler;
use super::emit::{Constant, Frame};
use crate::budget::limits;
use crate::diagnostic::{Code, Diagnostic};
use crate::interpreter::program::{Address, Op, Site, Slot};
use crate::notation::characters::{is_blank, line_start, run_length};
use crate::source::{Source, Span};
use crate::syntax::tree::{Expr, ExprKind, Head, Name};
use crate::syntax::{unclosed, unopened};

pub struct Block {
    kind: Kind,
    /// The piece that opened it, which ends in its `{`.
    head: Span,
    /// Variables from this register on belong to it.
    pub first_register: u32,
}

enum Kind {
    /// `skips` lead past this branch, and `exits` past the whole chain.
    Branch {
        skips: Vec<Address>,
        exits: Vec<Address>,
        is_last: bool,
    },
    Loop(Loop),
    Function {
        index: u32,
        skip: Address,
        outer: Frame,
    },
    /// Its head was a mistake, so anything is allowed in it.
    Broken,
}

struct Loop {
    /// The instruction that goes round again.
    again: Op,
    site: Site,
    /// The first register after the loop's own.
    body_register: u32,
    /// The first of the loop's own registers.
    own_register: u32,
    continues: Vec<Address>,
    breaks: Vec<Address>,
}

impl Compiler<'_> {
    pub(super) fn open(&mut self, head: Head, span: Span) {
        let own_register = self.frame.live();
        let (again, site, continues, breaks) = match head {
            Head::If(condition) => {
                let skips = self.branch(condition, false);
                return self
                    .push_block(Kind::Branch { skips, exits: Vec::new(), is_last: false }, span);
            }
            Head::Function { name, parameters } => {
                return self.open_function(&name, &parameters, span);
            }
            Head::While(condition) => {
                let again = Op::Jump { target: self.program.next_address() };
                (again, span.into(), Vec::new(), self.branch(condition, false))
            }
            Head::Repeat(count) => {
                let (counter, enter) = (self.loop_integer(count), self.jump(span));
                (
                    Op::RepeatNext { counter, target: enter + 1 },
                    span.into(),
                    vec![enter],
                    Vec::new(),
                )
            }
            Head::ForEach { name, items } => {
                let site = Site::new(span, items.span);
                self.in_next_register(items);
                self.frame.declare(None);
                let (into, from) =
                    (Slot::local(self.frame.declare(None)), self.constant(Constant::Integer(0)));
                self.emit(Op::Copy { into, from }, span);
                self.frame.declare(Some((&name.text, name.span)));
                let enter = self.jump(span);
                (
                    Op::EachNext { first: own_register, target: enter + 1 },
                    site,
                    vec![enter],
                    Vec::new(),
                )
            }
            Head::ForRange { name, from, to, step } => {
                let step = step.unwrap_or_else(|| Expr::new(ExprKind::Integer(1), span));
                let site = Site::new(span, step.span);
                for bound in [from, to, step] {
                    self.loop_integer(bound);
                }
                self.frame.declare(Some((&name.text, name.span)));
                let start = self.emit(Op::RangeStart { first: own_register, target: 0 }, site);
                (
                    Op::RangeNext { first: own_register, target: start + 1 },
                    site,
                    Vec::new(),
                    vec![start],
                )
            }
        };
        self.push_block(
            Kind::Loop(Loop {
                again,
                site,
                body_register: self.frame.live(),
                own_register,
                continues,
                breaks,
            }),
            span,
        );
    }

    /// Keeps an integer in a register of the loop's own.
    fn loop_integer(&mut self, expr: Expr) -> u32 {
        let (span, is_known) = (expr.span, matches!(expr.kind, ExprKind::Integer(_)));
        self.in_next_register(expr);
        let register = self.frame.declare(None);
        if !is_known {
            self.emit(Op::NeedInteger(Slot::local(register)), span);
        }
        register
    }

    fn open_function(&mut self, name: &Name, parameters: &[Name], span: Span) {
        if !self.blocks.is_empty() {
            self.not_at_top_level("fn", span.part(0.."fn".len()));
            self.forgiven.extend(parameters.iter().chain([name]).map(|name| name.text.clone()));
            return self.push_block(Kind::Broken, span);
        }
        let skip = self.jump(span);
        let index = self.define_function(name, parameters.len() as u32);
        let outer = std::mem::take(&mut self.frame);
        self.push_block(Kind::Function { index, skip, outer }, span);
        for parameter in parameters {
            self.declare_local(parameter, 0);
        }
    }

    fn push_block(&mut self, kind: Kind, head: Span) {
        if self.blocks.len() == limits::NESTING {
            let title = format!("blocks are nested deeper than the limit of {}", limits::NESTING);
            self.give_up(
                Diagnostic::error(Code::NestingLimit, title)
                    .label(brace(head), "passed here")
                    .help("Move the inner blocks into a function."),
            );
        }
        self.blocks.push(Block { kind, head, first_register: self.frame.live() });
    }

    /// Ends the innermost block's variables, and hands the block over.
    fn pop_block(&mut self, closer: Span, source: &Source) -> Option<Block> {
        let block = self.blocks.pop()?;
        if self.suspect_block.is_none() && is_outdented(closer, block.head, source) {
            self.suspect_block = Some(block.head);
        }
        if !matches!(block.kind, Kind::Function { .. }) {
            self.clear_from(block.first_register, closer);
            self.frame.forget(block.first_register);
        }
        Some(block)
    }

    pub(super) fn otherwise(&mut self, condition: Option<Expr>, span: Span, source: &Source) {
        let kind = match self.pop_block(span, source).map(|block| block.kind) {
            Some(Kind::Branch { skips, mut exits, is_last: false }) => {
                exits.push(self.jump(span));
                self.land(skips);
                let is_last = condition.is_none();
                Kind::Branch {
                    skips: condition
                        .map(|condition| self.branch(condition, false))
                        .unwrap_or_default(),
                    exits,
                    is_last,
                }
            }
            Some(Kind::Broken) => Kind::Broken,
            other => {
                self.errors.push(
                    Diagnostic::error(Code::Misplaced, "`else` without an `if`")
                        .label(span, "the block before this is not an `if` or an `else if`"),
                );
                if let Some(kind) = other {
                    self.finish_block(kind, span);
                }
                Kind::Broken
            }
        };
        self.push_block(kind, span);
    }

    pub(super) fn close(&mut self, span: Span, source: &Source) {
        match self.pop_block(span, source) {
            Some(block) => self.finish_block(block.kind, span),
            // After a mistake, a stray `}` is most likely the end of what that mistake opened.
            None if !self.errors.is_empty() => {}
            None => self.errors.push(unopened(span, source)),
        }
    }

    fn finish_block(&mut self, kind: Kind, closer: Span) {
        match kind {
            Kind::Branch { skips, exits, .. } => self.land(skips.into_iter().chain(exits)),
            Kind::Loop(Loop { again, site, own_register, continues, breaks, .. }) => {
                self.land(continues);
                self.emit(again, site);
                self.land(breaks);
                self.clear_from(own_register, closer);
                self.frame.forget(own_register);
            }
            Kind::Function { index, skip, outer } => {
                self.emit(Op::ReturnNothing { live: self.frame.live() }, closer);
                self.land([skip]);
                // Even a function with no registers of its own needs one for its result.
                let registers = std::mem::replace(&mut self.frame, outer).most_registers.max(1);
                Rc::make_mut(&mut self.state.functions)[index as usize].registers = registers;
            }
            Kind::Broken => {}
        }
    }

    /// A piece with a mistake still opens and closes the blocks that it was meant to.
    pub(super) fn keep_count_of_braces(
        &mut self,
        closes: bool,
        opens: bool,
        span: Span,
        source: &Source,
    ) {
        if closes {
            self.close(span, source);
        }
        if opens {
            self.push_block(Kind::Broken, span);
        }
    }

    /// A function that seemed to be inside the unclosed block was only after it.
    pub(super) fn report_unclosed_blocks(&mut self, source: &Source) {
        let suspect = self.suspect_block.take().filter(|head| head.source == source.id);
        let Some(outermost) = self.blocks.first().map(|block| block.head) else { return };
        self.errors.retain(|report| {
            report.code != Code::Misplaced
                || report.span().is_none_or(|span| span.source != source.id || span < outermost)
        });
        let innermost = self.blocks.last().map_or(outermost, |block| block.head);
        self.errors.push(unclosed(
            brace(suspect.filter(|&head| head > outermost).unwrap_or(innermost)),
            source,
        ));
        while let Some(block) = self.pop_block(outermost, source) {
            self.finish_block(block.kind, outermost);
        }
    }

    pub(super) fn is_in_function(&self) -> bool {
        self.blocks.first().is_some_and(|block| matches!(block.kind, Kind::Function { .. }))
    }

    pub(super) fn leave_function(&mut self, value: Option<Expr>, span: Span) {
        if !self.is_in_function() {
            self.misplaced(
                "`return` is outside any function",
                span,
                "It can only be used inside `fn name(…) { … }`.",
            );
        }
        let live = self.frame.live();
        let op = value.map_or(Op::ReturnNothing { live }, |value| Op::Return {
            value: self.operand(value),
            live,
        });
        self.emit(op, span);
    }

    pub(super) fn leave_loop(&mut self, is_break: bool, span: Span) {
        let Some(body_register) = self.innermost_loop().map(|found| found.body_register) else {
            let title = format!("`{}` is outside any loop", self.sources.slice(span));
            return self.misplaced(
                &title,
                span,
                "It can only be used inside `repeat`, `while` or `for`.",
            );
        };
        self.clear_from(body_register, span);
        let jump = self.jump(span);
        if let Some(found) = self.innermost_loop() {
            if is_break { &mut found.breaks } else { &mut found.continues }.push(jump);
        }
    }

    fn innermost_loop(&mut self) -> Option<&mut Loop> {
        self.blocks.iter_mut().rev().find_map(|block| match &mut block.kind {
            Kind::Loop(found) => Some(found),
            _ => None,
        })
    }

    pub(super) fn not_at_top_level(&mut self, keyword: &str, span: Span) {
        let report = Diagnostic::error(
            Code::Misplaced,
            format!("`{keyword}` is only allowed at the top level"),
        );
        self.errors
            .push(report.label(span, "this is inside a block").help("Move it out of every `{ }`."));
    }

    fn misplaced(&mut self, title: &str, span: Span, help: &str) {
        // After `def f():`, the body is in no block at all.
        let follows_foreign_head =
            self.errors.iter().any(|report| report.code == Code::ForeignSyntax);
        if !follows_foreign_head
            && !self.blocks.iter().any(|block| matches!(block.kind, Kind::Broken))
        {
            self.errors.push(
                Diagnostic::error(Code::Misplaced, title)
                    .label(span, "nothing here to leave")
                    .help(help),
            );
        }
    }
}

fn brace(head: Span) -> Span {
    let length = head.range().len();
    head.part(length - 1..length)
}

/// Whether `closer` starts its line, further left than the line of `head` starts.
fn is_outdented(closer: Span, head: Span, source: &Source) -> bool {
    let before = &source.text[..closer.start()];
    let line = before.trim_end_matches(is_blank);
    line.ends_with(['\n', '\r'])
        && before.len() - line.len()
            < run_length(&source.text[line_start(&source.text, head.start())..], is_blank)
}
