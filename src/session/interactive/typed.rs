//! Entries that are typed.

use super::Interactive;
use super::undo::Kind;
use crate::script::interpreter::{Failure, Host, Mode};
use crate::session::journal::{self, Part};
use crate::session::{Change, Document};

impl Interactive {
    /// It sees the variables of the paused file. After a failure there, an entry that changes
    /// something lets the failed statement start again.
    pub fn enter(&mut self, document: &Document, host: &mut dyn Host) -> Result<Change, Failure> {
        self.attempt(|this, before| {
            let compiled = this.session.compile(document, Mode::Entry, host)?;
            this.state().save_variables(
                &mut before.state,
                &compiled.routine,
                &this.session.program,
            );
            let glimpse = match compiled.outline.as_slice() {
                [] => String::new(),
                [only] => this.glimpse(only),
                [first, ..] => format!("{}; …", this.glimpse(first)),
            };
            let (result, seen) = this.watching(host, |session, watcher| {
                for test in &compiled.tests {
                    session.execute(&test.lead_up, watcher)?;
                    session.execute_test(test, watcher.host)?;
                }
                session.execute(&compiled.after_tests, watcher)
            });
            this.timeline.has_own_work |= !compiled.outline.is_empty();
            result?;

            let has_drawn = this.state().has_drawn_since(&before.state);
            // Random numbers that were only shown are part of the look. `seed(1)` shows nothing.
            let is_look = !seen.change.has_happened()
                && this.state().has_same_names_and_values(&before.state)
                && (!has_drawn || seen.has_written && this.statements_left() > 0);
            let is_inside = this.is_inside_a_statement() && !compiled.outline.is_empty();
            let parts = match is_look {
                true if is_inside || has_drawn => vec![Part::Unwritten],
                false if is_inside => vec![Part::Unwritable],
                _ => journal::parts(&document.source, compiled.outline),
            };
            if is_look {
                this.session.state.put_back_random_numbers(&before.state);
            } else {
                before.kind = Kind::Change;
                this.take_changes();
            }
            this.record(glimpse, parts, seen.shown);
            Ok(Change { passed_tests: compiled.tests.len(), ..seen.change })
        })
    }

    fn take_changes(&mut self) {
        let cursor = &mut self.timeline.cursor;
        self.timeline.snapshots.forget_after(cursor.count);
        let Some(run) = &mut cursor.run else { return };
        run.take_changes(&self.session.state.view);
        if std::mem::take(&mut cursor.has_failed) {
            run.start_statement_again(&self.session.program);
            self.look_at(self.state().view.frame);
        }
    }
}
