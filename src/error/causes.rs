//! A library's error in the user's language. English has the library's own words, and Chinese has ours for its kind.

use std::error::Error;
use std::io;
use std::num::{IntErrorKind, ParseIntError};

use serde_json::error::Category;

use crate::i18n::{Key, Language, Phrase};

/// An error of no known kind keeps the library's words.
pub fn in_words(error: &(dyn Error + 'static)) -> String {
    in_words_or(error, error.to_string().into())
}

/// `otherwise` is for an error of no known kind.
pub fn in_words_or(error: &(dyn Error + 'static), otherwise: Phrase) -> String {
    library_or_own(error.to_string(), &by_kind(error).unwrap_or(otherwise))
}

/// A library says more than its kinds do, but only in English.
pub fn library_or_own(english: String, own: &Phrase) -> String {
    match Language::current() {
        Language::En => english,
        Language::Zh => own.translated(),
    }
}

fn by_kind(error: &(dyn Error + 'static)) -> Option<Phrase> {
    if let Some(error) = error.downcast_ref::<io::Error>() {
        return of_system(error);
    }
    if let Some(error) = error.downcast_ref::<serde_json::Error>() {
        return of_json(error);
    }
    Some(match error.downcast_ref::<ParseIntError>()?.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => phrase!("cause.number_too_large"),
        IntErrorKind::Zero => phrase!("cause.number_zero"),
        _ => phrase!("cause.not_a_number"),
    })
}

fn of_json(error: &serde_json::Error) -> Option<Phrase> {
    let key = match error.classify() {
        Category::Syntax => key!("cause.json_syntax"),
        Category::Eof => key!("cause.json_cut_off"),
        // Only the parser's words name the field.
        Category::Data => return Some(phrase!("cause.json_shape", detail = error)),
        Category::Io => return of_system(&error.io_error_kind()?.into()),
    };
    Some(phrase!(key, line = error.line(), column = error.column()))
}

fn of_system(error: &io::Error) -> Option<Phrase> {
    match (system_key(error.kind()), error.raw_os_error()) {
        (Some(key), Some(number)) => Some(phrase!("cause.numbered", cause = tr!(key), number = number)),
        (None, Some(_)) => Some(phrase!("cause.system", detail = error)),
        // It has words of its own, which may be ours.
        (_, None) if error.get_ref().is_some() => None,
        (key, None) => Some(phrase!(key?)),
    }
}

fn system_key(kind: io::ErrorKind) -> Option<Key> {
    use io::ErrorKind::*;
    Some(match kind {
        PermissionDenied => key!("cause.permission_denied"),
        NotFound => key!("cause.not_found"),
        IsADirectory => key!("cause.is_a_folder"),
        NotADirectory => key!("cause.not_a_folder"),
        AlreadyExists => key!("cause.already_exists"),
        InvalidFilename => key!("cause.bad_file_name"),
        ReadOnlyFilesystem => key!("cause.read_only"),
        StorageFull | QuotaExceeded => key!("cause.disk_full"),
        FileTooLarge => key!("cause.file_too_large"),
        ResourceBusy | ExecutableFileBusy => key!("cause.busy"),
        UnexpectedEof => key!("cause.cut_off"),
        BrokenPipe => key!("cause.broken_pipe"),
        AddrInUse => key!("cause.address_in_use"),
        AddrNotAvailable => key!("cause.address_not_here"),
        ConnectionRefused => key!("cause.connection_refused"),
        ConnectionReset | ConnectionAborted => key!("cause.connection_reset"),
        TimedOut => key!("cause.timed_out"),
        NetworkUnreachable | NetworkDown => key!("cause.no_network"),
        HostUnreachable => key!("cause.no_route"),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn in_chinese(error: impl Error + 'static) -> String {
        by_kind(&error).unwrap().in_language(Language::Zh)
    }

    #[test]
    fn what_parsers_really_say_is_translated() {
        for json in ["", "{", "[1", "{a", "{\"a\" 1", "[1 2", "[1,]", "{} x", "\"\\q\"", "nope", "\"a", "-", "[1;"] {
            let said = in_chinese(serde_json::from_str::<serde_json::Value>(json).unwrap_err());
            assert!(said.starts_with("第 1 行") && !said.contains(|c: char| c.is_ascii_lowercase()), "{said}");
        }
        assert_eq!(in_chinese("x".parse::<u8>().unwrap_err()), "需要一个整数");
        assert_eq!(in_chinese("256".parse::<u8>().unwrap_err()), "数字太大");
    }

    #[test]
    fn a_system_error_is_known_by_its_kind_and_keeps_words_of_its_own() {
        assert_eq!(in_chinese(io::Error::from(io::ErrorKind::PermissionDenied)), "没有权限");
        assert_eq!(by_kind(&io::Error::other("something new")), None);
        assert_eq!(in_words(&io::Error::other("something new")), "something new");
    }
}
