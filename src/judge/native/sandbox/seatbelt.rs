//! The launcher for macOS, which is the system's `sandbox-exec`.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::Needs;

/// Of two rules that fit, the later one wins.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.proc"))
(allow sysctl-read (sysctl-name-prefix "kern.proc.pid."))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read-metadata)
(allow file-read* (literal "/") (literal (param "HERE")))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"#;

/// The command, up to the program that it is to become. Paths go in as parameters, so that no name
/// is read as a part of the profile.
pub fn launcher(needs: &Needs, folder: &Path) -> Command {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    let mut define = |name: &str, path: &Path| {
        command.arg("-D").arg(OsString::from_iter([name.as_ref(), "=".as_ref(), path.as_os_str()]));
    };
    // A compiler with the user's flags runs there, and asks where it is.
    define("HERE", &std::env::current_dir().unwrap_or_else(|_| folder.to_owned()));
    let readable = needs.readable.iter().map(|path| (path.as_path(), ""));
    let writable = needs.writable.iter().map(AsRef::as_ref).chain([folder]);
    let mut profile = PROFILE.to_owned();
    for (index, (path, write)) in
        readable.chain(writable.map(|it| (it, " file-write*"))).enumerate()
    {
        define(&format!("P{index}"), path);
        profile += &format!(
            "(allow file-read* file-map-executable{write} (subpath (param \"P{index}\")))\n"
        );
    }
    command.args(["-p", &profile, "--"]);
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_is_a_part_of_the_profile() {
        let needs = Needs { readable: vec![r#"/a") (allow default"#.into()], ..Needs::default() };
        let command = launcher(&needs, Path::new("/run"));
        let words: Vec<_> = command.get_args().map(|word| word.to_string_lossy()).collect();
        assert_eq!(words[2..7], ["-D", r#"P0=/a") (allow default"#, "-D", "P1=/run", "-p"]);
        assert_eq!(
            words[7].strip_prefix(PROFILE),
            Some(
                "(allow file-read* file-map-executable (subpath (param \"P0\")))\n\
                 (allow file-read* file-map-executable file-write* (subpath (param \"P1\")))\n"
            )
        );
    }
}
