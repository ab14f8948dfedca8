//! Building C and C++.

use std::ffi::OsString;
use std::{env, fs};

use pollster::block_on;

use super::build::{Builder, Building, Built, Compilation, command_line};
use super::tool::Tool;
use crate::stress::Language;
use crate::stress::solution::tokens::words;
use crate::stress::solution::{Recipe, headers};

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

impl Builder<'_> {
    pub fn c_or_cpp(&self) -> Building {
        let recipe = block_on(Recipe::find(self.source, async |it| self.follow(it, &["-O2"])))?;
        let notes = recipe.notes(self.source);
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
        arguments.extend(command_line![
            "-o",
            self.program(),
            "-lm",
            "-iquote",
            self.source.folder()
        ]);
        // This is searched last, so the compiler's own header wins.
        arguments.extend(command_line!["-idirafter", self.path("include")]);
        arguments.extend(recipe.flags().iter().chain(flags).map(OsString::from));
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
}
