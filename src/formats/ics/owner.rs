//! Whose calendar it is. An event that its owner declined takes no time, and another guest's answer changes nothing.

use std::collections::HashSet;

use super::lines::{Component, Property};
use super::report::{Effect, Fault, Report};

/// Fewer invitations than this may have a guest in common by chance.
const FEWEST_INVITATIONS: usize = 3;

/// What is known about the owner from outside the file.
#[derive(Debug, Clone, Copy, Default)]
pub struct OwnerHints<'a> {
    /// The email addresses that the user gave.
    pub addresses: &'a [String],
    /// Without its extension. Google names an export after the calendar's address.
    pub file_name: &'a str,
}

/// The owner's addresses, in lower case.
pub struct Owner(HashSet<String>);

fn plain(address: &str) -> String {
    let address = address.trim().to_lowercase();
    address.strip_prefix("mailto:").unwrap_or(&address).trim().to_owned()
}

/// iCloud gives a path as the value, and the address in a parameter.
fn address(person: &Property) -> String {
    plain(person.parameter("EMAIL").filter(|_| !person.value.contains('@')).unwrap_or(&person.value))
}

fn stays_away(guest: &Property) -> bool {
    let answer = guest.parameter("PARTSTAT").unwrap_or_default();
    answer.eq_ignore_ascii_case("DECLINED") || answer.eq_ignore_ascii_case("DELEGATED")
}

fn people(event: &Component) -> impl Iterator<Item = &Property> {
    event.all("ATTENDEE").chain(event.all("ORGANIZER"))
}

impl Owner {
    pub fn of(calendar: &Component, hints: OwnerHints, report: &mut Report) -> Self {
        let events = || calendar.parts("VEVENT");
        let mut declined = events().filter_map(|event| event.all("ATTENDEE").find(|guest| stays_away(guest)));
        let Some(first_declined) = declined.next() else { return Self(HashSet::new()) };
        let mut owner: HashSet<_> = hints.addresses.iter().map(|it| plain(it)).collect();
        if owner.is_empty() {
            owner = named_by_the_file(calendar, hints.file_name);
        }
        if owner.is_empty() {
            let namesake = guest_with_its_name(calendar).map(|guest| (guest, key!("calendar.owner_by_name")));
            let ever_present = || Some((guest_of_every_invitation(calendar)?, key!("calendar.owner_assumed")));
            let reason = match namesake.or_else(ever_present) {
                Some((guest, why)) => {
                    let reason = tr!(why, address = crate::text::quoted(&guest));
                    owner.insert(guest);
                    reason
                }
                None => tr!("calendar.owner_unknown", count = 1 + declined.count()),
            };
            report.note(Effect::Assumed, Fault { line: first_declined.line, reason });
        }
        Self(owner)
    }

    /// One who was invited at two addresses has declined only if neither has accepted.
    pub fn has_declined(&self, event: &Component) -> bool {
        let answers = || event.all("ATTENDEE").filter(|guest| self.0.contains(&address(guest)));
        let accepts =
            |guest: &Property| guest.parameter("PARTSTAT").is_some_and(|it| it.eq_ignore_ascii_case("ACCEPTED"));
        !self.0.is_empty() && answers().any(stays_away) && !answers().any(accepts)
    }
}

/// Outlook writes `X-OWNER`. Google calls a calendar by its owner's address.
fn named_by_the_file(calendar: &Component, file_name: &str) -> HashSet<String> {
    if let Some(owner) = calendar.get("X-OWNER") {
        return HashSet::from([address(owner)]);
    }
    let everyone = || calendar.parts("VEVENT").flat_map(people);
    let title = calendar.title().unwrap_or_default().to_lowercase();
    let file_name = file_name.to_lowercase();
    let words: HashSet<_> = title.split(|c: char| c.is_whitespace() || "()<>[]（）".contains(c)).collect();
    let is_named = |address: &String| {
        let before = file_name.strip_suffix(address.as_str());
        words.contains(address.as_str()) || before.is_some_and(|it| it.is_empty() || it.ends_with('_'))
    };
    let found: HashSet<_> = everyone().map(address).filter(|it| it.contains('@') && is_named(it)).collect();
    if found.is_empty() && title.contains('@') && words.len() == 1 {
        return HashSet::from([title]);
    }
    if found.len() == 1 { found } else { HashSet::new() }
}

/// Feishu calls a calendar by its owner's name, but anyone may call one after a client or a child.
fn guest_with_its_name(calendar: &Component) -> Option<String> {
    let title = calendar.title()?.to_lowercase();
    let has_the_name = |person: &&Property| person.parameter("CN").is_some_and(|it| it.to_lowercase() == title);
    let mut found = calendar.parts("VEVENT").flat_map(people).filter(has_the_name).map(address);
    found.next().filter(|first| found.all(|other| other == *first))
}

/// The one person in all events with guests, if different people have sent them.
fn guest_of_every_invitation(calendar: &Component) -> Option<String> {
    let invitations: Vec<_> = calendar.parts("VEVENT").filter(|event| event.get("ATTENDEE").is_some()).collect();
    let distinct: HashSet<_> = invitations.iter().filter_map(|event| event.get("UID")).map(|it| &it.value).collect();
    let each = invitations.iter().map(|event| people(event).map(address).collect::<HashSet<_>>());
    let common = each.reduce(|common, people| &common & &people)?;
    let senders: HashSet<_> = invitations.iter().filter_map(|event| event.get("ORGANIZER")).map(address).collect();
    let is_evidence =
        common.len() == 1 && distinct.len() >= FEWEST_INVITATIONS && senders.difference(&common).count() > 1;
    common.into_iter().next().filter(|_| is_evidence)
}
