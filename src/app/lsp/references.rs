//! Every use of a name, in the files that a script includes and in those that include it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use lsp_types::Location;

use super::overlay::{Overlay, identity};
use super::positions::Positions;
use super::project::{Scripts, scripts_around};
use crate::app::files::{Existing, check_writable};
use crate::base::diagnostic::{io_reason, quoted};
use crate::base::i18n::say;
use crate::base::source::{Source, SourceId, decode};
use crate::script::interpreter::resolve::{Mention, Symbol, Usage};
use crate::script::syntax::scanner::Tokens;
use crate::session::ide::Analysis;

pub struct References {
    /// By each file's identity.
    files: BTreeMap<PathBuf, InFile>,
    /// The scripts that mention the name.
    scripts: Vec<Analysis>,
    /// Why the search may have missed some scripts.
    gap: Option<String>,
}

struct InFile {
    source: Rc<Source>,
    /// By where each starts.
    mentions: BTreeMap<usize, Mention>,
}

impl References {
    /// A file that is shared joins the names of all the scripts that include it.
    pub fn find(script: Analysis, symbol: Symbol, files: &Overlay, folders: &[PathBuf]) -> Self {
        let (mut others, gap) = match symbol {
            Symbol::Variable(_) | Symbol::Function(_) => including_scripts(&script, files, folders),
            _ => (Vec::new(), None),
        };
        let mut found = Self { files: BTreeMap::new(), scripts: Vec::new(), gap };
        found.add(script, symbol);
        while let Some((index, symbol)) = others
            .iter()
            .enumerate()
            .find_map(|(index, other)| Some((index, found.symbol_in(other)?)))
        {
            found.add(others.swap_remove(index), symbol);
        }
        found
    }

    fn add(&mut self, script: Analysis, symbol: Symbol) {
        for source in script.sources.iter() {
            let mut here =
                script.mentions_of(symbol).filter(|it| it.span.source == source.id).peekable();
            if here.peek().is_some() {
                let new = || InFile { source: Rc::clone(source), mentions: BTreeMap::new() };
                let file = self.files.entry(identity(source)).or_insert_with(new);
                file.mentions.extend(here.map(|&mention| (mention.span.start(), mention)));
            }
        }
        self.scripts.push(script);
    }

    /// What another script knows the name as, if it has any of these places.
    fn symbol_in(&self, script: &Analysis) -> Option<Symbol> {
        let shared =
            script.sources.iter().filter_map(|it| Some((it.id, self.files.get(&identity(it))?)));
        let shared: BTreeMap<SourceId, &InFile> = shared.collect();
        let is_known = |mention: &&Mention| {
            matches!(mention.symbol, Symbol::Variable(_) | Symbol::Function(_))
                && shared
                    .get(&mention.span.source)
                    .is_some_and(|file| file.mentions.contains_key(&mention.span.start()))
        };
        script.survey.mentions.iter().find(is_known).map(|mention| mention.symbol)
    }

    pub fn locations(&self, with_declarations: bool, files: &Overlay) -> Vec<Location> {
        let mut locations = Vec::new();
        for InFile { source, mentions } in self.files.values() {
            let Some(uri) = files.uri(source) else { continue };
            let lines = Positions::new(&source.text);
            let wanted =
                mentions.values().filter(|it| with_declarations || it.usage != Usage::Definition);
            locations
                .extend(wanted.map(|it| Location::new(uri.clone(), lines.range(it.span.range()))));
        }
        locations
    }

    /// A file that the editor would have to change, but cannot. Open files are not checked.
    fn unwritable(&self, files: &Overlay) -> Option<String> {
        let mut closed = self.files.iter().filter(|(path, _)| !files.texts.contains_key(*path));
        closed.find_map(|(path, InFile { source, .. })| {
            let reason = match check_writable(path, Existing::Replace) {
                Err(error) => io_reason(&error),
                Ok(_) if files.uri(source).is_none() => say!("its name is not text").to_owned(),
                Ok(_) => return None,
            };
            Some(say!("cannot write {name}: {reason}", name = path.display(), reason))
        })
    }

