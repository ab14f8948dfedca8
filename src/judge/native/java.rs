//! Building Java and Kotlin.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::build::{Builder, Building, Built, Compilation, SOURCES, Variant, command_line};
use super::tool::Tool;
use crate::base::i18n::say;
use crate::judge::solution::tokens::words;
use crate::judge::{Note, NoteKind, Runtime, Source, StressError};

impl Builder<'_> {
    pub fn java(&self) -> Building {
        let Names { file, main_class } = names(&self.source.text);
        let (tool, _) = self.jdk_tool("javac", "-J")?;
        let classes = self.path("classes");
        let mut text = self.source.text.clone();
        let mut options =
            command_line!["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];
        if self.variant == Variant::Many {
            text = text.replace("System.exit(", "dripstone.Many.exit(");
            let launcher = self.write("Many.java", include_str!("shims/Many.java"))?;
            // The usual way to join strings is slow to start each time that a class is loaded.
            options.extend(command_line!["-Xmaxerrs", "1000", "-XDstringConcat=inline", launcher]);
        }
        let compile = |root: &Path| {
            let mut arguments = options.clone();
            arguments.extend(command_line!["-encoding", "UTF-8", "-nowarn"]);
            arguments.extend(command_line!["-cp", &classes, "-sourcepath", root]);
            arguments.extend(command_line!["-d", &classes, self.copy(&file)]);
            self.compile(&Compilation { tool: &tool, file: &file, arguments }, &text)
        };
        let has_neighbours = fs::read_dir(self.path(SOURCES))?.next().is_some();
        // Neighbours count only if they are needed, as one called Queue.java would hide the
        // library's.
        match compile(&classes) {
            Err(StressError::Unbuilt(_))
                if has_neighbours && compile(&self.path(SOURCES)).is_ok() => {}
            alone => _ = alone?,
        }
        let (java, _) = self.jdk_tool("java", "")?;
        // The run's folder is there for a file that is read as a resource.
        let path = env::join_paths([&classes, Path::new(".")]).unwrap_or(classes.clone().into());
        let notes = Vec::from_iter(class_note(self.source, &main_class));
        let mut program = command_line!["-cp", path];
        if self.variant == Variant::Many {
            program.extend(command_line![
                "-XX:TieredStopAtLevel=1",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote"
            ]);
            program.extend(command_line!["dripstone.Many", classes]);
        }
        program.push(main_class.into());
        Ok(Built { notes, ..self.on_jvm(java, &file, program) })
    }

    pub fn kotlin(&self) -> Building {
        let (mut tool, ()) = Tool::first(&[Tool::named("kotlinc")], |_| Ok(Some(())))?;
        let (java, home) = self.jdk_tool("java", "")?;
        let home = env::var_os("JAVA_HOME").filter(|it| !it.is_empty()).map_or(home, Into::into);
        tool.needs.set("JAVA_HOME", &home);
        tool.needs.readable.push(home);
        // conda's script finds the compiler by it.
        tool.needs.pass("CONDA_PREFIX");

        let file = "Main.kt";
        let jar = self.path("Main.jar");
        let mut temporary = OsString::from("-J-Djava.io.tmpdir=");
        temporary.push(self.folder);
        let mut arguments = command_line!["-J-XX:-UsePerfData", temporary, "-nowarn"];
        arguments.extend(command_line!["-include-runtime", "-d", &jar, self.copy(file)]);
        self.compile(&Compilation { tool: &tool, file, arguments }, &self.source.text)?;
        Ok(self.on_jvm(java, file, command_line!["-jar", jar]))
    }

    /// A program of the JDK, and the JDK's folder. `to_jvm` is what it takes before a JVM's option.
    fn jdk_tool(&self, name: &str, to_jvm: &str) -> Building<(Tool, PathBuf)> {
        let (mut tool, home) = Tool::first(&[Tool::named(name)], |tool| {
            let real = Path::new(&tool.command[0]).canonicalize()?;
            let home = real.ancestors().nth(2).filter(|home| home.join("release").is_file());
            // On Windows, a canonical path is one that Java cannot start from.
            if let Some(home) = home.filter(|_| cfg!(unix)) {
                return Ok(Some(home.to_owned()));
            }
            let settings = format!("{to_jvm}-XshowSettings:properties");
            let answer = tool.ask(&[&settings, "-version"], self)?;
            let home_in = |line: &str| line.trim().strip_prefix("java.home = ").map(PathBuf::from);
            Ok(answer.and_then(|run| run.errors.lines().find_map(home_in)))
        })?;
        let real = home.join("bin").join(format!("{name}{}", env::consts::EXE_SUFFIX));
        if real.is_file() {
            tool.really_is(&real);
        }
        tool.needs.readable.push(home.clone());
        Ok((tool, home))
    }

    /// Left alone, the JVM sizes its heap by the machine, and fills it with garbage.
    fn on_jvm(&self, java: Tool, file: &str, program: Vec<OsString>) -> Built {
        let limits = self.limits(Runtime::Jvm);
        let stack = format!("-Xss{}", limits.stack_bytes());
        let heap = format!("-Xmx{}m", limits.megabytes.max(64));
        let mut arguments = command_line![stack, heap, "-Xms32m", "-Xmn16m", "-XX:+UseSerialGC"];
        arguments.extend(command_line!["-XX:-UsePerfData", "-Dfile.encoding=UTF-8"]);
        arguments.extend(command_line!["-Djava.io.tmpdir=.", "-DONLINE_JUDGE=1", "-DBOJ=1"]);
        arguments.extend(program);
        Built::new(Runtime::Jvm, file, java.line(arguments), java.needs)
    }
}

