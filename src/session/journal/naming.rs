//! The names that a saved script gives to variables and functions: their own, wherever it can.

use std::collections::{HashMap, HashSet};

use super::definition;
use crate::interpreter::Function;
use crate::interpreter::outline::Item;
use crate::interpreter::resolve::{Mention, Symbol, Usage};
use crate::source::Sources;
use crate::syntax::tree::Name;

pub struct Naming {
    names: HashMap<Symbol, String>,
    /// The functions that were replaced, or that reach one that was. Each stage has its own copy.
    pub varying: HashSet<Symbol>,
    last_stage: usize,
    /// Every name in the session, which no made-up name may be.
    in_use: HashSet<String>,
}

impl Naming {
    /// `added` is the built-ins that the script uses besides, each with whether it is called.
    pub fn new(
        items: &[&Item],
        added: &[(bool, &str)],
        stages: &[&[Function]],
        sources: &Sources,
    ) -> Self {
        let text = |mention: &Mention| Name(mention.span).text(sources.get(mention.span.source));
        let mentions = || items.iter().flat_map(|item| &item.mentions);
        let mut naming = Self {
            names: HashMap::new(),
            varying: varying(items, stages),
            last_stage: stages.len() - 1,
            in_use: mentions().map(|mention| text(mention).into()).collect(),
        };
        // Calls and other uses of a name never meet, so each is taken apart from the other.
        let mut taken: HashSet<_> = mentions()
            .filter(|mention| matches!(mention.symbol, Symbol::Builtin(_)))
            .map(|mention| (mention.usage != Usage::Use, text(mention)))
            .chain(added.iter().map(|&(is_called, name)| (is_called, name.into())))
            .collect();
        for mention in mentions() {
            let is_called = match mention.symbol {
                _ if naming.names.contains_key(&mention.symbol) => continue,
                Symbol::Function(_) => true,
                Symbol::Variable(_) => false,
                _ => continue,
            };
            let name = match text(mention) {
                own if taken.insert((is_called, own.clone())) => own.into(),
                own => naming.take(format!("my_{own}")),
            };
            naming.names.insert(mention.symbol, name);
        }
        naming
    }

    /// `None` for a built-in or a local variable, which stays as it is.
    pub fn name(&self, symbol: Symbol, stage: usize) -> Option<String> {
        let name = self.names.get(&symbol)?;
        let is_old = self.varying.contains(&symbol) && stage < self.last_stage;
        Some(if is_old { self.unused(format!("{name}_v{}", stage + 1)) } else { name.clone() })
    }

    /// A name like `wanted` that is new, and from now on in use.
    pub fn take(&mut self, wanted: String) -> String {
        let name = self.unused(wanted);
        self.in_use.insert(name.clone());
        name
    }

    pub fn unused(&self, mut name: String) -> String {
        while self.in_use.contains(&name) {
            name.push('_');
        }
        name
    }
}

fn varying(items: &[&Item], stages: &[&[Function]]) -> HashSet<Symbol> {
    let mut callers: HashMap<Symbol, Vec<Symbol>> = HashMap::new();
    for item in items {
        if let Some(Mention { symbol: caller @ Symbol::Function(_), .. }) = definition(item) {
            item.mentions
                .iter()
                .for_each(|callee| callers.entry(callee.symbol).or_default().push(caller));
        }
    }
    let versions = stages.windows(2).flat_map(|pair| (0..).zip(pair[0].iter().zip(pair[1])));
    let replaced = versions.filter(|(_, (old, new))| old != new);
    let mut pending: Vec<_> = replaced.map(|(index, _)| Symbol::Function(index)).collect();
    let mut varying = HashSet::new();
    while let Some(function) = pending.pop() {
        varying.insert(function);
        pending.extend(callers.remove(&function).unwrap_or_default());
    }
    varying
}
