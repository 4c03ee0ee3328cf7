//! Sending a message on to another person or group.

use ratatui::text::Line;

use super::selection::{self, as_stored};
use super::{encryption, people};
use crate::error::Result;
use crate::messaging::Party;
use crate::messaging::encryption::Security;
use crate::messaging::model::Message;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::chats::distinguishing_details;
use crate::tui::dialog::Choice;
use crate::{files, messaging};

pub fn choose_recipient(app: &mut App) {
    let Some(message) = selection::message(app).cloned() else { return };
    people::pick_party(app, tr!("forward.title"), move |app, party| ask(app, message.clone(), party));
}

fn ask(app: &mut App, message: Message, party: Party) {
    app.read(
        move |cx| Ok((selection::still_there(cx, &message)?, security_of(cx, &party)?, party)),
        |app, (message, security, party)| match message {
            Some(message) => confirm(app, message, party, security),
            None => app.notify(tr!("revise.gone"), true),
        },
    );
}

fn security_of(cx: &Context, party: &Party) -> Result<Security> {
    match party {
        Party::Person(person) => messaging::encryption::security(cx, person.address()?),
        Party::Group(_) => Ok(Security::Encrypted),
    }
}

/// The list's best match is only a guess, and what was encrypted may be about to go in clear.
fn confirm(app: &mut App, message: Message, party: Party, security: Security) {
    let heading = format!("{} · {}", tr!("compose.to", name = party.name()), distinguishing_details(&party));
    let shown = message.clone();
    let dialog = Choice::new(tr!("forward.question"), move |width, theme| {
        let badge = vec![encryption::badge(security, theme).into(), Line::default()];
        [wrapped(&heading, width, theme.strong), badge, selection::excerpt(&shown, width, theme)].concat()
    });
    let watched = message.clone();
    let again = (message.clone(), party.clone());
    let dialog =
        dialog.until(move |entry| selection::may_have_removed(entry, &watched), |app| ask(app, again.0, again.1));
    let done = tr!("forward.done", name = party.name());
    let forward = move |app: &mut App| {
        app.work(
            move |cx| files::forward(cx, as_stored(cx, &message)?.position, &party),
            |app, _| app.show_toast(done),
        );
    };
    app.open(dialog.button(tr!("forward.button"), None, forward).or(tr!("dialog.cancel_button")));
}
