//! Building C and C++.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs;

use pollster::block_on;

use super::build::{Builder, Building, Built, Compilation, Variant, command_line};
use super::compiler::{Compiler, Dialect};
use super::sandbox::Needs;
use super::tool::{Tool, paths_in};
use super::{memory, warnings};
use crate::judge::solution::{Recipe, clang, headers};
use crate::judge::{Language, Runtime};

/// The checks that are left out fire on harmless habits.
const SANITIZERS: [&str; 7] = [
    "-O0",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize=alignment,nonnull-attribute,pointer-overflow,shift-base,vptr",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

impl Builder<'_> {
    pub fn c_or_cpp(&self) -> Building {
        // On Apple's processors, only Clang has sanitizers.
        let compiler = Compiler::find(self.variant != Variant::Sanitized, self)?;
        if compiler.dialect == Dialect::Msvc && self.variant != Variant::Usual {
            // It would ignore the options, and so seem to have found nothing.
            return Err(memory::no_sanitizers());
        }
        let said = RefCell::new(String::new());
        let build =
            async |recipe: &Recipe| self.follow(recipe, &compiler).map(|it| _ = said.replace(it));
        let recipe = match self.recipe {
            // The first build may have been another compiler's, which needed less help.
            Some(recipe) => block_on(recipe.for_source(self.source).mend(self.source, &build))?,
            None => block_on(Recipe::find(self.source, build))?,
        };
        let mut built = self.compiled(self.copy_name(), &compiler.tool);
        built.notes = match self.variant {
            Variant::Warned => warnings::notes(&said.borrow(), self.source),
            _ => recipe.notes(self.source),
        };
        if self.variant == Variant::Sanitized {
            built.needs.set("ASAN_OPTIONS", memory::SANITIZER_OPTIONS);
        }
        Ok(Built { recipe: Some(recipe), ..built })
    }

    /// The program that `compiler` made. It may use the libraries that it was linked with.
    pub fn compiled(&self, file: &str, compiler: &Tool) -> Built {
        let paths = |is_linkers: bool| -> Vec<_> {
            let flags = compiler.flags.iter().filter(|it| it.starts_with("-Wl,") == is_linkers);
            flags.flat_map(|flag| paths_in(flag)).collect()
        };
        let (only_to_build, mut readable) = (paths(false), paths(true));
        readable.extend(
            compiler.needs.readable.iter().filter(|it| !only_to_build.contains(it)).cloned(),
        );
        let needs = Needs { readable, ..Needs::default() };
        Built::new(Runtime::Native, file, vec![self.program()], needs)
    }

    fn follow(&self, recipe: &Recipe, compiler: &Compiler) -> Building<String> {
        let Compiler { tool, dialect, is_clang } = compiler;
        let file = self.copy_name();
        fs::create_dir_all(self.path("include/bits"))?;
        self.write("include/bits/stdc++.h", &headers::all_in_one())?;
        self.write(&format!("include/{}", clang::HEADER), clang::HEADER_TEXT)?;
        let mut arguments = Vec::new();
        let mut flags = recipe.flags();
        match self.variant {
            Variant::Usual | Variant::PyPy => flags.push("-O2"),
            Variant::Sanitized => flags.extend(SANITIZERS),
            Variant::Warned => {
                flags.retain(|&flag| flag != "-w");
                flags.extend(warnings::FLAGS);
                flags.extend((!is_clang).then_some("-Wmaybe-uninitialized"));
            }
            Variant::Many => {
                // It is linked first, as macOS starts constructors in that order.
                let launcher =
                    self.write(&file.replace("Main", "many"), include_str!("shims/many.c"))?;
                let header = self.write("many.h", include_str!("shims/many.h"))?;
                arguments.extend(command_line![launcher, "-include", header]);
                flags.extend(is_clang.then_some("-ferror-limit=0"));
            }
        }
        arguments.push(self.copy(file).into());
        arguments.extend(self.places(*dialect));
        arguments.extend(dialect.respelt(&flags));
        let stack = self.limits(Runtime::Native).stack_bytes();
        arguments.extend(dialect.stack_flag(stack).map(OsString::from));
        self.compile(&Compilation { tool, file, arguments }, &recipe.text)
    }

    /// Where to write the program, and where its headers and libraries are.
    fn places(&self, dialect: Dialect) -> Vec<OsString> {
        let our_headers = self.path("include");
        if dialect == Dialect::Msvc {
            let mut arguments = command_line!["-nologo", "-utf-8", "-EHsc"];
            let joined = |option: &str, path| OsString::from_iter([option.into(), path]);
            arguments.extend([joined("-Fe", self.program()), joined("-Fo", self.path("").into())]);
            arguments.extend(command_line!["-I", our_headers]);
            return arguments;
        }
        // Ours are searched last, so the compiler's own header wins.
        let mut arguments = command_line!["-o", self.program(), "-idirafter", our_headers];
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
}
