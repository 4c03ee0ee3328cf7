//! From a file's bytes to its busy events. An entry that cannot be read is reported, and costs no other.

use super::events::{Event, EventReader};
use super::lines::{self, Component, Property};
use super::owner::{Owner, OwnerHints};
use super::report::{Effect, Fault, Reason, Report};
use super::zone_reader::ZoneReader;
use super::{Calendar, Origin, nesting, versions};
use crate::text::{self, Encoding};

/// The calendar, or why none of it can be used.
pub fn read(bytes: Vec<u8>, named: Option<&'static Encoding>, hints: OwnerHints) -> Result<Calendar, String> {
    let at_line = |Fault { line, reason }| tr!("calendar.at_line", line = line, reason = reason);
    let bytes = if text::has_ascii_lines(&bytes, named) { lines::join_folds(&bytes) } else { bytes };
    let decoded = text::decode_export(&bytes, named);
    let mut report = Report::default();
    if let Some(damage) = decoded.damage() {
        let reason = tr!("calendar.broken_text", encoding = decoded.encoding.name());
        report.note(Effect::Assumed, Fault { line: damage.line, reason });
    }
    let text = decoded.text.replace("\r\n", "\n");
    let calendars = nesting::read(&text, &mut report).map_err(at_line)?;
    if calendars.is_empty() {
        return Err(what_it_is_instead(&bytes, &text));
    }

    let mut zones = ZoneReader::new(&calendars);
    let events = events_in(&calendars, &mut zones, hints, &mut report);
    let is_cut_short = calendars.iter().any(|it| it.fault.is_some());
    // Such a file must not take the place of an earlier export that could be read.
    if events.is_empty() && (report.skipped > 0 || is_cut_short) {
        let notes = report.notes.iter().take(5);
        let lines: Vec<_> = notes.map(|it| at_line(Fault { line: it.line, reason: it.cause.clone() })).collect();
        return Err(lines.join("\n"));
    }
    let uids = events.iter().filter_map(|event| event.series.uid.clone()).collect();
    let series = versions::settle(events, &zones, &mut report);
    let id = calendars.iter().find_map(|it| it.get("X-WR-RELCALID").or(it.get("UID"))).map(Property::text);
    Ok(Calendar {
        name: calendars.iter().find_map(Component::title),
        zones: zones.finish(&series, &mut report),
        series,
        report,
        uids,
        is_cut_short,
        origin: Origin { id, ..Origin::default() },
        encoding: text::unusual_encoding(decoded.encoding),
    })
}

fn events_in<'a>(
    calendars: &'a [Component],
    zones: &mut ZoneReader<'a>,
    hints: OwnerHints,
    report: &mut Report,
) -> Vec<Event> {
    let mut reader = EventReader::new(zones, report);
    let mut events = Vec::new();
    for calendar in calendars {
        reader.zones.enter(calendar);
        let owner = Owner::of(calendar, hints, reader.report);
        let is_cancellation = calendar.says("METHOD", "CANCEL");
        for part in &calendar.children {
            let read = match part.name.as_str() {
                "VEVENT" => reader.event(part, why_free(part, &owner, is_cancellation)).map(|event| vec![event]),
                "VFREEBUSY" => reader.periods(part),
                "VTIMEZONE" => continue,
                _ => {
                    reader.report.leave_out(Reason::NotAnEvent);
                    continue;
                }
            };
            match read {
                Ok(read) => events.extend(read),
                Err(fault) => reader.report.note(Effect::Skipped, with_title(fault, part)),
            }
        }
    }
    events
}

fn why_free(event: &Component, owner: &Owner, is_cancellation: bool) -> Option<Reason> {
    if is_cancellation || event.says("STATUS", "CANCELLED") || event.says("STATUS", "CANCELED") {
        Some(Reason::Cancelled)
    } else if owner.has_declined(event) {
        Some(Reason::Declined)
    } else if event.says("TRANSP", "TRANSPARENT") || event.says("X-MICROSOFT-CDO-BUSYSTATUS", "FREE") {
        Some(Reason::Free)
    } else {
        None
    }
}

/// The user knows an event by its title, not by its line.
fn with_title(fault: Fault, event: &Component) -> Fault {
    let Some(title) = event.get("SUMMARY") else { return fault };
    let reason = tr!("calendar.in_event", reason = fault.reason, title = lines::excerpt(&title.text(), 30));
    Fault { reason, ..fault }
}

fn what_it_is_instead(bytes: &[u8], text: &str) -> String {
    let start = text.trim_start().chars().take(200).collect::<String>().to_ascii_lowercase();
    tr!(if start.is_empty() {
        key!("calendar.is_empty")
    } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b") {
        key!("calendar.is_packed")
    } else if start.starts_with("begin:vcard") {
        key!("calendar.is_contacts")
    } else if start.starts_with("<!doctype html") || start.contains("<html") {
        key!("calendar.is_web_page")
    } else {
        key!("calendar.not_a_calendar")
    })
}
