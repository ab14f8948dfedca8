//! The page as a runner, and what its runs prove.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::judge::Case;
use crate::playground::json;
use crate::stress::solution::{Recipe, clang, headers};
use crate::stress::trial::{Ending, Opened, Run, Shortage, Usage, is_small};
use crate::stress::{Language, Limits, Note, OUTPUT_BYTES, Progress};
use crate::stress::{Runner, Solution, Source, StressError};
use crate::text::say;

#[wasm_bindgen]
extern "C" {
    /// `playground/src/judge/judge.worker.ts` makes one.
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
    notes: Vec<Note>,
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
    pub async fn build(page: &'a Page, solution: &'a Solution) -> Result<Self, StressError> {
        let mut notes = Vec::new();
        match solution.source() {
            Some(source @ Source { language: Language::C | Language::Cpp, .. }) => {
                let recipe =
                    Recipe::find(source, async |it| compile(page, &it.text, &it.flags()).await);
                notes = recipe.await?.notes(source);
            }
            _ => compile(page, "", &[]).await?,
        }
        Ok(Self { page, solution, notes })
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
    StressError::Unusable(reason.as_string().unwrap_or_default())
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
            Progress::Explaining => News::Explaining,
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
        Ok(run.judged(case, limits))
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or_default()
}

/// As `playground/src/judge/sandbox/protocol.ts` has it.
#[derive(Deserialize)]
struct PageRun {
    ending: PageEnding,
    output: String,
    errors: String,
    milliseconds: f64,
    opened: String,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum PageEnding {
    Exited { status: i32 },
    Crashed { reason: String },
    Aborted,
    StackOverflow,
    TimedOut,
    Flooded,
    OutOfMemory,
}

impl PageRun {
    /// To run short of something is the solution's fault only on a small input.
    fn judged(self, case: &Case, limits: Limits) -> Run {
        let ending = match (self.ending, is_small(case)) {
            (PageEnding::Exited { status: 0 }, _) => Ending::Finished,
            (PageEnding::Exited { status }, _) => Ending::Exited(status),
            (PageEnding::Crashed { reason }, _) => {
                Ending::Killed(say!("the error `{reason}`", reason))
            }
            (PageEnding::Aborted, _) => Ending::Killed(
                say!("an abort, as when a check fails or a function lacks its `return`").to_owned(),
            ),
            (PageEnding::Flooded, _) => Ending::Flooded,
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
            usage: Usage { time, bytes: 0 },
            opened: Opened::listed(&self.opened),
            hindrance: None,
        }
    }
}
