//! Lines of source, and their trees in short form.

use pest::Parser;

use super::grammar::{Grammar, Rule};
use super::tree::{Block, Expr, ExprKind, Rounds, Statement, StatementKind};
use super::{Keyword, Role, left_open, parse};
use crate::base::source::{Source, Sources};

struct Short<'a>(&'a Source);

fn list(head: &str, parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().fold(format!("({head}"), |text, part| text + " " + &part) + ")"
}

impl Short<'_> {
    fn statements(&self, statements: &[Statement]) -> String {
        statements.iter().map(|statement| self.statement(statement)).collect::<Vec<_>>().join(" ")
    }

    fn block(&self, block: &Block) -> String {
        format!(
            "{{{}{}",
            self.statements(&block.statements),
            if block.is_closed { "}" } else { "" }
        )
    }

    fn of<'e>(&self, head: &str, exprs: impl IntoIterator<Item = &'e Expr>) -> String {
        list(head, exprs.into_iter().map(|expr| self.expr(expr)))
    }

    fn statement(&self, statement: &Statement) -> String {
        let name = |name: &super::tree::Name| name.text(self.0).into_owned();
        match &statement.kind {
            StatementKind::Use(world) => self.of("use", [world]),
            StatementKind::Throw { side, height } => {
                self.of("throw", side.as_deref().into_iter().chain([height]))
            }
            StatementKind::Move { direction, distance } => self.of("move", [direction, distance]),
            StatementKind::Explain { step, .. } => {
                list("explain", step.iter().map(|step| self.statement(step)))
            }
            StatementKind::With { world, body } => {
                list("with", [self.expr(world), self.block(body)])
            }
            StatementKind::Test { name, body } => {
                list("test", [name.to_string(), self.block(body)])
            }
            StatementKind::Print(values) => self.of("print", values),
            StatementKind::Expect { condition, why } => {
                self.of("expect", [condition].into_iter().chain(why.as_deref()))
            }
            StatementKind::Let { name: variable, value } => {
                list("let", [name(variable), self.expr(value)])
            }
            StatementKind::Unpack { names, value } => {
                list("let", [list("list", names.iter().map(name)), self.expr(value)])
            }
            StatementKind::Assign { target, operator, value } => {
                self.of(&format!("{}=", operator.map_or("", |sign| sign.symbol())), [target, value])
            }
            StatementKind::Return(value) => self.of("return", value),
            StatementKind::Break => "break".to_owned(),
            StatementKind::Continue => "continue".to_owned(),
            StatementKind::Include { path, .. } => list("include", [path.clone()]),
            StatementKind::Expression(expr) => self.expr(expr),
            StatementKind::If { branches, otherwise } => {
                let branches =
                    branches.iter().flat_map(|(test, body)| [self.expr(test), self.block(body)]);
                list("if", branches.chain(otherwise.iter().map(|body| self.block(body))))
            }
            StatementKind::Loop { rounds, body } => {
                let head = match &**rounds {
                    Rounds::While(condition) => self.of("while", [condition]),
                    Rounds::Repeat(count) => self.of("repeat", [count]),
                    Rounds::Forall(count) => self.of("forall", [count]),
                    Rounds::Unpack { names, items } => {
                        self.of(&list("list", names.iter().map(name)), [items])
                    }
                    Rounds::Each { name: item, items } => self.of(&name(item), [items]),
                    Rounds::Range { name: counter, from, to, step } => {
                        self.of(&name(counter), [from, to].into_iter().chain(step))
                    }
                };
                list("loop", [head, self.block(body)])
            }
            StatementKind::Function { name: function, parameters, body } => {
                list("fn", [list(&name(function), parameters.iter().map(name)), self.block(body)])
            }
            StatementKind::Broken { body, .. } => {
                list("broken", body.iter().map(|body| self.block(body)))
            }
        }
    }

    fn expr(&self, expr: &Expr) -> String {
        let head = match &expr.kind {
            ExprKind::Integer(number) => return number.to_string(),
            ExprKind::Text(text) => return format!("{text:?}"),
            ExprKind::Direction(direction) => return direction.to_string(),
            ExprKind::World(literal) => return format!("{:?}", literal.world.size()),
            ExprKind::Broken => return "?".to_owned(),
            ExprKind::Boolean(_) | ExprKind::Side(_) | ExprKind::Name(_) => {
                return self.0.slice(expr.span).to_owned();
            }
            ExprKind::Fstring(_) => "f".to_owned(),
            ExprKind::List(_) => "list".to_owned(),
            ExprKind::Map(_) => "map".to_owned(),
            ExprKind::Call { name, .. } => format!("call {}", name.text(self.0)),
            ExprKind::Parentheses(_) => "group".to_owned(),
            ExprKind::Index { .. } => "index".to_owned(),
            ExprKind::Prefix { signs, .. } => {
                signs.iter().map(|&sign| self.0.slice(sign)).collect()
            }
            ExprKind::Arithmetic { operators, .. } => {
                operators.iter().map(|sign| sign.symbol()).collect()
            }
            ExprKind::Compare(comparison, _) => comparison.symbol().to_owned(),
            ExprKind::And(_) => "and".to_owned(),
            ExprKind::Or(_) => "or".to_owned(),
        };
        self.of(&head, expr.kind.parts())
    }
}

