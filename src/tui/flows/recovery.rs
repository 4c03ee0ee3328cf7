//! After a loss: putting contacts back or letting them go, and going online with a restored copy.

use crate::contacts::LostContacts;
use crate::profile::Context;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;
use crate::{contacts, messaging};

/// What waits to be put right.
#[derive(Default)]
pub struct Recovery {
    roster_trouble: Option<String>,
    has_good_copy: bool,
    lost_contacts: Option<LostContacts>,
    pub is_standby: bool,
}

impl Recovery {
    /// As of the last reading of the roster.
    pub fn of(cx: &Context) -> Self {
        Self {
            roster_trouble: cx.roster_trouble().map(|error| error.to_string()),
            has_good_copy: cx.can_restore_roster(),
            lost_contacts: contacts::lost(cx),
            is_standby: cx.is_standby(),
        }
    }

    pub fn can_restore_roster(&self) -> bool {
        self.has_good_copy || self.has_lost_contacts()
    }

    pub fn has_lost_contacts(&self) -> bool {
        self.roster_trouble.is_none() && self.lost_contacts.is_some()
    }
}

/// What is wrong with the roster, and the key that mends it.
pub fn roster_banner(app: &App) -> Option<String> {
    let Recovery { roster_trouble, has_good_copy, lost_contacts, .. } = &app.recovery;
    let key = || app.key_name(Action::RestoreRoster);
    match (roster_trouble, lost_contacts) {
        (Some(trouble), _) if *has_good_copy => Some(format!("{trouble} {}", tr!("frame.offer_restore", key = key()))),
        (Some(trouble), _) => Some(trouble.clone()),
        (None, Some(lost)) => Some(format!("{} {}", lost.summary(), tr!("lost.offer_key", key = key()))),
        (None, None) => None,
    }
}

pub fn restore_roster(app: &mut App) {
    if app.recovery.has_good_copy {
        return app.work(contacts::restore_roster, |app, damaged| {
            app.notify(tr!("roster.restored", path = damaged.display()), false)
        });
    }
    app.work(contacts::restore_lost, |app, lost| {
        app.show_toast(format!("{} · {}", lost.restored(), tr!("undo.offer", key = app.key_name(Action::Undo))));
    });
}

pub fn discard_lost_contacts(app: &mut App) {
    let Some(lost) = &app.recovery.lost_contacts else { return };
    let shown = lost.clone();
    let words = format!("{} {}", lost.summary(), tr!("lost.discard_question"));
    let dialog = Choice::new(tr!("lost.discard"), move |width, theme| wrapped(&words, width, theme.text));
    let discard = move |app: &mut App| {
        app.work(move |cx| contacts::discard_lost(cx, Some(&shown)), |_, _| ());
    };
    app.open(dialog.button(tr!("lost.discard"), None, discard).or_by_default(tr!("dialog.cancel_button")));
}

pub fn activate(app: &mut App) {
    let question = tr!("restore.replaces_question");
    let dialog = Choice::new(tr!("restore.go_online"), move |width, theme| wrapped(&question, width, theme.text));
    let activate = |app: &mut App| {
        app.work(messaging::activate, |app, _| {
            app.recovery.is_standby = false;
            app.show_toast(tr!("restore.activated"));
        });
    };
    app.open(dialog.button(tr!("restore.go_online"), None, activate).or_by_default(tr!("dialog.cancel_button")));
}
