//! `gen`.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use super::arguments::{Gen, Running};
use super::test_sets::write_tests;
use super::{Exit, Outcome, Shell, read};
use crate::app::console;
use crate::app::files::list;
use crate::base::i18n::{counted, say};
use crate::base::source::has_ending;
use crate::judge::{self, Fresh, Size, Test};
use crate::puzzle::input::Case;
use crate::session::{Status, Text};

impl Shell {
    pub fn generate(&mut self, arguments: &Gen) -> Outcome {
        let problem = arguments.problem;
        if let Some(feature) = arguments.with.iter().find(|feature| !feature.suits(problem)) {
            let name = feature.name();
            return Err(Exit::Unusable(say!(
                "no legal input for {problem} holds `{name}`",
                problem,
                name
            )));
        }
        let Some(folder) = &arguments.out else {
            let case = self.one_input(arguments)?;
            write!(self.out, "{case}")?;
            return Ok(Status::Success);
        };
        let is_to_order =
            arguments.size.is_some() || !arguments.with.is_empty() || arguments.script.is_some();
        let tests: Vec<_> = match arguments.count {
            Some(count) => {
                let width = count.to_string().len().max(2);
                let cases = self.fresh_inputs(arguments, count.into(), arguments.size)?;
                (1..).zip(cases).map(|(number, case)| (format!("{number:0width$}"), case)).collect()
            }
            None if is_to_order => {
                let message =
                    say!("the built-in tests are fixed; add `--count N` to make fresh ones");
                return Err(Exit::Unusable(message.to_owned()));
            }
            None => {
                Test::built_in(problem).into_iter().map(|test| (test.name, test.case)).collect()
            }
        };
        write_tests(folder, &tests, arguments.force)?;
        let count = counted(tests.len(), "test");
        console::mention(&say!(
            "Wrote {tests} to {folder}",
            tests = count,
            folder = folder.display()
        ));
        let files = list(folder).map(|listing| listing.files).unwrap_or_default();
        let others =
            files.iter().filter(|file| has_ending(file, "in")).count().saturating_sub(tests.len());
        if others > 0 {
            let others = counted(others, "other input");
            console::warning(&say!(
                "{folder} also holds {others}, which `--tests` would take too",
                folder = folder.display(),
                others
            ));
        }
        Ok(Status::Success)
    }

    fn one_input(&mut self, arguments: &Gen) -> Result<Case, Exit> {
        let problem = arguments.problem;
        let seed = arguments.running.seed;
        let size = arguments.size.unwrap_or(Size::Small);
        match &arguments.case {
            Some(name) => Test::named(name, problem, seed).map(|test| test.case).ok_or_else(|| {
                Exit::Unusable(say!(
                    "{problem} has no test called `{name}`; `--out DIR` writes all the built-in \
                     ones",
                    problem,
                    name
                ))
            }),
            None if arguments.with.is_empty() && arguments.script.is_none() => {
                Ok(judge::generate(problem, size, seed))
            }
            None => Ok(self.fresh_inputs(arguments, 1, Some(size))?.remove(0)),
        }
    }

    /// `count` legal and distinct inputs.
    fn fresh_inputs(
        &mut self,
        arguments: &Gen,
        count: usize,
        size: Option<Size>,
    ) -> Result<Vec<Case>, Exit> {
        if let Some(script) = &arguments.script {
            return self.scripted_inputs(arguments, script, count);
        }
        let mut fresh = Fresh::new(arguments.problem, &arguments.with, arguments.running.seed);
        let make = |index: usize| {
            self.cancel.check()?;
            let case = match size {
                Some(size) => fresh.make(size),
                None => fresh.make_growing(index, count),
            };
            case.ok_or_else(|| {
                Exit::Unusable(say!(
                    "cannot make input {number} with that size and those features, so nothing was \
                     written; try another `--size`, or fewer features",
                    number = index + 1
                ))
            })
        };
        (0..count).map(make).collect()
    }

    fn scripted_inputs(
        &mut self,
        arguments: &Gen,
        script: &Path,
        count: usize,
    ) -> Result<Vec<Case>, Exit> {
        let problem = arguments.problem;
        let text = read(script)?;
        let name = script.display();
        let mut seeds = HashMap::new();
        let mut cases = Vec::new();
        for seed in (0..).take(count).map(|offset| arguments.running.seed.wrapping_add(offset)) {
            let running = Running { seed, ..arguments.running };
            let parameters = arguments.setting.parameters()?;
            let case = self
                .in_session(&running, parameters, None, |session, printer| {
                    session.convert_to_case(Text::clone(&text), printer)
                })
                .inspect_err(|_| {
                    console::error(&say!(
                        "{name} fails with seed {seed}, so nothing was written",
                        name,
                        seed
                    ));
                })?;
            let refusal = match (problem.check(&case), seeds.insert(case.clone(), seed)) {
                (Err(violation), _) => {
                    say!(
                        "with seed {seed}, {name} makes an input that is not legal, so nothing was \
                         written: {finding}",
                        seed,
                        name,
                        finding = violation.finding(&case)
                    ) + "\n"
                        + &problem.rule(violation, &case)
                }
                (Ok(()), Some(earlier)) => say!(
                    "{name} makes the same input with seeds {earlier} and {seed}, so nothing was \
                     written",
                    name,
                    earlier,
                    seed
                ),
                (Ok(()), None) => {
                    cases.push(case);
                    continue;
                }
            };
            console::error(&refusal);
            return Err(Exit::Reported(Status::Wrong));
        }
        Ok(cases)
    }
}
