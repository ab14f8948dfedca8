//! The arguments of `judge`, `stress` and `gen`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::{Running, Setting};
use crate::app::cli::values::seconds;
use crate::judge::{Feature, Size};
use crate::puzzle::input::Problem;

/// All that `judge` takes. `stress` takes it too.
#[derive(Args)]
pub struct Judge {
    /// The problem that the solutions are for
    pub problem: Problem,
    /// .cpp, .c, .java, .kt, .py, .js, .go or .rs files, or folders of them
    #[arg(value_name = "SOLUTION", required_unless_present = "command")]
    pub solutions: Vec<PathBuf>,
    /// Or, after `--`, a command that runs a solution; it is not confined
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Use the inputs in this file or folder, not the built-in tests; may be repeated
    #[arg(long, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// How long one run may take [default: the problem's limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// How much memory one run may hold [default: the problem's limit]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..=1 << 20))]
    pub memory_limit: Option<u32>,
    /// How many runs at once [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    /// Write counterexample.in and counterexample.out in this folder
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Let --save replace those files
    #[arg(long)]
    pub force: bool,
    /// Do not search for the edit that mends a wrong solution
    #[arg(long)]
    pub quick: bool,
    /// Print one line of JSON for each solution
    #[arg(long)]
    pub json: bool,
    /// Run sources with your own rights; only for code that you trust
    #[arg(long)]
    pub no_sandbox: bool,
}

#[derive(Args)]
#[command(mut_arg("tests", |tests| {
    tests.help("Run the inputs in this file or folder first; may be repeated")
}))]
pub struct Stress {
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 400)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub cases: u32,
    /// Another seed tries other inputs
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub seed: i64,
    #[command(flatten)]
    pub judge: Judge,
}

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.help("One seed always gives the same inputs")))]
#[command(mut_arg("set", |set| set.requires("script")))]
pub struct Gen {
    /// The problem that the inputs are for
    pub problem: Problem,
    /// Write NAME.in and NAME.out files in this folder: the built-in tests, or --count fresh ones
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How many fresh tests to write
    #[arg(long, value_name = "N", requires = "out")]
    #[arg(value_parser = value_parser!(u16).range(1..=10_000))]
    pub count: Option<u16>,
    /// `max` has the largest grid and the most steps [default: small, or with --count, all sizes]
    #[arg(long)]
    pub size: Option<Size>,
    /// Make only inputs that hold this; may be repeated
    #[arg(long, value_name = "FEATURE", value_delimiter = ',')]
    pub with: Vec<Feature>,
    /// Make each input by running this script, with successive seeds
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "with"])]
    pub script: Option<PathBuf>,
    /// Print the test that a report of `judge` or `stress` names
    #[arg(long, value_name = "NAME", conflicts_with_all = ["out", "size", "with", "script"])]
    pub case: Option<String>,
    /// Let --out replace files
    #[arg(long, requires = "out")]
    pub force: bool,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub setting: Setting,
}
