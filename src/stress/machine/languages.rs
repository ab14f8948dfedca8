//! Building the languages other than C and C++.

use std::ffi::OsString;
use std::fs;

use super::build::{Builder, Building, Built, Compilation, command_line};
use super::compiler::Dialect;
use super::tool::Tool;
use super::{java, redirect};
use crate::stress::StressError;
use crate::stress::solution::tokens::words;

impl Builder<'_> {
    pub fn rust(&self) -> Building {
        let file = "Main.rs";
        for declaration in words(&self.source.text).windows(3) {
            if let ["mod", name, ";"] = declaration {
                let module = format!("{name}.rs");
                // If it is not there, the compiler will say so.
                let _ = fs::copy(self.source.folder().join(&module), self.path(&module));
            }
        }
        let program = self.program();
        let mut arguments = command_line![self.path(file), "-o", &program, "-O", "-Awarnings"];
        arguments.extend(command_line!["--edition=2021", "--cfg", "ONLINE_JUDGE"]);
        let stack = if cfg!(target_env = "msvc") {
            Some(format!("/STACK:{}", self.megabytes.min(1_024) << 20))
        } else {
            Dialect::Gnu.stack_flag(self.megabytes)
        };
        arguments.extend(stack.map(|flag| format!("-Clink-arg={flag}").into()));
        let tools = &Tool::choices("RUSTC", &["rustc"]);
        self.compile_rewritten(&redirect::RUST, &Compilation { tools, file, arguments })?;
        Ok(Built::new(file, vec![program]))
    }

    pub fn go(&self) -> Building {
        let file = "Main.go";
        let program = self.program();
        let arguments = command_line!["build", "-o", &program, self.path(file)];
        let tools = &[Tool::named("go")];
        self.compile_rewritten(&redirect::GO, &Compilation { tools, file, arguments })?;
        Ok(Built::new(file, vec![program]))
    }

    pub fn java(&self) -> Building {
        let java::Names { file, main_class } = java::names(&self.source.text);
        let classes = self.path("classes");
        let compile = |root: &std::path::Path| {
            let mut arguments =
                command_line!["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-nowarn"];
            arguments.extend(command_line!["-cp", &classes, "-sourcepath", root]);
            arguments.extend(command_line!["-d", &classes, self.path(&file)]);
            let compilation =
                Compilation { tools: &[Tool::named("javac")], file: &file, arguments };
            self.compile_rewritten(&redirect::JAVA, &compilation)
        };
        // Neighbours count only if they are needed, as one called Queue.java would hide the
        // library's.
        if let Err(alone) = compile(&classes) {
            let folder = self.source.folder();
            let root = folder.ancestors().nth(main_class.matches('.').count());
            match (&alone, root) {
                (StressError::Unbuilt(_), Some(root)) if compile(root).is_ok() => {}
                _ => return Err(alone),
            }
        }
        Ok(Built::new(&file, self.jvm(command_line!["-cp", classes, main_class])))
    }

    pub fn kotlin(&self) -> Building {
        let file = "Main.kt";
        let jar = self.path("Main.jar");
        let mut arguments = command_line!["-J-XX:-UsePerfData", "-nowarn", "-include-runtime"];
        arguments.extend(command_line!["-d", &jar, self.path(file)]);
        let tools = &["kotlinc", "kotlinc.bat"].map(Tool::named)[..1 + usize::from(cfg!(windows))];
        self.compile_rewritten(&redirect::KOTLIN, &Compilation { tools, file, arguments })?;
        Ok(Built::new(file, self.jvm(command_line!["-jar", jar])))
    }

    /// Left alone, the JVM sizes its heap by the machine, and fills it with garbage.
    fn jvm(&self, program: Vec<OsString>) -> Vec<OsString> {
        let stack = format!("-Xss{}m", self.megabytes.min(1_024));
        let heap = format!("-Xmx{}m", self.megabytes.max(64));
        let mut words =
            command_line!["java", stack, heap, "-Xms32m", "-Xmn16m", "-XX:+UseSerialGC"];
        words.extend(command_line!["-XX:-UsePerfData", "-Dfile.encoding=UTF-8"]);
        words.extend(command_line!["-DONLINE_JUDGE=1", "-DBOJ=1"]);
        words.extend(program);
        words
    }

    /// Asks Python where it really is, as a launcher in front of it can cost more than a run.
    pub fn python(&self) -> Building {
        let file = "Main.py";
        let check = "import sys; sys.tracebacklimit = 0; \
            compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[1], 'exec'); \
            print(sys.executable)";
        let names: &[&str] =
            if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] };
        // A declaration of the old encoding would no longer be true.
        let declares_encoding = |line: &str| {
            line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
        };
        let lines = self.source.text.split_inclusive('\n').enumerate();
        let text: String = lines
            .map(|(index, line)| if index < 2 && declares_encoding(line) { "#\n" } else { line })
            .collect();
        // Python takes its options before the program.
        let with_flags_first =
            |tool: Tool| Tool { command: [tool.command, tool.flags].concat(), flags: Vec::new() };
        let tools: Vec<_> =
            Tool::choices("PYTHON", names).into_iter().map(with_flags_first).collect();
        let arguments = command_line!["-X", "utf8", "-c", check, self.path(file)];
        let run = self.compile(&Compilation { tools: &tools, file, arguments }, &text)?;
        let launcher = self.write("launch.py", include_str!("shims/launch.py"))?;
        let stack = (self.megabytes.min(1_024) << 20).to_string();
        let mut words = command_line![run.output.trim(), "-X", "utf8", "-B", launcher];
        words.extend(command_line![self.path(file), self.source.folder(), stack]);
        Ok(Built::new(file, words))
    }

    pub fn javascript(&self) -> Building {
        let file = "Main.js";
        let arguments = command_line!["--check", self.path(file)];
        let compilation = Compilation { tools: &[Tool::named("node")], file, arguments };
        self.compile(&compilation, &self.source.text)?;
        let launcher = self.write("launch.cjs", include_str!("shims/launch.js"))?;
        let original = self.source.folder().join(file);
        let megabytes = self.megabytes.to_string();
        Ok(Built::new(file, command_line!["node", launcher, self.path(file), original, megabytes]))
    }
}
