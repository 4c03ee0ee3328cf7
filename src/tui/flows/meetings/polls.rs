//! The user's steps in a poll, and the polls that wait to be reviewed.

use super::poll_dialog::PollDialog;
use crate::client::waiting;
use crate::error::{Error, Result};
use crate::meetings::polls::{self, Poll, PollKey};
use crate::profile::Context;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::meetings::polls::suggested_ticks;
use crate::tui::meetings::{PollEntry, shows_all_of_selected_poll};
use crate::tui::review::{Kind, Review};

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let now = chrono::Utc::now();
    let review = |poll: Poll| {
        let key = poll.key;
        Review::new(Kind::Poll, format!("{} {:?}", key.0, poll.task(now)), move |app| open(app, key))
    };
    Ok(waiting::polls(cx)?.into_iter().map(review).collect())
}

/// Runs a poll action on the current poll. One key answers only what its card shows, and otherwise the dialog opens.
pub fn act(app: &mut App, action: Action) {
    let Some(poll) = app.current_poll() else { return };
    let key = poll.key;
    let now = app.now.local.to_utc();
    let is_in_view = match app.visible_chat() {
        Some(open) => app.shows_messages() && open.shows_all_of(poll.last_message),
        None => shows_all_of_selected_poll(app),
    };
    let Some(entry) = app.meetings.poll(key).filter(|_| is_in_view).cloned() else { return open(app, key) };
    let ticks = suggested_ticks(poll, &entry.fits, now).filter(|ticks| ticks.contains(&true));
    let is_free = entry.fits.iter().any(|fit| Some(fit.time) == poll.decision() && fit.clashes.is_empty());
    match (action, ticks) {
        (Action::Vote, Some(ticks)) => vote(app, entry, &ticks),
        (Action::Attend, _) if is_free => attend(app, entry, true),
        _ => open(app, key),
    }
}

pub fn open(app: &mut App, key: PollKey) {
    let now = app.now.local.to_utc();
    app.work_first(
        move |cx| {
            let poll = polls::get(cx, key)?;
            polls::note_decisions_shown(cx, poll.decision().map(|_| key));
            Ok((PollEntry::of(cx, poll, now)?, cx.roster()))
        },
        |app, loaded| match loaded {
            Ok((entry, roster)) => app.open(PollDialog::new(entry, roster, app.now.local)),
            Err(error) => app.show_error(&error),
        },
    );
}

pub(super) fn take_step(app: &mut App, done: String, step: impl FnOnce(&Context) -> Result<()> + Send + 'static) {
    app.work_first(step, |app, taken| match taken {
        Ok(()) => app.show_toast(done),
        Err(error) => app.show_error(&error),
    });
}

/// Only a clash that the user was shown is overridden.
fn has_seen_every_clash(cx: &Context, shown: &PollEntry) -> Result<bool> {
    let fits = polls::fits(cx, &shown.poll)?;
    Ok(fits.iter().zip(&shown.fits).all(|(now, seen)| now.clashes.iter().all(|clash| seen.clashes.contains(clash))))
}

pub(super) fn vote(app: &mut App, shown: PollEntry, ticks: &[bool]) {
    let chosen: Vec<_> = (0..ticks.len()).filter(|index| ticks[*index]).collect();
    take_step(app, tr!("poll_dialog.voted"), move |cx| {
        // After the decision the same ticks would answer another question: whether the user is coming.
        if polls::get(cx, shown.poll.key)?.decision().is_some() {
            return Err(Error::failed(phrase!("poll_dialog.decided_meanwhile")));
        }
        polls::vote(cx, shown.poll.key, Some(&chosen), has_seen_every_clash(cx, &shown)?).map(drop)
    });
}

pub(super) fn attend(app: &mut App, shown: PollEntry, is_coming: bool) {
    let done = tr!(if is_coming { key!("poll_dialog.booked") } else { key!("poll_dialog.declined") });
    take_step(app, done, move |cx| {
        polls::attend(cx, shown.poll.key, is_coming, "", has_seen_every_clash(cx, &shown)?).map(drop)
    });
}

pub(super) fn decide(app: &mut App, shown: PollEntry, index: usize) {
    take_step(app, tr!("poll_dialog.booked"), move |cx| {
        polls::decide(cx, shown.poll.key, index, has_seen_every_clash(cx, &shown)?).map(drop)
    });
}
