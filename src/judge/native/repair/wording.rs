//! The notes on edits.

use super::fix::Fix;
use super::{FRESH_INPUTS, Search};
use crate::base::i18n::{counted, say};
use crate::judge::mutation::{Edit, Rank, Tree};
use crate::judge::{Note, NoteKind, Runner};

const NAMED_RIVALS: usize = 3;

impl Search<'_> {
    pub(super) fn note_on_fix(&self, tree: &Tree, fix: &Fix) -> Note {
        let claim = say!(
            "With this edit to line {line}, it passes all {tests} built-in tests and {fresh} fresh \
             inputs.",
            line = fix.edit.line(),
            tests = self.built_in.len(),
            fresh = FRESH_INPUTS
        );
        let mut sentences = vec![claim];
        sentences.extend(self.remarks(fix));
        let mut rivals = fix.rivals.clone();
        rivals.retain(|&line| line != fix.edit.line());
        rivals.dedup();
        if !rivals.is_empty() {
            let lines: Vec<_> = rivals.iter().take(NAMED_RIVALS).map(usize::to_string).collect();
            sentences.push(say!(
                "It is the likeliest of several: edits to other lines ({lines}) passed the first \
                 tests too.",
                lines = lines.join(", ")
            ));
        } else if !fix.rivals.is_empty() {
            let sentence = say!(
                "It is the likeliest of several edits to that line that passed the first tests."
            );
            sentences.push(sentence.to_owned());
        }
        note(tree, fix.edit, sentences.join(" "))
    }

    /// The second edit is to the text that the first one made.
    pub(super) fn notes_on_pair(
        &self,
        (tree, first): (&Tree, &Edit),
        (edited, second): (&Tree, &Fix),
    ) -> [Note; 2] {
        let message = say!("No single edit was found that mends it. This is the first of two.");
        let first = note(tree, first, message.to_owned());
        let claim = say!(
            "With this second edit as well, it passes all {tests} built-in tests and {fresh} fresh \
             inputs.",
            tests = self.built_in.len(),
            fresh = FRESH_INPUTS
        );
        let sentences: Vec<_> = [claim].into_iter().chain(self.remarks(second)).collect();
        let mut second = note(edited, second.edit, sentences.join(" "));
        let original = |line: usize| {
            first.changes.iter().fold(line, |line, change| {
                match change.line + change.after.len() <= line {
                    true => line + change.before.len() - change.after.len(),
                    false => line,
                }
            })
        };
        second.line = second.line.map(original);
        second.changes.iter_mut().for_each(|change| change.line = original(change.line));
        [first, second]
    }

    pub(super) fn note_on_partial(
        &self,
        tree: &Tree,
        edit: &Edit,
        before: usize,
        after: usize,
    ) -> Note {
        let message = say!(
            "This edit to line {line} is not a whole fix. It mends {mended} of the {failed} that \
             failed among the built-in ones, and spoils none. No second edit was found for the rest.",
            line = edit.line(),
            mended = before - after,
            failed = counted(before, "test")
        );
        note(tree, edit, message)
    }

    fn remarks(&self, fix: &Fix) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.reading.is_some() {
            remarks.push(say!("Any extra output was overlooked.").to_owned());
        }
        if fix.edit.rank == Rank::Removal {
            let remark =
                say!("It only skips this statement, so the real mistake may be in what that does.");
            remarks.push(remark.to_owned());
        } else if let Some(line) = fix.skipped {
            remarks.push(say!(
                "It switches off the code at line {line}, which then ran on no small input. So the \
                 real mistake may be there.",
                line
            ));
        }
        let known = self.machine.build_notes();
        let new =
            fix.build_notes.iter().filter(|it| known.iter().all(|old| old.message != it.message));
        remarks.extend(new.map(|note| note.message.clone()));
        remarks
    }
}

fn note(tree: &Tree, edit: &Edit, message: String) -> Note {
    let note = Note::new(NoteKind::Edit, message).at(Some(edit.line()));
    Note { changes: tree.changed_lines(edit), ..note }
}
