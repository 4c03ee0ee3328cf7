//! Turning the process's arguments into [`Arguments`], and help in the user's language.

use std::any::TypeId;
use std::convert::Infallible;
use std::ffi::OsString;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, Args, Command, CommandFactory, FromArgMatches, ValueEnum};

use super::arguments::{Arguments, Globals};
use crate::i18n::{self, Language};
use crate::text;
use crate::wire::OpenId;

/// Put before a value that starts with `-`, to hide the dash from clap. No real argument can hold it.
const SHIELD: char = '\0';

/// On `Err`, help or the mistake has been printed.
pub fn parse() -> Result<Arguments, ExitCode> {
    let words: Vec<OsString> = std::env::args_os().map(shield).collect();
    if let Some(globals) = only_globals(&words) {
        return Ok(Arguments { globals, command: None });
    }
    let parse = |command| {
        unshielding(command).try_get_matches_from(&words).and_then(|found| Arguments::from_arg_matches(&found))
    };
    // Translating every description would slow each command down, so only a second attempt does it.
    parse(Arguments::command()).or_else(|stop| {
        if stop.kind() == clap::error::ErrorKind::DisplayVersion {
            let _ = stop.print();
            return Err(ExitCode::SUCCESS);
        }
        let _ = super::open(&globals_among(&words));
        parse(translated()).map_err(|stop| {
            if stop.use_stderr() {
                let said = text::inert(&stop.render().to_string().replace(SHIELD, "")).into_owned();
                for line in headings_translated(said).lines() {
                    let words = line.trim_start();
                    eprintln!("{}{}", line.strip_suffix(words).unwrap_or_default(), i18n::localise(words));
                }
            } else {
                // Printed by clap, which knows when to leave the styles out.
                let help = headings_translated(stop.render().ansi().to_string());
                let _ = Command::new("").override_help(help).print_help();
            }
            ExitCode::from(if stop.use_stderr() { 2 } else { 0 })
        })
    })
}

/// What opens the screen. It lives long, and would keep two megabytes for having built every command's parser.
fn only_globals(words: &[OsString]) -> Option<Globals> {
    let found = unshielding(Globals::augment_args(Command::new(""))).try_get_matches_from(words).ok()?;
    Globals::from_arg_matches(&found).ok()
}

/// Clap has no setting for most of these.
fn headings_translated(help: String) -> String {
    let keys = [
        key!("clap.usage"),
        key!("clap.commands"),
        key!("clap.arguments"),
        key!("clap.options"),
        key!("clap.help_command"),
        key!("clap.help"),
        key!("clap.version"),
    ];
    keys.iter().fold(help, |help, key| help.replace(key.text(Language::En), &tr!(*key)))
}

/// An OpenID, `-5 degrees` or `-_-` is a value. Only what is spelled like a flag is one.
fn shield(word: OsString) -> OsString {
    let is_value = word.to_str().is_some_and(|word| {
        let name = word.split('=').next().unwrap_or_default();
        let spelled = |name: &str| name.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
        let is_flag = match (name.strip_prefix("--"), name.strip_prefix('-')) {
            (Some(long), _) => spelled(long) && !long.starts_with('-'),
            (None, Some(short)) => spelled(short) && short.len() <= 1,
            (None, None) => return false,
        };
        !is_flag || OpenId::parse(word).is_some()
    });
    if is_value { OsString::from_iter([SHIELD.to_string().into(), word]) } else { word }
}

fn unshielding(command: Command) -> Command {
    let unshield = |word: &str| Ok::<_, Infallible>(word.trim_start_matches(SHIELD).to_owned());
    let unshield_path =
        |path: PathBuf| path.to_str().and_then(|it| it.strip_prefix(SHIELD)).map_or(path.clone(), Into::into);
    let unshielded = |arg: Arg| match arg.get_value_parser().type_id() {
        kind if kind == TypeId::of::<String>() => arg.value_parser(unshield),
        kind if kind == TypeId::of::<PathBuf>() => arg.value_parser(PathBufValueParser::new().map(unshield_path)),
        _ => arg,
    };
    command.mut_args(unshielded).mut_subcommands(unshielding)
}

/// The flags that decide the language, picked out of a command line that does not parse.
fn globals_among(words: &[OsString]) -> Globals {
    let words: Vec<_> = words.iter().filter_map(|word| word.to_str()).flat_map(|word| word.splitn(2, '=')).collect();
    let value_of = |flag| words.iter().skip_while(|word| **word != flag).nth(1);
    let lang = value_of("--lang").and_then(|code| Language::from_str(code, true).ok());
    Globals { lang, data_dir: value_of("--data-dir").map(Into::into), ..Globals::default() }
}

/// The commands with their descriptions.
pub fn translated() -> Command {
    describe(Arguments::command(), "help")
}

/// `help.thread.create.about` describes a command and `help.thread.create.subject` its flag; a flag that means
/// the same everywhere, such as `who`, is under `help.any`.
fn describe(command: Command, key: &str) -> Command {
    let command = command.about(i18n::help(&format!("{key}.about")).unwrap_or_default()).mut_args(|arg| {
        let own = i18n::help(&format!("{key}.{}", arg.get_id()));
        let help = own.or_else(|| i18n::help(&format!("help.any.{}", arg.get_id()))).unwrap_or_default().to_owned();
        if !arg.get_action().takes_values() {
            return arg.help(help);
        }
        let defaults: Vec<_> = arg.get_default_values().iter().map(|it| it.to_string_lossy().into_owned()).collect();
        let choices = arg.get_possible_values().into_iter().filter(|it| !it.is_hide_set());
        let choices: Vec<_> = choices.map(|it| it.get_name().to_owned()).collect();
        let notes = [(key!("clap.default"), defaults), (key!("clap.choices"), choices)];
        let notes = notes.iter().filter(|(_, values)| !values.is_empty());
        let help = notes.fold(help, |help, (key, values)| help + &tr!(*key, values = values.join(", ")));
        arg.help(help).hide_default_value(true).hide_possible_values(true)
    });
    command.mut_subcommands(|inner| {
        let key = format!("{key}.{}", inner.get_name());
        describe(inner, &key)
    })
}

/// `HOST:PORT`, or a bare port on loopback.
pub fn socket_address(typed: &str) -> Result<SocketAddr, String> {
    let bare_port = typed.trim_start_matches(':').parse().ok().map(|port| (Ipv4Addr::LOCALHOST, port).into());
    bare_port.or_else(|| typed.to_socket_addrs().ok()?.next()).ok_or_else(|| tr!("cli.bad_listen"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_flag_is_described() {
        fn check(command: &Command) {
            let is_written = |help: Option<&clap::builder::StyledStr>| {
                // The note of a default or of the choices is no description.
                help.is_some_and(|help| !help.to_string().is_empty() && !help.to_string().starts_with([' ', '[', '（']))
            };
            assert!(is_written(command.get_about()), "{command} has no description");
            for arg in command.get_arguments() {
                assert!(is_written(arg.get_help()), "{} of {command} has no description", arg.get_id());
            }
            command.get_subcommands().for_each(check);
        }
        check(&translated());
        translated().debug_assert();
    }
}
