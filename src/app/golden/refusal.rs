//! Why a test is not blessed, and the words for it.

use std::io;
use std::path::Path;

use super::golden_file::unusable;
use super::report::Report;
use crate::base::i18n::say;

pub enum Refusal<'a> {
    JudgeAnswer,
    FailedExpect,
    Unfinished,
    /// The only one that `--force` overrules.
    Unexpected(&'a Report),
    SharedWithJudgeInput,
    LinkToOtherTest(&'a Path),
    HardLink(&'a Path),
    Unwritable(&'a Path, io::Error),
}

impl Refusal<'_> {
    pub fn sentence(&self) -> String {
        match self {
            Self::JudgeAnswer => {
                say!("not blessed: a judge input's answer is never changed").into()
            }
            Self::FailedExpect => say!("not blessed: a failed `expect` is never a pass").into(),
            Self::Unfinished => say!("not blessed: it did not finish").into(),
            Self::Unexpected(Report { included: Some(file), .. }) => say!(
                "not blessed: the error is in {file}, an included file; `--force` blesses it anyway",
                file
            ),
            Self::Unexpected(error) => say!(
                "not blessed: the test did not expect this `{code}` error; if it should, `--force` \
                 blesses it",
                code = error.code.name()
            ),
            Self::SharedWithJudgeInput => {
                say!("not blessed: its .out is also the answer of a judge input").into()
            }
            Self::LinkToOtherTest(path) => say!(
                "not blessed: a link makes {path} the file of another test too",
                path = path.display()
            ),
            Self::HardLink(path) => say!(
                "not blessed: {path} is a hard link, and its other name may be a judge input's answer",
                path = path.display()
            ),
            Self::Unwritable(path, error) => unusable(path, error),
        }
    }
}
