//! The page as a runner, and what its runs prove.

use std::cell::Cell;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use super::wide_long::widened;
use crate::base::diagnostic::clipped;
use crate::base::i18n::say;
use crate::judge::solution::{Recipe, clang, headers};
use crate::judge::trial::{Ending, Opened, Run, Shortage, Trial, Usage, is_small};
use crate::judge::{
    Counterexample, Finding, Language, Limits, Mark, Note, OUTPUT_BYTES, Plan, Progress, Runner,
    Solution, Source, StressError, report,
};
use crate::puzzle::input::Case;
use crate::wasm::json;

#[wasm_bindgen]
extern "C" {
    /// `web/playground/src/judge/judge.worker.ts` makes one.
    pub type Page;

    /// Gives what the compiler said if it refused, and otherwise nothing.
    #[wasm_bindgen(method, catch)]
    async fn build(this: &Page, request: String) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    async fn run(
        this: &Page,
        input: String,
        milliseconds: f64,
        output_bytes: usize,
    ) -> Result<JsValue, JsValue>;

    /// In milliseconds.
    #[wasm_bindgen(method)]
    fn now(this: &Page) -> f64;

    #[wasm_bindgen(method)]
    fn progress(this: &Page, progress: &str);

    #[wasm_bindgen(method)]
    pub fn tested(this: &Page, report: &str);
}

pub struct Browser<'a> {
    page: &'a Page,
    solution: &'a Solution,
    plan: &'a Plan,
    notes: Vec<Note>,
    /// The page is told of the first failure at once, as the other tests may take long.
    has_failed: Cell<bool>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BuildRequest<'a> {
    flags: &'a [&'a str],
    /// The source, which may have been mended for Clang.
    text: &'a str,
    /// The text of `bits/stdc++.h`.
    all_headers: String,
    /// The text of `gcc-habits.h`.
    gcc_habits: &'a str,
}

impl<'a> Browser<'a> {
    pub async fn build(
        page: &'a Page,
        solution: &'a Solution,
        plan: &'a Plan,
    ) -> Result<Self, StressError> {
        let mut notes = Vec::new();
        match solution.source() {
            Some(source @ Source { language: Language::C | Language::Cpp, .. }) => {
                let recipe = Recipe::find(source, async |it| compile_wide(page, it).await);
                notes = recipe.await?.notes(source);
            }
            _ => compile(page, "", &[]).await?,
        }
        Ok(Self { page, solution, plan, notes, has_failed: Cell::new(false) })
    }

    fn tell_if_first_failure(&self, case: &Case, run: &Run, limits: Limits) {
        let Some(index) = self.plan.tests.iter().position(|test| test.case == *case) else {
            return;
        };
        let trial = Trial::new(case.clone(), run.clone(), limits, None);
        if trial.has_failed() && !self.has_failed.replace(true) {
            let name = self.plan.test_name(index);
            let finding = Finding {
                marks: vec![Mark { index, name, verdict: trial.verdict, usage: run.usage }],
                counterexample: Some(Counterexample::new(self.plan, index, &trial)),
                ..Finding::new(self.solution, self.plan)
            };
            self.page.tested(&json(&report::page(&finding, true)));
        }
    }

    /// What the run failed for want of, if it is the page that lacks it.
    fn lack(&self, run: &PageRun) -> Option<String> {
        if let Some(name) = &run.narrow_type {
            return Some(say!(
                "It shifts a `{name}` by 32 bits or more, and in a browser that type has only 32. \
                 `uint64_t` works in both.",
                name = clipped(name, 60)
            ));
        }
        let catches = |source: &Source| source.line_of_word("catch").is_some();
        match run.ending {
            PageEnding::Exited { status: 1.. } => run.lacked.as_ref().map(|name| {
                say!("It uses `{name}`, which this page does not have.", name = clipped(name, 60))
            }),
            PageEnding::Trapped
                if run.errors.contains("-fno-exceptions mode")
                    && self.solution.source().is_some_and(catches) =>
            {
                let reason = say!(
                    "It may catch an exception from inside the C++ library, as from `stoi`, and the \
                     library in this page cannot throw one."
                );
                Some(reason.to_owned())
            }
            _ => None,
        }
    }
}

/// The errors are those of the source as it was written.
async fn compile_wide(page: &Page, recipe: &Recipe) -> Result<(), StressError> {
    let (wide, flags) = (widened(&recipe.text), recipe.flags());
    match compile(page, &wide, &flags).await {
        Err(StressError::Unbuilt(_)) if wide != recipe.text => {
            compile(page, &recipe.text, &flags).await?;
            let reason = say!(
                "`long` has 64 bits on the judge and 32 in a browser, and this source does not \
                 build with `long long` in its place."
            );
            Err(StressError::Unusable(reason.to_owned()))
        }
        result => result,
    }
}

