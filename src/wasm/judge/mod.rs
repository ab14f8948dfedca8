//! Judging a solution that the page builds and runs.

mod browser;
mod wide_long;

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use self::browser::{Browser, Page};
use super::json;
use crate::base::budget::Cancel;
use crate::base::text::{is_blank, is_zero_width};
use crate::judge::{
    Finding, Grading, Language, Plan, Setback, Solution, Source, StressError, Test, Until, report,
};
use crate::puzzle::input::Problem;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Submission {
    problem: u32,
    /// Its ending gives the language.
    name: String,
    text: String,
}

fn problem_numbered(number: u32) -> Result<Problem, String> {
    let mut problems = [Problem::Cave, Problem::CaveWithoutHooks, Problem::Rain].into_iter();
    problems.find(|it| it.number() == number).ok_or(format!("there is no problem {number}"))
}

#[wasm_bindgen(js_name = decodeSolution)]
pub fn decode_solution(bytes: Vec<u8>) -> String {
    Source::decode(bytes)
}

/// In lower case, such as `cpp`.
#[wasm_bindgen(js_name = languageOfFile)]
pub fn language_of_file(name: &str) -> Option<String> {
    Language::of_source(Path::new(name)).map(|language| format!("{language:?}").to_lowercase())
}

/// Code that is copied from a web page is often indented with spaces that no compiler takes.
#[wasm_bindgen(js_name = withPlainSpaces)]
pub fn with_plain_spaces(text: &str) -> String {
    let plain = |c: char| if is_blank(c) && !c.is_ascii() { ' ' } else { c };
    text.chars().filter(|&c| !is_zero_width(c)).map(plain).collect()
}

/// When a run is stopped. It is no limit: a run that is stopped on a large input is undecided.
fn patience(language: Language) -> Duration {
    Duration::from_secs(if language == Language::Python { 10 } else { 5 })
}

/// Gives the page a report at the first failure and once the tests have run, and returns the whole one.
#[wasm_bindgen]
pub async fn judge(submission: String, page: Page) -> Result<String, String> {
    let Submission { problem, name, text } =
        serde_json::from_str(&submission).map_err(|error| error.to_string())?;
    let problem = problem_numbered(problem)?;
    let language =
        Language::of_source(Path::new(&name)).ok_or(format!("{name} is in no known language"))?;
    let solution = Solution::Source(Source { path: name.into(), language, text });
    let plan = Plan {
        problem,
        until: Until::FirstHang,
        tests: Test::built_in(problem),
        generated: 0,
        seed: 0,
        jobs: None,
        time_limit: Some(patience(language)),
        megabytes: None,
    };
    let setback = match examine(&page, &solution, &plan).await {
        Ok(finding) => return Ok(json(&report::page(&finding, false))),
        Err(StressError::Unbuilt(said)) => Setback::BuildError(said),
        Err(StressError::Unusable(reason)) => Setback::NotJudged(reason),
        Err(StressError::Stopped(_)) => return Err("it was stopped".to_owned()),
    };
    let finding = Finding { setback: Some(setback), ..Finding::new(&solution, &plan) };
    Ok(json(&report::page(&finding, false)))
}

async fn examine(page: &Page, solution: &Solution, plan: &Plan) -> Result<Finding, StressError> {
    // The page stops it by ending the worker.
    let cancel = Cancel::default();
    let browser = Browser::build(page, solution, plan).await?;
    let mut grading = Grading::run_tests(&browser, plan, &cancel).await?;
    page.tested(&json(&report::page(&grading.finding, false)));
    grading.narrow().await?;
    grading.explain(Duration::MAX).await?;
    Ok(grading.finding)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_spaces_become_plain_and_tabs_stay() {
        assert_eq!(with_plain_spaces("\u{feff}if a:\n\u{a0}\u{a0}b\u{200b}\t높"), "if a:\n  b\t높");
    }
}
