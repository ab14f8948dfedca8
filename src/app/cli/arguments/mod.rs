//! What the command line accepts.

mod judging;
mod rendering;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};

pub use self::judging::{Gen, Judge, Stress};
pub use self::rendering::Render;
use super::values::{assignment, seconds};
use crate::base::i18n::Locale;
use crate::puzzle::input::Problem;
use crate::replay::Phase;
use crate::session::Trace;

/// A small scenario language for the cave (BOJ 18500, 2933) and rain (BOJ 21610) puzzles
#[derive(Parser)]
#[command(name = "dripstone", version, max_term_width = 100)]
#[command(after_help = "Which one to use:
  `run` is for a script. `solve` is for a puzzle input, and prints only its answer.
  `check` finds mistakes in a file. `validate` says whether an input keeps to a problem's limits.
  `judge` runs a fixed set of tests. `stress` tries more inputs, if `judge` finds nothing.

Examples:
  dripstone                          explore in the REPL
  dripstone first.drip               run a script
  dripstone solve input.txt          print the right answer
  dripstone judge 18500 mine.cpp     find out whether a solution is right, and why not")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: ColorChoice,
    /// The language to speak [default: DRIPSTONE_LANG, or on a terminal the system's]
    #[arg(long, global = true, display_order = 901)]
    lang: Option<Locale>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a script or a judge input
    #[command(after_help = "Examples:
  dripstone run first.drip
  dripstone run -e 'cave { xx; .x }; throw right 1; print'")]
    Run(Run),
    /// Print exactly the right answer to an input
    #[command(after_help = "Examples:
  dripstone solve input.txt
  dripstone solve --trace input.txt")]
    Solve(Solve),
    /// Give solutions a verdict, and explain one that fails
    #[command(after_help = "Examples:
  dripstone judge 18500 mine.cpp
  dripstone judge 21610 solutions/ --tests tests/
  dripstone judge rain -- pypy3 mine.py

Sources run in a sandbox, on Linux and macOS. A command after `--` does not.")]
    Judge(Judge),
    /// Judge on generated inputs, up to the first that a solution gets wrong
    #[command(after_help = "Examples:
  dripstone stress 18500 mine.cpp
  dripstone stress rain -- pypy3 mine.py

Sources run in a sandbox, on Linux and macOS. A command after `--` does not.")]
    Stress(Stress),
    /// Explore and step through worlds, one entry at a time
    #[command(after_help = "Example:\n  dripstone repl input.txt")]
    Repl(Repl),
    /// Report a script's mistakes without running it
    #[command(after_help = "Example:\n  dripstone check --format json first.drip")]
    Check(Check),
    /// Lay scripts out in the one style
    #[command(after_help = "Examples:\n  dripstone fmt\n  dripstone fmt --check examples")]
    Fmt(Fmt),
    /// Run `test` blocks, and compare scripts with their golden files
    #[command(after_help = "Examples:
  dripstone test
  dripstone test --watch --filter hook
  dripstone test --bless examples")]
    Test(TestOptions),
    /// Say whether an input is legal for a problem, and if not, why
    #[command(after_help = "Example:\n  dripstone validate 2933 input.txt")]
    Validate(Validate),
    /// Print one legal input, or write a set of tests
    #[command(after_help = "Examples:
  dripstone gen 18500 --seed 7 --size max
  dripstone gen 18500 --out tests
  dripstone gen 18500 --out tests --count 30 --with hook")]
    Gen(Gen),
    /// Draw a replay of every phase, as HTML, SVG or Markdown
    #[command(after_help = "What a script prints before a step or a world is its caption.

Examples:
  dripstone render input.txt -o replay.html
  dripstone render input.txt -o step.svg --steps 3-4
  dripstone render lesson.drip -o post.md --title Hooks --captions markdown")]
    Render(Render),
    /// Turn a judge input into a script, or a script into a judge input
    #[command(after_help = "Examples:
  dripstone convert input.txt --to script
  dripstone convert generator.drip --to judge --seed 7")]
    Convert(Convert),
    /// Serve an editor, by the Language Server Protocol
    Lsp(Lsp),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  dripstone completions zsh > ~/.zfunc/_dripstone")]
    Completions(Completions),
}

