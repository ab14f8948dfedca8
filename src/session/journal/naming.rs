//! The names that a saved script gives to variables and functions: their own, wherever it can.

use std::collections::{HashMap, HashSet};

use crate::interpreter::Function;
use crate::interpreter::outline::{Item, Role, Symbol};
use crate::source::Sources;
use crate::syntax::name_text;
use crate::syntax::token::{Kind, Token, Tokens};

pub struct Naming {
    names: HashMap<Symbol, String>,
    /// The functions that were replaced, or that reach one that was. Each era has its own copy.
    varying: HashSet<u32>,
    last_era: usize,
    /// Every word in the session, which no made-up name may be.
    words: HashSet<String>,
}

impl Naming {
    /// `added` is what the script says besides the entries.
    pub fn new(
        items: &[(&Item, usize)],
        added: &str,
        eras: &[&[Function]],
        sources: &Sources,
    ) -> Self {
        let tokens = items.iter().flat_map(|(item, _)| Tokens::new(sources.slice(item.span)));
        let words = tokens
            .filter(|token| token.kind == Kind::Word)
            .map(|token| name_text(token.text))
            .collect();
        let mut naming = Self {
            names: HashMap::new(),
            varying: varying(items, eras),
            last_era: eras.len() - 1,
            words,
        };

        // Calls and other uses of a name never meet, so each has its own set of taken names.
        let mentions = || items.iter().flat_map(|(item, _)| &item.mentions);
        let builtins = mentions().filter(|mention| mention.symbol == Symbol::Builtin);
        let mut taken: HashSet<_> = builtins
            .map(|mention| (mention.arguments.is_some(), sources.slice(mention.span).to_owned()))
            .collect();
        taken.extend(
            Tokens::new(added)
                .filter(Token::is_name)
                .map(|name| (added[name.end()..].starts_with('('), name.text.to_owned())),
        );
        for mention in mentions().filter(|mention| mention.symbol != Symbol::Builtin) {
            if !naming.names.contains_key(&mention.symbol) {
                let mut name = name_text(sources.slice(mention.span));
                if !taken.insert((matches!(mention.symbol, Symbol::Function(_)), name.clone())) {
                    name = naming.unused(format!("my_{name}"));
                    naming.words.insert(name.clone());
                }
                naming.names.insert(mention.symbol, name);
            }
        }
        naming
    }

    pub fn varies(&self, function: u32) -> bool {
        self.varying.contains(&function)
    }

    /// `None` for a built-in.
    pub fn name(&self, symbol: Symbol, era: usize) -> Option<String> {
        let name = self.names.get(&symbol)?;
        Some(match symbol {
            Symbol::Function(index) if self.varies(index) && era < self.last_era => {
                self.unused(format!("{name}_v{}", era + 1))
            }
            _ => name.clone(),
        })
    }

    pub fn unused(&self, mut name: String) -> String {
        while self.words.contains(&name) {
            name.push('_');
        }
        name
    }
}

fn varying(items: &[(&Item, usize)], eras: &[&[Function]]) -> HashSet<u32> {
    let mut callers: HashMap<u32, Vec<u32>> = HashMap::new();
    for (item, _) in items.iter().filter(|(item, _)| item.role == Role::Definition) {
        let mut functions = item.mentions.iter().filter_map(|mention| match mention.symbol {
            Symbol::Function(index) => Some(index),
            _ => None,
        });
        if let Some(caller) = functions.next() {
            functions.for_each(|callee| callers.entry(callee).or_default().push(caller));
        }
    }
    let replaced = eras.windows(2).flat_map(|pair| {
        (0..).zip(pair[0].iter().zip(pair[1])).filter(|(_, (old, new))| old != new)
    });
    let mut pending: Vec<u32> = replaced.map(|(index, _)| index).collect();
    let mut varying = HashSet::new();
    while let Some(index) = pending.pop() {
        if varying.insert(index) {
            pending.extend(callers.remove(&index).unwrap_or_default());
        }
    }
    varying
}
