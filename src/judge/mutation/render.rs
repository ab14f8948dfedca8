//! A source's text with an edit made, or with many edits behind a switch.
//!
//! A text may also be metered: each body then reports to the launcher in `native/shims/many.*`
//! whenever it runs. That ends an endless loop, names it, and shows which code an edit skips.

use std::collections::HashMap;
use std::fmt::Write;

use super::expressions::is_target;
use super::tree::{Kind, Node, Tree};
use super::{Change, Edit, Place};
use crate::base::diff::diff_lines;
use crate::judge::Language;
use crate::judge::note::LineChange;

impl Tree {
    /// With `edit` made, as its author would have written it.
    pub fn edited(&self, edit: &Edit) -> String {
        Writer { changes: &edit.changes, ..Writer::new(self) }.whole()
    }

    pub fn metered(&self, edit: Option<&Edit>) -> String {
        let changes = edit.map_or(&[][..], |edit| &edit.changes);
        Writer { changes, is_metered: true, ..Writer::new(self) }.whole()
    }

    /// The line of the body or the loop that a metered text calls by this number.
    pub fn line_of(&self, number: usize) -> Option<usize> {
        let node = self.root().descendants().nth(number)?;
        let first = node.parts().next().filter(|_| node.kind() == Kind::Block);
        Some(first.unwrap_or(node).line())
    }

    /// The lines that `edit` changes, adds and removes.
    pub fn changed_lines(&self, edit: &Edit) -> Vec<LineChange> {
        let edited = self.edited(edit);
        let [old, new] = [&self.text, &edited].map(|text| text.lines().collect::<Vec<_>>());
        let code = |lines: &[&str]| -> Vec<String> {
            lines.iter().filter(|it| !it.trim().is_empty()).map(|it| it.trim_end().into()).collect()
        };
        let operations = diff_lines(&old, &new);
        let changed = operations.iter().filter(|it| it.tag() != similar::DiffTag::Equal);
        let change = |it: &similar::DiffOp| LineChange {
            line: it.old_range().start + 1,
            before: code(&old[it.old_range()]),
            after: code(&new[it.new_range()]),
        };
        changed.map(change).collect()
    }
}

impl Edit<'_> {
    pub fn touches(&self, line: usize) -> bool {
        self.changes
            .iter()
            .filter(|it| it.place == Place::Instead)
            .filter_map(site_of)
            .any(|site| site.line() == line)
    }

    /// Whether it can be chosen while the program runs. An array's size cannot.
    pub fn can_be_switched(&self) -> bool {
        self.changes.iter().all(|change| site_of(change).is_some())
    }
}

/// A metered text that holds many edits. The launcher chooses one by its number, or none by 0.
pub struct Switchboard {
    pub text: String,
}

impl Switchboard {
    pub fn new(tree: &Tree, edits: &[(usize, &Edit)]) -> Self {
        let mut writer = Writer { is_metered: true, ..Writer::new(tree) };
        for &(number, edit) in edits {
            for change in &edit.changes {
                let Some(site) = site_of(change) else { continue };
                let choices = writer.choices.entry(site.index).or_default();
                if choices.last().is_none_or(|it| (it.0, it.2.place) != (number, change.place)) {
                    choices.push((number, edit, change));
                }
            }
        }
        // The source may not have included `memset`'s header.
        Self { text: writer.whole().replace("memset(", "__builtin_memset(") }
    }

    /// The number of the edit, if any, that this line of the text holds, and its line in the source.
    pub fn origin(&self, line: usize) -> Option<(Option<usize>, usize)> {
        let labels = self.text.lines().take(line).filter_map(|line| line.strip_prefix("/*@"));
        let mut numbers = labels.last()?.split_once("*/")?.0.split(' ').flat_map(str::parse);
        let line = numbers.next()?;
        Some((numbers.next(), line))
    }
}

/// The smallest expression or statement that can be swapped for one with the change made.
fn site_of<'t>(change: &Change<'t>) -> Option<Node<'t>> {
    let node = change.node;
    if node.tree.language == Language::Python || change.place != Place::Instead {
        return Some(node);
    }
    let is_global = |it: Node| it.parent().rule() == "translation_unit";
    let is_constant = |it: Node| match it.rule() {
        "array_declarator"
        | "template_argument_list"
        | "enumerator"
        | "switch_label"
        | "field_initializer_list"
        | "preproc_def"
        | "preproc_if" => true,
        "declaration" if it.text().contains("constexpr") => true,
        "declaration" if is_global(it) => {
            it.tree.language == Language::C
                || it.text().contains("const") && !it.text().contains('[')
        }
        _ => it.role() == "value" && it.parent().rule() == "case_statement",
    };
    if node.ancestors().any(is_constant) {
        return None;
    }
    let is_operator = node.kind() == Kind::Token;
    let is_only_part = |it: &Node| {
        let parent = it.parent();
        it.kind() == Kind::Token
            || is_target(*it)
            || matches!(it.role(), "field" | "function" | "name" | "update" | "init" | "initializer")
            || matches!(it.rule(), "initializer_list" | "array_initializer" | "argument_list")
            || matches!(it.rule(), "else_clause" | "init_declarator" | "variable_declarator")
            || parent.kind() == Kind::Simple
            || parent.rule() == "comma_expression"
            // Another operator may bind more loosely.
            || is_operator && parent.kind() == Kind::Binary
    };
    let site = node.ancestors().find(|it| it.is_statement() || !is_only_part(it))?;
    (site.kind() != Kind::Declaration).then_some(site)
}

