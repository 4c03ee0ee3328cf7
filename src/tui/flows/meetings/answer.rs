//! An incoming offer's dialog, the questions before a move that ends a negotiation, and the report.

use ratatui::text::Line;

use super::offer;
use crate::api::MeetingView;
use crate::api::event::{Event, EventType, LogEntry};
use crate::error::Result;
use crate::meetings;
use crate::meetings::Answer;
use crate::meetings::rules::{MAX_ROUNDS, Meeting};
use crate::meetings::wire::MoveType;
use crate::profile::Context;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;
use crate::tui::meetings::Entry;
use crate::tui::review::Review;

const WIDTH: u16 = 62;

/// A stranger's offer opens nothing by itself: it waits with their request.
pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let is_for_me = |it: &Meeting| cx.person_at(&it.peer).contact.is_some();
    let review = |meeting: Meeting| {
        let id = format!("{} {}", meeting.key.0, meeting.round());
        Review::new("meeting", id, move |app| open(app, &meeting, Action::AnswerMeeting))
    };
    Ok(meetings::awaiting_answer(cx)?.into_iter().filter(is_for_me).map(review).collect())
}

/// Runs a meeting action on the current meeting.
pub fn act(app: &mut App, action: Action) {
    if let Some(meeting) = app.current_meeting().cloned() {
        open(app, &meeting, action);
    }
}

fn open(app: &mut App, meeting: &Meeting, action: Action) {
    let key = meeting.key;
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
                Action::CounterMeeting => offer::counter(app, entry),
                _ if entry.meeting.allows(MoveType::Reject, now) => decide(app, entry),
                _ => report(app, entry),
            },
        },
    );
}

/// The open offer, and a closing sentence.
fn showing(app: &App, title: String, entry: &Entry, closing: String) -> Choice {
    let watched = entry.meeting.clone();
    let reopened = entry.meeting.clone();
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
    let reload = move |app: &mut App| open(app, &reopened, Action::AnswerMeeting);
    dialog.wide(WIDTH).until(move |entry| has_moved(&watched, entry), reload)
}

/// Whether the event tells of a later move in this negotiation, of one that was undone, or of its expiry.
fn has_moved(meeting: &Meeting, entry: &LogEntry) -> bool {
    let is_later = matches!(entry.event, Event::MeetingExpired(_) | Event::MeetingRevised(_))
        || entry.message > Some(meeting.last_message);
    entry.event.payload::<MeetingView>().is_some_and(|moved| moved.id == meeting.id.0) && is_later
}

fn decide(app: &mut App, entry: Entry) {
    let allows = |kind| entry.meeting.allows(kind, app.now.local.to_utc());
    let last = (entry.meeting.round() == MAX_ROUNDS).then(|| tr!("offer.last_round"));
    let first = tr!(if allows(MoveType::Accept) { key!("offer.final") } else { key!("offer.cannot_accept") });
    let closing = [first].into_iter().chain(last).collect::<Vec<_>>().join("\n");
    let mut dialog = showing(app, tr!("offer.title", name = entry.person.name()), &entry, closing);
    let with = |callback: fn(&mut App, Entry)| {
        let entry = entry.clone();
        move |app: &mut App| callback(app, entry)
    };
    // No single letter makes a move that cannot be taken back.
    if allows(MoveType::Accept) {
        dialog = dialog.button(tr!("offer.accept"), None, with(|app, entry| end(app, entry, MoveType::Accept)));
    }
    if allows(MoveType::Counter) {
        dialog = dialog.button(tr!("offer.counter"), Some('c'), with(offer::counter));
    }
    let reject = with(|app, entry| ask(app, entry, MoveType::Reject));
    app.open(dialog.button(tr!("offer.reject"), Some('x'), reject).or_by_default(tr!("review.later")));
}

fn ask(app: &mut App, entry: Entry, kind: MoveType) {
    let [question, closing, button] = match kind {
        MoveType::Accept => [key!("offer.accept_question"), key!("offer.final"), key!("offer.accept")],
        MoveType::Withdraw => [key!("offer.withdraw_question"), key!("offer.withdraw_ends"), key!("offer.withdraw")],
        _ => [key!("offer.reject_question"), key!("offer.reject_ends"), key!("offer.reject")],
    };
    let dialog = showing(app, tr!(question, name = entry.person.name()), &entry, tr!(closing));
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
    let reopened = entry.meeting.clone();
    let dialog = Choice::new(title, move |width, theme| entry.card(now, theme).report(width));
    let notice = tr!(if watched.has_unsent { key!("offer.undone") } else { key!("dialog.overtaken") });
    let is_revised = move |entry: &LogEntry| entry.event.is(EventType::MeetingRevised) && has_moved(&watched, entry);
    let dialog = dialog.until_with_message(notice, is_revised, move |app| open(app, &reopened, Action::AnswerMeeting));
    app.open(dialog.wide(WIDTH).or(tr!("dialog.close_button")));
}
