//! The time that is taken in a window. Repeats are worked out as they are read, since years of them may be millions.

use std::collections::HashSet;
use std::rc::Rc;

use chrono::Local;
use itertools::Itertools;

use super::availability::{Busy, Source};
use super::bookings::{Booking, once_agreed_in};
use super::rules::State;
use super::store::calendar::ImportedEvents;
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::time::Time;

/// The agreed meetings and imported events that touch a window.
pub struct BusyTimes {
    from: Time,
    to: Time,
    meetings: Vec<Taken>,
    imported: Vec<ImportedEvents>,
    /// An event from our own export is left out if it has one of these spans, since the meeting itself knows better
    /// whether it still stands.
    ours: HashSet<(Time, Time)>,
    hides_events: bool,
}

/// A [`Busy`] that shares its words with the other instances of its event.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Taken {
    span: (Time, Time),
    details: Rc<Details>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Details {
    title: String,
    source: Source,
}

impl Details {
    /// For a caller who may know only that the time is taken.
    fn hidden() -> Self {
        Self { title: tr!("calendar.busy"), source: Source::Calendar(String::new()) }
    }
}

impl Busy {
    pub(super) fn without_details(self) -> Self {
        let Details { title, source } = Details::hidden();
        Self { title, source, ..self }
    }
}

impl BusyTimes {
    /// `own` is the identity of a meeting to leave out.
    pub(super) fn read(cx: &Context, db: &Db, from: Time, to: Time, own: Option<&str>) -> Result<Self> {
        let span_of = |booking: &Booking| Some((booking.time()?.to_utc(), booking.end()?.to_utc()));
        let bookings = once_agreed_in(db, from, to)?;
        let visibility = cx.visibility()?;
        let mut meetings = Vec::new();
        for booking in bookings.iter().filter(|it| it.state(db.now) == State::Agreed && own != Some(&it.identity())) {
            let details = if visibility.includes(booking.conversation().as_str()) {
                Details { title: booking.description(cx), source: Source::Meeting(booking.id().to_owned()) }
            } else {
                Details::hidden()
            };
            meetings.extend(span_of(booking).map(|span| Taken { span, details: Rc::new(details) }));
        }
        meetings.sort();
        let imported = db.imported_events(from, to)?;
        let ours = bookings.iter().filter_map(span_of).collect();
        Ok(Self { from, to, meetings, imported, ours, hides_events: visibility.is_narrowed() })
    }

    /// In order.
    pub fn iter(&self) -> impl Iterator<Item = Busy> {
        self.after(0)
    }

    /// As [`Self::iter`], without the first so many.
    pub fn after(&self, skipped: usize) -> impl Iterator<Item = Busy> {
        self.taken().skip(skipped).map(|Taken { span: (start, end), details }| Busy {
            start,
            end,
            title: details.title.clone(),
            source: details.source.clone(),
        })
    }

    pub fn count(&self) -> usize {
        self.taken().count()
    }

    fn taken(&self) -> impl Iterator<Item = Taken> {
        let mut lists: Vec<Box<dyn Iterator<Item = Taken>>> = vec![Box::new(self.meetings.iter().cloned())];
        for ImportedEvents { calendar, zones, series } in &self.imported {
            for series in series {
                let details = Rc::new(if self.hides_events {
                    Details::hidden()
                } else {
                    Details { title: series.shown_title(zones), source: Source::Calendar(calendar.clone()) }
                });
                let spans = series.spans(self.from, self.to, zones, &Local);
                let spans = spans.filter(|span| !(series.is_ours && self.ours.contains(span)));
                lists.push(Box::new(spans.map(move |span| Taken { span, details: details.clone() })));
            }
        }
        lists.into_iter().kmerge().dedup()
    }
}
