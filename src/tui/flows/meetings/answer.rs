//! An incoming offer's dialog, the questions before a move that ends a negotiation, and the report.

use ratatui::text::Line;

use super::{cancel, other_time};
use crate::api::MeetingView;
use crate::api::event::{Event, EventType, LogEntry};
use crate::client::waiting;
use crate::error::Result;
use crate::i18n::Key;
use crate::language::when;
use crate::meetings;
use crate::meetings::rules::{MAX_ROUNDS, Meeting, MeetingKey};
use crate::meetings::wire::MoveType;
use crate::meetings::{Answer, Booking};
use crate::profile::Context;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;
use crate::tui::meetings::Entry;
use crate::tui::review::{Kind, Review};

const WIDTH: u16 = 62;

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let review = |meeting: Meeting| {
        let id = format!("{} {}", meeting.key.0, meeting.round());
        Review::new(Kind::Meeting, id, move |app| open(app, meeting.key, Action::AnswerMeeting))
    };
    Ok(waiting::meeting_offers(cx)?.into_iter().map(review).collect())
}

/// Runs a meeting action on the current meeting.
pub fn act(app: &mut App, action: Action) {
    if let Some(key) = app.current_meeting().map(|meeting| meeting.key) {
        open(app, key, action);
    }
}

pub(super) fn open(app: &mut App, key: MeetingKey, action: Action) {
    let now = app.now.local.to_utc();
    app.work_first(
        move |cx| {
            let meeting = meetings::get(cx, key)?;
            meetings::note_moves_shown(cx, meeting.latest_moves());
            Entry::of(cx, meeting, now)
        },
        move |app, entry| match entry {
            Err(error) => app.show_error(&error),
            Ok(entry) if !entry.meeting.state(now).is_open() => report(app, entry),
            Ok(entry) => match action {
                Action::AcceptMeeting => ask(app, entry, MoveType::Accept),
                Action::RejectMeeting => ask(app, entry, MoveType::Reject),
                Action::WithdrawMeeting => ask(app, entry, MoveType::Withdraw),
                Action::CounterMeeting => other_time::counter(app, entry.meeting),
                _ if entry.meeting.allows(MoveType::Reject, now) => decide(app, entry),
                _ => report(app, entry),
            },
        },
    );
}

/// The open offer, and a closing sentence.
fn showing(app: &App, title: String, entry: &Entry, closing: String) -> Choice {
    let watched = entry.meeting.clone();
    let key = entry.meeting.key;
    let entry = entry.clone();
    let now = app.now.local;
    let dialog = Choice::new(title, move |width, theme| {
        let card = entry.card(now, theme);
        let opening = [Line::from(card.standing()), Line::default()];
        opening
            .into_iter()
            .chain(card.offer(width))
            .chain([Line::default()])
            .chain(wrapped(&closing, width, theme.muted))
            .collect()
    });
    let reload = move |app: &mut App| open(app, key, Action::AnswerMeeting);
    dialog.wide(WIDTH).until(move |entry| has_moved(&watched, entry), reload)
}

/// Whether the event changes where a negotiation, or a poll's meeting, stands.
pub(super) fn has_changed(booking: &Booking, entry: &LogEntry) -> bool {
    match (booking, &entry.event) {
        (Booking::Negotiated(meeting), _) => has_moved(meeting, entry),
        (_, Event::PollDecided(poll) | Event::PollCancelled(poll)) => {
            poll.id == booking.id() && entry.message > Some(booking.last_message())
        }
        (_, Event::MeetingMoved(off) | Event::MeetingCancelled(off)) => off.id == booking.id(),
        _ => false,
    }
}

/// Whether the event tells of a later move in this negotiation, of one that was undone, of its expiry, or of the end
/// of the meeting that it would move.
fn has_moved(meeting: &Meeting, entry: &LogEntry) -> bool {
    if let Event::MeetingMoved(off) | Event::MeetingCancelled(off) = &entry.event
        && meeting.ending.is_none()
        && meeting.moved_from.as_ref().is_some_and(|from| from.id.0 == off.id)
    {
        return true;
    }
    let is_later = matches!(entry.event, Event::MeetingExpired(_) | Event::MeetingRevised(_))
        || entry.message > Some(meeting.last_message);
    entry.event.payload::<MeetingView>().is_some_and(|moved| moved.id == meeting.id.0) && is_later
}

fn effect_of_accepting(meeting: &Meeting) -> Key {
    if meeting.moved_from.is_some() { key!("offer.move_final") } else { key!("offer.final") }
}

