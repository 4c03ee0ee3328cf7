//! Inviting a friend, and joining one whose invitation was pasted.

use ratatui::text::Line;

use super::sending::copy;
use crate::contacts::{Invite, Inviter, Joined};
use crate::error::Result;
use crate::i18n::Key;
use crate::profile::Person;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form, Pick};
use crate::{contacts, text};

const WIDTH: u16 = 72;

pub fn invite(app: &mut App) {
    app.read(contacts::invite, |app, invite| show(app, invite, key!("invite.forward")));
}

pub fn show(app: &mut App, invite: Invite, introduction: Key) {
    app.open(dialog(tr!("invite.title"), tr!(introduction), invite).or(tr!("dialog.close_button")));
}

/// Shows an invitation, with the button that copies it.
pub fn dialog(title: String, introduction: String, invite: Invite) -> Choice {
    let text = invite.text.clone();
    let dialog = Choice::new(title, move |width, theme| {
        let mut lines = wrapped(&introduction, width, theme.muted);
        for (words, style) in [(Some(&invite.text), theme.accent), (invite.warning.as_ref(), theme.warning)] {
            lines.extend(words.iter().flat_map(|it| [vec![Line::default()], wrapped(it, width, style)].concat()));
        }
        lines
    });
    dialog.wide(WIDTH).button(tr!("invite.copy"), Some('c'), move |app| copy(app, &text))
}

/// Asks for an invitation.
pub fn ask(app: &mut App) {
    let fields = Fields::default().required(tr!("invite.field"), "", tr!("invite.field_hint"));
    app.open(Form::new(tr!("invite.join_title"), fields, tr!("welcome.next"), |app, fields| {
        let [pasted] = fields.values();
        app.submit(move |_| Inviter::read(&pasted), |app, inviter| offer(app, Ok(inviter)));
    }));
}

/// The palette's row for a query that is an invitation.
pub fn pick(query: &str) -> Option<Pick> {
    Inviter::find(query).map(|found| Pick::new(tr!("action.join"), |app| offer(app, found)))
}

/// A paste alone sends nothing: the user sees who it is first.
pub fn offer(app: &mut App, found: Result<Inviter>) {
    let checked = found.and_then(|inviter| {
        inviter.check_hub(&app.identity)?;
        Ok(inviter)
    });
    let inviter = match checked {
        Ok(inviter) if inviter.address == app.identity.openid => return join(app, inviter),
        Ok(inviter) => inviter,
        Err(error) => return app.show_error(&error),
    };
    let address = inviter.address.short();
    let (words, verb) = match group_name(&inviter) {
        Some(group) => {
            (tr!("members.join_question", name = inviter.name, address = address, group = group), tr!("members.join"))
        }
        None => (tr!("invite.join_question", name = inviter.name, address = address), tr!("invite.join")),
    };
    let dialog = Choice::new(tr!("invite.join_title"), move |width, theme| wrapped(&words, width, theme.text));
    app.open(dialog.button(verb, None, |app| join(app, inviter)).or(tr!("dialog.cancel_button")));
}

fn group_name(inviter: &Inviter) -> Option<String> {
    inviter.group.as_ref().map(|ticket| text::inert_line(&ticket.name).into_owned())
}

pub fn join(app: &mut App, inviter: Inviter) {
    let group = group_name(&inviter);
    app.work_first(
        move |cx| contacts::join(cx, &inviter),
        |app, joined| match joined {
            Ok(Joined::OwnInvitation) => app.notify(tr!("invite.own"), false),
            Ok(Joined::Friend { person, .. }) if group.is_some() => {
                let asked = tr!("group.asked_to_join", group = group.unwrap_or_default(), name = person.name());
                announce_new_contact(app, person, key!("invite.joined"), App::switch_to_new_contact);
                app.show_toast(asked);
            }
            Ok(Joined::Friend { person, greeting: Some(_) }) => {
                announce_new_contact(app, person, key!("invite.joined"), |app, person| app.open_chat(person))
            }
            Ok(Joined::Friend { person, greeting: None }) => {
                announce_new_contact(app, person, key!("invite.already_joined"), App::switch_to_new_contact)
            }
            Err(error) => app.show_error(&error),
        },
    );
}

/// Says what was done for someone who has just become a contact, and runs `show` once they are in the list.
pub fn announce_new_contact(app: &mut App, person: Person, done: Key, show: fn(&mut App, &Person)) {
    app.show_toast(tr!(done, name = person.name()));
    app.reload_chats_first(move |app| show(app, &person));
}
