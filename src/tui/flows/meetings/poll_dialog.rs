//! A poll in a dialog. It follows the poll live, and offers the steps that are open to the user at that moment.

use std::sync::Arc;

use chrono::{DateTime, Local};
use crossterm::event::{KeyCode, KeyEvent};
use ratatui::text::Line;

use super::{cancel, other_time, polls};
use crate::meetings::polls::{Attendance, MOST_TIMES};
use crate::messaging::Party;
use crate::profile::roster::Roster;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::dialog::{Choice, Dialog, Flow, Hint, hint};
use crate::tui::keymap::Key;
use crate::tui::meetings::polls::{PollCard, suggested_ticks};
use crate::tui::meetings::{MeetingsView, PollEntry};
use crate::tui::theme::Theme;

const WIDTH: u16 = 68;

#[derive(Clone)]
struct Shown {
    entry: PollEntry,
    roster: Arc<Roster>,
    now: DateTime<Local>,
    cursor: usize,
    /// Once the user has changed any.
    ticks: Option<Vec<bool>>,
}

pub struct PollDialog {
    shown: Shown,
    /// Made again whenever that changes.
    choice: Choice,
}

impl Shown {
    fn is_open(&self) -> bool {
        self.entry.poll.takes_votes(self.now.to_utc())
    }

    fn unsent_ticks(&self) -> Option<Vec<bool>> {
        let PollEntry { poll, fits, .. } = &self.entry;
        let changed = self.ticks.clone().filter(|ticks| Some(ticks) != poll.own_ballot().as_ref());
        changed.or_else(|| suggested_ticks(poll, fits, self.now.to_utc()))
    }

    fn toggle(&mut self) {
        let poll = &self.entry.poll;
        let Some(mut ticks) = self.unsent_ticks().or_else(|| poll.own_ballot()) else { return };
        ticks[self.cursor] = !ticks[self.cursor] && poll.terms.times[self.cursor] > self.now;
        self.ticks = Some(ticks);
    }

    fn body(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let poll = &self.entry.poll;
        let mut card = PollCard::new(poll, &self.entry.fits, &self.roster, self.now, theme);
        card.ticks = self.unsent_ticks();
        card.cursor = Some(self.cursor);
        let mut lines = vec![Line::from(card.standing())];
        lines.extend(card.body(width));
        if self.is_open() {
            let closing = match &card.ticks {
                _ if poll.is_ours() => key!("poll_dialog.deciding"),
                Some(ticks) if !ticks.contains(&true) => key!("poll_dialog.nothing_ticked"),
                Some(_) if self.ticks.is_none() => key!("poll_dialog.suggested"),
                _ => key!("poll_dialog.voting"),
            };
            lines.push(Line::default());
            lines.extend(card.about(self.cursor, width));
            lines.extend(wrapped(&tr!(closing), width, theme.muted));
        }
        lines
    }

    /// A vote can be changed, so Enter sends it. For any other step Enter starts on the button that does nothing.
    fn choice(&self) -> Choice {
        let poll = &self.entry.poll;
        let now = self.now.to_utc();
        let body = self.clone();
        let title = Party::Group(poll.group.clone()).name();
        let mut dialog = Choice::new(title, move |width, theme| body.body(width, theme));
        let with = |step: fn(&mut App, PollEntry)| {
            let entry = self.entry.clone();
            move |app: &mut App| step(app, entry)
        };
        let call_off = with(|app, entry| cancel::ask(app, entry.poll.into()));
        let ticks = self.unsent_ticks().filter(|_| self.is_open());
        let has_ticks = ticks.is_some();
        let can_decide = self.is_open() && poll.is_ours();
        if can_decide {
            let (entry, index) = (self.entry.clone(), self.cursor);
            dialog = dialog.button(tr!("poll_dialog.decide"), None, move |app| polls::decide(app, entry, index));
        }
        if let Some(ticks) = ticks {
            let entry = self.entry.clone();
            dialog = dialog.button(tr!("poll_dialog.vote"), None, move |app| polls::vote(app, entry, &ticks));
        }
        let come = with(|app, entry| polls::attend(app, entry, true));
        dialog = match poll.own_attendance().filter(|_| poll.is_ahead(now)) {
            None if can_decide => dialog.button(tr!("poll_dialog.cancel_poll"), Some('x'), call_off),
            None => dialog,
            Some(_) if poll.is_ours() => dialog
                .button(
                    tr!("offer.move"),
                    Some('m'),
                    with(|app, entry| other_time::move_meeting(app, entry.poll.into())),
                )
                .button(tr!("offer.cancel"), Some('x'), call_off),
            Some(Attendance::Coming) => dialog.button(tr!("poll_dialog.drop_out"), Some('x'), call_off),
            Some(Attendance::Asked) => dialog.button(tr!("poll_dialog.come"), None, come).button(
                tr!("poll_dialog.decline"),
                None,
                with(|app, entry| polls::attend(app, entry, false)),
            ),
            Some(Attendance::Declined | Attendance::DroppedOut) => dialog.button(tr!("poll_dialog.come"), None, come),
        };
        let leave = tr!(if poll.task(now).is_some() { key!("review.later") } else { key!("dialog.close_button") });
        let dialog = if has_ticks && !can_decide { dialog.or(leave) } else { dialog.or_by_default(leave) };
        // In a low window it scrolls with the cursor.
        dialog.wide(WIDTH).starting_at(self.cursor)
    }
}

