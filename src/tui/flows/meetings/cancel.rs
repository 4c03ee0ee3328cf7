//! Calling off a meeting or a poll, or dropping out of someone else's.

use chrono::{DateTime, Local};
use ratatui::text::Line;

use super::{answer, polls};
use crate::i18n::Key;
use crate::meetings::{self, Booking};
use crate::text;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form};
use crate::tui::theme::Theme;

const WIDTH: u16 = 62;
const LONGEST_TERMS: usize = 240;

/// The words of one kind of cancel.
#[derive(Clone, Copy)]
struct Wording {
    question: Key,
    effect: Key,
    button: Key,
    done: Key,
}

fn wording(booking: &Booking) -> Wording {
    let meeting = Wording {
        question: key!("cancel.question"),
        effect: key!("cancel.effect"),
        button: key!("cancel.button"),
        done: key!("cancel.done"),
    };
    match booking {
        Booking::Negotiated(_) => meeting,
        Booking::Polled(poll) if !poll.is_ours() => Wording {
            question: key!("cancel.drop_out_question"),
            effect: key!("cancel.drop_out_effect"),
            button: key!("poll_dialog.drop_out"),
            done: key!("poll_dialog.declined"),
        },
        Booking::Polled(poll) if poll.decision().is_some() => {
            Wording { effect: key!("cancel.effect_for_all"), ..meeting }
        }
        Booking::Polled(poll) => Wording {
            question: key!("cancel.poll_question"),
            effect: if poll.terms.replaces.is_some() { key!("cancel.move_effect") } else { key!("cancel.poll_effect") },
            ..meeting
        },
    }
}

fn terms(booking: &Booking, now: &DateTime<Local>) -> String {
    let terms = match booking {
        Booking::Negotiated(meeting) => meeting.brief(now),
        Booking::Polled(poll) => poll.terms.line(poll.decision(), now),
    };
    text::cut(&terms, LONGEST_TERMS).into_owned()
}

pub fn ask(app: &mut App, booking: Booking) {
    app.read(
        move |cx| Ok((booking.party(cx).name(), booking)),
        |app, (name, booking)| {
            let words = wording(&booking);
            let title = tr!(words.question, name = name);
            let terms = terms(&booking, &app.now.local);
            let body = move |width, theme: &Theme| {
                let effect = wrapped(&tr!(words.effect), width, theme.muted);
                [wrapped(&terms, width, theme.strong), effect].join(&Line::default())
            };
            let [plain, noted, watched] = [(); 3].map(|()| booking.clone());
            let dialog = Choice::new(title.clone(), body)
                .button(tr!(words.button), None, move |app| cancel(app, plain))
                .button(tr!("cancel.with_note"), Some('n'), move |app| ask_for_note(app, title, noted))
                .or_by_default(tr!("cancel.keep"));
            let reopen = move |app: &mut App| match booking {
                Booking::Negotiated(meeting) => answer::open(app, meeting.key, Action::MeetingReport),
                Booking::Polled(poll) => polls::open(app, poll.key),
            };
            app.open(dialog.wide(WIDTH).until(move |entry| answer::has_changed(&watched, entry), reopen));
        },
    );
}

fn ask_for_note(app: &mut App, title: String, booking: Booking) {
    let words = wording(&booking);
    let fields = Fields::default().required(tr!("cancel.note"), "", tr!("cancel.note_hint"));
    let introduction = terms(&booking, &app.now.local);
    let watched = booking.clone();
    let form = Form::new(title, fields, tr!(words.button), move |app, fields| {
        let [notes] = fields.values();
        let booking = booking.clone();
        app.submit(
            move |cx| meetings::cancel_booking(cx, &booking, &notes).map(drop),
            move |app, ()| app.show_toast(tr!(words.done)),
        );
    });
    app.open(form.introduced(introduction).until(move |entry| answer::has_changed(&watched, entry)));
}

fn cancel(app: &mut App, booking: Booking) {
    let done = tr!(wording(&booking).done);
    polls::take_step(app, done, move |cx| meetings::cancel_booking(cx, &booking, "").map(drop));
}
