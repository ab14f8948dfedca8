//! Edits within an expression.

use super::tree::{Kind, Node, Tree};
use super::variables::{Variable, indexed};
use super::{Change, Edit, Finder, Rank};
use crate::judge::Language;

/// An operator or a word, the usual slip for it, and other things that it may have been meant for.
const MIX_UPS: &[(&str, &str, &str)] = &[
    ("<", "<=", "> >= != =="),
    ("<=", "<", "> >= != =="),
    (">", ">=", "< <= != =="),
    (">=", ">", "< <= != =="),
    ("==", "!=", "< <= > >="),
    ("!=", "==", "< <= > >="),
    ("&&", "||", ""),
    ("||", "&&", ""),
    ("and", "or", ""),
    ("or", "and", ""),
    ("in", "not in", ""),
    ("not in", "in", ""),
    ("+", "-", "*"),
    ("-", "+", ""),
    ("*", "+", ""),
    ("/", "%", ""),
    ("//", "%", ""),
    ("+=", "-=", "="),
    ("-=", "+=", "= %="),
    ("%=", "-=", ""),
    ("=", "+=", "-="),
    ("++", "--", ""),
    ("--", "++", ""),
];

/// Each may have been written for the other.
const TWINS: &[[&str; 2]] = &[
    ["true", "false"],
    ["True", "False"],
    ["'x'", "'.'"],
    ["\"x\"", "\".\""],
    ["'x'", "'X'"],
    ["\"x\"", "\"X\""],
    ["min", "max"],
    ["any", "all"],
];
const MEMBER_TWINS: &[[&str; 2]] =
    &[["first", "second"], ["front", "back"], ["find", "rfind"], ["indexOf", "lastIndexOf"]];

/// Eight directions, counted from 1.
const LONGEST_TABLE: usize = 9;

impl<'t> Finder<'t> {
    pub fn edit_expression(&mut self, node: Node<'t>) {
        match node.kind() {
            Kind::Token => return self.edit_operator(node),
            Kind::Number => return self.edit_number(node),
            Kind::Name => self.edit_name(node),
            Kind::Unary if node.parts().all(|it| it.kind() != Kind::Number) => {
                self.keep_one_part(Rank::Rare, node);
            }
            Kind::Binary => self.edit_binary(node),
            Kind::Assignment => self.edit_assignment(node),
            Kind::List => {
                let parts: Vec<_> = node.parts().collect();
                for (index, &one) in parts.iter().enumerate().take(LONGEST_TABLE) {
                    parts[index + 1..]
                        .iter()
                        .take(LONGEST_TABLE)
                        .for_each(|&other| self.exchange(one, other));
                }
            }
            Kind::Index => {
                let inner = node.parts().next().filter(|it| it.kind() == Kind::Index);
                if let Some((one, other)) = inner.and_then(index_of).zip(index_of(node)) {
                    self.exchange(one, other);
                }
            }
            _ => {}
        }
        let is_member = matches!(node.role(), "field" | "attribute" | "name");
        for twins in TWINS
            .iter()
            .chain(MEMBER_TWINS.iter().filter(|_| is_member))
            .filter(|it| it.contains(&node.text()))
        {
            if node.parent().text() != node.text() && self.variables.used_by(node).is_none() {
                self.add(Rank::Common, [node.becomes(twins[usize::from(twins[0] == node.text())])]);
            }
        }
        if self.variables.is_integer(node) && !is_target(node) {
            self.edit_integer(node);
        }
        if is_test(node) {
            self.edit_test(node);
        }
    }

