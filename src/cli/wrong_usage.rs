//! What clap found wrong with a command line, in the user's language.

use std::error::Error as _;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use crate::error::{in_words, library_or_own};
use crate::i18n::{Language, Phrase};

/// The Node client has these, and its users' scripts need to hear what to use instead.
const SHELL_HOOKS: [&str; 2] = ["--on-message", "--auto-exec"];

/// Why one of our own value parsers refuses a value.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refused(pub Phrase);

pub fn describe(error: &Error) -> String {
    let english = error.render().to_string();
    let Some(fault) = fault(error) else { return english };
    if is_shell_hook(error) {
        return tr!("cli.error", text = tr!("cli.no_shell_hooks"));
    }
    let mut paragraphs = vec![tr!("clap.error", text = fault)];
    paragraphs.extend(tip(error).map(|tip| format!("  {tip}")));
    let usage = context(error, ContextKind::Usage);
    if let Some(form) = usage.strip_prefix(key!("clap.usage").text(Language::En)) {
        paragraphs.push(tr!("clap.usage") + form);
    }
    paragraphs.push(tr!("clap.more"));
    library_or_own(english, &paragraphs.join("\n\n").into())
}

/// The fault and its tip, without the usage.
pub fn as_error(error: &Error) -> crate::error::Error {
    if is_shell_hook(error) {
        return crate::error::Error::usage(phrase!("cli.no_shell_hooks"));
    }
    let fault = fault(error).unwrap_or_else(|| phrase!("cli.incomplete"));
    tip(error).into_iter().fold(crate::error::Error::usage(fault), crate::error::Error::and)
}

fn is_shell_hook(error: &Error) -> bool {
    error.kind() == ErrorKind::UnknownArgument && SHELL_HOOKS.contains(&&*context(error, ContextKind::InvalidArg))
}

/// Empty if the error has none of this kind.
fn context(error: &Error, kind: ContextKind) -> String {
    error.get(kind).map(ContextValue::to_string).unwrap_or_default()
}

/// `None` for help, which is already in the user's language.
fn fault(error: &Error) -> Option<Phrase> {
    let name = context(error, ContextKind::InvalidArg);
    let value = context(error, ContextKind::InvalidValue);
    let command = context(error, ContextKind::InvalidSubcommand);
    let other = context(error, ContextKind::PriorArg);
    let cause = error.source().map(in_words).unwrap_or_default();
    Some(match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return None,
        ErrorKind::InvalidSubcommand => phrase!("clap.unknown_command", name = command),
        ErrorKind::MissingSubcommand => phrase!("clap.needs_command", name = command),
        ErrorKind::UnknownArgument => phrase!("clap.unknown_argument", name = name),
        ErrorKind::MissingRequiredArgument => phrase!("clap.missing", names = name),
        ErrorKind::InvalidValue if value.is_empty() => phrase!("clap.needs_value", name = name),
        ErrorKind::InvalidValue => phrase!("clap.bad_value", name = name, value = value),
        ErrorKind::ValueValidation => phrase!("clap.refused_value", name = name, value = value, cause = cause),
        ErrorKind::TooManyValues => phrase!("clap.extra_value", name = name, value = value),
        ErrorKind::ArgumentConflict if name == other => phrase!("clap.repeated", name = name),
        ErrorKind::ArgumentConflict => phrase!("clap.conflict", name = name + &command, other = other),
        ErrorKind::InvalidUtf8 => phrase!("clap.not_utf8"),
        _ => phrase!("clap.wrong"),
    })
}

fn tip(error: &Error) -> Option<Phrase> {
    let listed = |kinds: &[ContextKind]| kinds.iter().map(|kind| context(error, *kind)).find(|it| !it.is_empty());
    let similar = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    let word = context(error, ContextKind::InvalidArg);
    if let Some(values) = listed(&[ContextKind::ValidValue, ContextKind::ValidSubcommand]) {
        Some(phrase!("clap.choices", values = values))
    } else if let Some(names) = listed(&similar) {
        Some(phrase!("clap.similar", names = names))
    } else if error.kind() == ErrorKind::UnknownArgument && word.starts_with('-') {
        Some(phrase!("clap.as_value", word = word))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_mistake_is_put_as_clap_puts_it() {
        for line in [
            "sned",
            "whoami --wrong",
            "whoami --lang",
            "whoami --lang fr",
            "whoami --json=1",
            "whoami --json --json",
            "history Bob --limit x",
            "history Bob --limit 1 --all",
            "hub --listen :x",
            "hub --difficulty 33",
            "import a.csv --encoding x",
        ] {
            let words = ["ocean-chat"].into_iter().chain(line.split(' '));
            let error = super::super::parsing::translated().try_get_matches_from(words).unwrap_err();
            let ours = format!("error: {}", fault(&error).unwrap().in_language(Language::En));
            assert_eq!(error.render().to_string().lines().next().unwrap(), ours);
        }
    }
}
