//! Notes, each with its line of the solution.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::base::diagnostic::characters::{on_one_line, sanitised};
use crate::base::diagnostic::snippet;
use crate::base::i18n::{paragraph, say};
use crate::base::source::Sources;
use crate::judge::Finding;

const LABEL: Style = AnsiColor::Yellow.on_default().bold();

pub fn draw(finding: &Finding, text: &mut String) {
    for note in &finding.notes {
        let label = format!("{}[{}]", say!("note"), note.kind.name());
        let wrapped = paragraph(&format!("{label}: {}", sanitised(&note.message)), "");
        let _ = write!(text, "\n{LABEL}{label}{LABEL:#}{}", &wrapped[label.len()..]);
        text.extend(note.line.and_then(|line| source_line(finding, line)));
    }
}

fn source_line(finding: &Finding, number: usize) -> Option<String> {
    let text = finding.source_text.as_ref()?;
    let mut lines = text.split_inclusive('\n');
    let start: usize = lines.by_ref().take(number.checked_sub(1)?).map(str::len).sum();
    let line = lines.next()?;
    let code = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
    let mut sources = Sources::default();
    let span = sources.add(on_one_line(&finding.solution), text.clone()).span(code.clone());
    (!code.is_empty()).then(|| snippet(span, &sources))
}
