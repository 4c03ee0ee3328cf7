//! The screen, driven by keys in a pseudo-terminal.

mod agents;
mod agents_view;
mod aiming;
mod approvals;
mod attention;
mod automations;
mod bad_input;
mod calendar_import;
mod chatting;
mod contacts;
mod contacts_view;
mod deals;
mod directory;
mod duplicates;
mod encryption;
mod exchange;
mod faults;
mod finding;
mod first_run;
mod focus;
mod groups;
mod invitations;
mod market;
mod meetings;
mod meetings_changing;
mod meetings_form;
mod message_pane;
mod names;
mod noticing;
mod other_protocols;
#[cfg(unix)]
mod pasting;
mod pictures;
mod polls;
mod polls_unseen;
mod reading;
mod recovery;
mod reminders;
mod review_queue;
mod revising;
mod searching;
mod selection;
mod settings;
mod sharing;
mod sources;
mod team;
#[cfg(unix)]
mod terminals;

use crate::support::User;
use crate::support::term::{Key, Term};

impl User {
    /// Their screen at 80×24, once it is connected.
    #[track_caller]
    pub fn screen(&self) -> Term {
        let term = Term::spawn(&self.command(), 80, 24);
        term.wait_for("● online");
        term
    }
}

impl Term {
    fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.press(Key::Enter);
    }

    /// Runs the palette's best match.
    fn choose(&mut self, query: &str) {
        self.press(Key::Ctrl('k'));
        self.enter(query);
    }

    /// Presses the first button of a dialog that starts on its last, harmless one.
    fn press_first_button(&mut self) {
        self.press(Key::Right);
        self.press(Key::Enter);
    }

    #[track_caller]
    fn send_first(&mut self, text: &str) {
        self.enter(text);
        self.wait_for("Send this?");
        self.press(Key::Enter);
        self.wait_gone("Send this?");
    }

    /// Steps through what waits to be reviewed, any of which may have opened by itself, up to the one with `text`.
    #[track_caller]
    fn review_until(&mut self, text: &str) {
        const IN_A_DIALOG: &str = "Esc close";
        self.wait_for("to review");
        let has_come_up = crate::support::term::eventually(|| {
            if self.screen().contains(IN_A_DIALOG) {
                self.press(Key::Esc);
                self.wait_gone(IN_A_DIALOG);
            }
            self.press(Key::Ctrl('g'));
            self.wait_for(IN_A_DIALOG);
            // Ctrl-G comes back to the duplicate or name that was left, so the other kind has to be asked for.
            let screen = self.screen();
            let other_kind = ["o Names (", "o Duplicates ("].into_iter().find(|button| screen.contains(button));
            if let Some(button) = other_kind.filter(|_| !screen.contains(text)) {
                self.type_text("o");
                self.wait_until("it has turned", |screen| !screen.contains(button) && screen.contains(IN_A_DIALOG));
            }
            self.screen().contains(text)
        });
        assert!(has_come_up, "{}", self.screen());
    }

    /// Moves from the compose box up to the latest message with `text`.
    #[track_caller]
    fn select_message(&mut self, text: &str) {
        self.wait_until("it shows", |screen| message_rows(screen).any(|row| row.contains(text)));
        self.press(Key::BackTab);
        self.wait_until("a message is selected", |screen| rows_below_selection(screen).is_some());
        loop {
            let screen = self.screen();
            if message_rows(&screen).any(|row| row.starts_with('▌') && row.contains(text)) {
                return;
            }
            self.press(Key::Up);
            self.wait_until("the selection moves", |now| rows_below_selection(now) > rows_below_selection(&screen));
        }
    }

    /// Waits for one row that holds all of `parts`.
    #[track_caller]
    fn wait_row(&self, parts: &[&str]) {
        let has_all = |row: &str| parts.iter().all(|part| row.contains(part));
        self.wait_until(&format!("a row holds {parts:?}"), |screen| screen.lines().any(has_all));
    }

    #[track_caller]
    pub fn quit(&mut self) {
        self.press(Key::Ctrl('c'));
        assert!(self.wait_exit().success(), "{}", self.screen());
    }
}

fn message_rows(screen: &str) -> impl DoubleEndedIterator<Item = &str> {
    screen.lines().filter_map(|row| Some(row.split_once("││")?.1))
}

fn rows_below_selection(screen: &str) -> Option<usize> {
    message_rows(screen).rev().position(|row| row.starts_with('▌'))
}
