//! Sending the draft, and dealing with a message that did not go.

use ratatui::text::Line;

use super::encryption;
use super::selection::still_there;
use crate::error::{Error, Result};
use crate::messaging::encryption::Security;
use crate::messaging::model::{Delivery, Kind, Message, Position};
use crate::messaging::{Draft, Party};
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::chats::OpenChat;
use crate::tui::dialog::Choice;
use crate::tui::effect::Effect;
use crate::tui::keymap::Place;
use crate::{messaging, text, threads};

pub fn send(app: &mut App) {
    let Some(open) = &app.chats.open else { return };
    let text = open.compose.text();
    if text.trim().is_empty() {
        return app.notify(tr!("error.empty_message"), true);
    }
    if open.chat.written_to && !open.is_redirected {
        return queue(app);
    }
    let recipient = open.recipient().cloned();
    let heading = first_message_heading(open);
    let security = security_of(open);
    let preview = Choice::new(tr!("compose.preview"), move |width, theme| {
        let badge = vec![encryption::badge(security, theme).into(), Line::default()];
        [wrapped(&heading, width, theme.muted), badge, wrapped(&text, width, theme.text)].concat()
    });
    let send_as_shown = move |app: &mut App| {
        let is_as_shown = app.chats.open.as_ref().is_some_and(|open| open.recipient() == recipient.as_ref());
        if is_as_shown { queue(app) } else { send(app) }
    };
    let preview = preview.on_text(|app, text| {
        app.edit_draft(|field| {
            field.new_line();
            field.insert(text);
        });
    });
    app.open(preview.button(tr!("compose.send"), None, send_as_shown).or(tr!("compose.keep_editing")));
}

/// Says where a message goes, before the first one goes there.
pub fn first_message_heading(open: &OpenChat) -> String {
    let name = open.chat.party.name();
    let Some(address) = open.recipient() else { return tr!("compose.first_to_group", name = name) };
    let key = if open.is_redirected { key!("compose.redirected") } else { key!("message.first_to") };
    tr!(key, name = name, address = address.short())
}

pub fn security_of(open: &OpenChat) -> Security {
    if open.chat.party.group().is_some() { Security::Encrypted } else { open.security().unwrap_or_default() }
}

/// The box empties at once, and gets its text back if the message cannot be stored.
fn queue(app: &mut App) {
    let Some(taken) = Taken::from_compose_box(app) else { return };
    app.work(
        move |cx| {
            let Taken { party, owner, draft, .. } = &taken;
            let sent = taken.reply_to(cx).and_then(|reply_to| threads::send_draft(cx, party, owner, draft, reply_to));
            Ok((sent, taken))
        },
        |app, (sent, taken)| {
            if let Err(error) = sent {
                taken.give_back(app, &error);
            }
        },
    );
}

/// What the compose box held, on its way to the outbox.
pub struct Taken {
    pub party: Party,
    /// The party as the draft was saved for them.
    pub owner: Party,
    pub draft: Draft,
    answered: Option<Message>,
    was_first: bool,
}

impl Taken {
    pub fn from_compose_box(app: &mut App) -> Option<Self> {
        let answered = app.take_reply();
        let (party, owner, draft) = app.take_draft()?;
        app.notices.retain(|notice| !notice.is_error);
        let open = app.chats.open.as_mut()?;
        let was_first = !std::mem::replace(&mut open.chat.written_to, true);
        open.is_redirected = false;
        open.clear_unread_divider();
        open.opened.extend(draft.topic.map(|thread| (thread, true)));
        open.scroll_to_end();
        Some(Self { party, owner, draft, answered, was_first })
    }

    /// The answer to a message that has gone is an ordinary message.
    pub fn reply_to(&self, cx: &Context) -> Result<Option<Position>> {
        let Some(answered) = &self.answered else { return Ok(None) };
        Ok(still_there(cx, answered)?.map(|message| message.position))
    }

    /// There is nothing left to send, or to give back.
    pub fn mark_sent(&mut self) {
        self.draft.text.clear();
        self.answered = None;
        self.was_first = false;
    }

    pub fn give_back(self, app: &mut App, error: &Error) {
        // The first message is still to come, and so is its preview.
        if let Some(open) = app.chats.open.as_mut().filter(|open| open.chat.is(&self.owner.chat_key())) {
            open.chat.written_to &= !self.was_first;
        }
        app.return_draft(&self.owner, self.draft);
        app.return_reply(self.answered);
        app.show_error(error);
    }
}

pub fn retry(app: &mut App) {
    if let Some(position) = app.unsent_message().map(|message| message.position) {
        app.work(move |cx| messaging::retry(cx, position), |_, _| ());
    }
}

pub fn discard(app: &mut App) {
    let (Some(message), Some(person)) = (app.unsent_message().cloned(), app.party()) else { return };
    let position = message.position;
    let summary = message.summary();
    let warning = tr!(if message.reach.is_some_and(|reach| reach.recipients > 1) {
        key!("compose.discard_in_group")
    } else if message.delivery == Delivery::Queued {
        key!("compose.discard_queued")
    } else {
        key!("compose.discard_failed")
    });
    let dialog = Choice::new(tr!("compose.discard_title"), move |width, theme| {
        [wrapped(&warning, width, theme.muted), vec![Line::default()], wrapped(&summary, width, theme.text)].concat()
    });
    let discard = move |app: &mut App| app.work(move |cx| messaging::discard(cx, position), |_, _| ());
    if message.kind != Kind::TEXT || message.header.file.is_some() {
        return app.open(dialog.button(tr!("compose.discard"), Some('d'), discard).or_by_default(tr!("compose.keep")));
    }
    let edit_again = move |app: &mut App| {
        app.work_first(
            move |cx| messaging::discard(cx, position),
            move |app, discarded| match discarded {
                Ok(message) => {
                    app.set_compose_target(message.topic);
                    app.focus_on(Place::Compose);
                    app.return_draft(&person, Draft { topic: message.topic, text: message.text });
                }
                Err(error) => app.show_error(&error),
            },
        );
    };
    let dialog = dialog.button(tr!("compose.edit_again"), Some('e'), edit_again);
    app.open(dialog.button(tr!("compose.discard"), Some('d'), discard).or(tr!("compose.keep")));
}

/// The clipboard gets the text with its tabs but no other control, since it may be pasted into a shell.
pub fn copy(app: &mut App, text: &str) {
    app.effects.push(Effect::Copy(text::inert_with_tabs(text)));
    app.show_toast(tr!("dialog.copied"));
}
