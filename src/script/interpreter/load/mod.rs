//! Taking a source, and all that it includes, through parsing, resolving and compiling. One
//! top-level statement goes through at a time, so that a long script's tree is never held whole.

mod admit;
mod condition;
mod files;
mod input;
pub mod outline;
mod parameters;

use std::path::Path;

pub use self::admit::admit;
use self::files::Files;
use self::outline::{Item, Outline, TopStatement};
pub use self::parameters::Parameters;
use super::compile::Compiler;
use super::host::{Failure, Loader};
use super::program::{Program, Routine, TestBlock};
use super::resolve::{Mention, Place, Resolver, Unit};
use super::state::State;
use crate::base::budget::{Cancel, Stop, limits, memory};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::i18n::say;
use crate::base::source::{Source, SourceId, Sources, Span};
use crate::script::is_judge_input;
use crate::script::syntax::Parser;
use crate::script::syntax::tree::{Statement, StatementKind};

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub enum Mode {
    Script,
    /// A script that is only checked, and so also gets lints.
    Checked,
    /// A script that the REPL will step through, and so wants an outline of.
    Stepped {
        /// The index of a `test` whose block is to run, and not be skipped.
        test: Option<usize>,
    },
    /// A REPL entry: outlined, free to define names again, and showing the values of expressions.
    Entry,
    /// One expression, asked about in the REPL. Its code prints a line if it is true.
    Condition,
}

impl Mode {
    /// Whether the source is a whole file, to which `--set` applies.
    pub fn is_whole_script(self) -> bool {
        matches!(self, Self::Script | Self::Checked | Self::Stepped { .. })
    }
}

/// What loading adds to, and where it reads from.
pub struct Workspace<'a> {
    pub program: &'a mut Program,
    pub state: &'a mut State,
    pub sources: &'a mut Sources,
    pub parameters: &'a mut Parameters,
    pub loader: &'a dyn Loader,
    pub cancel: &'a Cancel,
    pub survey: Option<&'a mut Survey>,
}

/// What an editor needs to know of a script and its includes, even if they have errors.
#[derive(Default)]
pub struct Survey {
    /// In the order of loading.
    pub mentions: Vec<Mention>,
    /// The path in each `include`, and the file that it brought.
    pub includes: Vec<(Span, SourceId)>,
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub struct Compiled {
    /// All of it, but for its tests.
    pub routine: Routine,
    pub tests: Vec<TestBlock>,
    /// The part of the routine that follows the last test.
    pub after_tests: Routine,
    /// Whether it has statements, and all of them only define things.
    pub only_defines: bool,
    pub warnings: Vec<Diagnostic>,
    /// The sources that were read as judge inputs.
    pub inputs: Vec<SourceId>,
    /// Empty in `Mode::Script` and `Mode::Condition`.
    pub outline: Vec<TopStatement>,
}

/// Loads a script or a judge input. `file` is its path and identity, if it is a file. Names are
/// declared in the state on the way, so after a failure that must be restored or thrown away.
pub fn load(
    source: &Source,
    file: Option<(&Path, &Path)>,
    mode: Mode,
    Workspace { program, state, sources, parameters, loader, cancel, survey }: Workspace,
) -> Result<Compiled, Failure> {
    let start = program.next_address();
    let entry = matches!(mode, Mode::Entry | Mode::Condition).then_some(source.id);
    let mut parameters = mode.is_whole_script().then_some(parameters);
    if let Some(parameters) = &mut parameters {
        parameters.start_script();
    }
    let unit = state.view.unit;
    let (names, globals) = state.for_loading();
    let paused = globals.locals.iter().map(|local| (local.name.clone(), local.declared)).collect();
    let mut loading = Loading {
        resolver: Resolver::new(names, entry),
        compiler: Compiler::new(program, globals, entry),
        files: Files::new(sources, loader, source),
        units: Vec::new(),
        outline: matches!(mode, Mode::Stepped { .. } | Mode::Entry)
            .then(|| Outline::new(source.id, start)),
        parameters,
        cancel,
        survey,
        errors: Vec::new(),
        has_given_up: false,
        warnings: Vec::new(),
        inputs: Vec::new(),
        only_defines: None,
    };
    loading.resolver.linted = (mode == Mode::Checked).then_some(source.id);
    loading.resolver.paused = paused;
    if let Mode::Stepped { test } = mode {
        (loading.compiler.is_stepped, loading.compiler.entered_test) = (true, test);
    }
    match mode {
        Mode::Condition => loading.condition(Place { source, unit }),
        _ => loading.file(source, file, unit)?,
    }
    let settled = match (loading.is_finished(), &loading.survey) {
        (false, _) => loading.resolver.finish(loading.files.sources, &mut loading.errors),
        // A survey needs what the calls mean, even with no room for more errors.
        (true, Some(_)) => loading.resolver.finish(loading.files.sources, &mut Vec::new()),
        (true, None) => Vec::new(),
    };
    if let Some(survey) = &mut loading.survey {
        survey.mentions.iter_mut().for_each(|mention| mention.settle(&settled));
    }
    let Loading { mut compiler, outline, mut errors, warnings, inputs, only_defines, .. } = loading;
    if !errors.is_empty() {
        errors.sort_by_key(Diagnostic::span);
        errors.truncate(limits::REPORTS);
        return Err(Failure::Malformed(errors));
    }
    compiler.link(&settled);
    let outline = outline.map(|outline| outline.finish(&settled)).unwrap_or_default();
    let routine = compiler.pause(start, source.span(0..0));
    let (tests, after_tests) = (compiler.tests, routine.from(compiler.after_tests));
    let only_defines = only_defines == Some(true);
    Ok(Compiled { routine, tests, after_tests, only_defines, warnings, inputs, outline })
}

struct Loading<'a> {
    resolver: Resolver<'a>,
    compiler: Compiler<'a>,
    files: Files<'a>,
    /// The files being loaded. Each is included by the one before it.
    units: Vec<Unit>,
    outline: Option<Outline>,
    /// `None` for what is typed in the REPL, to which `--set` does not apply.
    parameters: Option<&'a mut Parameters>,
    cancel: &'a Cancel,
    survey: Option<&'a mut Survey>,
    errors: Vec<Diagnostic>,
    /// Set by an error after which further reports would be noise.
    has_given_up: bool,
    warnings: Vec<Diagnostic>,
    inputs: Vec<SourceId>,
    /// `None` until there is a statement.
    only_defines: Option<bool>,
}

