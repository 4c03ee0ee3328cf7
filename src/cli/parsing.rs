//! Turning the process's arguments into [`Arguments`], and help in the user's language.

use std::ffi::{OsStr, OsString};
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::{Arg, ArgAction, Command, CommandFactory, FromArgMatches, ValueEnum};

use super::arguments::{Arguments, Globals};
use super::console::Console;
use super::wrong_usage::{self, Refused};
use crate::error::in_words;
use crate::i18n::{self, Language};
use crate::oceanbus::OpenId;
use crate::text::Encoding;

/// On `Err`, help or the mistake has been printed.
pub fn parse() -> Result<Arguments, ExitCode> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if words.iter().any(|word| is_dashed_value(word)) {
        words = escaped(&built(), words);
    }
    let parse = |command: Command| {
        let found = command.try_get_matches_from(&words)?;
        let path = std::iter::successors(found.subcommand(), |(_, inner)| inner.subcommand());
        let name = path.map(|(word, _)| word).collect::<Vec<_>>().join(" ");
        Ok::<_, clap::Error>(Arguments { name, ..Arguments::from_arg_matches(&found)? })
    };
    // Translating every description would slow each command down, so only a second attempt does it.
    parse(Arguments::command()).or_else(|stop| {
        if stop.kind() == clap::error::ErrorKind::DisplayVersion {
            let _ = stop.print();
            return Err(ExitCode::SUCCESS);
        }
        let globals = globals_among(&words);
        let _ = super::open(&globals);
        parse(translated()).map_err(|stop| {
            if stop.use_stderr() {
                let console = Console::new(&globals);
                console.note(wrong_usage::describe(&stop).trim_end());
                console.report_as_json(&wrong_usage::as_error(&stop).to_json());
                return ExitCode::from(2);
            }
            let _ = stop.print();
            ExitCode::SUCCESS
        })
    })
}

/// With the flags of every command, and with clap's own `help`, `--help` and `--version`.
fn built() -> Command {
    let mut command = Arguments::command();
    command.build();
    command
}

/// Only what is spelled like a flag is one. An OpenID, `-5` or `-_-` is a value.
fn is_flag(word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    let name = word.split('=').next().unwrap_or_default();
    let spelled = |name: &str| name.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    let is_spelled_so = match (name.strip_prefix("--"), name.strip_prefix('-')) {
        (Some(long), _) => spelled(long) && !long.starts_with('-'),
        (None, Some(short)) => spelled(short) && short.len() == 1,
        (None, None) => false,
    };
    is_spelled_so && OpenId::parse(&word).is_none()
}

fn is_dashed_value(word: &OsStr) -> bool {
    word.len() > 1 && word.as_encoded_bytes().starts_with(b"-") && !is_flag(word)
}

/// The same command line with its dashed values in clap's own forms: joined to their flag by `=`, or after `--`.
///
/// `allow_hyphen_values` will not do, because it takes every later word for text: `send Bob hi --json` would send the
/// flag, and so would a mistyped one.
fn escaped(mut command: &Command, words: Vec<OsString>) -> Vec<OsString> {
    let mut arguments: Vec<&Arg> = command.get_arguments().collect();
    let mut front = Vec::new();
    let mut values = Vec::new();
    let mut words = words.into_iter().peekable();
    while let Some(mut word) = words.next() {
        if word == "--" {
            values.extend(words.by_ref());
        } else if is_flag(&word) {
            let takes_value = arguments.iter().any(|arg| is_named(arg, &word) && arg.get_action().takes_values());
            if let Some(value) = words.next_if(|next| takes_value && !is_flag(next)) {
                word.push("=");
                word.push(value);
            }
            front.push(word);
        } else if is_dashed_value(&word) || !values.is_empty() {
            values.push(word);
        } else {
            if let Some(inner) = command.find_subcommand(&word) {
                arguments.retain(|arg| arg.is_global_set());
                arguments.extend(inner.get_arguments());
                command = inner;
            }
            front.push(word);
        }
    }
    if !values.is_empty() {
        front.push("--".into());
    }
    [front, values].concat()
}

fn is_named(arg: &Arg, flag: &OsStr) -> bool {
    let longs =
        arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default()).map(|long| format!("--{long}"));
    longs.chain(arg.get_short().map(|short| format!("-{short}"))).any(|name| flag == name.as_str())
}

