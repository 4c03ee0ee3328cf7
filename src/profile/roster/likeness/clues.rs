//! What speaks for and against two contacts being one person, and how much.

use super::resemblance::{self, Resemblance};
use super::traits::{Email, Traits};
use crate::formats::phone::{LineKind, Phone};
use crate::text;

/// The weight of evidence from which a pair is worth a question. A like name reaches it if nothing speaks against it.
pub const WORTH_ASKING: i32 = 3;

#[derive(Debug, Clone, PartialEq)]
pub enum Clue {
    SameAddress(String),
    SamePhone(String, LineKind),
    /// One number is the other without its area code.
    SameEnding(String),
    SameEmail(String),
    Names(Resemblance),
    /// The same name, but one that many have.
    SameShortName,
    /// Another program's hint, for a reason that we cannot check.
    Hinted {
        reason: String,
        detail: String,
        confidence: f64,
    },
    SameNotes,
    /// A number or an email that they share with others, or that belongs to a role.
    Switchboard(String),
    SharedMailbox(String),
    DifferentExtensions,
    DifferentPhones,
    /// A mobile and a landline, numbers that are one slip apart, or ones that the names explain, as in `Tom (work)`.
    OtherKindOfPhone,
    DifferentEmails,
    /// Different emails beside one phone, since many people have several.
    SecondEmail,
    DifferentAddresses,
    DifferentNotes,
    /// The name would fit this many different people.
    Namesakes(usize),
}

impl Clue {
    pub fn weight(&self) -> i32 {
        use Resemblance::*;
        match self {
            // Two contacts with one address share a conversation, so nothing outweighs it.
            Self::SameAddress(_) => 20,
            Self::SamePhone(_, LineKind::Mobile) => 6,
            Self::SameEmail(_) => 5,
            Self::SamePhone(_, LineKind::Unknown) | Self::Names(Same | Decorated | Alias) => 4,
            Self::Names(Fuller | Traditional | Pinyin | Nickname | Spelling) => 3,
            Self::SameShortName | Self::Hinted { .. } => 3,
            Self::SamePhone(_, LineKind::Landline) | Self::SameEnding(_) | Self::Names(Homophone) => 2,
            Self::Names(Partial) | Self::SameNotes => 1,
            // People get a new address with each device that they set up afresh.
            Self::Names(Possible | Unknown) | Self::DifferentAddresses => 0,
            Self::Switchboard(_) | Self::SharedMailbox(_) => 0,
            Self::OtherKindOfPhone | Self::SecondEmail | Self::DifferentNotes | Self::Namesakes(..=2) => -1,
            Self::DifferentPhones | Self::DifferentEmails | Self::DifferentExtensions | Self::Namesakes(_) => -2,
            Self::Names(Family) => -3,
            Self::Names(Different) => -4,
            Self::Names(ToldApart) => -6,
        }
    }

    pub fn is_of_names(&self) -> bool {
        matches!(self, Self::Names(_) | Self::SameShortName)
    }

    /// An address, number or email that is theirs alone.
    pub fn is_shared_detail(&self) -> bool {
        matches!(self, Self::SameAddress(_) | Self::SamePhone(..) | Self::SameEmail(_))
    }
}

pub fn total(clues: &[Clue]) -> i32 {
    clues.iter().map(Clue::weight).sum()
}

/// What the rest of the roster says about a number or an email.
pub trait Sharing {
    fn is_switchboard(&self, phone: &Phone) -> bool;
    fn is_shared_mailbox(&self, email: &Email) -> bool;
}

/// All that the addresses, phones and emails say.
pub fn of_details(one: &Traits, other: &Traits, sharing: &impl Sharing) -> Vec<Clue> {
    let mut clues = Vec::new();
    let ours = &one.contact.open_ids;
    let theirs = &other.contact.open_ids;
    if let Some(address) = ours.iter().find(|address| theirs.contains(address)) {
        clues.push(Clue::SameAddress(address.to_string()));
    } else if !ours.is_empty() && !theirs.is_empty() {
        clues.push(Clue::DifferentAddresses);
    }
    add_phones(one, other, sharing, &mut clues);
    add_emails(one, other, sharing, &mut clues);
    clues
}