impl PollDialog {
    pub fn new(entry: PollEntry, roster: Arc<Roster>, now: DateTime<Local>) -> Self {
        let first_ahead = || entry.poll.terms.times.iter().position(|time| *time > now);
        let cursor = entry.poll.best(now.to_utc()).filter(|_| entry.poll.is_ours()).or_else(first_ahead).unwrap_or(0);
        let shown = Shown { entry, roster, now, cursor, ticks: None };
        Self { choice: shown.choice(), shown }
    }

    /// The chosen button stays while it is on offer. A key that is on its way must not press another in its place.
    fn show_again(&mut self) {
        let chosen = self.choice.chosen_label().to_owned();
        self.choice = self.shown.choice().choosing(&chosen);
    }

    /// Whoever has named a time by its digit means Enter to take it.
    fn offer_to_decide(&mut self) {
        self.choice = self.shown.choice().choosing(&tr!("poll_dialog.decide"));
    }

    fn toggle(&mut self) {
        self.shown.toggle();
        self.choice = self.shown.choice();
    }
}

impl Dialog for PollDialog {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        let key = Key::from(event);
        if !self.shown.is_open() || !key.modifiers.is_empty() {
            return self.choice.key(event, app);
        }
        let count = self.shown.entry.poll.terms.times.len();
        match key.code {
            KeyCode::Up | KeyCode::Down => {
                let step = if key.code == KeyCode::Up { count - 1 } else { 1 };
                self.shown.cursor = (self.shown.cursor + step) % count;
                self.show_again();
            }
            KeyCode::Char(' ') => self.toggle(),
            KeyCode::Char(digit @ '0'..='9') => {
                // 0 is the tenth, as on the keyboard.
                let index = (digit as usize - '0' as usize + MOST_TIMES - 1) % MOST_TIMES;
                if index < count {
                    self.shown.cursor = index;
                    if self.shown.entry.poll.is_ours() { self.offer_to_decide() } else { self.toggle() }
                }
            }
            _ => return self.choice.key(event, app),
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str, app: &mut App) -> Flow {
        self.choice.paste(text, app)
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        self.choice.click(part, app)
    }

    fn scroll(&mut self, rows: isize) {
        self.choice.scroll(rows);
    }

    fn on_meetings_loaded(&mut self, meetings: &MeetingsView, now: DateTime<Local>) {
        self.shown.now = now;
        if let Some(entry) = meetings.poll(self.shown.entry.poll.key) {
            self.shown.entry = entry.clone();
        }
        self.show_again();
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        self.choice.draw(canvas, app);
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = self.choice.hints();
        if self.shown.is_open() {
            let poll = &self.shown.entry.poll;
            let digits = format!("1-{}", poll.terms.times.len() % MOST_TIMES);
            let own = if poll.is_ours() {
                [hint(&format!("{digits} ↑↓"), key!("poll_dialog.hint_time")), hint("Space", key!("dialog.tick"))]
            } else {
                [hint(&format!("{digits} Space"), key!("dialog.tick")), hint("↑↓", key!("poll_dialog.hint_time"))]
            };
            hints.splice(1..1, own);
        }
        hints
    }
}
