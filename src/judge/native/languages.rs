//! Building Rust, Go and JavaScript.

use std::env;
use std::path::{Path, PathBuf};

use super::build::{Builder, Building, Built, Compilation, command_line};
use super::compiler::Dialect;
use super::sandbox::Needs;
use super::tool::Tool;
use crate::judge::Runtime;

impl Builder<'_> {
    pub fn rust(&self) -> Building {
        let question = ["--print", "sysroot", "--print", "cfg"];
        let (mut tool, answer) = Tool::first(&Tool::choices("RUSTC", &["rustc"]), |tool| {
            let flags = tool.flags.iter().map(String::as_str);
            tool.ask(&flags.chain(question).collect::<Vec<_>>(), self)
        })?;
        let sysroot = Path::new(answer.output.lines().next().unwrap_or_default());
        let real = sysroot.join("bin").join(format!("rustc{}", env::consts::EXE_SUFFIX));
        if tool.name() == "rustc" && real.is_file() {
            tool.really_is(&real);
        } else {
            // The user's own wrapper is to find the real one, and not rustup.
            tool.installed_in(sysroot);
            tool.needs.search_first(&sysroot.join("bin"));
        }
        tool.links();

        let file = "Main.rs";
        let mut arguments =
            command_line![self.copy(file), "-o", self.program(), "-O", "-Awarnings"];
        arguments.extend(command_line!["--edition=2021", "--cfg", "ONLINE_JUDGE"]);
        let stack = self.limits(Runtime::Native).stack_bytes();
        let stack = if answer.output.contains(r#"target_env="msvc""#) {
            Some(format!("/STACK:{stack}"))
        } else {
            Dialect::Gnu.stack_flag(stack)
        };
        arguments.extend(stack.map(|flag| format!("-Clink-arg={flag}").into()));
        self.compile(&Compilation { tool: &tool, file, arguments }, &self.source.text)?;
        Ok(self.compiled(file, &tool))
    }

    pub fn go(&self) -> Building {
        let (mut tool, answer) =
            Tool::first(&[Tool::named("go")], |tool| tool.ask(&["env", "GOROOT"], self))?;
        let root = Path::new(answer.output.trim());
        let real = root.join("bin").join(format!("go{}", env::consts::EXE_SUFFIX));
        if real.is_file() {
            tool.really_is(&real);
        }
        tool.needs.readable.push(root.to_owned());
        tool.needs.set("GOROOT", root);
        ["CGO_ENABLED", "GOAMD64", "GOFLAGS"].into_iter().for_each(|name| tool.needs.pass(name));
        // Go's own library is compiled into these, so they do not count as the solution's files.
        let work = self.folder.with_file_name("go");
        let cache = env::var_os("GOCACHE").filter(|it| !it.is_empty());
        let cache = cache.map_or_else(|| work.join("cache"), PathBuf::from);
        for (variable, folder) in [("GOTMPDIR", work), ("GOCACHE", cache)] {
            std::fs::create_dir_all(&folder)?;
            tool.needs.set(variable, &folder);
            tool.needs.writable.push(folder);
        }

        let file = "Main.go";
        let arguments = command_line!["build", "-o", self.program(), self.copy(file)];
        self.compile(&Compilation { tool: &tool, file, arguments }, &self.source.text)?;
        Ok(Built::new(Runtime::Go, file, vec![self.program()], Needs::default()))
    }

    pub fn javascript(&self) -> Building {
        let (mut tool, answer) = Tool::first(&[Tool::named("node")], |tool| {
            tool.ask(&["--print", "process.execPath"], self)
        })?;
        tool.really_is(Path::new(answer.output.trim()));
        tool.needs.pass_paths("NODE_PATH");

        let file = "Main.js";
        let arguments = command_line!["--check", self.copy(file)];
        self.compile(&Compilation { tool: &tool, file, arguments }, &self.source.text)?;
        let launcher = self.write("launch.cjs", include_str!("shims/launch.js"))?;
        let megabytes = self.limits(Runtime::Node).megabytes.to_string();
        let words = tool.line(command_line![launcher, self.copy(file), megabytes]);
        Ok(Built::new(Runtime::Node, file, words, tool.needs))
    }
}
