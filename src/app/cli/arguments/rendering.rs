//! The arguments of `render`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use super::{Running, Setting};
use crate::app::cli::values::step_range;
use crate::replay::Markup;

#[derive(Args)]
pub struct Render {
    /// A script or a judge input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// The file to write: .html, .svg or .md
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Draw only these throws or moves and their captions, counted from 1 through the whole run
    #[arg(long, value_name = "A-B", value_parser = step_range)]
    pub steps: Option<RangeInclusive<u64>>,
    /// The replay's title, in place of the file's name
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// How a .md replay reads what the script prints
    #[arg(long, value_name = "KIND", default_value = "text")]
    pub captions: Markup,
    /// Replace OUT if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub setting: Setting,
}
