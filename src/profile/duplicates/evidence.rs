//! The clues about a pair, in words.

use schemars::JsonSchema;
use serde::Serialize;

use super::Duplicate;
use crate::i18n::Key;
use crate::oceanbus::OpenId;
use crate::profile::roster::likeness::{Clue, Resemblance};

/// One thing that is known about two contacts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Evidence {
    pub side: Side,
    /// For a person to read. It may quote the contacts' own text.
    pub words: String,
}

/// Whether something speaks for their being one person, or against it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "EvidenceSide")]
pub enum Side {
    For,
    Against,
}

impl Duplicate {
    /// What speaks for a merge, the strongest first, and then what speaks against it. Not yet safe for a terminal.
    pub fn evidence(&self) -> Vec<Evidence> {
        let side = |clue: &Clue| if clue.weight() > 0 { Side::For } else { Side::Against };
        self.likeness.clues.iter().map(|clue| Evidence { side: side(clue), words: words(clue) }).collect()
    }

    /// All the evidence on one line, each item after its sign.
    pub fn summary(&self) -> String {
        let signed = |Evidence { side, words }| format!("{} {words}", if side == Side::For { '+' } else { '−' });
        self.evidence().into_iter().map(signed).collect::<Vec<_>>().join("  ")
    }
}

fn words(clue: &Clue) -> String {
    match clue {
        Clue::SameAddress(address) => tr!("evidence.same_address", shared = OpenId::new(address).short()),
        Clue::SamePhone(phone, _) => tr!("evidence.same_phone", shared = phone),
        Clue::SameEnding(phone) => tr!("evidence.same_ending", shared = phone),
        Clue::SameEmail(email) => tr!("evidence.same_email", shared = email),
        Clue::Names(resemblance) => tr!(of_names(*resemblance)),
        Clue::SameShortName => tr!("evidence.same_name"),
        Clue::Hinted { reason, detail, .. } => tr!("evidence.hinted", reason = reason, detail = detail),
        Clue::SameNotes => tr!("evidence.same_notes"),
        Clue::Switchboard(phone) => tr!("evidence.switchboard", shared = phone),
        Clue::SharedMailbox(email) => tr!("evidence.shared_mailbox", shared = email),
        Clue::DifferentExtensions => tr!("evidence.different_extensions"),
        Clue::DifferentPhones | Clue::OtherKindOfPhone => tr!("evidence.different_phones"),
        Clue::DifferentEmails | Clue::SecondEmail => tr!("evidence.different_emails"),
        Clue::DifferentAddresses => tr!("evidence.different_addresses"),
        Clue::DifferentNotes => tr!("evidence.different_notes"),
        Clue::Namesakes(_) => tr!("evidence.namesakes"),
    }
}

fn of_names(resemblance: Resemblance) -> Key {
    match resemblance {
        Resemblance::Same => key!("evidence.same_name"),
        Resemblance::Decorated => key!("evidence.decorated"),
        Resemblance::Alias => key!("evidence.alias"),
        Resemblance::Fuller => key!("evidence.fuller"),
        Resemblance::Traditional => key!("evidence.traditional"),
        Resemblance::Pinyin => key!("evidence.pinyin"),
        Resemblance::Nickname => key!("evidence.nickname"),
        Resemblance::Spelling => key!("evidence.spelling"),
        Resemblance::Homophone => key!("evidence.homophone"),
        Resemblance::Partial => key!("evidence.partial"),
        Resemblance::Possible | Resemblance::Unknown | Resemblance::Different => key!("evidence.different_names"),
        Resemblance::Family => key!("evidence.family"),
        Resemblance::ToldApart => key!("evidence.told_apart"),
    }
}
