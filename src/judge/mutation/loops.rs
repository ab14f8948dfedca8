//! Edits to a loop's counter, its order and its extent.

use super::tree::{Kind, Node};
use super::{Finder, Place, Rank};
use crate::judge::Language;

impl<'t> Finder<'t> {
    /// Its counter may be a variable that is in use around it.
    pub fn rename_counter(&mut self, node: Node<'t>) {
        let start = node.part("initializer").or(node.part("init"));
        if let Some(start) = start.filter(|it| it.kind() == Kind::Assignment)
            && let Some(counter) = start.part("left")
            // Java lets a variable hide only a field.
            && !(self.language == Language::Java && self.variables.fields_beside(counter.text()).is_empty())
        {
            self.add(Rank::Usual, [counter.becomes(format!("int {}", counter.text()))]);
        }
        let Some((counters, body)) = node.part("left").zip(node.part("body")) else { return };
        for counter in counters.descendants().filter(|it| it.kind() == Kind::Name) {
            let uses = body.descendants().filter(|it| it.text() == counter.text());
            let uses = uses.filter(|it| self.variables.used_by(*it).is_some());
            let renamed =
                [counter].into_iter().chain(uses).map(|it| it.becomes(format!("{}2", it.text())));
            self.add(Rank::Usual, renamed.collect::<Vec<_>>());
        }
    }

    /// Cells that are moved in place must be taken from the bottom up.
    pub fn reverse_loop(&mut self, node: Node<'t>) {
        if let Some(items) = node.part("right").filter(|_| node.part("left").is_some()) {
            return self.add(
                Rank::Rare,
                [items.becomes(format!("sorted({}, reverse=True)", items.text()))],
            );
        }
        let (Some(start), Some(test), Some(update)) = (
            node.part("initializer")
                .or(node.part("init"))
                .and_then(|it| it.part("declarator")?.part("value")),
            node.part("condition").filter(|it| matches!(it.operator(), "<" | "<=")),
            node.part("update").filter(|it| it.operator() == "++"),
        ) else {
            return;
        };
        let (Some(counter), Some(end)) = (test.part("left"), test.part("right")) else { return };
        let last = format!("{}{}", end.text(), if test.operator() == "<" { " - 1" } else { "" });
        let test = test.becomes(format!("{} >= {}", counter.text(), start.text()));
        self.add(
            Rank::Rare,
            [start.becomes(last), test, update.becomes(update.text().replace("++", "--"))],
        );
    }

    /// One phase may have to end for every cell before the next begins.
    pub fn split_loop(&mut self, node: Node<'t>) {
        let body =
            node.part("body").filter(|it| it.kind() == Kind::Block && it.line() <= node.line() + 1);
        let Some(body) =
            body.filter(|_| node.text().starts_with("for") && node.parent().kind() == Kind::Block)
        else {
            return;
        };
        let statements: Vec<_> = body.parts().collect();
        let header = node.text()[..body.range().start - node.range().start].trim_end();
        let names_a_value = |it: &Node| {
            let target = it.parts().next().and_then(|assignment| assignment.part("left"));
            it.kind() == Kind::Declaration
                || self.spelt(target.is_some_and(|it| it.kind() != Kind::Index), false)
        };
        let mut edits = Vec::new();
        for count in 1..statements.len() {
            let first = &statements[..count];
            if names_a_value(&first[count - 1]) || first[count - 1].text().contains("while") {
                continue;
            }
            let lines: String = first.iter().map(|it| format!("\n{}", it.unindented())).collect();
            let (open, close) = self.spelt(("", ""), (" {", "\n}"));
            let earlier = format!("{header}{open}{}{close}", lines.replace('\n', "\n    "));
            let moved = first.iter().filter(|it| !names_a_value(it)).map(|&it| self.removal(it));
            edits.push(moved.chain([node.gains(Place::Before, earlier)]).collect::<Vec<_>>());
        }
        edits.into_iter().for_each(|changes| self.add(Rank::Rare, changes));
    }
}
