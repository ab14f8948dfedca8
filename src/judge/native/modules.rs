//! The headers and modules beside a source. Those that it names are copied into its build, which
//! can read nothing else of the user's.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::named_files::NamedFiles;
use super::run_folder::entries;
use super::{Sandbox, java};
use crate::judge::solution::tokens::{is_in_word, tokens, words};
use crate::judge::{FOLDER_BYTES, Language, Source};

const MOST_MODULES: usize = 500;

/// A file that a source names as a header or a module.
pub struct Module {
    /// Its real path.
    pub file: PathBuf,
    /// Where its copy goes, from the source's root. `None` if it is not code, or is outside that.
    pub place: Option<PathBuf>,
}

/// Copies what `source` needs into `folder`, but for the solutions and tests that are in use.
/// The files that they name are added to `named`.
pub fn copy(
    source: &Source,
    folder: &Path,
    sandbox: &Sandbox,
    named: &mut NamedFiles,
) -> io::Result<()> {
    let root = root(source);
    let mut wanted = named_by(source, &root);
    let mut seen = BTreeSet::new();
    let mut room = FOLDER_BYTES / 2;
    while let Some(Module { file, place }) = wanted.pop() {
        let Some(place) = place.filter(|_| !sandbox.is_secret(&file)) else { continue };
        let size = file.metadata()?.len();
        if seen.len() == MOST_MODULES || size > room || !seen.insert(place.clone()) {
            continue;
        }
        room -= size;
        // If it is needed, the compiler will say that it is missing.
        let Ok(bytes) = fs::read(&file) else { continue };
        let copy = folder.join(&place);
        fs::create_dir_all(copy.parent().unwrap_or(folder))?;
        let module =
            Source { path: root.join(place), text: Source::decode(bytes.clone()), ..*source };
        let (its_files, text) = NamedFiles::of(&module);
        named.add(its_files);
        // A Python module may declare its encoding.
        fs::write(copy, if text == module.text { bytes } else { text.into() })?;
        wanted.extend(named_by(&module, &root));
    }
    Ok(())
}

/// The files that `source` itself names.
pub fn named(source: &Source) -> Vec<Module> {
    named_by(source, &root(source))
}

/// Those of `sources` that are only modules, each with a source that uses it.
pub fn modules_among<'a>(sources: &[&'a Source]) -> Vec<(&'a Source, &'a Source)> {
    let files: Vec<_> = sources.iter().map(|source| source.path.canonicalize().ok()).collect();
    let named: Vec<_> = sources.iter().map(|source| named(source)).collect();
    let uses = |user: usize, module: usize| {
        named[user].iter().any(|it| it.place.is_some() && Some(&it.file) == files[module].as_ref())
    };
    let user_of = |module: usize| {
        let user = (0..sources.len()).find(|&user| uses(user, module) && !uses(module, user))?;
        (!stands_alone(sources[module])).then_some((sources[module], sources[user]))
    };
    (0..sources.len()).filter_map(user_of).collect()
}

/// Whether the source looks like a whole program. Any sign of that is enough, as skipping a
/// solution is worse than judging a module.
fn stands_alone(source: &Source) -> bool {
    match source.language {
        Language::Python | Language::JavaScript => {
            let signs = ["print", "stdin", "stdout", "input(", "console."];
            let lines = source.text.lines().map(str::trim_start);
            let mut code = lines.filter(|line| !line.starts_with('#') && !line.starts_with("//"));
            code.any(|line| signs.iter().any(|sign| line.contains(sign)))
        }
        _ => words(&source.text).contains(&"main"),
    }
}

/// The folder that names start from: the source's, or for Java the one that holds its package.
fn root(source: &Source) -> PathBuf {
    let folder = source.folder();
    if source.language != Language::Java {
        return folder;
    }
    let main_class = java::names(&source.text).main_class;
    let package: PathBuf = main_class.split('.').collect();
    let package = package.parent().filter(|package| folder.ends_with(package));
    let depth = package.map_or(0, |package| package.iter().count());
    folder.ancestors().nth(depth).unwrap_or(&folder).to_owned()
}

