//! The variables of a source: where each can be seen, and roughly what it holds.

use std::ops::Range;

use super::tree::{Kind, Node, Tree};
use crate::judge::Language;

const INTEGER: &str = "int";

pub struct Variable<'t> {
    /// Its name, where it is declared or first given a value.
    pub declared: Node<'t>,
    /// Such as `int[][]`. In Python it is guessed from how the name is used.
    pub shape: String,
    scope: Range<usize>,
}

impl<'t> Variable<'t> {
    pub fn name(&self) -> &'t str {
        self.declared.text()
    }

    /// How many indexes lead to one item, and that item's type.
    pub fn items(&self) -> (usize, &str) {
        let depth = self.shape.matches(['[', '*']).count() + self.shape.matches("vector<").count();
        let item = self.shape.trim_start_matches("vector<").split(['[', '*', '>']).next();
        (depth, item.unwrap_or_default())
    }

    /// Whether the two are easy to mix up: declared together, or named alike as `x` and `nx` are.
    pub fn is_partner_of(&self, other: &Self) -> bool {
        let [one, two] = [self, other].map(|it| it.name().to_lowercase());
        self.declared.line().abs_diff(other.declared.line()) <= 1
            || one.ends_with(&two)
            || two.ends_with(&one)
    }
}

pub struct Variables<'t>(Vec<Variable<'t>>);

impl<'t> Variables<'t> {
    pub fn of(tree: &'t Tree) -> Self {
        let names = tree.root().descendants().filter(|node| node.kind() == Kind::Name);
        let variable = if tree.language == Language::Python { bound } else { declared };
        Self(names.filter_map(variable).collect())
    }

    /// One for each name: the innermost.
    pub fn seen_from(&self, node: Node) -> Vec<&Variable<'t>> {
        let mut seen: Vec<_> =
            self.0.iter().filter(|it| it.scope.contains(&node.range().start)).collect();
        seen.sort_by_key(|it| (it.name(), it.scope.len()));
        seen.dedup_by_key(|it| it.name());
        seen
    }

    /// What `name` would mean at `node`.
    pub fn named(&self, name: &str, node: Node) -> Option<&Variable<'t>> {
        let seen = self.0.iter().filter(|it| it.scope.contains(&node.range().start));
        seen.filter(|it| it.name() == name).min_by_key(|it| it.scope.len())
    }

    /// The variable that this node reads or changes.
    pub fn used_by(&self, node: Node) -> Option<&Variable<'t>> {
        let is_label = matches!(node.role(), "attribute" | "field" | "function" | "name");
        let is_declaration = node.role() == "declarator"
            || matches!(
                node.parent().rule(),
                "parameters" | "reference_declarator" | "structured_binding_declarator"
            );
        let is_use = node.kind() == Kind::Name && !is_label && !is_declaration;
        self.named(node.text(), node).filter(|_| is_use)
    }

    /// The fields of the same type in any class that has a field of this name.
    pub fn fields_beside(&self, name: &str) -> Vec<&'t str> {
        let is_field = |it: &&Variable| {
            it.declared.ancestors().take(3).any(|node| node.rule() == "field_declaration")
        };
        let fields = || self.0.iter().filter(is_field);
        let is_beside = |other: &&Variable| {
            fields()
                .any(|it| it.name() == name && it.scope == other.scope && it.shape == other.shape)
        };
        fields().filter(is_beside).map(Variable::name).collect()
    }

    /// Whether it is surely a whole number, or in Python whether it may be.
    pub fn is_integer(&self, node: Node) -> bool {
        let last = node.parts().last();
        match node.kind() {
            Kind::Number => node.text().parse::<i64>().is_ok(),
            Kind::Name | Kind::Index => {
                let (base, depth) = indexed(node);
                self.used_by(base).is_some_and(|it| it.items() == (depth, INTEGER))
            }
            Kind::Binary if !["+", "-", "*", "/", "//", "%"].contains(&node.operator()) => false,
            Kind::Binary | Kind::Parenthesized => node.parts().all(|part| self.is_integer(part)),
            Kind::Unary => node.operator() == "-",
            Kind::Member => last.is_some_and(|field| {
                let is_it = |it: &Variable| it.name() == field.text() && it.shape == INTEGER;
                ["first", "second", "length"].contains(&field.text()) || self.0.iter().any(is_it)
            }),
            Kind::Call => {
                let text = node.text();
                [".size()", ".nextInt()"].iter().any(|end| text.ends_with(end))
                    || ["len(", "int(", "Integer.parseInt("].iter().any(|it| text.starts_with(it))
            }
            _ => false,
        }
    }
}