/// What to change, as the judge runs only `Main`, in no package.
fn class_note(source: &Source, main_class: &str) -> Option<Note> {
    let (message, word) = match main_class.rsplit_once('.') {
        None if main_class == "Main" => return None,
        None => (
            say!(
                "The judge runs only a class called `Main`. Rename `{class}` before you submit.",
                class = main_class
            ),
            main_class,
        ),
        Some((_, "Main")) => (
            say!("The judge takes no `package` line. Remove it before you submit.").to_owned(),
            "package",
        ),
        Some((_, class)) => (
            say!(
                "The judge runs only a class called `Main`, in no package. Remove the `package` \
                 line and rename `{class}` before you submit.",
                class
            ),
            "package",
        ),
    };
    Some(Note::new(NoteKind::ClassName, message).at(source.line_of_word(word)))
}

/// The names that Java needs, read from the source: people's files are rarely `Main.java`.
#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// Named after the public class, as `javac` insists.
    pub file: String,
    /// With its package.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let tokens = words(source);
    let mut package = String::new();
    let mut public = None;
    let mut main = None;
    let mut class = "Main";
    let mut depth = 0usize;
    let mut is_public = false;
    for (index, &token) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        match (token, rest) {
            ("{", _) => depth += 1,
            ("}", _) => depth = depth.saturating_sub(1),
            ("package", _) if depth == 0 => {
                package =
                    rest.iter().copied().take_while(|&token| token != ";").chain(["."]).collect()
            }
            ("public", _) if depth == 0 => is_public = true,
            ("class" | "interface" | "enum" | "record", [name, ..]) if depth == 0 => {
                class = name;
                public = public.or(std::mem::take(&mut is_public).then_some(class));
            }
            ("void", ["main", "(", ..])
                if depth == 1 && (main.is_none() || public == Some(class) || class == "Main") =>
            {
                main = Some(class)
            }
            _ => {}
        }
    }
    Names {
        file: format!("{}.java", public.unwrap_or("Main")),
        main_class: package + main.or(public).unwrap_or("Main"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_the_code_and_not_from_comments_or_strings() {
        let source = r#"
            // package wrong; public class Wrong {
            package boj.gold;
            class Point { char c = '{'; String s = "\" class X {"; }
            /* public class Old { */
            public final class 미네랄_2933 {
                static class Inner {} public static void main(String[] a) {}
            }"#;
        assert_eq!(
            names(source),
            Names {
                file: "미네랄_2933.java".into(), main_class: "boj.gold.미네랄_2933".into()
            }
        );
    }

    #[test]
    fn no_class_need_be_public() {
        assert_eq!(
            names("class A {} class B { static public void main(String... a) {} }"),
            Names { file: "Main.java".into(), main_class: "B".into() }
        );
    }
}
