//! Choosing the time of a counter or a move: one of three free slots, or the user's own words.

use chrono::Local;

use super::form::{self, Draft, Purpose};
use super::{answer, polls};
use crate::error::Result;
use crate::language::when::{self, Options};
use crate::meetings::rules::{Meeting, Moment};
use crate::meetings::{self, Booking};
use crate::profile::Context;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::dialog::{Pick, Picker};

const ROWS: u16 = 4;

pub fn counter(app: &mut App, meeting: Meeting) {
    app.work_first(
        move |cx| Ok((meetings::suggest_slots(cx, &meeting)?, cx.person_at(&meeting.peer).name(), meeting)),
        |app, loaded| match loaded {
            Ok((slots, name, meeting)) => {
                choose(app, tr!("offer.counter_title", name = name), Purpose::Counter(Box::new(meeting)), slots);
            }
            Err(error) => app.show_error(&error),
        },
    );
}

/// A meeting has one attempt at another time at once, so any that is open shows instead.
pub fn move_meeting(app: &mut App, booking: Booking) {
    app.work_first(
        move |cx| {
            Ok((open_move(cx, &booking)?, meetings::slots_to_move(cx, &booking)?, booking.party(cx).name(), booking))
        },
        |app, loaded| match loaded {
            Ok((Some(Booking::Negotiated(open)), ..)) => answer::open(app, open.key, Action::AnswerMeeting),
            Ok((Some(Booking::Polled(open)), ..)) => polls::open(app, open.key),
            // A poll offers several times, which its form suggests.
            Ok((.., booking @ Booking::Polled(_))) => {
                let draft = Draft::instead_of(&booking, String::new());
                form::open(app, Purpose::Move(booking), draft);
            }
            Ok((_, slots, name, booking)) => {
                choose(app, tr!("offer.move_title", name = name), Purpose::Move(booking), slots);
            }
            Err(error) => app.show_error(&error),
        },
    );
}

fn open_move(cx: &Context, booking: &Booking) -> Result<Option<Booking>> {
    let now = chrono::Utc::now();
    let offers = meetings::current(cx)?.into_iter().filter(|it| it.state(now).is_open()).map(Booking::from);
    let polls = meetings::polls::current(cx)?.into_iter().filter(|it| it.takes_votes(now)).map(Booking::from);
    Ok(offers.chain(polls).find(|open| open.identity() == booking.identity()))
}

fn choose(app: &mut App, title: String, purpose: Purpose, slots: Vec<Moment>) {
    let search = move |app: &App, query: &str| picks(app, &purpose, &slots, query);
    app.open(Picker::new(app, title, tr!("offer.counter_hint"), search).max_rows(ROWS));
}

fn picks(app: &App, purpose: &Purpose, slots: &[Moment], query: &str) -> Vec<Pick> {
    let Some(earlier) = purpose.earlier() else { return Vec::new() };
    let pick = |label, words: String| {
        let purpose = purpose.clone();
        let draft = Draft::instead_of(&earlier, words);
        Pick::new(label, move |app| form::open(app, purpose, draft))
    };
    let now = app.now.local;
    if !query.is_empty() {
        let read = match earlier.time() {
            Some(time) => when::read_answer(query, &now, &time.with_timezone(&Local)),
            None => when::read_options(query, &now),
        };
        let preview = match read {
            Ok(Options::Times(spans)) if spans.len() == 1 => when::show(&spans[0].start.fixed_offset(), &now),
            _ => String::new(),
        };
        return vec![pick(query.to_owned(), query.to_owned()).aside(preview)];
    }
    let slot =
        |slot: &Moment| pick(when::show(slot, &now), slot.format("%Y-%m-%d %H:%M").to_string()).aside(tr!("week.free"));
    slots.iter().map(slot).chain([pick(tr!("offer.own_words"), String::new())]).collect()
}