fn decide(app: &mut App, entry: Entry) {
    let allows = |kind| entry.meeting.allows(kind, app.now.local.to_utc());
    let last = (entry.meeting.round() == MAX_ROUNDS).then(|| tr!("offer.last_round"));
    let first =
        tr!(if allows(MoveType::Accept) { effect_of_accepting(&entry.meeting) } else { key!("offer.cannot_accept") });
    let closing = [first].into_iter().chain(last).collect::<Vec<_>>().join("\n");
    let title = if entry.meeting.moved_from.is_some() { key!("offer.asks_to_move") } else { key!("offer.title") };
    let mut dialog = showing(app, tr!(title, name = entry.person.name()), &entry, closing);
    let with = |callback: fn(&mut App, Entry)| {
        let entry = entry.clone();
        move |app: &mut App| callback(app, entry)
    };
    // No single letter makes a move that cannot be taken back.
    if allows(MoveType::Accept) {
        dialog = dialog.button(tr!("offer.accept"), None, with(|app, entry| end(app, entry, MoveType::Accept)));
    }
    if allows(MoveType::Counter) {
        dialog =
            dialog.button(tr!("offer.counter"), Some('c'), with(|app, entry| other_time::counter(app, entry.meeting)));
    }
    let reject = with(|app, entry| ask(app, entry, MoveType::Reject));
    app.open(dialog.button(tr!("offer.reject"), Some('x'), reject).or_by_default(tr!("review.later")));
}

fn ask(app: &mut App, entry: Entry, kind: MoveType) {
    let [question, closing, button] = match kind {
        MoveType::Accept => [key!("offer.accept_question"), effect_of_accepting(&entry.meeting), key!("offer.accept")],
        MoveType::Withdraw => [key!("offer.withdraw_question"), key!("offer.withdraw_ends"), key!("offer.withdraw")],
        _ => [key!("offer.reject_question"), key!("offer.reject_ends"), key!("offer.reject")],
    };
    let closing = match &entry.meeting.moved_from {
        Some(from) if kind == MoveType::Reject => tr!("offer.move_ends", time = when::show(&from.time, &app.now.local)),
        _ => tr!(closing),
    };
    let dialog = showing(app, tr!(question, name = entry.person.name()), &entry, closing);
    app.open(
        dialog.button(tr!(button), None, move |app| end(app, entry, kind)).or_by_default(tr!("dialog.cancel_button")),
    );
}

fn end(app: &mut App, entry: Entry, kind: MoveType) {
    let notes = String::new();
    let now = app.now.local.to_utc();
    let answer = match kind {
        MoveType::Accept => Answer::Accept { notes },
        MoveType::Withdraw => Answer::Withdraw { notes },
        _ => Answer::Reject { notes },
    };
    app.work_first(
        move |cx| {
            // Only a clash that the user was shown is overridden.
            let clashes = meetings::clashes_of(cx, &entry.meeting)?;
            let force = !clashes.is_empty() && clashes.iter().all(|clash| entry.clashes.contains(clash));
            Entry::of(cx, meetings::answer_offer(cx, &entry.meeting, &answer, force)?.0, now)
        },
        |app, ended| match ended {
            Ok(entry) => report(app, entry),
            Err(error) => app.show_error(&error),
        },
    );
}

fn report(app: &mut App, entry: Entry) {
    let title = tr!("offer.report", name = entry.person.name());
    let now = app.now.local;
    let watched = entry.meeting.clone();
    let key = entry.meeting.key;
    let mut dialog = Choice::new(title, move |width, theme| entry.card(now, theme).report(width));
    if watched.allows(MoveType::Cancel, now.to_utc()) {
        let [moved, cancelled] = [(); 2].map(|()| Booking::from(watched.clone()));
        dialog = dialog.button(tr!("offer.move"), Some('m'), move |app| other_time::move_meeting(app, moved)).button(
            tr!("offer.cancel"),
            Some('x'),
            move |app| cancel::ask(app, cancelled),
        );
    }
    let reload = move |app: &mut App| open(app, key, Action::AnswerMeeting);
    let dialog = dialog.wide(WIDTH).or_by_default(tr!("dialog.close_button"));
    let has_unsent = watched.has_unsent;
    app.open(dialog.until_told(
        move |entry| {
            let is_undone = has_unsent && entry.event.is(EventType::MeetingRevised);
            has_moved(&watched, entry)
                .then(|| tr!(if is_undone { key!("offer.undone") } else { key!("offer.changed") }))
        },
        reload,
    ));
}
