//! Finding Python, and checking a source's syntax with it.

use std::path::Path;

use super::build::{Builder, Building, Built, Compilation, Variant, command_line};
use super::tool::Tool;
use crate::judge::Runtime;

/// It imports only what is built in, as the working folder may be full of solutions.
const QUESTION: &str = "import sys; print(sys.implementation.name, sys.executable, \
    sys.base_prefix, getattr(sys.modules.get('site'), 'USER_BASE', None) or '', *sys.path, sep='\\n')";
const SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec')";

impl Builder<'_> {
    pub fn python(&self) -> Building {
        let choices = match self.variant {
            Variant::PyPy => ["pypy3", "pypy"].map(Tool::named).into(),
            _ if cfg!(windows) => Tool::choices("PYTHON", &["py", "python", "python3"]),
            _ => Tool::choices("PYTHON", &["python3", "python"]),
        };
        let (mut tool, answer) = Tool::first(&choices, |tool| {
            let flags = tool.flags.iter().map(String::as_str);
            let arguments: Vec<_> = flags.chain(["-X", "utf8", "-c", QUESTION]).collect();
            tool.ask(&arguments, self)
        })?;
        let lines: Vec<_> = answer.output.lines().collect();
        let [implementation, executable, base, user_base, ref libraries @ ..] = lines[..] else {
            return Err(tool.broken(&answer.output));
        };
        let runtime = if implementation == "pypy" { Runtime::PyPy } else { Runtime::CPython };
        let flags = own_flags(&std::mem::take(&mut tool.flags));
        tool.really_is(Path::new(executable));
        // Python takes its options before the program.
        tool.command.extend(flags);
        tool.installed_in(Path::new(base));
        tool.needs.readable.extend(libraries.iter().filter(|it| !it.is_empty()).map(Into::into));
        tool.needs.set("PYTHONUSERBASE", user_base);
        tool.needs.pass("PYTHONHOME");
        tool.needs.pass_paths("PYTHONPATH");

        let file = "Main.py";
        let arguments = command_line!["-X", "utf8", "-B", "-c", SYNTAX_CHECK, self.copy(file)];
        let text = without_encoding(&self.source.text);
        self.compile(&Compilation { tool: &tool, file, arguments }, &text)?;
        let mut launcher = self.write("launch.py", include_str!("shims/launch.py"))?;
        if self.variant == Variant::Many {
            launcher = self.write("many.py", include_str!("shims/many.py"))?;
        }
        let stack = self.limits(runtime).stack_bytes().to_string();
        let words = tool.line(command_line!["-X", "utf8", "-B", launcher, self.copy(file), stack]);
        Ok(Built::new(runtime, file, words, tool.needs))
    }
}

/// The flags that are the interpreter's, and not those of a launcher in front of it, as in
/// `py -3.12 -O` or `conda run -n judge python -O`.
fn own_flags(flags: &[String]) -> Vec<String> {
    let is_python = |word: &String| {
        matches!(Runtime::of_program(word.as_ref()), Runtime::CPython | Runtime::PyPy)
    };
    let own = &flags[flags.iter().rposition(is_python).map_or(0, |at| at + 1)..];
    own.iter().skip_while(|it| it.starts_with("-3") || it.starts_with("-V:")).cloned().collect()
}

/// The copy is in UTF-8, so a declaration of the old encoding would no longer be true.
fn without_encoding(text: &str) -> String {
    let declares_encoding = |line: &str| {
        line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(index, line)| if index < 2 && declares_encoding(line) { "#\n" } else { line })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_launchers_flags_are_left_out() {
        for flags in ["-O", "-3.12 -O", "-n judge python3 -O"] {
            let flags: Vec<_> = flags.split(' ').map(str::to_owned).collect();
            assert_eq!(own_flags(&flags), ["-O"]);
        }
    }
}
