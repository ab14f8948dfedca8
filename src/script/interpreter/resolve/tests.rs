//! Lines of source, and what each name in them means.

use super::{Names, Place, Resolver, Symbol, Unit, Usage};
use crate::base::source::Sources;
use crate::script::syntax::parse;

/// Each name with what it is: `@` and the offset of a local's declaration, `v` or `f` and an
/// index, `b` for a built-in, or `?`. A definition has a `=`, and the errors follow after a `!`.
fn resolved(text: &str) -> String {
    let mut sources = Sources::default();
    let source = sources.add("", text.to_owned());
    let mut errors = Vec::new();
    let mut names = Names::default();
    let mut resolver = Resolver::new(&mut names, None);
    let mut mentions = Vec::new();
    for statement in parse(&source, &mut errors).statements {
        let place = Place { source: &source, unit: Unit::default() };
        mentions.extend(resolver.resolve(&statement, place, &mut errors));
    }
    let settled = resolver.finish(&sources, &mut errors);
    let words = mentions.into_iter().map(|mut mention| {
        mention.settle(&settled);
        let meaning = match mention.symbol {
            Symbol::Local(declared) => format!("@{}", declared.start()),
            Symbol::Variable(index) => format!("v{index}"),
            Symbol::Function(index) => format!("f{index}"),
            Symbol::Builtin(_) => "b".to_owned(),
            Symbol::LastShown | Symbol::Pending(_) | Symbol::Unknown => "?".to_owned(),
        };
        let sign = if mention.usage == Usage::Definition { '=' } else { ':' };
        format!("{}{sign}{meaning}", source.slice(mention.span))
    });
    let errors = errors.iter().map(|error| format!("!{}", error.code.name()));
    words.chain(errors).collect::<Vec<_>>().join(" ")
}

#[test]
fn names_mean_their_nearest_definition() {
    for (text, expected) in [
        ("let a = 1; let b = (a); a += b", "a=v0 b=v1 a:v0 a:v0 b:v1"),
        ("let a = 1; if a { let a = a; a[a] = 1 }; use a", "a=v0 a:v0 a=@22 a:v0 a:@22 a:@22 a:v0"),
        ("for i in 1 to 2 { let i = i }", "i=@4 i=@22 i:@4"),
        ("fn f(a, b) { return f(b, a) }", "f=f0 a=@5 b=@8 f:f0 b:@8 a:@5"),
        ("use rows; let rows = 1; use rows", "rows:b rows=v0 rows:v0"),
        ("let max = max(1, 2)", "max=v0 max:b"),
        ("g(abs(1)); fn abs(n) {}; fn g(n) {}", "g:f1 abs:f0 abs=f0 n=@18 g=f1 n=@30"),
    ] {
        assert_eq!(resolved(text), expected, "{text}");
    }
}

#[test]
fn names_are_resolved_around_mistakes() {
    for (text, expected) in [
        ("let a = b; use a", "a=v0 b:? a:v0 !unknown-name"),
        ("if true { let a = 1 }; use a", "a=@14 a:? !unknown-name"),
        ("fn f() { use a }; let a = 1", "f=f0 a:? a=v0 !unknown-name"),
        ("let a = 1; if a && a { let b = a; break }", "a=v0 b=@27 a:v0 !foreign-syntax"),
        ("let a = 1 1; use a", "a:? !syntax"),
        ("fn f(a) { let a = 1 }", "f=f0 a=@5 a=@14 !duplicate-name"),
        ("fn f() {}; fn f(a) {}; f()", "f=f0 f=f0 a=@16 f:f0 !duplicate-name"),
        ("f(1); fn f() {}; len()", "f:f0 f=f0 len:b !argument-count !argument-count"),
        ("if true { fn f(a) { use a } }; f(1)", "f=? a=@15 a:@15 f:? !misplaced"),
        ("while true { fn f(a) { use a", "f=? a=@18 a:@18 !unclosed"),
        ("fn f() { break }; return", "f=f0 !misplaced !misplaced"),
        ("rows = 1; cols", "rows:? cols:b !bad-assignment !unused-value"),
        ("pirnt", "pirnt:? !unknown-statement"),
    ] {
        assert_eq!(resolved(text), expected, "{text}");
    }
}
