//! Notes, each with its lines of the solution.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::base::diagnostic::characters::{on_one_line, sanitised};
use crate::base::diagnostic::clipped;
use crate::base::i18n::{paragraph, say};
use crate::judge::note::LineChange;
use crate::judge::{Finding, Note};

const LABEL: Style = AnsiColor::Yellow.on_default().bold();
const POINTED: Style = Style::new().bold();
const REMOVED: Style = AnsiColor::Red.on_default();
const ADDED: Style = AnsiColor::Green.on_default();
/// The cause is often just above the line where it shows.
const LINES_ABOVE: usize = 3;
const MOST_CHANGED_LINES: usize = 8;
const LONGEST_LINE: usize = 200;

/// A line of a listing. One that an edit adds has no number.
struct Row<'a> {
    mark: char,
    number: Option<usize>,
    code: &'a str,
}

pub fn draw(finding: &Finding, text: &mut String) {
    let lines: Vec<_> = finding.source_text.iter().flat_map(|text| text.lines()).collect();
    let mut shown = Vec::new();
    for note in &finding.notes {
        let label = format!("{}[{}]", say!("note"), note.kind.name());
        let wrapped = paragraph(&format!("{label}: {}", sanitised(&note.message)), "");
        let _ = write!(text, "\n{LABEL}{label}{LABEL:#}{}", &wrapped[label.len()..]);
        if let Some(line) =
            note.line.filter(|line| !shown.contains(line) || !note.changes.is_empty())
        {
            shown.push(line);
            let _ = writeln!(text, "      ╭─[{}:{line}]", on_one_line(&finding.solution));
            draw_rows(&rows(note, line, &lines), text);
        }
    }
}

fn rows<'a>(note: &'a Note, line: usize, lines: &[&'a str]) -> Vec<Row<'a>> {
    let row = |mark, number: usize| {
        Some(Row { mark, number: Some(number), code: lines.get(number.checked_sub(1)?)? })
    };
    let first = note.changes.first().map_or(line, |change| change.line);
    let above = (first.saturating_sub(LINES_ABOVE)..first).filter_map(|number| row(' ', number));
    let mut rows: Vec<_> = above.skip_while(|row| row.code.trim().is_empty()).collect();
    if note.changes.is_empty() {
        rows.extend(row('>', line));
    }
    let mut next = first;
    for LineChange { line, before, after } in &note.changes {
        // A line that is only added needs a neighbour to show where it goes.
        if before.is_empty() && *line > next {
            rows.extend(row(' ', line - 1));
        }
        rows.extend((*line..).zip(before).map(|(number, code)| Row {
            mark: '-',
            number: Some(number),
            code,
        }));
        rows.extend(after.iter().map(|code| Row { mark: '+', number: None, code }));
        next = line + before.len();
    }
    if rows.len() > LINES_ABOVE + MOST_CHANGED_LINES + 1 {
        rows.truncate(LINES_ABOVE + MOST_CHANGED_LINES);
        rows.push(Row { mark: ' ', number: None, code: "…" });
    }
    rows
}

fn draw_rows(rows: &[Row], text: &mut String) {
    for Row { mark, number, code } in rows {
        let style = match mark {
            '>' => POINTED,
            '-' => REMOVED,
            '+' => ADDED,
            _ => Style::new(),
        };
        let number = number.map(|it| it.to_string()).unwrap_or_default();
        let code = sanitised(&clipped(&code.replace('\t', "    "), LONGEST_LINE));
        let row = format!("{mark}{number:>4} │ {code}");
        let _ = writeln!(text, "{style}{}{style:#}", row.trim_end());
    }
}
