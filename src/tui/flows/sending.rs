//! Sending the draft, and dealing with a message that did not go.

use ratatui::text::Line;

use super::encryption;
use crate::messaging::Draft;
use crate::messaging::model::content::Content;
use crate::messaging::model::{Delivery, Kind};
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;
use crate::tui::effect::Effect;
use crate::tui::keymap::Place;
use crate::tui::prose;
use crate::{messaging, text, threads};

pub fn send(app: &mut App) {
    let Some(open) = &app.chats.open else { return };
    let text = open.compose.text();
    let party = &open.chat.party;
    if text.trim().is_empty() {
        return app.notify(tr!("error.empty_message"), true);
    }
    if open.chat.written_to && !open.is_redirected {
        return queue(app);
    }
    let recipient = open.recipient().cloned();
    let address = recipient.as_ref().map(|address| address.short()).unwrap_or_default();
    let key = if open.is_redirected { key!("compose.redirected") } else { key!("message.first_to") };
    let heading = tr!(key, name = party.name(), address = address);
    let security = open.security().unwrap_or_default();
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

/// The box empties at once, and gets its text back if the message cannot be stored.
fn queue(app: &mut App) {
    let Some((party, owner, draft)) = app.take_draft() else { return };
    app.notices.retain(|notice| !notice.is_error);
    let mut was_first = false;
    if let Some(open) = &mut app.chats.open {
        was_first = !std::mem::replace(&mut open.chat.written_to, true);
        open.is_redirected = false;
        open.clear_unread_divider();
        open.opened.extend(draft.topic.map(|thread| (thread, true)));
        open.scroll_to_end();
    }
    app.work(
        move |cx| Ok(threads::send_draft(cx, &party, &owner, &draft, None).map_err(|error| (error, owner, draft))),
        move |app, sent| {
            if let Err((error, party, draft)) = sent {
                // The first message is still to come, and so is its preview.
                if let Some(open) = app.chats.open.as_mut().filter(|open| open.chat.is(&party.chat_key())) {
                    open.chat.written_to &= !was_first;
                }
                app.return_draft(&party, draft);
                app.show_error(&error);
            }
        },
    );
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
    let warning = tr!(if message.delivery == Delivery::Queued {
        key!("compose.discard_queued")
    } else {
        key!("compose.discard_failed")
    });
    let dialog = Choice::new(tr!("compose.discard_title"), move |width, theme| {
        [wrapped(&warning, width, theme.muted), vec![Line::default()], wrapped(&summary, width, theme.text)].concat()
    });
    let discard = move |app: &mut App| app.work(move |cx| messaging::discard(cx, position), |_, _| ());
    if message.kind != Kind::TEXT {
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

/// The whole of a message, however long, with what a card leaves out.
pub fn show_selected_message(app: &mut App) {
    let Some(open) = &app.chats.open else { return };
    let Some(message) = open.selected_message() else { return };
    let (whole, delivery) = match (message.content(), &message.delivery) {
        (Some(Content::Protocol { name, structured }), delivery)
            if message.note.is_none() && message.kind == Kind::PROTOCOL =>
        {
            (format!("{name}\n{structured:#}"), delivery)
        }
        (_, delivery) => (message.summary(), delivery),
    };
    let state = match delivery {
        Delivery::Received => open.chat.party.name(),
        Delivery::Sent if message.receipt.is_some() => tr!("encryption.delivered"),
        Delivery::Sent => tr!("message.sent"),
        Delivery::Queued => tr!("message.queued"),
        Delivery::Failed(failure) => tr!("message.failed", reason = failure),
    };
    let protection = message.protection.caution().unwrap_or_else(|| {
        tr!(if message.protection.is_encrypted() {
            key!("encryption.encrypted")
        } else {
            key!("encryption.not_encrypted")
        })
    });
    let at = message.at.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M:%S");
    let details = format!("{at} · {state} · {protection}");
    let shown = whole.clone();
    let dialog = Choice::new(tr!("compose.message_title"), move |width, theme| {
        [wrapped(&details, width, theme.muted), vec![Line::default()], prose::lines(&shown, width, theme.text, theme)]
            .concat()
    });
    app.open(
        dialog
            .wide(90)
            .or(tr!("dialog.close_button"))
            .button(tr!("dialog.copy"), Some('c'), move |app| copy(app, &whole)),
    );
}

/// The clipboard gets the text with its tabs but no other control, since it may be pasted into a shell.
pub fn copy(app: &mut App, text: &str) {
    app.effects.push(Effect::Copy(text::inert_with_tabs(text)));
    app.show_toast(tr!("dialog.copied"));
}