/// The flags that decide the language and the form of an error, picked out of a command line that does not parse.
fn globals_among(words: &[OsString]) -> Globals {
    let words = words.iter().take_while(|word| *word != "--");
    let words: Vec<_> = words.filter_map(|word| word.to_str()).flat_map(|word| word.splitn(2, '=')).collect();
    let value_of = |flag| words.iter().skip_while(|word| **word != flag).nth(1);
    let lang = value_of("--lang").and_then(|code| Language::from_str(code, true).ok());
    Globals {
        lang,
        json: words.contains(&"--json"),
        data_dir: value_of("--data-dir").map(Into::into),
        ..Globals::default()
    }
}

/// The commands with their descriptions.
pub fn translated() -> Command {
    with_headings(describe(built(), "help", &[]))
}

/// Puts the words that clap supplies in the user's language.
fn with_headings(command: Command) -> Command {
    let style = *command.get_styles().get_header();
    let mut template = format!("{{about-with-newline}}\n{style}{}{style:#} {{usage}}", tr!("clap.usage"));
    let sections = [
        (command.has_subcommands(), key!("clap.commands"), "{subcommands}"),
        (command.get_positionals().next().is_some(), key!("clap.arguments"), "{positionals}"),
        (command.get_arguments().any(|arg| !arg.is_positional()), key!("clap.options"), "{options}"),
    ];
    for (is_present, heading, list) in sections {
        if is_present {
            template += &format!("\n\n{style}{}{style:#}\n{list}", tr!(heading));
        }
    }
    let command = if command.get_name() == "help" { command.about(tr!("clap.help_command")) } else { command };
    let command = command.mut_args(|arg| match arg.get_action() {
        ArgAction::Help => arg.help(tr!("clap.help")),
        ArgAction::Version => arg.help(tr!("clap.version")),
        _ => arg,
    });
    command.help_template(template).mut_subcommands(with_headings)
}

/// `help.thread.create.about` describes a command and `help.thread.create.subject` its flag; a flag that means
/// the same everywhere, such as `who`, is under `help.any`. `inherited` are the global flags of the command above.
fn describe(command: Command, key: &str, inherited: &[Arg]) -> Command {
    let command = command.about(i18n::help(&format!("{key}.about")).unwrap_or_default()).mut_args(|arg| {
        if let Some(described) = inherited.iter().find(|it| it.get_id() == arg.get_id() && arg.is_global_set()) {
            return described.clone();
        }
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
    let globals: Vec<_> = command.get_arguments().filter(|arg| arg.is_global_set()).cloned().collect();
    command.mut_subcommands(|inner| match inner.get_name() {
        // It has the other commands beneath it once more.
        "help" => describe(inner, key, &globals),
        name => {
            let key = format!("{key}.{name}");
            describe(inner, &key, &globals)
        }
    })
}

/// `HOST:PORT`, or a bare port on loopback.
pub fn socket_address(typed: &str) -> Result<SocketAddr, Refused> {
    let bare_port = typed.trim_start_matches(':').parse().ok().map(|port| (Ipv4Addr::LOCALHOST, port).into());
    bare_port.or_else(|| typed.to_socket_addrs().ok()?.next()).ok_or_else(|| Refused(phrase!("cli.bad_listen")))
}

/// In place of clap's `range`, whose refusal has no kind to translate it by.
pub fn number_in<T: TryFrom<i64>>(range: RangeInclusive<i64>) -> impl Fn(&str) -> Result<T, Refused> + Clone {
    move |typed| {
        let number: i64 = typed.parse().map_err(|cause| Refused(in_words(&cause).into()))?;
        let allowed = T::try_from(number).ok().filter(|_| range.contains(&number));
        allowed.ok_or_else(|| Refused(phrase!("cause.out_of_range", number = number, range = format!("{range:?}"))))
    }
}

/// A label of the WHATWG Encoding Standard, such as `gbk`.
pub fn encoding(label: &str) -> Result<&'static Encoding, Refused> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| Refused(phrase!("encoding.unknown")))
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
            for inner in command.get_subcommands() {
                check(inner);
            }
        }
        check(&translated());
        translated().debug_assert();
    }

    #[test]
    fn a_dashed_value_is_escaped_and_the_flags_around_it_stay_flags() {
        for (typed, meant) in [
            ("send Bob -5 degrees --json -y", "send Bob --json -y -- -5 degrees"),
            ("send Bob -_- --from Al - --wrong", "send Bob --from=Al --wrong -- -_- -"),
            ("--data-dir -second add Al --notes -1", "--data-dir=-second add Al --notes=-1"),
            ("send Bob -5 -- --json", "send Bob -- -5 --json"),
            ("send Bob -5 --from --json", "send Bob --from --json -- -5"),
        ] {
            let words = escaped(&built(), typed.split(' ').map(Into::into).collect());
            assert_eq!(words.join(OsStr::new(" ")), meant);
        }
    }
}