/// The tree, and then the code of each error after a `!`.
#[track_caller]
fn assert_trees(cases: &[(&str, &str)]) {
    for &(text, expected) in cases {
        let source = Sources::default().add("", text.to_owned());
        let mut errors = Vec::new();
        let tree = Short(&source).statements(&parse(&source, &mut errors).statements);
        let found = errors.iter().fold(tree, |found, error| found + " !" + error.code.name());
        assert_eq!(found, expected, "{text}");
    }
}

#[test]
fn simple_statements() {
    assert_trees(&[
        ("", ""),
        (";; # nothing\r\n", ""),
        ("let 높이=1_0; 높이 -= ２", "(let 높이 10) (-= 높이 2)"),
        ("xs[0][i] = [1, [],]", "(= (index xs 0 i) (list 1 (list)))"),
        ("throw 3; throw left -1", "(throw 3) (throw left -1)"),
        ("throw rows - 1; throw s[0] (1)", "(throw (- rows 1)) (throw (index s 0) (group 1))"),
        ("move ⬅ 1; move d (s)", "(move ← 1) (move d (group s))"),
        ("print; print(1), \"a\\n\"", "(print) (print (group 1) \"a\\n\")"),
        ("[:]; [1: [], [2]:\n3,]", "(map) (map 1 (list) (list 2) 3)"),
        ("let [a, b] = p; cloud(1, 2) = c", "(let (list a b) p) (= (call cloud 1 2) c)"),
        ("forall = forall(1)", "(= forall (call forall 1))"),
        (
            "explain; explain throw 1; explain move d 2",
            "(explain) (explain (throw 1)) (explain (move d 2))",
        ),
        ("explain = explain(test, with)", "(= explain (call explain test with))"),
        ("a *= 2; a /= 2; a %= 2", "(*= a 2) (/= a 2) (%= a 2)"),
        (r#"f"a{ b }{{\n}}{m["}"]}"; f"""#, r#"(f "a" b "{\n}" (index m "}")) (f)"#),
        ("expect ok, why", "(expect ok why)"),
        ("cave { .x; xx; xx }; use rain {\n1 2 # top }\n3 4 }", "(3, 2) (use (2, 2))"),
        ("return; return f(); break; continue", "(return) (return (call f)) break continue"),
        ("include \"a.drip\"", "(include a.drip)"),
        ("printer(letter, north_)", "(call printer letter north_)"),
        ("```drip\nf()\n```", "(call f)"),
    ]);
}

#[test]
fn operators() {
    assert_trees(&[
        ("1 + 2 * 3 - 4", "(+- 1 (* 2 3) 4)"),
        ("(1 + 2) * 3 % 4", "(*% (group (+ 1 2)) 3 4)"),
        ("a or b and not c == d or e", "(or a (and b (not (== c d))) e)"),
        ("not not a in b", "(notnot (in a b))"),
        ("a * not b + c and d", "(and (* a (not (+ b c))) d)"),
        ("-a * - -b", "(* (- a) (-- b))"),
        ("1 -2, ", "(broken) !syntax"),
        ("1 -2 - -3", "(-- 1 2 -3)"),
        ("-1[0]", "(- (index 1 0))"),
        ("-9223372036854775808", "-9223372036854775808"),
        ("f(1 +\n  2, # two\n  not\n  x)[\n0]", "(index (call f (+ 1 2) (not x)) 0)"),
        ("1 +\n2", "(broken) 2 !syntax"),
        ("a < b < c", "(broken) !chained-comparison"),
    ]);
}

#[test]
fn blocks() {
    assert_trees(&[
        ("if a { if b {} }", "(if a {(if b {})})"),
        ("if a {1} else if b {2} # or\nelse {3}", "(if a {1} b {2} {3})"),
        (
            "while a { break }; repeat 2 {\n1\n2\n}",
            "(loop (while a) {break}) (loop (repeat 2) {1 2})",
        ),
        (
            "for [a, b] in xs {}; forall(9) {}",
            "(loop ((list a b) xs) {}) (loop (forall (group 9)) {})",
        ),
        ("with cave { x } { 1 }; with(w)", "(with (1, 1) {1}) (call with w)"),
        ("test \"a b\" { test = 1 }", "(test a b {(= test 1)})"),
        ("for x in xs {}", "(loop (x xs) {})"),
        ("for to in to to step step step {}", "(loop (to to step step) {})"),
        ("fn f(a,\n  b,) { return a }", "(fn (f a b) {(return a)})"),
    ]);
}

#[test]
fn a_mistake_spoils_one_statement() {
    assert_trees(&[
        ("let = 1; 2", "(broken) 2 !syntax"),
        ("if a { 1 2; 3 }; 4", "(if a {(broken) 3}) 4 !syntax"),
        ("if a && b { 1 } else { 2 }", "(broken {1}) (broken {2}) !foreign-syntax"),
        ("if 010 { 1 }", "(if ? {1}) !bad-number"),
        ("while a\n{ 1 }", "(broken {1}) !syntax"),
        ("while a {} else {}", "(loop (while a) {}) (broken {}) !misplaced"),
        ("if a {} 1", "(if a {}) (broken) !syntax"),
        ("f(1,\n2\nprint 3", "(broken) (print 3) !unclosed"),
        ("print \"a\n1", "(broken) 1 !unclosed"),
        ("cave {\nxx\nprint 1", "(broken) (print 1) !unclosed"),
        ("cvae {\n..x\n}\n1", "(broken) 1 !unknown-statement"),
        ("if a { if b { 1", "(if a {(if b {1)) !unclosed"),
        (r#"f"}"; f"{}"; f"{a"; 1"#, "(broken) (broken) (broken) 1 !syntax !syntax !unclosed"),
        ("test a { 1 }; with w\n{ 2 }", "(broken {1}) (broken {2}) !syntax !syntax"),
        ("}\n1", "(broken) 1 !syntax"),
    ]);
}

#[test]
fn spans_are_exact_and_no_comment_is_lost() {
    let text = "# a\nf( (n) , # b\n 1 )  # c\nif x { cave { x # d e\n} } # f\nelse { }  ";
    let source = Sources::default().add("", text.to_owned());
    let tree = parse(&source, &mut Vec::new());
    let comments: Vec<_> = tree.comments.iter().map(|&span| source.slice(span)).collect();
    assert_eq!(comments, ["# a", "# b", "# c", "# d e", "# f"]);
    let [call, choice] = &tree.statements[..] else { panic!("{tree:?}") };
    assert_eq!(source.slice(call.span), "f( (n) , # b\n 1 )");
    assert!(source.slice(choice.span).ends_with("else { }"));
    let StatementKind::Expression(call) = &call.kind else { panic!("{call:?}") };
    let group = &call.kind.parts()[0];
    assert_eq!([group, &group.kind.parts()[0]].map(|expr| source.slice(expr.span)), ["(n)", "n"]);
}

#[test]
fn an_entry_is_unfinished_while_anything_is_open() {
    let open = |text: &str| text.lines().fold(String::new(), |open, line| left_open(&open, line));
    for (text, expected) in [
        ("if a { f([1,", "{(("),
        ("if a { f([1,\n2])", "{"),
        ("if (a\n) {\n}", ""),
        ("f(cave {\nxx # a } here", "(cave {"),
        ("print \"{\" # {", ""),
        ("f(\"a)", ""),
        ("if a { f(\nlet b = 1", "{"),
        ("1 +", ""),
    ] {
        assert_eq!(open(text), expected, "{text}");
    }
}

/// Every word in quotes in the grammar is tried, so that neither side can have one more.
#[test]
fn the_keywords_are_the_grammars() {
    let grammar = include_str!("../../../grammar/scenario.pest");
    let is_word =
        |text: &&str| text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_lowercase());
    let mut words: Vec<_> = grammar.split('"').filter(is_word).collect();
    let mut keywords: Vec<_> = Keyword::ALL.iter().map(|keyword| keyword.text()).collect();
    words.sort_unstable();
    words.dedup();
    keywords.sort_unstable();
    assert_eq!(words, keywords);
    for &keyword in Keyword::ALL {
        let matches = |rule| Grammar::parse(rule, keyword.text()).is_ok();
        assert_eq!(matches(Rule::name), keyword.role() == Role::Contextual, "{keyword:?}");
        assert_eq!(matches(Rule::starts_statement), keyword.starts_statements(), "{keyword:?}");
        // These two rules leave the word's end to their callers, so `for` matches in `forall`.
        if keyword.role() != Role::Contextual {
            assert_eq!(matches(Rule::block_word), keyword.role() == Role::Compound, "{keyword:?}");
            let only_starts = keyword.only_starts_statements();
            assert_eq!(matches(Rule::statement_word), only_starts, "{keyword:?}");
        }
    }
}

#[test]
fn the_editors_colour_exactly_the_keywords() {
    let grammar = include_str!("../../../editors/vscode/syntaxes/drip.tmLanguage.json");
    let grammar: serde_json::Value = serde_json::from_str(grammar).unwrap_or_default();
    let patterns = grammar["repository"]["keywords"]["patterns"].as_array().into_iter().flatten();
    // Each is `(not after a letter)(word|word)(not before one)`.
    let choices = patterns.filter_map(|pattern| pattern["match"].as_str()?.split(")(").nth(1));
    let mut words: Vec<_> = choices.flat_map(|choice| choice.split('|')).collect();
    let mut keywords: Vec<_> = Keyword::ALL.iter().map(|keyword| keyword.text()).collect();
    words.sort_unstable();
    keywords.sort_unstable();
    assert_eq!(words, keywords);
}

#[test]
fn judge_inputs_and_scripts_have_the_same_fences() {
    for name in ["", "`", " c++", "plain text", "파이썬", "print", "x.X", "xml", "3 3", "a b", "1c"]
    {
        for line in [format!("```{name}"), format!("~~~{name} "), format!("``{name}")] {
            let is_fence = Grammar::parse(Rule::fence, &line).is_ok();
            assert_eq!(crate::base::fence::is_fence(&line), is_fence, "{line}");
        }
    }
}