    fn edit_operator(&mut self, token: Node<'t>) {
        let whole = token.parent();
        let Some(&(old, slip, others)) = MIX_UPS.iter().find(|it| it.0 == token.text()) else {
            return;
        };
        if !matches!(whole.kind(), Kind::Binary | Kind::Assignment | Kind::Update) {
            return;
        }
        let is_statement = whole.parent().kind() == Kind::Simple;
        match old {
            "==" if is_statement => return self.add(Rank::Certain, [token.becomes("=")]),
            "=" if is_test(whole) => return self.add(Rank::Certain, [token.becomes("==")]),
            _ => {}
        }
        let integers = whole.parts().filter(|&part| self.variables.is_integer(part)).count();
        let suits = |new: &&str| match *new {
            "==" | "!=" | "&&" | "||" | "and" | "or" | "in" | "not in" | "++" | "--" => true,
            "<" | "<=" | ">" | ">=" => integers > 0 || !matches!(old, "==" | "!="),
            _ => integers == 2 || integers == 1 && self.spelt(true, !whole.text().contains('"')),
        };
        let slips = [slip].into_iter().filter(suits).map(|new| (Rank::Common, new));
        let others = others.split_whitespace().filter(suits).map(|new| (Rank::Usual, new));
        for (rank, new) in slips.chain(others).collect::<Vec<_>>() {
            self.add(rank, [token.becomes(new)]);
        }
        // A slip that is made for the row is often made for the column too.
        let is_alike = |it: &Node| {
            it.text() == old && it.parent().kind() == whole.kind() && it.line() == token.line()
        };
        let alike: Vec<_> =
            token.statement().into_iter().flat_map(Node::descendants).filter(is_alike).collect();
        if alike.len() > 1 && alike[0] == token && old.starts_with(['<', '>']) {
            self.add(Rank::Usual, alike.iter().map(|it| it.becomes(slip)).collect::<Vec<_>>());
        }
    }

    fn edit_number(&mut self, digits: Node<'t>) {
        let sign = digits.parent();
        let node = if sign.kind() == Kind::Unary && sign.operator() == "-" { sign } else { digits };
        let Ok(number) = node.text().parse::<i32>().map(i64::from) else { return };
        // `a - 1` loses its `- 1` in `edit_binary`, and changes its sign in `edit_operator`.
        let least = if is_arithmetic(node.parent()) { 1 } else { -2 };
        let nearby = [number + 1, number - 1, -number].map(|new| (Rank::Common, new));
        let far = [0, 1, 2 * number, number / 2, 1_000].map(|new| (Rank::Rare, new));
        let mut tried = vec![number];
        for (rank, new) in nearby.into_iter().chain(far) {
            if new >= least && !tried.contains(&new) {
                tried.push(new);
                self.add(rank, [node.becomes(new.to_string())]);
            }
        }
        if node.parent().kind() != Kind::List || node.parent().rule() == "argument_list" {
            let integers =
                self.variables.seen_from(node).into_iter().filter(|it| it.shape == "int");
            for name in integers.map(Variable::name).collect::<Vec<_>>() {
                self.add(Rank::Rare, [node.becomes(name)]);
            }
        }
    }

    fn edit_name(&mut self, node: Node<'t>) {
        if node.role() == "field" {
            for field in self.variables.fields_beside(node.text()) {
                self.add(Rank::Common, [node.becomes(field)]);
            }
        }
        let Some(old) = self.variables.used_by(node) else { return };
        let on_line: Vec<_> = (node.statement().into_iter().flat_map(Node::descendants))
            .filter(|it| it.line() == node.line() && self.variables.used_by(*it).is_some())
            .collect();
        let all = |name: &'t str| on_line.iter().filter(move |it| it.text() == name);
        let rename = |from, to: &'t str| all(from).map(move |it| it.becomes(to));
        let mut edits: Vec<(Rank, Vec<Change>)> = Vec::new();
        for new in self.variables.seen_from(node).into_iter().filter(|it| it.shape == old.shape) {
            let rank = if new.is_partner_of(old) { Rank::Common } else { Rank::Usual };
            edits.push((rank, vec![node.becomes(new.name())]));
            if all(old.name()).next() == Some(&node) && all(old.name()).count() > 1 {
                edits.push((Rank::Usual, rename(old.name(), new.name()).collect()));
            }
            let is_first = all(old.name()).next() == Some(&node);
            if is_first && all(new.name()).next().is_some_and(|it| it.index > node.index) {
                let both = rename(old.name(), new.name()).chain(rename(new.name(), old.name()));
                edits.push((rank, both.collect()));
            }
        }
        edits.into_iter().for_each(|(rank, changes)| self.add(rank, changes));
    }