#[derive(Args, Default)]
pub struct Running {
    /// Start the script's random numbers from this seed
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub seed: i64,
    /// Stop a script that runs for longer
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Args)]
pub struct Setting {
    /// Give a top-level `let` this value in place of its own; may be repeated
    #[arg(long, value_name = "NAME=EXPR", value_parser = assignment)]
    pub set: Vec<(String, String)>,
}

#[derive(Args)]
pub struct Tracing {
    /// Show the world after every phase; `--trace=json` gives JSON Lines and nothing else
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "text")]
    trace: Option<Format>,
    /// Print only the bare grids after this phase, to compare with your own prints
    #[arg(long, value_name = "PHASE", conflicts_with = "trace")]
    trace_only: Option<Phase>,
}

impl Tracing {
    pub fn has_words(&self) -> bool {
        self.trace == Some(Format::Text)
    }

    pub fn trace(&self) -> Option<Trace> {
        let whole = self.trace.map(|format| match format {
            Format::Text => Trace::Text,
            Format::Json => Trace::Json,
        });
        whole.or(self.trace_only.map(Trace::Only))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct Run {
    /// A script or a judge input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Run this code instead of a file
    #[arg(
        short = 'e',
        long = "eval",
        value_name = "CODE",
        conflicts_with = "file",
        allow_hyphen_values = true
    )]
    pub code: Option<String>,
    /// Run it again whenever it or a file that it includes changes
    #[arg(long, conflicts_with = "code")]
    pub watch: bool,
    /// If it fails, open the REPL there, to look around and step backwards
    #[arg(long, conflicts_with = "watch")]
    pub debug: bool,
    #[command(flatten)]
    pub tracing: Tracing,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub setting: Setting,
}

#[derive(Args)]
pub struct Solve {
    /// A judge input of either puzzle; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Answer every input in the file, and exit with 1 if an answer written there is wrong
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub tracing: Tracing,
    #[command(flatten)]
    pub running: Running,
}

#[derive(Args)]
pub struct Check {
    /// Scripts, judge inputs, or folders of them [default: . on a terminal, or else standard input]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Check again whenever a file changes
    #[arg(long)]
    pub watch: bool,
    /// `json` prints one diagnostic a line, on standard output
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(Args)]
pub struct Fmt {
    /// Scripts, or folders of them; `-` is standard input to standard output
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Change nothing: name each script that is not formatted, and exit with 1
    #[arg(long)]
    pub check: bool,
}

#[derive(Args)]
pub struct Repl {
    /// A script or a judge input to open, paused before its first throw, move or loop
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub setting: Setting,
}

#[derive(Args)]
#[command(mut_arg("timeout", |timeout| {
    timeout.help("Fail a test that runs for longer [default: 10]")
}))]
pub struct TestOptions {
    /// Tests, or folders to search for them
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Take only the tests whose path or name holds this text; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub filter: Vec<String>,
    /// Stop at the first test that fails
    #[arg(long)]
    pub fail_fast: bool,
    /// Test again whenever a file changes, the failed tests first
    #[arg(long)]
    pub watch: bool,
    /// Open the REPL where the first failing test went wrong
    #[arg(long, conflicts_with = "watch")]
    pub debug: bool,
    /// Write each failing script's .out and .err from what it does now
    #[arg(long)]
    pub bless: bool,
    /// Let --bless accept an error that the test did not expect, and --junit replace any file
    #[arg(long)]
    pub force: bool,
    /// Compare the wording of reports too, not just their codes and places
    #[arg(long)]
    pub exact: bool,
    /// Do not list the tests that pass
    #[arg(short, long)]
    pub quiet: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub setting: Setting,
}

#[derive(Args)]
pub struct Convert {
    /// A script or a judge input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// `judge` runs the script, and prints its last world and the steps on it
    #[arg(long, value_name = "FORM")]
    pub to: Form,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub setting: Setting,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Form {
    Script,
    Judge,
}

#[derive(Args)]
pub struct Validate {
    /// The problem whose limits apply
    pub problem: Problem,
    /// Judge inputs, or folders of them; `-` is standard input
    #[arg(default_value = "-", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Completions {
    /// The shell to complete in
    pub shell: clap_complete::Shell,
}

#[derive(Args)]
pub struct Lsp {
    /// Some clients always pass this. There is no other way to talk.
    #[arg(long, hide = true)]
    stdio: bool,
}
