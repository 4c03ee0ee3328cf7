//! Writing agreed meetings as a calendar file.

use sha2::{Digest, Sha256};

use super::UID_ENDING;
use crate::chat::Time;
use crate::text;

const OPENING: &str = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Ocean Chat//Meetings//EN\r\n";
/// A calendar must hold at least one component.
const FILLING: &str = "BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n\
                       TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n";
const LONGEST_LINE_BYTES: usize = 75;

pub struct Booking {
    /// Whatever tells this meeting from all others for good. Its UID comes from this, so that a calendar program
    /// updates the event when a later export is imported.
    pub identity: String,
    pub title: String,
    pub start: Time,
    pub end: Time,
    pub place: String,
    pub notes: String,
}

pub fn was_written_here(start_of_file: &[u8]) -> bool {
    start_of_file.starts_with(OPENING.as_bytes())
}

pub fn write(bookings: &[Booking], now: Time) -> String {
    let stamp = |at: Time| at.format("%Y%m%dT%H%M%SZ").to_string();
    let mut file = OPENING.to_owned() + if bookings.is_empty() { FILLING } else { "" };
    for booking in bookings {
        let digest: String = Sha256::digest(&booking.identity).iter().take(16).map(|it| format!("{it:02x}")).collect();
        let properties = [
            ("BEGIN", "VEVENT".to_owned()),
            ("UID", digest + UID_ENDING),
            ("DTSTAMP", stamp(now)),
            ("DTSTART", stamp(booking.start)),
            ("DTEND", stamp(booking.end)),
            ("SUMMARY", escaped(&booking.title)),
            ("LOCATION", escaped(&booking.place)),
            ("DESCRIPTION", escaped(&booking.notes)),
            ("STATUS", "CONFIRMED".to_owned()),
            ("END", "VEVENT".to_owned()),
        ];
        let properties = properties.into_iter().filter(|(_, value)| !value.is_empty());
        properties.for_each(|(name, value)| push_folded(&mut file, &format!("{name}:{value}")));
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
