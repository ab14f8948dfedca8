//! Edits that clear a variable which keeps its value from one step to the next.

use super::tree::{Kind, Node};
use super::variables::Variable;
use super::{Finder, Place, Rank};
use crate::judge::Language;

/// A reset belongs between the phases of a step, and not inside a loop over cells.
const DEEPEST_LOOP: usize = 2;

impl<'t> Finder<'t> {
    /// Before a loop or a call, for any variable that is older than the step.
    pub fn add_resets(&mut self, node: Node<'t>) {
        let function = node.ancestors().find(|it| it.kind() == Kind::Function);
        let repeated = node.loops().next().or(function);
        let is_work =
            node.kind() == Kind::Loop || node.descendants().any(|it| it.kind() == Kind::Call);
        let is_first = node.parent().parts().next() == Some(node);
        let is_placed = node.parent().kind() == Kind::Block && node.loops().count() <= DEEPEST_LOOP;
        let Some(repeated) = repeated.filter(|_| is_placed && (is_work || is_first)) else {
            return;
        };
        let mut edits = Vec::new();
        for variable in self.variables.seen_from(node) {
            let is_used = node.descendants().any(|it| it.text() == variable.name());
            if !repeated.range().contains(&variable.declared.range().start) {
                // It is likeliest to be missing from just before the variable is filled.
                let rank = if is_used { Rank::Usual } else { Rank::Rare };
                edits.extend(self.reset(variable, node).map(|reset| (rank, reset)));
            }
        }
        for (rank, reset) in edits {
            self.add(rank, [node.gains(Place::Before, reset)]);
        }
    }

    /// The statement that would clear it at `place`.
    fn reset(&self, variable: &Variable, place: Node) -> Option<String> {
        let name = variable.name();
        let shape = variable.shape.as_str();
        let start = self.first_value(variable).filter(|it| self.can_stand_at(*it, place));
        let start = start.map(Node::text);
        let is_one_of = |types: &[&str]| types.iter().any(|it| shape.contains(it));
        Some(match (self.language, variable.items()) {
            (Language::Python, (0, _)) => format!("{name} = {}", start?),
            (Language::Python, _) if start?.starts_with('[') => format!("{name}[:] = {}", start?),
            (Language::Python, _) => format!("{name}.clear()"),
            (Language::Java, (0, _))
                if is_one_of(&["List<", "Set<", "Map<", "Queue<", "Deque<"]) =>
            {
                format!("{name}.clear();")
            }
            (Language::Java, _) | (_, (0, "int" | "bool")) => format!("{name} = {};", start?),
            _ if is_constant(variable.declared) => return None,
            (_, (1.., "int" | "bool" | "char")) if shape.ends_with(']') => {
                format!("memset({name}, 0, sizeof({name}));")
            }
            _ if is_one_of(&["[", "*"]) => return None,
            (_, (2, "int" | "bool")) => {
                format!("for (auto &row : {name}) row.assign(row.size(), 0);")
            }
            _ if is_one_of(&["vector<", "set<", "map<", "deque<"]) => format!("{name}.clear();"),
            _ if is_one_of(&["queue<", "stack<"]) => {
                format!("while (!{name}.empty()) {name}.pop();")
            }
            _ => return None,
        })
    }

    /// What it is first set to, if that is a constant or an empty collection.
    fn first_value(&self, variable: &Variable<'t>) -> Option<Node<'t>> {
        let declared = variable.declared;
        let is_it = |it: Node| self.variables.used_by(it).is_some_and(|it| it.declared == declared);
        let assigned = |node: Node<'t>| {
            node.part("left").filter(|it| is_it(*it) && node.operator() == "=")?;
            node.part("right").filter(|_| node.kind() == Kind::Assignment)
        };
        let initial =
            declared.parent().part("value").filter(|_| declared.parent().kind() != Kind::Loop);
        let value = initial.or_else(|| declared.tree.root().descendants().find_map(assigned))?;
        let is_table = value.kind() == Kind::List && value.parts().count() > 0;
        let reads = ["input", "read", "next", "Scanner", "Reader", "Tokenizer"];
        let is_input = reads.iter().any(|word| value.text().contains(word));
        (!is_table && !is_input && !is_constant(declared)).then_some(value)
    }
}

fn is_constant(name: Node) -> bool {
    let declaration = name.ancestors().take(5).find(|it| it.kind() == Kind::Declaration);
    let words = declaration.into_iter().flat_map(Node::descendants).map(Node::text);
    let is_table = name.parent().parent().part("value").is_some_and(|it| it.parts().count() > 1);
    is_table && name.parent().rule() == "array_declarator"
        || words.into_iter().any(|word| ["const", "constexpr", "final"].contains(&word))
}