impl Loading<'_> {
    fn is_finished(&self) -> bool {
        self.has_given_up || self.errors.len() >= limits::REPORTS
    }

    fn give_up(&mut self, report: Diagnostic) {
        self.errors.push(report);
        self.has_given_up = true;
    }

    fn file(
        &mut self,
        source: &Source,
        file: Option<(&Path, &Path)>,
        unit: Unit,
    ) -> Result<(), Stop> {
        self.files.enter(file);
        self.units.push(unit);
        if is_judge_input(source, file.map(|(path, _)| path)) {
            self.judge_input(source)?;
        } else {
            self.script(Place { source, unit })?;
        }
        self.units.pop();
        self.files.leave();
        Ok(())
    }

    fn script(&mut self, place: Place) -> Result<(), Stop> {
        let mut parser = Parser::new(place.source);
        // A survey goes on past the last error that is reported.
        while !self.has_given_up && (self.survey.is_some() || !self.is_finished()) {
            let reported = self.is_finished().then_some(self.errors.len());
            let Some(statement) = parser.next(&mut self.errors) else { break };
            self.cancel.check()?;
            if let Some(parameter) = self.parameter_for(&statement, place.source) {
                self.replace(&statement, place, &parameter);
                continue;
            }
            let mentions = self.resolver.resolve(&statement, place, &mut self.errors);
            self.warnings.append(&mut self.resolver.warnings);
            self.warnings.truncate(limits::REPORTS);
            if let Some(survey) = &mut self.survey {
                survey.mentions.extend(&mentions);
            }
            if let StatementKind::Include { path, span } = &statement.kind {
                self.include(path, statement.span, *span)?;
            }
            self.errors.truncate(reported.unwrap_or(usize::MAX));
            if self.errors.is_empty() {
                self.compiler.compile(&statement, &mentions);
                self.end(&statement, || Item::of(&statement, mentions));
            }
        }
        self.has_given_up |= parser.has_given_up();
        Ok(())
    }

    /// A file that cannot be included leaves its names unknown, and reporting those would be noise.
    fn include(&mut self, written: &str, statement: Span, span: Span) -> Result<(), Stop> {
        match self.files.read(written, span) {
            Ok(included) => {
                self.compiler.start_include(included.source.id, statement, span);
                if let Some(survey) = &mut self.survey {
                    survey.includes.push((span, included.source.id));
                }
                let names = &mut self.resolver.names;
                let unit = names.include(included.source.id, &included.identity, &self.units);
                self.file(&included.source, Some((&included.path, &included.identity)), unit)?;
                self.compiler.end_include();
            }
            Err(report) if report.code == Code::SourceLimit => self.give_up(report),
            Err(report) => {
                self.resolver.lacks_a_file |= report.code != Code::CircularInclude;
                self.errors.push(report);
            }
        }
        Ok(())
    }

    /// Ends a top-level statement that has been compiled.
    fn end(&mut self, statement: &Statement, item: impl FnOnce() -> Option<Item>) {
        let defines = matches!(
            statement.kind,
            StatementKind::Function { .. }
                | StatementKind::Let { .. }
                | StatementKind::Unpack { .. }
                | StatementKind::Include { .. }
                | StatementKind::Test { .. }
        );
        self.only_defines = Some(defines && self.only_defines != Some(false));
        if let Some(outline) = &mut self.outline {
            outline.add(statement.span, item(), &mut self.compiler);
        }
        if !memory::has_room(
            self.compiler.bytes() + self.outline.as_ref().map_or(0, Outline::bytes),
        ) {
            let report = Diagnostic::out_of_memory().label(statement.span, say!("passed here"));
            self.give_up(report.help(say!("The script itself is too large.")));
        }
    }
}
