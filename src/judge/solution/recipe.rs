//! Finding the flags with which C or C++ compiles, whoever runs the compiler.

use super::headers::{self, Forgotten};
use super::{Language, Source, clang};
use crate::base::i18n::say;
use crate::judge::{Note, NoteKind, StressError};

/// The judge's GCC only warns of these habits, which are errors to Clang or to a later GCC.
const C_HABITS: [&str; 6] = [
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-incompatible-pointer-types",
    "-Wno-int-conversion",
    "-Wno-return-mismatch",
    "-Wno-return-type",
];
const CPP_HABITS: [&str; 3] = ["-Wno-narrowing", "-Wno-register", "-Wno-return-type"];

/// One way to compile a source: a language standard, flags and the headers to supply.
#[derive(Clone)]
pub struct Recipe {
    /// The source, which may have been mended for Clang.
    pub text: String,
    standard: &'static str,
    habits: &'static [&'static str],
    supplied: Vec<Forgotten>,
    has_all_headers: bool,
}

impl Recipe {
    /// Tries each standard, with any headers that its errors call for. The error is the first's.
    pub async fn find(
        source: &Source,
        compile: impl AsyncFn(&Self) -> Result<(), StressError>,
    ) -> Result<Self, StressError> {
        let mut first_error = None;
        for recipe in Self::candidates(source) {
            let said = match recipe.mend(source, &compile).await {
                Err(StressError::Unbuilt(said)) => said,
                // The compiler worked with the first standard, so it is only too old for this one.
                Err(StressError::Unusable(_)) if first_error.is_some() => continue,
                result => return result,
            };
            if source.language == Language::Cpp
                && let Some(reason) = clang::only_gcc_takes(source, &said)
            {
                return Err(StressError::Unusable(reason));
            }
            first_error.get_or_insert(said);
        }
        // GCC remarks on any flag of ours that it does not know, once it has an error to report.
        let said = first_error.unwrap_or_default();
        let lines: Vec<_> = said.lines().filter(|line| !line.contains("-Wno-return-")).collect();
        Err(StressError::Unbuilt(lines.join("\n").trim_end_matches("\nAt top level:").to_owned()))
    }

    /// Compiles, and supplies what the errors call for until none is left or nothing helps.
    pub async fn mend(
        mut self,
        source: &Source,
        compile: &impl AsyncFn(&Self) -> Result<(), StressError>,
    ) -> Result<Self, StressError> {
        loop {
            let said = match compile(&self).await {
                Err(StressError::Unbuilt(said)) => said,
                result => return result.map(|()| self),
            };
            let language = source.language;
            if language == Language::Cpp
                && let Some(text) = clang::with_zeroed_arrays(source, &self.text, &said)
            {
                self.text = text;
            } else if let Some(header) =
                headers::forgotten(language, &source.text, &said, &self.supplied)
            {
                self.supplied.push(header);
            } else {
                return Err(StressError::Unbuilt(said));
            }
        }
    }

    /// The same way, for another text.
    #[cfg(feature = "cli")]
    pub fn for_source(&self, source: &Source) -> Self {
        Self { text: source.text.clone(), ..self.clone() }
    }

    fn candidates(source: &Source) -> Vec<Self> {
        let plain = |standard, habits| Self {
            text: source.text.clone(),
            standard,
            habits,
            supplied: Vec::new(),
            has_all_headers: false,
        };
        if source.language == Language::C {
            return vec![plain("-std=gnu11", &C_HABITS)];
        }
        let standards = ["-std=gnu++17", "-std=gnu++20", "-std=gnu++14"];
        let mut recipes = standards.map(|standard| plain(standard, &CPP_HABITS)).to_vec();
        if !source.text.contains("stdc++.h") {
            recipes.push(Self { has_all_headers: true, ..recipes[0].clone() });
        }
        recipes
    }

    /// For GCC or Clang, which must be able to find `bits/stdc++.h` and [`clang::HEADER`].
    pub fn flags(&self) -> Vec<&'static str> {
        let mut flags = vec![self.standard, "-w", "-DONLINE_JUDGE", "-DBOJ"];
        flags.extend(self.habits);
        let supplied = self.supplied.iter().map(|forgotten| forgotten.header);
        for header in supplied.chain(self.has_all_headers.then_some("bits/stdc++.h")) {
            flags.extend(["-include", header]);
        }
        if self.habits == CPP_HABITS && clang::needs_header(&self.text) {
            flags.extend(["-include", clang::HEADER]);
        }
        flags
    }

    pub fn notes(&self, source: &Source) -> Vec<Note> {
        let named = self.supplied.iter().map(|&Forgotten { header, name }| {
            let message = say!(
                "`{name}` needs `#include <{header}>`, which was supplied. Add it before you \
                 submit, as the judge supplies none.",
                name,
                header
            );
            Note::new(NoteKind::MissingHeader, message).at(source.line_of_word(name))
        });
        let all = self.has_all_headers.then(|| {
            let message = say!(
                "It builds only with `#include <bits/stdc++.h>`, which was supplied. A standard \
                 header is missing, so add that line before you submit."
            );
            Note::new(NoteKind::MissingHeader, message)
        });
        named.chain(all).collect()
    }
}