    fn edit_binary(&mut self, node: Node<'t>) {
        let [left, right] = node.parts().collect::<Vec<_>>()[..] else { return };
        match node.operator() {
            "&&" | "||" | "and" | "or" => self.keep_one_part(Rank::Common, node),
            "+" | "-" if right.kind() == Kind::Number => {
                self.add(Rank::Common, [node.becomes(left.text())]);
            }
            // Every row is then the same list.
            "*" if left.text().starts_with("[[") => {
                let row = &left.text()[1..left.text().len() - 1];
                let rows = format!("[{row} for _ in range({})]", right.text());
                self.add(Rank::Certain, [node.becomes(rows)]);
            }
            operator if self.variables.is_integer(node) => {
                self.keep_one_part(Rank::Rare, node);
                // Outside Python, a remainder may be negative.
                if operator == "%" && self.spelt(false, true) {
                    let wrapped = format!("({} + {1}) % {1}", node.text(), right.text());
                    self.add(Rank::Usual, [node.becomes(wrapped)]);
                }
            }
            _ => {}
        }
    }

    fn edit_assignment(&mut self, node: Node<'t>) {
        let (Some(left), Some(right)) = (node.part("left"), node.part("right")) else { return };
        let is_in_loop = node.loops().next().is_some();
        if node.operator() == "=" && is_in_loop && self.variables.is_integer(left) {
            let (old, new) = (left.text(), right.text());
            for (function, sign) in [("min", '<'), ("max", '>')] {
                let kept = match self.spelt(true, false) {
                    true => format!("{function}({old}, {new})"),
                    false => format!("{new} {sign} {old} ? {new} : {old}"),
                };
                self.add(Rank::Usual, [right.becomes(kept)]);
            }
        }
    }

    /// It may be off by one, have the wrong sign, or lack a factor or a remainder.
    fn edit_integer(&mut self, node: Node<'t>) {
        let parent = node.parent();
        let is_term = is_arithmetic(parent) && matches!(parent.operator(), "+" | "-");
        let is_tight = is_arithmetic(parent) || parent.kind() == Kind::Unary;
        let is_statement = parent.kind() == Kind::Simple || node.role() == "condition";
        let text = node.text();
        let integers = self.variables.seen_from(node).into_iter().filter(|it| it.shape == "int");
        let names: Vec<_> = integers.map(Variable::name).collect();
        let mut edits = Vec::new();
        if is_term && node.kind() == Kind::Index {
            edits.extend(names.iter().map(|name| (Rank::Rare, format!("{text} * {name}"))));
        }
        if !is_term && !is_statement && node.kind() != Kind::Parenthesized {
            let ends_with_number = node.parts().last().is_some_and(|it| it.kind() == Kind::Number);
            if !(ends_with_number && matches!(node.operator(), "+" | "-")) {
                edits.extend(['-', '+'].map(|sign| (Rank::Usual, format!("{text} {sign} 1"))));
            }
            // A height counts from the floor, and a row from the top.
            if node.kind() != Kind::Name && matches!(node.role(), "right" | "value") {
                let whole = if is_arithmetic(node) { format!("({text})") } else { text.into() };
                for name in names {
                    edits.push((Rank::Rare, format!("{name} - {whole}")));
                    edits.push((Rank::Rare, format!("{whole} % {name}")));
                }
            }
        }
        for (rank, new) in edits {
            let new = if is_tight && !is_term { format!("({new})") } else { new };
            self.add(rank, [node.becomes(new)]);
        }
    }

