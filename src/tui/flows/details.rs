//! The whole of a message, however long, with what its row leaves out: who has it, and who has reacted.

use ratatui::text::Line;

use super::selection::as_stored;
use super::sending::copy;
use crate::messaging::model::content::Content;
use crate::messaging::model::{Author, Delivery, Kind, Message};
use crate::messaging::{Party, Progress};
use crate::oceanbus::OpenId;
use crate::profile::roster::Roster;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;
use crate::tui::prose;
use crate::{messaging, text};

const WIDTH: u16 = 90;

pub fn show(app: &mut App) {
    let Some(open) = &app.chats.open else { return };
    let Some(message) = open.selected_message().cloned() else { return };
    let party = open.chat.party.clone();
    app.read(
        move |cx| {
            let message = as_stored(cx, &message)?;
            let recipients = if party.group().is_some() { messaging::recipients(cx, &message)? } else { Vec::new() };
            Ok((message, party, recipients))
        },
        |app, (message, party, recipients)| app.open(dialog(app.roster(), &party, &message, &recipients)),
    );
}

fn dialog(roster: &Roster, party: &Party, message: &Message, recipients: &[(OpenId, Progress)]) -> Choice {
    let name_at = |address: &OpenId| party.group().map_or_else(|| party.name(), |group| group.name_of(roster, address));
    let name_of = |author: &Author| match author {
        Author::User => tr!("group.you"),
        Author::Peer(address) => name_at(address),
    };
    let state = match (&message.delivery, message.receipt) {
        (Delivery::Received, _) => name_of(&message.author),
        (Delivery::Sent, Some(receipt)) => Progress::Confirmed(receipt).in_words(),
        (Delivery::Sent, None) => tr!("message.sent"),
        (Delivery::Queued, _) => tr!("message.queued"),
        (Delivery::Failed(failure), _) => tr!("message.failed", reason = failure),
    };
    let usual =
        if message.protection.is_encrypted() { key!("encryption.encrypted") } else { key!("encryption.not_encrypted") };
    let protection = message.protection.caution().unwrap_or_else(|| tr!(usual));
    let at = message.at.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M:%S");
    let heading = format!("{at} · {state} · {protection}");

    let mut lists: Vec<(String, Vec<String>)> = Vec::new();
    for (address, progress) in recipients {
        let label = progress.in_words();
        match lists.iter_mut().find(|(listed, _)| *listed == label) {
            Some((_, names)) => names.push(name_at(address)),
            None => lists.push((label, vec![name_at(address)])),
        }
    }
    for reaction in &message.reactions {
        lists.push((text::inert_line(&reaction.emoji).into_owned(), reaction.by.iter().map(name_of).collect()));
    }
    let between = tr!("attention.between_names");
    let lists: Vec<_> =
        lists.iter().map(|(label, names)| tr!("details.list", label = label, names = names.join(&between))).collect();

    let whole = whole_text(message);
    let shown = whole.clone();
    let dialog = Choice::new(tr!("compose.message_title"), move |width, theme| {
        let mut lines = wrapped(&heading, width, theme.muted);
        lines.extend(lists.iter().flat_map(|list| wrapped(list, width, theme.accent)));
        lines.push(Line::default());
        lines.extend(prose::lines(&shown, width, theme.text, theme));
        lines
    });
    dialog
        .wide(WIDTH)
        .or(tr!("dialog.close_button"))
        .button(tr!("dialog.copy"), Some('c'), move |app| copy(app, &whole))
}

fn whole_text(message: &Message) -> String {
    match message.content() {
        Some(Content::Protocol { name, structured })
            if message.kind == Kind::PROTOCOL && (message.note.is_none() || message.was_claimed()) =>
        {
            format!("{name}\n{structured:#}")
        }
        _ => message.summary(),
    }
}
