//! Building C and C++.

use std::ffi::OsString;
use std::{env, fs};

use pollster::block_on;

use super::build::{Builder, Building, Built, Compilation, command_line};
use super::compiler::{Compiler, Dialect};
use crate::stress::solution::tokens::words;
use crate::stress::solution::{Recipe, headers};
use crate::stress::{Language, StressError};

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
        let compiler = Compiler::find(self.source.language, true);
        let build = async |recipe: &Recipe| self.follow(recipe, &compiler, &["-O2"]);
        let recipe = block_on(Recipe::find(self.source, build))?;
        let notes = recipe.notes(self.source);
        Ok(Built {
            notes,
            recipe: Some(recipe),
            ..Built::new(self.copy_name(), vec![self.program()])
        })
    }

    pub fn sanitized(&self, recipe: &Recipe) -> Building {
        // On Apple's processors, only Clang has them.
        let compiler = Compiler::find(self.source.language, false);
        if compiler.dialect == Dialect::Msvc {
            // It would ignore the options, and so seem to have found nothing.
            return Err(StressError::Unbuilt(String::new()));
        }
        self.follow(recipe, &compiler, &SANITIZERS)?;
        Ok(Built::new(self.copy_name(), vec![self.program()]))
    }

    fn follow(&self, recipe: &Recipe, compiler: &Compiler, flags: &[&str]) -> Building<()> {
        let Compiler { tools, dialect } = compiler;
        let file = self.copy_name();
        fs::create_dir_all(self.path("include/bits"))?;
        self.write("include/bits/stdc++.h", &headers::all_in_one())?;
        let mut arguments = command_line![self.path(file)];
        let opens_files = words(&self.source.text).iter().any(|word| FILE_WORDS.contains(word));
        // Microsoft's library cannot be replaced in part. `input.txt` is there all the same.
        if opens_files && *dialect == Dialect::Gnu {
            let shim = file.replace("Main", "files");
            arguments.push(self.write(&shim, include_str!("shims/files.c"))?.into());
        }
        arguments.extend(self.places(*dialect));
        arguments.extend(dialect.respelt(&[&recipe.flags(), flags].concat()));
        arguments.extend(dialect.stack_flag(self.megabytes).map(OsString::from));
        self.compile(&Compilation { tools, file, arguments }, &self.source.text).map(drop)
    }

    /// Where to write the program, and where its headers and libraries are.
    fn places(&self, dialect: Dialect) -> Vec<OsString> {
        let own_headers = self.source.folder();
        let our_headers = self.path("include");
        if dialect == Dialect::Msvc {
            let mut arguments = command_line!["-nologo", "-utf-8", "-EHsc"];
            let joined = |option: &str, path| OsString::from_iter([option.into(), path]);
            arguments.extend([joined("-Fe", self.program()), joined("-Fo", self.path("").into())]);
            arguments.extend(command_line!["-I", own_headers, "-I", our_headers]);
            return arguments;
        }
        // Ours are searched last, so the compiler's own header wins.
        let mut arguments =
            command_line!["-o", self.program(), "-iquote", own_headers, "-idirafter", our_headers];
        if dialect == Dialect::Gnu {
            arguments.push("-lm".into());
            // MinGW's libraries are often not on the PATH, or another copy of them comes first.
            arguments.extend(cfg!(windows).then(|| "-static".into()));
        }
        arguments
    }

    fn copy_name(&self) -> &'static str {
        if self.source.language == Language::C { "Main.c" } else { "Main.cpp" }
    }

    pub fn program(&self) -> OsString {
        self.path(&format!("Main{}", env::consts::EXE_SUFFIX)).into()
    }
}