    /// It may be the wrong way round, lack a bound, or need a look at another grid.
    fn edit_test(&mut self, node: Node<'t>) {
        let (and, or, not) = self.spelt(("and", "or", "not "), ("&&", "||", "!"));
        if matches!(node.kind(), Kind::Name | Kind::Index | Kind::Call) {
            self.add(Rank::Usual, [node.becomes(format!("{not}{}", node.text()))]);
        }
        if matches!(node.operator(), "&&" | "||" | "and" | "or") {
            return;
        }
        // Python takes an index below 0, so a missing lower bound goes unnoticed.
        if let ("<", Some(low)) =
            (node.operator(), node.parts().next().filter(|it| it.kind() == Kind::Name))
        {
            self.add(
                Rank::Rare,
                [node.becomes(format!("{} >= 0 {and} {}", low.text(), node.text()))],
            );
        }
        let cells = node.descendants().filter(|it| indexed(*it).1 == 2);
        let Some(cell) = cells.last() else { return };
        let indexes = &cell.text()[indexed(cell).0.text().len()..];
        let is_flags = |it: &&Variable| match it.items() {
            (2, "bool" | "boolean") => true,
            (2, "int") => self.language != Language::Java,
            _ => false,
        };
        let grids = self.variables.seen_from(node).into_iter().filter(is_flags);
        for grid in grids.map(Variable::name).collect::<Vec<_>>() {
            let test = node.text();
            for flag in [format!("{not}{grid}{indexes}"), format!("{grid}{indexes}")] {
                for new in [format!("{test} {and} {flag}"), format!("({test} {or} {flag})"), flag] {
                    self.add(Rank::Rare, [node.becomes(new)]);
                }
            }
        }
    }

    fn keep_one_part(&mut self, rank: Rank, node: Node<'t>) {
        node.parts().for_each(|part| self.add(rank, [node.becomes(part.text())]));
    }

    fn exchange(&mut self, one: Node<'t>, other: Node<'t>) {
        let are_integers = [one, other].iter().all(|&it| self.variables.is_integer(it));
        if are_integers || one.kind() == Kind::List && other.kind() == Kind::List {
            self.add(Rank::Usual, [one.becomes(other.text()), other.becomes(one.text())]);
        }
    }

    /// Arrays that are too small usually share their size, so they all grow together.
    pub fn enlarge_arrays(&mut self, tree: &'t Tree) {
        let is_size = |node: &Node| {
            matches!(node.parent().rule(), "array_declarator" | "dimensions_expr" | "preproc_def")
        };
        let number = |node: Node| node.text().split_whitespace().next()?.parse::<u16>().ok();
        let sizes = tree.root().descendants().filter(is_size);
        let mut sizes: Vec<_> = sizes.filter_map(|node| Some((number(node)?, node))).collect();
        sizes.sort_by_key(|&(size, _)| size);
        for same in sizes.chunk_by(|one, other| one.0 == other.0) {
            let old = same[0].0;
            for new in [u32::from(old) + 2, u32::from(old).max(100) + 2] {
                let grown =
                    |node: Node| node.text().replacen(&old.to_string(), &new.to_string(), 1);
                let changes = same.iter().map(|&(_, node)| node.becomes(grown(node)));
                self.edits.push(Edit {
                    rank: Rank::Usual,
                    is_enlargement: true,
                    changes: changes.collect(),
                });
            }
        }
    }
}

fn is_arithmetic(node: Node) -> bool {
    node.kind() == Kind::Binary && ["+", "-", "*", "/", "//", "%"].contains(&node.operator())
}

/// Whether it is a whole condition, or one side of an `and` or an `or`.
fn is_test(node: Node) -> bool {
    let parent = node.parent();
    let is_whole = |it: Node| it.role() == "condition";
    node.kind() != Kind::Parenthesized
        && (is_whole(node)
            || parent.kind() == Kind::Parenthesized && is_whole(parent)
            || parent.kind() == Kind::Binary
                && ["&&", "||", "and", "or"].contains(&parent.operator()))
}

/// Whether it is given a value, or may be.
pub fn is_target(node: Node) -> bool {
    let whole = node.ancestors().find(|it| it.parent().kind() != Kind::List).unwrap_or(node);
    let parent = whole.parent();
    match parent.kind() {
        Kind::Update => true,
        Kind::Binary => parent.operator() == ">>" && parent.text().contains("cin"),
        Kind::Call => ["swap", "tie"]
            .iter()
            .any(|it| parent.text().trim_start_matches("std::").starts_with(it)),
        _ => whole.role() == "left" || parent.rule() == "pointer_expression",
    }
}

fn index_of(node: Node) -> Option<Node> {
    let last = node.parts().last()?;
    if last.rule() == "subscript_argument_list" { last.parts().next() } else { Some(last) }
}
