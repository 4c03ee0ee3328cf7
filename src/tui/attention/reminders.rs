//! A meeting's reminder. It has a line of its own under the top bar, so that no other notice covers it.

use chrono::Local;

use super::excerpt;
use crate::api::event::{Event, LogEntry};
use crate::error::Result;
use crate::meetings::rules::Moment;
use crate::profile::Context;
use crate::time::Time;
use crate::tui::app::App;
use crate::tui::effect::Effect;
use crate::{api, meetings};

/// It stays until Esc, or until its meeting is over or off.
pub struct Reminder {
    id: String,
    /// Without the minutes that are left, which would soon be wrong.
    pub words: String,
    pub(super) until: Time,
}

impl App {
    pub(super) fn pass_on_reminders(&mut self, events: &[LogEntry]) {
        for entry in events {
            match (&entry.event, entry.event.notice()) {
                (Event::MeetingDue(due), Some(notice)) => {
                    let meeting = due.meeting.clone();
                    let load = move |cx: &Context| {
                        let is_private = cx.settings().notification_text == Some(false);
                        Ok((standing(cx, &meeting)?, if is_private { notice.source } else { notice.line }))
                    };
                    self.read(load, |app, (reminder, words)| {
                        if let Some(reminder) = reminder {
                            app.attention.reminders.push(reminder);
                            app.effects.push(Effect::Notify(excerpt(&words)));
                        }
                    });
                }
                (Event::MeetingCancelled(off) | Event::MeetingMoved(off) | Event::MeetingRevised(off), _) => {
                    self.attention.reminders.retain(|reminder| reminder.id != off.id);
                }
                _ => {}
            }
        }
    }
}

/// `None` if the meeting is no longer agreed.
fn standing(cx: &Context, meeting: &api::MeetingView) -> Result<Option<Reminder>> {
    let start = meeting.time.as_deref().and_then(|time| Moment::parse_from_rfc3339(time).ok());
    let Some(start) = start else { return Ok(None) };
    let until = start.to_utc() + chrono::Duration::minutes(meeting.duration_minutes.into());
    let found = meetings::agreed_between(cx, start.to_utc(), until)?.into_iter().find(|it| it.id() == meeting.id);
    let clock = start.with_timezone(&Local).format("%H:%M");
    Ok(found.map(|booking| {
        let words = tr!("agenda.reminder", time = clock, meeting = excerpt(&booking.description(cx)));
        Reminder { id: meeting.id.clone(), words, until }
    }))
}
