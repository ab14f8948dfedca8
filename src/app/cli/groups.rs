//! The commands in groups, for `dripstone --help`. clap itself can give only one list.

use std::fmt::Write;

use clap::Command;

use crate::base::i18n::{Phrase, say};

const GROUPS: [(Phrase, &[&str]); 5] = [
    (Phrase("Scripts"), &["run", "repl", "check", "fmt", "render"]),
    (Phrase("Tests"), &["test"]),
    (Phrase("Puzzle inputs"), &["solve", "validate", "gen", "convert"]),
    (Phrase("Solutions"), &["judge", "stress"]),
    (Phrase("Editors and shells"), &["lsp", "completions"]),
];

pub fn with_grouped_commands(command: Command) -> Command {
    let styles = command.get_styles();
    let (header, literal) = (styles.get_header(), styles.get_literal());
    let mut list = String::new();
    for (title, names) in GROUPS {
        let _ = writeln!(list, "{header}{title}:{header:#}");
        for subcommand in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (subcommand.get_name(), subcommand.get_about().cloned());
            let _ = writeln!(list, "  {literal}{name:12}{literal:#} {}", about.unwrap_or_default());
        }
        list.push('\n');
    }
    let [usage, options] =
        [say!("Usage"), say!("Options")].map(|it| format!("{header}{it}:{header:#}"));
    let template =
        format!("{{about}}\n\n{usage} {{usage}}\n\n{list}{options}\n{{options}}{{after-help}}");
    command.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::app::cli::arguments::Arguments;

    #[test]
    fn every_command_is_in_one_group() {
        let help = with_grouped_commands(Arguments::command()).render_help().to_string();
        for subcommand in Arguments::command().get_subcommands() {
            let row = format!("\n  {} ", subcommand.get_name());
            assert_eq!(help.matches(&row).count(), 1, "{help}");
        }
    }
}
