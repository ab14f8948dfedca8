//! Building C and C++.

use std::ffi::OsString;
use std::{env, fs};

use super::Language;
use super::build::{Builder, Building, Built, Compilation, command_line};
use super::headers::{self, Forgotten};
use super::tokens::words;
use super::tool::Tool;
use crate::stress::{Note, NoteKind, StressError};

const FILE_WORDS: [&str; 5] = ["fopen", "freopen", "fstream", "ifstream", "ofstream"];

/// The checks that are left out fire on harmless habits.
const SANITIZERS: [&str; 7] = [
    "-O0",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize=alignment,nonnull-attribute,pointer-overflow,shift,vptr",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
];

/// One way to try.
#[derive(Clone)]
pub struct Recipe {
    standard: &'static str,
    supplied: Vec<Forgotten>,
    has_all_headers: bool,
}

impl Builder<'_> {
    pub fn c_or_cpp(&self) -> Building {
        let recipe = self.find_recipe()?;
        let notes = self.header_notes(&recipe);
        Ok(Built {
            notes,
            recipe: Some(recipe),
            ..Built::new(self.copy_name(), vec![self.program()])
        })
    }

    pub fn sanitized(&self, recipe: &Recipe) -> Building {
        self.follow(recipe, &SANITIZERS)?;
        Ok(Built::new(self.copy_name(), vec![self.program()]))
    }

    /// Tries each standard, with any headers that its errors call for. The error is the first's.
    fn find_recipe(&self) -> Building<Recipe> {
        let standards: &[&str] = match self.source.language {
            Language::C => &["-std=gnu11"],
            _ => &["-std=gnu++17", "-std=gnu++20", "-std=gnu++14"],
        };
        let plain = |standard| Recipe { standard, supplied: Vec::new(), has_all_headers: false };
        let mut recipes: Vec<_> = standards.iter().copied().map(plain).collect();
        if self.source.language == Language::Cpp && !self.source.text.contains("stdc++.h") {
            recipes.push(Recipe { has_all_headers: true, ..plain(standards[0]) });
        }
        let mut first_error = None;
        for mut recipe in recipes {
            let said = loop {
                let said = match self.follow(&recipe, &["-O2"]) {
                    Err(StressError::Unbuilt(said)) => said,
                    result => return result.map(|()| recipe),
                };
                let source = self.source;
                match headers::forgotten(source.language, &source.text, &said, &recipe.supplied) {
                    Some(forgotten) => recipe.supplied.push(forgotten),
                    None => break said,
                }
            };
            first_error.get_or_insert(said);
        }
        Err(StressError::Unbuilt(first_error.unwrap_or_default()))
    }

    fn follow(&self, recipe: &Recipe, flags: &[&str]) -> Building<()> {
        let (tools, variable) = match self.source.language {
            Language::C => (Tool::choices("CC", &["gcc", "clang", "cc"]), "CFLAGS"),
            _ => (Tool::choices("CXX", &["g++", "clang++", "c++"]), "CXXFLAGS"),
        };
        let tools: Vec<_> = tools.into_iter().map(|tool| tool.with_flags(variable)).collect();
        let file = self.copy_name();
        fs::create_dir_all(self.path("include/bits"))?;
        self.write("include/bits/stdc++.h", &headers::all_in_one())?;
        let mut arguments = command_line![self.path(file)];
        if words(&self.source.text).iter().any(|word| FILE_WORDS.contains(word)) {
            let shim = file.replace("Main", "files");
            arguments.push(self.write(&shim, include_str!("shims/files.c"))?.into());
        }
        arguments.extend(command_line!["-o", self.program(), recipe.standard, "-w", "-lm"]);
        arguments.extend(command_line!["-DONLINE_JUDGE", "-DBOJ", "-iquote", self.source.folder()]);
        // This is searched last, so the compiler's own header wins.
        arguments.extend(command_line!["-idirafter", self.path("include")]);
        let supplied = recipe.supplied.iter().map(|forgotten| forgotten.header);
        for header in supplied.chain(recipe.has_all_headers.then_some("bits/stdc++.h")) {
            arguments.extend(command_line!["-include", header]);
        }
        arguments.extend(flags.iter().map(OsString::from));
        arguments.extend(self.stack_flag().map(OsString::from));
        self.compile(&Compilation { tools: &tools, file, arguments }, &self.source.text).map(drop)
    }

    fn copy_name(&self) -> &'static str {
        if self.source.language == Language::C { "Main.c" } else { "Main.cpp" }
    }

    pub fn program(&self) -> OsString {
        self.path(&format!("Main{}", env::consts::EXE_SUFFIX)).into()
    }

    /// For a GNU or Apple linker. Elsewhere, a program's stack is set when it starts.
    pub fn stack_flag(&self) -> Option<String> {
        if cfg!(windows) {
            Some(format!("-Wl,--stack,{}", self.megabytes.min(1_024) << 20))
        } else if cfg!(target_os = "macos") {
            // Apple's processors allow no more.
            Some(format!("-Wl,-stack_size,{:#x}", self.megabytes.min(512) << 20))
        } else {
            None
        }
    }

    fn header_notes(&self, recipe: &Recipe) -> Vec<Note> {
        let named = recipe.supplied.iter().map(|&Forgotten { header, name }| {
            let message = format!(
                "`{name}` needs `#include <{header}>`, which was supplied. Add it, as only some \
                 compilers do without."
            );
            Note::new(NoteKind::MissingHeader, message).at(self.source.line_of_word(name))
        });
        let unnamed = recipe.has_all_headers.then(|| {
            let message = "It builds only with `#include <bits/stdc++.h>`, which was supplied. A \
                           standard header is missing.";
            Note::new(NoteKind::MissingHeader, message)
        });
        named.chain(unnamed).collect()
    }
}
