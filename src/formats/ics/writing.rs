//! Writing meetings as a calendar file.

use std::collections::HashSet;

use chrono::Duration;
use sha2::{Digest, Sha256};

use super::UID_ENDING;
use crate::text;
use crate::time::Time;

const OPENING: &str = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Ocean Chat//Meetings//EN\r\n";
/// A calendar must hold at least one component.
const FILLING: &str = "BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n\
                       TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n";
const LONGEST_LINE_BYTES: usize = 75;

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Booking {
    /// Whatever tells this meeting from all others for good. Its UID comes from this, so that a calendar program
    /// updates the event when a later export is imported.
    pub identity: String,
    /// A calendar program takes an event with a known UID only if this has grown.
    pub sequence: u32,
    pub is_cancelled: bool,
    pub title: String,
    pub start: Time,
    pub end: Time,
    pub place: String,
    pub notes: String,
}

/// Whether `file` is an export of ours in which every event is one of the bookings with these identities.
pub fn holds_only(file: &[u8], identities: impl Iterator<Item = String>) -> bool {
    let known: HashSet<String> = identities.map(|identity| format!("UID:{}", uid(&identity))).collect();
    let file = String::from_utf8_lossy(file);
    let events = file.lines().filter(|line| *line == "BEGIN:VEVENT").count();
    file.starts_with(OPENING) && file.lines().filter(|line| known.contains(*line)).count() == events
}

fn uid(identity: &str) -> String {
    let digest: String = Sha256::digest(identity).iter().take(16).map(|it| format!("{it:02x}")).collect();
    digest + UID_ENDING
}

/// Each event that stands has an alarm so long before it.
pub fn write(bookings: &[Booking], alarm: Option<Duration>, now: Time) -> String {
    let stamp = |at: Time| at.format("%Y%m%dT%H%M%SZ").to_string();
    let mut file = OPENING.to_owned() + if bookings.is_empty() { FILLING } else { "" };
    for booking in bookings {
        let mut properties = vec![
            ("BEGIN", "VEVENT".to_owned()),
            ("UID", uid(&booking.identity)),
            ("DTSTAMP", stamp(now)),
            ("SEQUENCE", booking.sequence.to_string()),
            ("DTSTART", stamp(booking.start)),
            ("DTEND", stamp(booking.end)),
            ("SUMMARY", escaped(&booking.title)),
            ("LOCATION", escaped(&booking.place)),
            ("DESCRIPTION", escaped(&booking.notes)),
            ("STATUS", if booking.is_cancelled { "CANCELLED" } else { "CONFIRMED" }.to_owned()),
        ];
        if let Some(lead) = alarm.filter(|_| !booking.is_cancelled) {
            properties.extend([
                ("BEGIN", "VALARM".to_owned()),
                ("ACTION", "DISPLAY".to_owned()),
                ("DESCRIPTION", escaped(&booking.title)),
                ("TRIGGER", format!("-PT{}M", lead.num_minutes())),
                ("END", "VALARM".to_owned()),
            ]);
        }
        properties.push(("END", "VEVENT".to_owned()));
        let properties = properties.into_iter().filter(|(_, value)| !value.is_empty());
        for (name, value) in properties {
            push_folded(&mut file, &format!("{name}:{value}"));
        }
    }
    file + "END:VCALENDAR\r\n"
}

fn escaped(words: &str) -> String {
    text::inert(words).replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,").replace('\n', "\\n")
}

fn push_folded(file: &mut String, line: &str) {
    let mut used = 0;
    for character in line.chars() {
        if used + character.len_utf8() > LONGEST_LINE_BYTES {
            file.push_str("\r\n ");
            used = 1;
        }
        file.push(character);
        used += character.len_utf8();
    }
    file.push_str("\r\n");
}
