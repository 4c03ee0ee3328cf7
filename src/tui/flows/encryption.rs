//! The safety number, and the decision about a key that has changed.

use ratatui::text::{Line, Span};

use crate::api::event::{Event, LogEntry};
use crate::error::Result;
use crate::messaging::encryption::ops::Encryption;
use crate::messaging::encryption::{self, Security, TrustDecision};
use crate::oceanbus::OpenId;
use crate::profile::{Context, Person};
use crate::tui::app::App;
use crate::tui::canvas::{span, wrapped};
use crate::tui::dialog::Choice;
use crate::tui::review::{Kind, Review};
use crate::tui::theme::Theme;

const WIDTH: u16 = 62;

/// The words say it all. The mark is for a glance.
pub fn badge(security: Security, theme: &Theme) -> Span<'static> {
    let (mark, style) = match security {
        Security::Encrypted => ("●", theme.muted),
        Security::Verified => ("◆", theme.success),
        Security::AwaitingCard => ("◐", theme.warning),
        Security::KeyChanged => ("▲", theme.danger),
        Security::NotEncrypted | Security::ClearAllowed => ("○", theme.warning),
    };
    span(format!("{mark} {}", security.label()), style)
}

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let review = |address: OpenId| {
        let person = cx.person_reached_at(&address);
        Review::new(Kind::Key, address.to_string(), move |app| show(app, person.clone()))
    };
    Ok(encryption::changed_keys(cx)?.into_iter().map(review).collect())
}

/// For the address that the compose box writes to.
pub fn show_for_open_chat(app: &mut App) {
    let Some(open) = &app.chats.open else { return };
    if let Some((person, address)) = open.chat.party.person().zip(open.recipient()) {
        show(app, person.clone().reached_at(address));
    }
}

pub fn show(app: &mut App, person: Person) {
    app.read(
        move |cx| Ok((Encryption::with(cx, &person)?, person)),
        |app, (shown, person)| app.open(dialog(&person, shown)),
    );
}

fn dialog(person: &Person, shown: Encryption) -> Choice {
    let Encryption { security, safety_number, was_verified, .. } = shown;
    let name = person.name();
    let title = match security {
        Security::KeyChanged => tr!("encryption.changed_title", name = name),
        _ => tr!("encryption.title", name = name),
    };
    let rows = safety_number.as_deref().map(encryption::safety_number_rows).unwrap_or_default();
    let dialog = Choice::new(title, move |width, theme| {
        let mut lines = wrapped(&security.explanation(&name), width, theme.text);
        if was_verified && security == Security::KeyChanged {
            lines.extend(wrapped(&tr!("encryption.was_verified"), width, theme.warning));
        }
        if !rows.is_empty() {
            lines.extend([Line::default(), span(tr!("encryption.safety_number"), theme.muted).into()]);
            lines.extend(rows.iter().flat_map(|row| wrapped(row, width, theme.strong)));
        }
        lines
    });
    let deciding = |decision| {
        let person = person.clone();
        let number = safety_number.clone();
        move |app: &mut App| decide(app, person, decision, number)
    };
    let confirm = |dialog: Choice| dialog.button(tr!("encryption.confirm"), None, deciding(TrustDecision::Confirm));
    let allow_clear = |dialog: Choice| {
        let allow = deciding(TrustDecision::AllowClear);
        let name = person.name();
        dialog.button(tr!("encryption.allow_clear"), None, move |app| ask_before_clear(app, &name, allow))
    };
    let close = tr!("dialog.close_button");
    let dialog = match security {
        Security::KeyChanged => dialog.or(tr!("encryption.later")).button(
            tr!("encryption.accept"),
            None,
            deciding(TrustDecision::AcceptNewKey),
        ),
        Security::Encrypted => allow_clear(confirm(dialog.or(close))),
        Security::Verified | Security::AwaitingCard => allow_clear(dialog.or(close)),
        Security::ClearAllowed if safety_number.is_some() => confirm(dialog.or(close)),
        Security::ClearAllowed | Security::NotEncrypted => dialog.or(close),
    };
    let address = person.addresses.first().cloned();
    let is_overtaken = move |entry: &LogEntry| entry.event == Event::PeerSecurityChanged && entry.peer == address;
    let person = person.clone();
    dialog.wide(WIDTH).until(is_overtaken, move |app| show(app, person))
}

fn ask_before_clear(app: &mut App, name: &str, allow: impl FnOnce(&mut App) + 'static) {
    let words = tr!("encryption.allow_clear_question", name = name);
    let dialog = Choice::new(tr!("encryption.allow_clear"), move |width, theme| wrapped(&words, width, theme.text));
    app.open(dialog.button(tr!("encryption.allow_clear"), None, allow).or_by_default(tr!("dialog.cancel_button")));
}

fn decide(app: &mut App, person: Person, decision: TrustDecision, shown: Option<String>) {
    let name = person.name();
    app.work_first(
        move |cx| encryption::decide(cx, &person, decision, shown.as_deref()),
        move |app, unconfirmed| match unconfirmed {
            Ok(0) => {}
            Ok(count) => app.notify(tr!("encryption.unconfirmed", count = count, name = name), false),
            Err(error) => app.show_error(&error),
        },
    );
}