struct Writer<'a> {
    tree: &'a Tree,
    changes: &'a [Change<'a>],
    is_metered: bool,
    /// By the index of their site: an edit's number, the edit, and its change there.
    choices: HashMap<usize, Vec<(usize, &'a Edit<'a>, &'a Change<'a>)>>,
}

impl<'a> Writer<'a> {
    fn new(tree: &'a Tree) -> Self {
        Self { tree, changes: &[], is_metered: false, choices: HashMap::new() }
    }

    fn whole(&self) -> String {
        let root = self.tree.root();
        let mut text = self.tree.text[..root.range().start].to_owned();
        self.write(root, &mut text);
        text + &self.tree.text[root.range().end..]
    }

    fn is_python(&self) -> bool {
        self.tree.language == Language::Python
    }

    fn runtime(&self) -> &'static str {
        if self.tree.language == Language::Java { "dripstone.Many." } else { "dripstone_" }
    }

    fn write(&self, node: Node, out: &mut String) {
        let calls = if self.is_metered && node.is_sound() { meter_calls(node) } else { Vec::new() };
        let beside = |place| self.changes.iter().find(|it| it.node == node && it.place == place);
        let (before, after) = (beside(Place::Before), beside(Place::After));
        let has_company = before.or(after).is_some() && node.parent().kind() != Kind::Block;
        let needs_braces = !self.is_python() && (has_company || !calls.is_empty());
        out.extend(needs_braces.then_some("{ "));
        for (function, number) in calls {
            let end = if self.is_python() { gap(node) } else { "; ".into() };
            let _ = write!(out, "{}{function}({number}){end}", self.runtime());
        }
        out.extend(before.map(|it| indented(&it.text, node) + &gap(node)));
        self.write_choices(node, out);
        out.extend(after.map(|it| gap(node) + &indented(&it.text, node)));
        out.extend(needs_braces.then_some(" }"));
    }

    /// Each choice has a line and a label of its own, so that an error in it can be traced.
    fn write_choices(&self, node: Node, out: &mut String) {
        let choices = self.choices.get(&node.index).map_or(&[][..], Vec::as_slice);
        let line = format!("\n/*@{}*/ ", node.line());
        let opening = |number, keyword| {
            format!("\n/*@{} {number}*/ {keyword}({}edit == {number})", node.line(), self.runtime())
        };
        let write_added = |place, out: &mut String| {
            for &(number, _, change) in choices.iter().filter(|it| it.2.place == place) {
                let _ = write!(out, "{} {{ {} }}{line}", opening(number, "if "), change.text);
            }
        };
        let is_switched = choices.iter().any(|it| it.2.place == Place::Instead);
        let is_statement = node.is_statement();
        out.extend((is_statement && !self.choices.is_empty()).then_some(line.as_str()));
        write_added(Place::Before, out);
        out.extend((is_switched && !is_statement).then_some("("));
        for &(number, edit, _) in choices.iter().filter(|it| it.2.place == Place::Instead) {
            let mut text = String::new();
            let changes = &edit.changes;
            Self { changes, is_metered: true, ..Self::new(self.tree) }
                .write_itself(node, &mut text);
            let _ = match is_statement {
                true => write!(out, "{} {{ {text} }} else", opening(number, "if ")),
                false => write!(out, "{} ? ({text}) :", opening(number, "")),
            };
        }
        out.extend(is_switched.then_some(line.as_str()));
        out.extend((is_switched && !is_statement).then_some("("));
        self.write_itself(node, out);
        out.extend((is_switched && !is_statement).then_some("))"));
        write_added(Place::After, out);
    }

    fn write_itself(&self, node: Node, out: &mut String) {
        if let Some(change) =
            self.changes.iter().find(|it| it.node == node && it.place == Place::Instead)
        {
            return out.push_str(&change.text);
        }
        let mut done = node.range().start;
        for child in node.children() {
            out.push_str(&self.tree.text[done..child.range().start]);
            self.write(child, out);
            done = child.range().end;
        }
        out.push_str(&self.tree.text[done..node.range().end]);
        // One edit that reads a variable too early would make Java refuse them all.
        if !self.choices.is_empty()
            && node.parent().rule() == "local_variable_declaration"
            && node.role() == "declarator"
            && node.children().count() == 1
        {
            out.push_str(match node.parent().part("type").map(Node::rule) {
                Some("integral_type" | "floating_point_type") => " = 0",
                Some("boolean_type") => " = false",
                _ => " = null",
            });
        }
    }
}

/// What to call before it. A loop's body and its entry have one number: the loop's.
fn meter_calls(node: Node) -> Vec<(&'static str, usize)> {
    let parent = node.parent();
    let mut calls = Vec::new();
    if node.is_body()
        && !matches!(parent.rule(), "class_definition" | "match_statement")
        && !parent.text().starts_with("constexpr")
    {
        calls.push(("tick", if parent.kind() == Kind::Loop { parent.index } else { node.index }));
    }
    // A label must stay right before its loop.
    let labelled = node.parts().last().filter(|_| node.rule() == "labeled_statement");
    let entered = labelled.unwrap_or(node);
    if entered.kind() == Kind::Loop && parent.rule() != "labeled_statement" {
        calls.push(("enter", entered.index));
    }
    calls
}

/// What parts a new statement from this one.
fn gap(statement: Node) -> String {
    let lead = statement.lead();
    if lead.trim().is_empty() {
        format!("\n{lead}")
    } else if statement.tree.language == Language::Python {
        "; ".to_owned()
    } else {
        " ".to_owned()
    }
}

fn indented(text: &str, beside: Node) -> String {
    let lead = beside.lead();
    text.replace('\n', &format!("\n{}", &lead[..lead.len() - lead.trim_start().len()]))
}