    /// Why the name cannot safely become `new`. It is tried, and each script is resolved again.
    pub fn objection_to(&self, new: &str, files: &Overlay) -> Option<String> {
        let tokens: Vec<_> = Tokens::new(new).collect();
        if !matches!(tokens[..], [only] if only.is_name() && only.text == new) {
            return Some(say!("{new} cannot be a name", new = quoted(new)));
        }
        if let Some(reason) = self.gap.clone().or_else(|| self.unwritable(files)) {
            return Some(say!("the rename could not be completed: {reason}", reason));
        }
        let mut renamed = files.clone();
        for (identity, InFile { source, mentions }) in &self.files {
            let (mut text, mut done) = (String::new(), 0);
            for Mention { span, .. } in mentions.values() {
                text.extend([&source.text[done..span.start()], new]);
                done = span.end();
            }
            text += &source.text[done..];
            renamed.texts.insert(identity.clone(), text.into());
        }
        let old = self
            .files
            .values()
            .find_map(|it| Some(it.source.slice(it.mentions.values().next()?.span)))?;
        self.scripts.iter().find_map(|script| {
            let name = &script.source.name;
            let after = renamed.analyse(name.as_ref())?;
            if has_unresolved(script, old) {
                Some(say!(
                    "{old} is in a statement with a mistake in {name}; mend that first",
                    old = quoted(old),
                    name
                ))
            } else if bindings(&after) != bindings(script) || mistakes(&after) > mistakes(script) {
                Some(say!("{new} already means something else in {name}", new = quoted(new), name))
            } else {
                None
            }
        })
    }
}

/// The open scripts, and those around `script`, that include anything, and why there may be more.
fn including_scripts(
    script: &Analysis,
    files: &Overlay,
    folders: &[PathBuf],
) -> (Vec<Analysis>, Option<String>) {
    let own = script.sources.iter().map(|source| identity(source));
    let Scripts { mut paths, mut gap } = scripts_around(own, folders);
    paths.extend(files.paths());
    let mut seen = HashSet::from([identity(&script.source)]);
    let mut scripts = Vec::new();
    for path in paths {
        let mut cannot_read = |reason: &str| {
            gap = Some(say!("cannot read {path}: {reason}", path = path.display(), reason));
        };
        let text = match files.text(&path) {
            Ok(text) if text.file.as_ref().is_some_and(|it| seen.insert(it.1.clone())) => text,
            Ok(_) => continue,
            Err(error) => {
                cannot_read(&io_reason(&error));
                continue;
            }
        };
        match decode(text.bytes.clone()) {
            Ok(it) if it.contains("include") => scripts.push(Analysis::of(text, files.clone())),
            Err(it) if it.text.contains("include") => cannot_read(say!("it is not text")),
            Ok(_) | Err(_) => {}
        }
    }
    (scripts, gap)
}

/// Whether `name` is written where the resolver could not see it.
fn has_unresolved(script: &Analysis, name: &str) -> bool {
    let seen: HashSet<_> = script.survey.mentions.iter().map(|mention| mention.span).collect();
    script.has_errors
        && script.sources.iter().any(|source| {
            Tokens::new(&source.text)
                .opened()
                .any(|it| it.text == name && !seen.contains(&source.span(it.range())))
        })
}

fn mistakes(script: &Analysis) -> usize {
    script.reports.iter().filter(|report| !report.code.is_lint()).count()
}

/// For each mention, the index of the first mention of the same symbol.
fn bindings(script: &Analysis) -> Vec<usize> {
    let mut firsts = HashMap::new();
    let mentions = script.survey.mentions.iter().enumerate();
    mentions.map(|(index, mention)| *firsts.entry(mention.symbol).or_insert(index)).collect()
}
