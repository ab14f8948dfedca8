//! Compiling as we parse: each piece of a script becomes instructions, and its tree is dropped.

mod blocks;
mod calls;
mod case;
mod conditions;
mod emit;
mod expressions;
mod files;
mod names;
mod statements;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use self::blocks::Block;
use self::calls::PendingCall;
use self::emit::{Constant, Frame};
use super::host::{Failure, Loader};
use super::outline::{Item, Mention, Role, TopStatement};
use super::program::{Address, Op, Program, Routine, Slot};
use super::state::{State, Unit};
use crate::budget::{Cancel, Stop, limits, memory};
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Sources, Span};
use crate::syntax::Reader;
use crate::syntax::tree::{Piece, PieceKind};

const BYTES_PER_OUTLINED_STATEMENT: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Script,
    /// A script that the REPL will step through, and so wants an outline of.
    Stepped,
    /// A REPL entry: outlined, free to define names again, and showing the values of expressions.
    Entry,
}

pub struct Compiled {
    pub routine: Routine,
    pub warnings: Vec<Diagnostic>,
    /// Warnings that running would give, for those who only check.
    pub foreseen: Vec<Diagnostic>,
    /// Empty in `Mode::Script`.
    pub outline: Vec<TopStatement>,
}

/// A file being compiled. Each is included by the one before it.
struct File {
    /// What its includes are relative to.
    folder: PathBuf,
    identity: Option<PathBuf>,
    unit: Unit,
    may_shadow_a_builtin: bool,
}

/// Compiles one source, and all that it includes. It declares names in the state as it goes, so
/// after a failure the state must be restored or thrown away.
pub struct Compiler<'a> {
    program: &'a mut Program,
    state: &'a mut State,
    sources: &'a mut Sources,
    loader: &'a dyn Loader,
    cancel: &'a Cancel,
    mode: Mode,
    start: Address,

    files: Vec<File>,
    files_read: usize,
    bytes_read: usize,

    frame: Frame,
    blocks: Vec<Block>,
    /// The first block whose `}` was indented less than its head: the likely one to lack its own.
    suspect_block: Option<Span>,
    constants: HashMap<Constant, Slot>,
    pending_calls: Vec<PendingCall>,

    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    foreseen: Vec<Diagnostic>,
    /// Names whose declaration was a mistake already reported.
    forgiven: HashSet<String>,
    /// An include failed, so any unknown name may be one of that file's.
    lacks_a_file: bool,
    /// Set by an error after which further reports would be noise.
    gave_up: bool,

    outline: Vec<TopStatement>,
    items: Vec<Item>,
    mentions: Vec<Mention>,
    role: Role,
}

impl<'a> Compiler<'a> {
    pub fn new(
        program: &'a mut Program,
        state: &'a mut State,
        sources: &'a mut Sources,
        loader: &'a dyn Loader,
        cancel: &'a Cancel,
        mode: Mode,
    ) -> Self {
        Self {
            start: program.next_address(),
            program,
            state,
            sources,
            loader,
            cancel,
            mode,
            files: Vec::new(),
            files_read: 1,
            bytes_read: 0,
            frame: Frame::default(),
            blocks: Vec::new(),
            suspect_block: None,
            constants: HashMap::new(),
            pending_calls: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            foreseen: Vec::new(),
            forgiven: HashSet::new(),
            lacks_a_file: false,
            gave_up: false,
            outline: Vec::new(),
            items: Vec::new(),
            mentions: Vec::new(),
            role: Role::default(),
        }
    }

    /// Compiles a script or a judge input. `file` is its path and identity, if it is a file.
    pub fn compile(
        mut self,
        source: &Source,
        file: Option<(&Path, &Path)>,
    ) -> Result<Compiled, Failure> {
        self.bytes_read = source.text.len();
        self.file(source, file, Unit::default())?;
        if !self.is_finished() {
            self.resolve_pending_calls();
        }
        self.emit(Op::Pause, source.span(0..0));
        if !self.errors.is_empty() {
            self.errors.sort_by_key(Diagnostic::span);
            self.errors.truncate(limits::REPORTS);
            return Err(Failure::Malformed(self.errors));
        }
        let routine = Routine {
            code: self.start..self.program.next_address(),
            registers: self.frame.most_registers,
        };
        Ok(Compiled {
            routine,
            warnings: self.warnings,
            foreseen: self.foreseen,
            outline: self.outline,
        })
    }

    fn is_finished(&self) -> bool {
        self.gave_up || self.errors.len() >= limits::REPORTS
    }

    fn script(&mut self, source: &Source) -> Result<(), Stop> {
        let mut reader = Reader::new(source);
        let mut first = source.span(0..0);
        while let Some(piece) = reader.next(&mut self.errors) {
            self.cancel.check()?;
            let span = piece.span;
            if self.blocks.is_empty() {
                first = span;
            }
            self.piece(piece, source)?;
            if self.blocks.is_empty() {
                self.end_top_statement(first.to(span));
            }
            if self.is_finished() {
                self.blocks.clear();
                return Ok(());
            }
        }
        self.report_unclosed_blocks(source);
        Ok(())
    }

    fn piece(&mut self, Piece { kind, span }: Piece, source: &Source) -> Result<(), Stop> {
        match kind {
            PieceKind::Statement(statement) => self.statement(statement, span)?,
            PieceKind::Open(head) => self.open(head, span),
            PieceKind::Else(condition) => self.otherwise(condition, span, source),
            PieceKind::Close => self.close(span, source),
            PieceKind::Broken { declares, closes, opens } => {
                self.forgiven.extend(declares);
                self.keep_count_of_braces(closes, opens, span, source);
            }
        }
        self.frame.release_temporaries();
        self.check_memory(span);
        Ok(())
    }

    fn check_memory(&mut self, span: Span) {
        let outline_bytes = (self.outline.len() + self.items.len()) * BYTES_PER_OUTLINED_STATEMENT;
        if !memory::has_room(size_of_val(self.state.slots.as_slice()) + outline_bytes) {
            self.give_up(
                Diagnostic::out_of_memory()
                    .label(span, "passed here")
                    .help("The script itself is too large."),
            );
        }
    }

    fn give_up(&mut self, report: Diagnostic) {
        self.errors.push(report);
        self.gave_up = true;
    }

    /// Adds the statement just compiled to the outline.
    fn end_top_statement(&mut self, span: Span) {
        let role = std::mem::take(&mut self.role);
        if self.mode == Mode::Script {
            return;
        }
        let mut mentions = std::mem::take(&mut self.mentions);
        mentions.sort_by_key(|mention| mention.span);
        if role != Role::Omitted {
            self.items.push(Item { span, role, mentions });
        }
        if self.files.len() == 1 {
            let start =
                self.outline.last().map_or(self.start, |statement| statement.routine.code.end);
            let routine = Routine {
                code: start..self.emit(Op::Pause, span) + 1,
                registers: self.frame.most_registers,
            };
            self.outline.push(TopStatement {
                span,
                routine,
                items: std::mem::take(&mut self.items),
            });
        }
    }
}
