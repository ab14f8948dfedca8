//! Resolved trees to bytecode. It is given no tree that has a mistake, and so reports none.

mod assignments;
mod blocks;
mod conditions;
mod emit;
mod expressions;
mod statements;

use foldhash::HashMap;

use self::blocks::Exits;
use self::emit::{Constant, Frame};
use super::program::{Address, Op, Program, Routine, Slot, Sort, TestBlock};
use super::resolve::{Mention, Symbol};
use super::state::Globals;
use crate::base::source::{SourceId, Span};
use crate::script::syntax::tree::{Name, Statement};

pub struct Compiler<'a> {
    program: &'a mut Program,
    globals: Globals<'a>,
    /// The source, if it is a REPL entry: that shows the values of its expressions.
    entry: Option<SourceId>,
    /// Whether each statement starts with an instruction at which a run can pause.
    pub is_stepped: bool,
    /// The index of the one test whose block runs in its place, to be stepped through.
    pub entered_test: Option<usize>,
    /// The marks of the includes around what is being compiled.
    includes: Vec<Option<Address>>,
    /// Of the top-level statement being compiled, in order.
    mentions: Vec<Mention>,
    frame: Frame,
    /// Of the loops around what is being compiled, innermost last.
    loops: Vec<Exits>,
    /// For each `with` around it, outermost first, the register that keeps the earlier world.
    withs: Vec<u32>,
    /// Those of the main source, and where the code starts that follows the last.
    pub tests: Vec<TestBlock>,
    pub after_tests: Address,
    constants: HashMap<Constant, Slot>,
    /// Each call whose target is not known yet, with the index of its `Symbol::Pending`.
    pending_calls: Vec<(Address, u32)>,
}

impl<'a> Compiler<'a> {
    pub fn new(program: &'a mut Program, globals: Globals<'a>, entry: Option<SourceId>) -> Self {
        let mut frame = Frame::default();
        globals.locals.iter().for_each(|local| frame.adopt(local.declared));
        Self {
            is_stepped: false,
            entered_test: None,
            includes: Vec::new(),
            after_tests: program.next_address(),
            program,
            globals,
            entry,
            mentions: Vec::new(),
            frame,
            loops: Vec::new(),
            withs: Vec::new(),
            tests: Vec::new(),
            constants: HashMap::default(),
            pending_calls: Vec::new(),
        }
    }

    pub fn next_address(&self) -> Address {
        self.program.next_address()
    }

    pub fn compile(&mut self, statement: &Statement, mentions: &[Mention]) {
        mentions.clone_into(&mut self.mentions);
        self.statement(statement);
    }

    /// The code of `source` follows, because of the `include` statement whose path is at `path`.
    pub fn start_include(&mut self, source: SourceId, statement: Span, path: Span) {
        self.program.included_at.insert(source, path);
        let mark = self.mark(statement, Sort::Other);
        self.includes.push(mark);
    }

    pub fn end_include(&mut self) {
        let mark = self.includes.pop().flatten();
        self.land(mark);
    }

    /// Lets a stepped run pause here. Landing the mark ends its statement.
    fn mark(&mut self, span: Span, sort: Sort) -> Option<Address> {
        let includes = if self.frame.is_function { 0 } else { self.includes.len() };
        let depth = (self.frame.depth + includes) as u16;
        // To step through a library's definitions would only be tedious.
        let is_wanted = self.is_stepped && (sort != Sort::Definition || includes == 0);
        is_wanted.then(|| self.emit(Op::Statement { sort, depth, end: 0 }, span))
    }

    /// Makes a routine of the code from `start` on.
    pub fn pause(&mut self, start: Address, span: Span) -> Routine {
        Routine {
            code: start..self.emit(Op::Pause, span) + 1,
            registers: self.frame.most_registers,
        }
    }

    /// `settled` is what the pending calls turned out to mean.
    pub fn link(&mut self, settled: &[Symbol]) {
        for (address, pending) in self.pending_calls.drain(..) {
            let op = &mut self.program.code[address as usize];
            let Op::Call { needs_value, arguments, .. } = *op else { continue };
            match settled[pending as usize] {
                Symbol::Function(function) => *op = Op::Call { needs_value, function, arguments },
                Symbol::Builtin(builtin) => {
                    *op = Op::CallBuiltin { needs_value, builtin, arguments }
                }
                _ => {}
            }
        }
    }

    /// What the constants and variables take, beyond what they count themselves.
    pub fn bytes(&self) -> usize {
        size_of_val(self.globals.slots.as_slice())
    }

    fn symbol(&self, Name(span): Name) -> Symbol {
        let found = self.mentions.binary_search_by_key(&span, |mention| mention.span);
        found.map_or(Symbol::Unknown, |index| self.mentions[index].symbol)
    }

    fn variable(&self, name: Name) -> Option<Slot> {
        match self.symbol(name) {
            Symbol::Local(declared) => self.frame.find(declared).map(Slot::local),
            Symbol::Variable(index) => self.globals.variables.get(index as usize).copied(),
            _ => None,
        }
    }
}
