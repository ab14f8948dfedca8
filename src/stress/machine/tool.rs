//! A compiler or an interpreter, as the user's environment names it.

use std::env;
use std::path::Path;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tool {
    /// The program, and any words before its first option, as in `ccache g++`. Never empty.
    pub command: Vec<String>,
    /// These go after our own, and so win.
    pub flags: Vec<String>,
}

impl Tool {
    /// The tool that the environment variable names, or else the usual ones.
    pub fn choices(variable: &str, usual: &[&str]) -> Vec<Self> {
        let chosen = env::var(variable).ok().and_then(|value| Self::parse(&value));
        chosen.map_or_else(|| usual.iter().map(|name| Self::named(name)).collect(), |it| vec![it])
    }

    pub fn named(program: &str) -> Self {
        Self { command: vec![program.to_owned()], flags: Vec::new() }
    }

    /// With the flags in an environment variable added.
    pub fn with_flags(mut self, variable: &str) -> Self {
        self.flags.extend(split(&env::var(variable).unwrap_or_default()));
        self
    }

    fn parse(value: &str) -> Option<Self> {
        // A path may have spaces in it.
        if Path::new(value).is_file() {
            return Some(Self::named(value));
        }
        let mut command = split(value);
        let first_flag = command.iter().position(|word| word.starts_with('-'));
        let flags = command.split_off(first_flag.unwrap_or(command.len()));
        (!command.is_empty()).then_some(Self { command, flags })
    }
}

/// Splits at spaces outside quotes. A backslash is plain, as Windows has it in paths.
fn split(text: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut quote = None;
    for c in text.chars() {
        match (c, quote) {
            ('"' | '\'', None) => quote = Some(c),
            (_, Some(open)) if c == open => quote = None,
            (_, None) if c.is_whitespace() => words.push(String::new()),
            _ => words.last_mut().into_iter().for_each(|word| word.push(c)),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_holds_a_command_and_its_flags() {
        let tool = Tool::parse(r#"ccache "C:\My Tools\g++"  -O1 -I 'a b'"#).unwrap_or_default();
        assert_eq!(tool.command, ["ccache", r"C:\My Tools\g++"]);
        assert_eq!(tool.flags, ["-O1", "-I", "a b"]);
        assert_eq!(Tool::parse(" "), None);
    }
}
