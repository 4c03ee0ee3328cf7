//! What the log has to tell the user, for front ends that do not follow all of it.

use crate::api::event::{Event, EventType};
use crate::error::Result;
use crate::profile::Context;

/// The warnings and the market's summaries logged after `position`, which is moved past them.
pub fn warnings_after(cx: &Context, position: &mut i64) -> Result<Vec<Event>> {
    events_after(cx, &[EventType::Warned, EventType::EnvelopeUnopened, EventType::MarketReported], position)
}

/// As [`warnings_after`], for what workflows and reminders tell the user.
pub fn notifications_after(cx: &Context, position: &mut i64) -> Result<Vec<String>> {
    let events = events_after(cx, &[EventType::Notified, EventType::MeetingDue], position)?;
    Ok(events.iter().filter_map(Event::notice).map(|notice| notice.line).collect())
}

fn events_after(cx: &Context, types: &[EventType], position: &mut i64) -> Result<Vec<Event>> {
    let (events, last) = cx.read(|db| {
        let mut events = Vec::new();
        for event_type in types {
            events.extend(db.events_of_type(*event_type, *position)?);
        }
        Ok((events, db.last_event()?))
    })?;
    *position = last;
    // A warning may name anybody.
    Ok(if cx.visibility()?.is_narrowed() { Vec::new() } else { events })
}
