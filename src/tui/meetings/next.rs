//! The next meeting, in the few words that the top bar has room for.

use chrono::{DateTime, Datelike, Local, NaiveDate};

use crate::error::Result;
use crate::profile::Context;
use crate::time::Time;
use crate::{meetings, text};

const WIDEST_HEADING: usize = 32;
const WIDEST_SHORT_HEADING: usize = 12;

pub struct NextMeeting {
    start: DateTime<Local>,
    heading: String,
    /// A group's name may be a list of its members, so there the title says more.
    short_heading: String,
    /// When another takes its place.
    pub(super) until: Time,
}

impl NextMeeting {
    pub(super) fn load(cx: &Context) -> Result<Option<Self>> {
        Ok(meetings::next_meeting(cx)?.and_then(|booking| {
            let party = booking.party(cx);
            let name = party.name();
            Some(Self {
                start: booking.time()?.with_timezone(&Local),
                heading: booking.title().map_or_else(|| name.clone(), |title| format!("{title} · {name}")),
                short_heading: booking.title().filter(|_| party.group().is_some()).map_or(name, str::to_owned),
                until: meetings::is_next_until(&booking)?,
            })
        }))
    }

    /// The fullest first.
    pub fn wordings(&self, today: NaiveDate) -> [String; 4] {
        let clock = self.start.format("%H:%M");
        let day = match (self.start.date_naive() - today).num_days() {
            ..=0 => None,
            1..7 => Some(text::dates::weekday(self.start.weekday())),
            _ => Some(text::dates::date(self.start.date_naive(), today)),
        };
        // The hour alone would pass for today's.
        let (time, shortest) = match day {
            Some(day) => (format!("◆ {day} {clock}"), format!("◆ {day}")),
            None => (format!("◆ {clock}"), clock.to_string()),
        };
        let with = |words: &str, most| format!("{time} {}", text::cut(&text::inert_line(words), most));
        [with(&self.heading, WIDEST_HEADING), with(&self.short_heading, WIDEST_SHORT_HEADING), time.clone(), shortest]
    }
}