fn named_by(source: &Source, root: &Path) -> Vec<Module> {
    let endings: &[&str] = match source.language {
        Language::C | Language::Cpp => {
            &["c", "cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tcc", "tpp"]
        }
        Language::Java => &["java"],
        Language::JavaScript => &["js", "cjs"],
        Language::Python => &["py"],
        Language::Rust => &["rs"],
        Language::Go | Language::Kotlin => &[],
    };
    let real_root = root.canonicalize().unwrap_or_default();
    let is_code = |file: &Path| endings.iter().any(|it| file.extension() == Some(it.as_ref()));
    let module = |path: PathBuf| {
        let file = path.canonicalize().ok().filter(|file| file.is_file())?;
        let place = below(root, &path).filter(|_| is_code(&file) && file.starts_with(&real_root));
        Some(Module { file, place })
    };
    candidates(source, root).into_iter().filter_map(module).collect()
}

/// `path` from `root`, with each `..` taken out. `None` if that leads above `root`.
fn below(root: &Path, path: &Path) -> Option<PathBuf> {
    let mut place = PathBuf::new();
    for part in path.strip_prefix(root).ok()?.components() {
        match part {
            Component::Normal(name) => place.push(name),
            Component::CurDir => {}
            Component::ParentDir if place.pop() => {}
            _ => return None,
        }
    }
    Some(place)
}

/// The files that the source's words could mean. Most of them do not exist.
fn candidates(source: &Source, root: &Path) -> BTreeSet<PathBuf> {
    let folder = source.folder();
    let text = &source.text;
    let mut paths = BTreeSet::new();
    match source.language {
        Language::C | Language::Cpp => {
            for pair in tokens(text).windows(2).filter(|pair| pair[0].text == "include") {
                paths.extend(pair[1].string().map(|name| folder.join(name)));
            }
        }
        Language::Rust => {
            for declaration in words(text).windows(3) {
                if let ["mod", name, ";"] = declaration {
                    let own_folder = folder.join(source.path.file_stem().unwrap_or_default());
                    for folder in [&folder, &own_folder] {
                        paths.insert(folder.join(format!("{name}.rs")));
                        paths.insert(folder.join(name).join("mod.rs"));
                    }
                }
            }
        }
        Language::JavaScript => {
            let is_relative = |name: &&str| name.starts_with("./") || name.starts_with("../");
            for name in text.split(['"', '\'', '`']).filter(is_relative) {
                let forms = [name.to_owned(), format!("{name}.js"), format!("{name}/index.js")];
                paths.extend(forms.map(|form| folder.join(form)));
            }
        }
        Language::Python => {
            for name in imported_by_python(text) {
                paths.insert(root.join(format!("{name}.py")));
                let package = entries(&root.join(name)).into_iter().flatten().map(|(file, _)| file);
                paths.extend(package.filter(|file| file.extension() == Some("py".as_ref())));
            }
        }
        Language::Java => {
            let words = words(text);
            let mut folders = BTreeSet::from([folder]);
            for import in words.split(|&word| word == ";").filter(|it| it.contains(&"import")) {
                let names =
                    import.iter().filter(|it| !matches!(**it, "import" | "static" | "." | "*"));
                let path = root.join(names.collect::<PathBuf>());
                folders.extend(
                    path.ancestors().take(3).filter(|it| it.starts_with(root)).map(Into::into),
                );
            }
            let is_declared = |name: &&str| words.windows(2).any(|it| it == ["class", name]);
            let names: BTreeSet<_> = words.iter().filter(|it| it.chars().all(is_in_word)).collect();
            for folder in folders.iter().filter(|folder| folder.is_dir()) {
                let files = names.iter().map(|&name| (name, folder.join(format!("{name}.java"))));
                let used = files.filter(|(name, file)| file.is_file() && !is_declared(name));
                paths.extend(used.map(|(_, file)| file));
            }
        }
        Language::Go | Language::Kotlin => {}
    }
    paths
}

/// The first name of each module in `import a.b, c` and `from d import e`.
fn imported_by_python(text: &str) -> BTreeSet<&str> {
    let statements = text.split(['\n', ';', ':']).map(str::trim_start);
    let lists = statements.filter_map(|statement| {
        let from = || statement.strip_prefix("from ")?.split_whitespace().next();
        statement.strip_prefix("import ").or_else(from)
    });
    let modules = lists.flat_map(|list| list.split(','));
    let names = modules.filter_map(|module| module.trim().split(|c| !is_in_word(c)).next());
    names.filter(|name| !name.is_empty()).collect()
}