async fn compile(page: &Page, text: &str, flags: &[&str]) -> Result<(), StressError> {
    let all_headers = headers::all_in_one();
    let request = json(&BuildRequest { flags, text, all_headers, gcc_habits: clang::HEADER_TEXT });
    match page.build(request).await.map_err(unusable)?.as_string() {
        Some(said) => Err(StressError::Unbuilt(said)),
        None => Ok(()),
    }
}

/// The page rejects with a string.
fn unusable(reason: JsValue) -> StressError {
    let reason = reason.as_string().unwrap_or_default();
    StressError::Unusable(say!("This browser could not finish judging: {reason}", reason))
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum News {
    Searching { cases: usize },
    Shrinking,
    Explaining,
    Ran,
}

impl Runner for Browser<'_> {
    fn solution(&self) -> &Solution {
        self.solution
    }

    fn build_notes(&self) -> Vec<Note> {
        self.notes.clone()
    }

    fn now(&self) -> Duration {
        duration(self.page.now())
    }

    fn report(&self, progress: Progress) {
        self.page.progress(&json(&match progress {
            Progress::Searching { cases } => News::Searching { cases },
            Progress::Shrinking => News::Shrinking,
            Progress::Editing | Progress::Confirming | Progress::Explaining => News::Explaining,
            Progress::Ran => News::Ran,
        }));
    }

    async fn run(
        &self,
        case: &Case,
        limits: Limits,
        _is_unwanted: &dyn Fn() -> bool,
    ) -> Result<Run, StressError> {
        let milliseconds = limits.cut_off.as_secs_f64() * 1e3;
        let answer = self.page.run(case.to_string(), milliseconds, OUTPUT_BYTES).await;
        let answer = answer.map_err(unusable)?.as_string().unwrap_or_default();
        let run: PageRun = serde_json::from_str(&answer)
            .map_err(|error| StressError::Unusable(error.to_string()))?;
        if let Some(reason) = self.lack(&run) {
            return Err(StressError::Unusable(reason));
        }
        let run = run.judged(case, limits, &self.solution.name());
        self.tell_if_first_failure(case, &run, limits);
        Ok(run)
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()
}

/// As `web/playground/src/judge/sandbox/protocol.ts` has it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PageRun {
    ending: PageEnding,
    output: String,
    errors: String,
    milliseconds: f64,
    opened: String,
    #[serde(default)]
    findings: String,
    lacked: Option<String>,
    narrow_type: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum PageEnding {
    Exited { status: i32 },
    Trapped,
    StackOverflow,
    TimedOut,
    Flooded,
    OutOfMemory,
}

impl PageRun {
    /// To run short of something is the solution's fault only on a small input.
    fn judged(self, case: &Case, limits: Limits, file: &str) -> Run {
        let ending = match (self.ending, is_small(case)) {
            (PageEnding::Exited { status: 0 }, _) => Ending::Finished,
            (PageEnding::Exited { status }, _) => Ending::Exited(status),
            (PageEnding::Trapped, _) => Ending::Killed(say!("a fatal error").to_owned()),
            (PageEnding::Flooded, _) => Ending::Flooded,
            // A browser may print too slowly to reach the limit in time, as a judge would.
            (PageEnding::TimedOut, true) if self.output.len() > OUTPUT_BYTES / 32 => {
                Ending::Flooded
            }
            (PageEnding::StackOverflow, true) => Ending::OutOfStack,
            (PageEnding::TimedOut, true) => Ending::TimedOut,
            (PageEnding::OutOfMemory, true) => Ending::OutOfMemory,
            (PageEnding::StackOverflow, false) => Ending::Undecided(Shortage::Stack),
            (PageEnding::TimedOut, false) => Ending::Undecided(Shortage::Time),
            (PageEnding::OutOfMemory, false) => Ending::Undecided(Shortage::Memory),
        };
        // A run that ended just before it could be stopped is not too slow.
        let time = duration(self.milliseconds).min(limits.time);
        Run {
            ending,
            output: self.output,
            errors: self.errors,
            findings: self.findings.replace("solution:", &format!("{file}:")),
            usage: Usage { time, bytes: 0 },
            opened: Opened::listed(&self.opened),
            hindrance: None,
        }
    }
}