/// The `a` of `a[i][j]`, and the number of indexes.
pub fn indexed(mut node: Node) -> (Node, usize) {
    let mut depth = 0;
    while let Some(base) = node.parts().next().filter(|_| node.kind() == Kind::Index) {
        (node, depth) = (base, depth + 1);
    }
    (node, depth)
}

/// In C, C++ or Java, the variable that `name` declares.
fn declared(name: Node) -> Option<Variable> {
    let mut marks = String::new();
    let mut node = name;
    while node.parent().part("type").is_none() || !matches!(node.role(), "declarator" | "name") {
        let parent = node.parent();
        match (parent.rule(), node.role()) {
            ("array_declarator", "declarator") => marks += "[]",
            ("pointer_declarator", "declarator") => marks += "*",
            ("init_declarator", "declarator")
            | ("variable_declarator", "name")
            | ("reference_declarator" | "structured_binding_declarator", _) => {}
            _ => return None,
        }
        node = parent;
    }
    let holder = node.parent();
    marks.extend(name.parent().part("dimensions").map(Node::text));
    let written = match name.parent().rule() {
        // These nearly always take a row and a column apart.
        "structured_binding_declarator" => INTEGER,
        _ => holder.part("type")?.text(),
    };
    let scope = match holder.kind() {
        Kind::Function => return None,
        Kind::Loop => holder.part("body")?.range(),
        Kind::Declaration if holder.rule() == "field_declaration" => holder.parent().range(),
        Kind::Declaration => node.range().end..holder.parent().range().end,
        _ => holder.ancestors().take(4).find(|it| it.kind() == Kind::Function)?.range(),
    };
    let shape = (written.replace("std::", "") + &marks).replace(' ', "");
    Some(Variable { declared: name, shape, scope })
}

/// In Python, the variable that `name` gives a value to.
fn bound(name: Node) -> Option<Variable> {
    let target = name.ancestors().find(|it| it.parent().kind() != Kind::List)?;
    let binds = matches!(target.parent().rule(), "assignment" | "for_statement" | "for_in_clause");
    if !(binds && target.role() == "left" || name.parent().rule() == "parameters") {
        return None;
    }
    let scope = match target.parent().rule() {
        "for_in_clause" => target.parent().parent(),
        _ => name.ancestors().find(|it| it.kind() == Kind::Function).unwrap_or(name.tree.root()),
    };
    let depth_at = |node: Node| {
        let is_base = |it: &Node| it.role() == "value" && it.parent().kind() == Kind::Index;
        let is_iterated = node.role() == "right" && node.parent().kind() == Kind::Loop;
        let is_collection = node.role() == "object" || is_iterated;
        node.ancestors().take_while(is_base).count().max(is_collection.into())
    };
    // A parameter that is never used shows its shape only where it comes from.
    let is_named = |node: &Node| node.text() == name.text();
    let is_unused = scope.descendants().filter(is_named).count() == 1;
    let uses = if is_unused { name.tree.root() } else { scope }.descendants().filter(is_named);
    let depth = uses.map(depth_at).max().unwrap_or(0);
    let shape = INTEGER.to_owned() + &"[]".repeat(depth);
    Some(Variable { declared: name, shape, scope: scope.range() })
}
