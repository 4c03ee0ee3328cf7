//! From a sentence in the palette, or from nothing, to the form.

use super::form::{self, Draft, Purpose};
use crate::meetings;
use crate::meetings::rules::{Part, Sentence};
use crate::meetings::{Booking, Plan};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::dialog::Pick;
use crate::tui::view::View;

/// With one of these a query is about a meeting even before it has a time or a place.
const WORDS_OF_MEETING: [&str; 3] = ["约", "meet ", " with "];

/// A query that starts with one of these, or in Chinese ends with it, is about a meeting that there already is.
const WORDS_OF_CHANGE: [(&str, Action); 8] = [
    ("cancel", Action::CancelMeeting),
    ("call off", Action::CancelMeeting),
    ("取消", Action::CancelMeeting),
    ("move", Action::MoveMeeting),
    ("reschedule", Action::MoveMeeting),
    ("postpone", Action::MoveMeeting),
    ("改期", Action::MoveMeeting),
    ("推迟", Action::MoveMeeting),
];

/// The palette's row for a query that reads as a sentence about a meeting.
pub fn pick(app: &App, query: &str) -> Option<Pick> {
    if let Some(action) = change_asked_for(query) {
        return Some(pick_to_change(app, query, action));
    }
    if !is_a_sentence(app, query) {
        return None;
    }
    let query = query.to_owned();
    let read = move |app: &mut App| {
        app.work_first(
            move |cx| meetings::plan(cx, &query),
            |app, plan| match plan {
                Ok(plan) => propose_plan(app, plan),
                Err(error) => app.show_error(&error),
            },
        );
    };
    Some(Pick::new(tr!("offer.palette"), read).detail(tr!("offer.palette_detail")))
}

fn change_asked_for(query: &str) -> Option<Action> {
    let lowered = query.to_lowercase();
    let says = |words: &str| {
        let starts =
            lowered.strip_prefix(words).is_some_and(|rest| !rest.starts_with(|it: char| it.is_ascii_alphabetic()));
        starts || (!words.is_ascii() && (lowered.starts_with(words) || lowered.ends_with(words)))
    };
    WORDS_OF_CHANGE.into_iter().find(|(words, _)| says(words)).map(|(_, action)| action)
}

/// The meeting at hand, unless the query names somebody else. Any other is chosen in the Meetings view.
fn pick_to_change(app: &App, query: &str, action: Action) -> Pick {
    let is_with = |booking: &Booking, name: &str| match booking {
        Booking::Polled(poll) => poll.group.name == name,
        Booking::Negotiated(_) => app.visible_chat().is_some_and(|open| open.chat.party.name() == name),
    };
    let is_meant = |booking: &Booking| names_in(app, query).iter().all(|name| is_with(booking, name));
    match app.booking_for(action).filter(is_meant) {
        Some(booking) => {
            let title = booking.title().unwrap_or_default().to_owned();
            Pick::new(action.description(), move |app| app.perform(action)).detail(title)
        }
        None => Pick::new(Action::ShowMeetings.description(), |app| app.show_view(View::Meetings))
            .detail(tr!("offer.palette_choose")),
    }
}

/// The contacts and groups that a longer query names.
fn names_in<'a>(app: &'a App, query: &str) -> Vec<&'a str> {
    let lowered = query.to_lowercase();
    let contacts = app.roster().contacts().flat_map(|it| std::iter::once(&it.name).chain(&it.aliases));
    let groups = app.chats.list.chats().filter_map(|chat| Some(&chat.party.group()?.name));
    let is_named = |name: &&str| name.len() < query.len() && lowered.contains(&name.to_lowercase());
    contacts.chain(groups).map(String::as_str).filter(is_named).collect()
}

/// One part of a meeting alone, such as a name or a day, is an ordinary query.
fn is_a_sentence(app: &App, query: &str) -> bool {
    let lowered = query.to_lowercase();
    if WORDS_OF_MEETING.iter().any(|word| lowered.contains(word)) {
        return true;
    }
    let names = names_in(app, query);
    let read = Sentence::read(query, &app.now.local, &names);
    let has_time = !read.time_words.is_empty() || read.doubts.iter().any(|doubt| doubt.part == Part::Time);
    // Any capitalised word may be taken for a person, so without a time it has to be a known one.
    let has_person = read.people.iter().any(|person| has_time || names.contains(&person.as_str()));
    let parts = [has_time, has_person, read.title.is_some(), has_time && read.place.is_some()];
    parts.into_iter().filter(|is_there| *is_there).count() >= 2
}

pub fn propose(app: &mut App) {
    propose_plan(app, Plan::default());
}

/// A plan that names nobody is for the conversation that shows.
fn propose_plan(app: &mut App, mut plan: Plan) {
    let mut chosen = Vec::new();
    if plan.people.is_empty()
        && plan.question(Part::Person).is_none()
        && let Some(open) = app.visible_chat().filter(|open| open.chat.party.can_be_written_to())
    {
        plan.people.push(open.chat.party.name());
        chosen.push(open.chat.party.clone());
    }
    form::open(app, Purpose::New { chosen }, Draft::of(&plan));
}