fn add_phones(one: &Traits, other: &Traits, sharing: &impl Sharing, clues: &mut Vec<Clue>) {
    let mut shared = Vec::new();
    for (ours, written) in &one.phones {
        for (theirs, _) in other.phones.iter().filter(|(theirs, _)| theirs.ending() == ours.ending()) {
            let written = (*written).to_owned();
            let has_extensions = !ours.extension.is_empty() && !theirs.extension.is_empty();
            let kind = if ours.has_country() || theirs.kind == LineKind::Unknown { ours.kind } else { theirs.kind };
            shared.push(match ours.is_same_line(theirs) {
                false if !ours.ends_like(theirs) => continue,
                _ if has_extensions && ours.extension != theirs.extension => Clue::DifferentExtensions,
                true if has_extensions => Clue::SamePhone(written, LineKind::Unknown),
                _ if sharing.is_switchboard(ours) || ours.extension != theirs.extension => Clue::Switchboard(written),
                true => Clue::SamePhone(written, kind),
                false => Clue::SameEnding(written),
            });
        }
    }
    let best = shared.into_iter().max_by_key(Clue::weight);
    let is_settled = matches!(best, Some(Clue::SamePhone(_, LineKind::Mobile) | Clue::DifferentExtensions));
    clues.extend(best);
    let own_kinds = |one: &Traits, other: &Traits| -> Vec<LineKind> {
        let is_shared =
            |phone: &Phone| other.phones.iter().any(|(it, _)| it.is_same_line(phone) || it.ends_like(phone));
        one.phones.iter().filter(|(phone, _)| !is_shared(phone)).map(|(phone, _)| phone.kind).collect()
    };
    let ours = own_kinds(one, other);
    let theirs = own_kinds(other, one);
    if is_settled || ours.is_empty() || theirs.is_empty() {
        return;
    }
    let all = |kinds: &[LineKind], kind| kinds.iter().all(|it| *it == kind);
    let is_slip = one.phones.iter().any(|(ours, _)| other.phones.iter().any(|(theirs, _)| ours.is_slip_of(theirs)));
    let is_explained = is_slip
        || one.name.names_a_line
        || other.name.names_a_line
        || (all(&ours, LineKind::Mobile) && all(&theirs, LineKind::Landline))
        || (all(&ours, LineKind::Landline) && all(&theirs, LineKind::Mobile));
    clues.push(if is_explained { Clue::OtherKindOfPhone } else { Clue::DifferentPhones });
}

fn add_emails(one: &Traits, other: &Traits, sharing: &impl Sharing, clues: &mut Vec<Clue>) {
    let shared = one.emails.iter().filter(|(email, _)| other.has_email(email));
    let (crowded, personal): (Vec<_>, Vec<_>) =
        shared.partition(|(email, _)| email.is_role || sharing.is_shared_mailbox(email));
    if let Some((_, written)) = personal.first() {
        return clues.push(Clue::SameEmail(text::fold(written)));
    }
    clues.extend(crowded.first().map(|(_, written)| Clue::SharedMailbox(text::fold(written))));
    let has_own = |one: &Traits, other: &Traits| one.emails.iter().any(|(email, _)| !other.has_email(email));
    if has_own(one, other) && has_own(other, one) {
        let shares_a_phone = clues.iter().any(|clue| matches!(clue, Clue::SamePhone(..)));
        clues.push(if shares_a_phone { Clue::SecondEmail } else { Clue::DifferentEmails });
    }
}

/// How the names compare, or the aliases where those are more alike.
pub fn resemblance(one: &Traits, other: &Traits) -> Resemblance {
    if one.contact.name == other.contact.name {
        return Resemblance::Same;
    }
    let mut best = resemblance::compare(&one.name, &other.name);
    if best == Resemblance::ToldApart {
        return best;
    }
    let with_names = one.aliases.iter().map(|alias| (alias, &other.name));
    let with_names = with_names.chain(other.aliases.iter().map(|alias| (alias, &one.name)));
    // Many people are called Bob or 老王, so two aliases have to be full names.
    let full_aliases = one.aliases.iter().filter(|alias| alias.is_full());
    let with_aliases = full_aliases.flat_map(|alias| other.aliases.iter().map(move |theirs| (alias, theirs)));
    for (alias, name) in with_names.chain(with_aliases) {
        match resemblance::compare(alias, name) {
            Resemblance::Same | Resemblance::Decorated => best = best.max(Resemblance::Alias),
            found if found >= Resemblance::Partial => best = best.max(found),
            _ => {}
        }
    }
    best
}

/// Adds what the names and the notes say to what the details do.
pub fn add_names(one: &Traits, other: &Traits, clues: &mut Vec<Clue>) {
    let names = resemblance(one, other);
    let is_short = one.name.is_short() || other.name.is_short();
    let is_same = names >= Resemblance::Alias;
    clues.push(match names {
        Resemblance::Same | Resemblance::Decorated if is_short => Clue::SameShortName,
        _ => Clue::Names(names),
    });
    let ours = text::fold(&one.contact.notes);
    let theirs = text::fold(&other.contact.notes);
    if ours.is_empty() || theirs.is_empty() || clues.iter().any(Clue::is_shared_detail) {
        return;
    }
    let has_other_addresses = clues.contains(&Clue::DifferentAddresses);
    if ours == theirs && !is_short && (is_same || !has_other_addresses) {
        clues.push(Clue::SameNotes);
    } else if is_short && !ours.contains(&theirs) && !theirs.contains(&ours) {
        clues.push(Clue::DifferentNotes);
    }
}
