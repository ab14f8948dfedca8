//! Small edits to a C, C++, Python or Java source, one of which may mend it. Nothing here runs it.

mod expressions;
mod loops;
mod render;
mod resets;
mod statements;
mod tree;
mod variables;

pub use self::render::Switchboard;
pub use self::tree::Tree;
use self::tree::{Kind, Node};
use self::variables::Variables;
use super::Language;

/// How likely it is that an edit undoes what its author really got wrong. The likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The code as it stands is almost never meant, as with `x == 0;`.
    Certain,
    Common,
    Usual,
    Rare,
    /// It only takes a statement away.
    Removal,
}

#[derive(Clone)]
pub struct Edit<'t> {
    pub rank: Rank,
    /// Whether it makes arrays larger.
    pub is_enlargement: bool,
    /// Never empty. The first is where the mistake is.
    changes: Vec<Change<'t>>,
}

#[derive(Clone)]
struct Change<'t> {
    node: Node<'t>,
    place: Place,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Instead,
    /// The text is a new statement, beside the node's.
    Before,
    After,
}

impl<'t> Node<'t> {
    fn becomes(self, text: impl Into<String>) -> Change<'t> {
        Change { node: self, place: Place::Instead, text: text.into() }
    }

    fn gains(self, place: Place, statement: impl Into<String>) -> Change<'t> {
        Change { node: self, place, text: statement.into() }
    }
}

impl Edit<'_> {
    pub fn line(&self) -> usize {
        self.changes[0].node.line()
    }

    /// Whether it takes away a statement that may print.
    pub fn removes_call(&self) -> bool {
        let prints = |node: Node| node.kind() == Kind::Call || node.text() == "cout";
        let statement = self.changes[0].node;
        self.rank == Rank::Removal
            && statement.kind() == Kind::Simple
            && statement.descendants().any(prints)
    }
}

/// Gathers the edits of one source.
struct Finder<'t> {
    language: Language,
    variables: Variables<'t>,
    edits: Vec<Edit<'t>>,
}

impl<'t> Finder<'t> {
    fn add(&mut self, rank: Rank, changes: impl Into<Vec<Change<'t>>>) {
        let changes = changes.into();
        let is_same = |it: &Change| it.place == Place::Instead && it.node.text() == it.text;
        if !changes.iter().all(is_same) {
            self.edits.push(Edit { rank, is_enlargement: false, changes });
        }
    }

    /// One of two spellings.
    fn spelt<T>(&self, in_python: T, otherwise: T) -> T {
        if self.language == Language::Python { in_python } else { otherwise }
    }
}

impl Tree {
    /// The likeliest first. Within a rank, those just above a `suspected` line lead.
    pub fn edits(&self, suspected: &[usize]) -> Vec<Edit<'_>> {
        let mut finder =
            Finder { language: self.language, variables: Variables::of(self), edits: Vec::new() };
        for node in self.root().descendants().filter(|node| node.is_sound()) {
            if node.is_statement() {
                finder.edit_statement(node);
                finder.add_resets(node);
            } else if !node.statement().is_some_and(is_boilerplate) {
                finder.edit_expression(node);
            }
        }
        finder.enlarge_arrays(self);
        let is_near = |line: usize| suspected.iter().any(|it| (line..=line + 3).contains(it));
        finder.edits.sort_by_key(|edit| (edit.rank, !is_near(edit.line())));
        finder.edits
    }
}

/// The `0` of `cin.tie(0)` is a pointer, and no other number would compile.
fn is_boilerplate(statement: Node) -> bool {
    statement.kind() == Kind::Simple
        && [".tie(", "->tie("].iter().any(|it| statement.text().contains(it))
}

#[cfg(test)]
mod tests;
