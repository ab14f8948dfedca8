//! A source's syntax tree, in terms that the four languages share.

use std::ops::Range;

use crate::judge::solution::tokens::tokens;
use crate::judge::{Language, Source};

/// Larger or deeper sources are not searched. A solution to these puzzles is far below each.
const MOST_BYTES: usize = 32 << 10;
const MOST_DEPTH: u32 = 200;
/// The launchers have a slot for each.
const MOST_NODES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    Unary,
    Binary,
    Parenthesized,
    Assignment,
    /// `++` or `--`.
    Update,
    Call,
    Index,
    Member,
    /// Things with commas between them.
    List,
    /// A statement that is one expression.
    Simple,
    Declaration,
    Jump,
    If,
    Loop,
    Block,
    Function,
    /// A keyword or a mark.
    Token,
    Other,
}

impl Kind {
    fn of(rule: &str) -> Self {
        match rule {
            "identifier" | "field_identifier" => Self::Name,
            "number_literal" | "decimal_integer_literal" | "integer" => Self::Number,
            "unary_expression" | "unary_operator" | "not_operator" => Self::Unary,
            "binary_expression"
            | "binary_operator"
            | "boolean_operator"
            | "comparison_operator" => Self::Binary,
            "parenthesized_expression" | "condition_clause" => Self::Parenthesized,
            "assignment_expression" | "assignment" | "augmented_assignment" => Self::Assignment,
            "update_expression" => Self::Update,
            "call_expression" | "call" | "method_invocation" => Self::Call,
            "subscript_expression" | "subscript" | "array_access" => Self::Index,
            "field_expression" | "field_access" | "attribute" => Self::Member,
            "argument_list" | "initializer_list" | "array_initializer" | "list" | "tuple"
            | "expression_list" | "pattern_list" | "tuple_pattern" | "list_pattern" => Self::List,
            "expression_statement" => Self::Simple,
            "declaration" | "local_variable_declaration" | "field_declaration" => Self::Declaration,
            "break_statement" | "continue_statement" | "return_statement" => Self::Jump,
            "if_statement" => Self::If,
            "for_statement"
            | "for_range_loop"
            | "enhanced_for_statement"
            | "while_statement"
            | "do_statement" => Self::Loop,
            "compound_statement" | "block" | "module" | "constructor_body" => Self::Block,
            "function_definition"
            | "method_declaration"
            | "constructor_declaration"
            | "lambda_expression"
            | "lambda" => Self::Function,
            _ => Self::Other,
        }
    }
}

pub struct Tree {
    pub language: Language,
    pub text: String,
    /// Each is followed by its descendants. Comments are left out.
    nodes: Vec<Entry>,
}

struct Entry {
    kind: Kind,
    rule: String,
    role: String,
    range: Range<usize>,
    line: usize,
    has_error: bool,
    parent: Option<usize>,
    children: Vec<usize>,
}

impl Tree {
    /// `None` for another language, or for a source that is too large.
    pub fn parse(source: &Source) -> Option<Self> {
        let grammar = match source.language {
            _ if source.text.len() > MOST_BYTES => return None,
            // The C that learners write is C++ too, so one grammar serves both.
            Language::C | Language::Cpp => tree_sitter_cpp::LANGUAGE,
            Language::Java => tree_sitter_java::LANGUAGE,
            Language::Python => tree_sitter_python::LANGUAGE,
            Language::Go | Language::JavaScript | Language::Kotlin | Language::Rust => return None,
        };
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        let parsed = parser.parse(with_plain_loops(source), None)?;
        let mut tree =
            Self { language: source.language, text: source.text.clone(), nodes: Vec::new() };
        tree.add(&mut parsed.walk(), None)?;
        Some(tree)
    }

    fn add(
        &mut self,
        cursor: &mut tree_sitter::TreeCursor,
        parent: Option<usize>,
    ) -> Option<usize> {
        let node = cursor.node();
        let index = self.nodes.len();
        self.nodes.push(Entry {
            kind: if node.is_named() { Kind::of(node.kind()) } else { Kind::Token },
            rule: node.kind().to_owned(),
            role: cursor.field_name().unwrap_or_default().to_owned(),
            range: node.byte_range(),
            line: node.start_position().row + 1,
            has_error: node.has_error(),
            parent,
            children: Vec::new(),
        });
        if cursor.depth() > MOST_DEPTH {
            return None;
        } else if cursor.goto_first_child() {
            loop {
                if !cursor.node().is_extra() {
                    let child = self.add(cursor, Some(index))?;
                    self.nodes[index].children.push(child);
                }
                if !cursor.goto_next_sibling() {
                    break;
                }
            }
            cursor.goto_parent();
        }
        (index < MOST_NODES).then_some(index)
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub(super) fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }
}

/// The parser expands no macros, so each `FOR(i, n)` is shown to it as a loop of the same length.
fn with_plain_loops(source: &Source) -> Vec<u8> {
    const LOOP: &str = "for(;;)";
    let defines_loop = |line: &str| {
        let (name, rest) = line.trim().strip_prefix("#define ")?.split_once('(')?;
        rest.split_once(')')?.1.trim_start().starts_with("for").then(|| name.trim().to_owned())
    };
    let macros: Vec<_> = source.text.lines().filter_map(defines_loop).collect();
    let mut text = source.text.clone().into_bytes();
    let tokens = tokens(&source.text);
    for (index, name) in tokens.iter().enumerate().skip(1) {
        if tokens[index - 1].text == "define" || !macros.iter().any(|it| it == name.text) {
            continue;
        }
        let mut depth = 0;
        let closer = tokens[index + 1..].iter().find(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth == 0
        });
        let call = &mut text[name.start..closer.map_or(name.start, |it| it.end())];
        if call.len() >= LOOP.len() && !call.contains(&b'\n') {
            call.copy_from_slice(format!("for(;;{:1$})", "", call.len() - LOOP.len()).as_bytes());
        }
    }
    text
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    pub tree: &'t Tree,
    pub index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.nodes[self.index]
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    /// Its name in the grammar, such as `while_statement`.
    pub fn rule(self) -> &'t str {
        &self.entry().rule
    }

    /// What it is to its parent, such as `condition`. Many nodes have none.
    pub fn role(self) -> &'t str {
        &self.entry().role
    }

    pub fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub fn text(self) -> &'t str {
        &self.tree.text[self.range()]
    }

    /// From 1.
    pub fn line(self) -> usize {
        self.entry().line
    }

    /// What is before it on its line.
    pub fn lead(self) -> &'t str {
        self.tree.text[..self.range().start].rsplit('\n').next().unwrap_or_default()
    }

    /// Its text, as if it started at the left margin.
    pub fn unindented(self) -> String {
        self.text().replace(&format!("\n{}", self.lead()), "\n")
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        self.entry().parent.map_or(self, |index| self.tree.node(index))
    }

    /// From the node itself outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |it| Some(it.tree.node(it.entry().parent?)))
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.entry().children.iter().map(move |&index| self.tree.node(index))
    }

    /// Its children, without keywords and marks.
    pub fn parts(self) -> impl DoubleEndedIterator<Item = Self> {
        self.children().filter(|child| child.kind() != Kind::Token)
    }

    pub fn part(self, role: &str) -> Option<Self> {
        self.children().find(|child| child.role() == role)
    }

    /// The node itself comes first.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let nodes = (self.index..self.tree.nodes.len()).map(move |index| self.tree.node(index));
        nodes.take_while(move |node| *node == self || node.parent().index >= self.index)
    }

    pub fn next_part(self) -> Option<Self> {
        self.parent().parts().skip_while(|part| *part != self).nth(1)
    }

    /// Its first keyword or mark, which for an expression is the operator.
    pub fn operator(self) -> &'t str {
        self.children().find(|child| child.kind() == Kind::Token).map_or("", Self::text)
    }

    pub fn is_statement(self) -> bool {
        let is_declaration =
            self.kind() == Kind::Declaration && self.parent().kind() == Kind::Block;
        let is_in_header = self.parent().kind() == Kind::Loop && self.role() != "body";
        !is_in_header && (self.rule().ends_with("_statement") || self.kind() == Kind::Loop)
            || is_declaration
    }

    pub fn statement(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_statement())
    }

    /// Whether the parser understood it. With macros, it may not have.
    pub fn is_sound(self) -> bool {
        !self.entry().has_error && !self.parent().entry().has_error || self.is_sound_statement()
    }

    fn is_sound_statement(self) -> bool {
        !self.entry().has_error && self.is_statement() && self.parent().kind() == Kind::Block
    }

    /// The loops around it, within its function.
    pub fn loops(self) -> impl Iterator<Item = Self> {
        let within = self.ancestors().skip(1).take_while(|node| node.kind() != Kind::Function);
        within.filter(|node| node.kind() == Kind::Loop)
    }

    /// Whether it is the body of a function, a loop, an `if` or an `else`.
    pub fn is_body(self) -> bool {
        let is_else = self.role() == "alternative" || self.parent().rule() == "else_clause";
        (matches!(self.role(), "body" | "consequence") || is_else && self.kind() != Kind::If)
            && (self.is_statement() || self.rule() == "block")
    }
}
