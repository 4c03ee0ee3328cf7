//! The selected message: copying it, quoting it, opening its link or picture, and starting a thread from it.

use ratatui::text::Line;
use url::Url;

use super::{sending, threads};
use crate::api::event::{Event, LogEntry};
use crate::error::{Error, Result};
use crate::messaging::model::{Kind, Message};
use crate::profile::Context;
use crate::text;
use crate::tui::app::App;
use crate::tui::canvas::{cells, span, wrapped};
use crate::tui::dialog::{Pick, Picker};
use crate::tui::keymap::Place;
use crate::tui::programs;
use crate::tui::theme::Theme;

const WIDEST_SUBJECT: usize = 40;
const LONGEST_EXCERPT: usize = 120;
const MAX_LINK_ROWS: u16 = 12;

pub fn message(app: &App) -> Option<&Message> {
    if app.place() != Place::Messages {
        return None;
    }
    app.chats.open.as_ref()?.selected_message()
}

/// The message as it is now. One that arrives late may have moved it since it was selected.
pub fn as_stored(cx: &Context, message: &Message) -> Result<Message> {
    current(cx, message)?.ok_or_else(|| Error::failed(phrase!("revise.gone")))
}

/// As [`as_stored`], and `None` once it has disappeared or been deleted.
pub fn still_there(cx: &Context, message: &Message) -> Result<Option<Message>> {
    Ok(current(cx, message)?.filter(|message| !message.is_deleted))
}

fn current(cx: &Context, message: &Message) -> Result<Option<Message>> {
    cx.read(|db| db.message_with_id(&message.conversation, &message.author, &message.id))
}

/// The log does not say which messages have disappeared.
pub fn may_have_removed(entry: &LogEntry, message: &Message) -> bool {
    matches!(entry.event, Event::HistoryRevised | Event::MessageDeleted)
        && entry.conversation().as_ref() == Some(&message.conversation)
}

/// The start of a message behind a bar, for a question about it.
pub fn excerpt(message: &Message, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let start = text::cut(&text::inert_line(&message.summary()), LONGEST_EXCERPT).into_owned();
    let mut lines = wrapped(&start, width.saturating_sub(2), theme.text);
    for line in &mut lines {
        line.spans.insert(0, span("│ ", theme.border));
    }
    lines
}

/// A text as it was written, and anything else as it is described.
pub fn words(app: &App) -> String {
    message(app).map(|it| if it.kind == Kind::TEXT { it.text.clone() } else { it.summary() }).unwrap_or_default()
}

/// The message that the selected one replies to.
pub fn answered(app: &App) -> Option<&Message> {
    app.chats.open.as_ref()?.timeline.answered.get(&message(app)?.position)
}

pub fn go_to_answered(app: &mut App) {
    if let Some(position) = answered(app).map(|message| message.position) {
        app.go_to_message(position);
    }
}

pub fn view_picture(app: &mut App) {
    if let Some(message) = message(app).cloned() {
        app.view_picture(&message);
    }
}

pub fn copy(app: &mut App) {
    let words = words(app);
    sending::copy(app, &words);
}

/// Where a reply can point at the message, that takes the place of a quotation.
pub fn quote(app: &mut App) {
    if message(app).is_some_and(|message| message.kind == Kind::TEXT && message.protection.has_shared_id()) {
        return app.reply_to_selection();
    }
    let words = words(app);
    app.write_beside_selection();
    add_quotation(app, &words);
}

/// The quotation goes on lines of its own after what is written already, with the caret beneath it.
fn add_quotation(app: &mut App, words: &str) {
    let quoted: String = text::inert_with_tabs(words).trim_end().lines().map(|line| format!("> {line}\n")).collect();
    app.edit_draft(|field| {
        let draft = field.text();
        let gap = if draft.is_empty() || draft.ends_with('\n') { "" } else { "\n" };
        field.replace_all(&format!("{draft}{gap}{quoted}"));
    });
}

pub fn start_thread(app: &mut App) {
    let words = words(app);
    let safe = text::inert(&words);
    let first = safe.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("```"));
    let subject = text::cut(first.unwrap_or_default(), WIDEST_SUBJECT).into_owned();
    threads::create_about(app, &subject, move |app| add_quotation(app, &words));
}

/// The selected message's links, each once.
pub fn links(app: &App) -> Vec<Url> {
    let mut seen = std::collections::HashSet::new();
    text::links(&words(app)).into_iter().map(|(_, link)| link).filter(|link| seen.insert(link.clone())).collect()
}

pub fn choose_link(app: &mut App) {
    let links = links(app);
    if let [only] = links.as_slice() {
        return open(app, only.clone());
    }
    let rows = cells(links.len()).min(MAX_LINK_ROWS);
    let search = move |_: &App, query: &str| {
        let query = text::fold(query);
        let matching = links.iter().filter(|link| text::fold(link.as_str()).contains(&query)).cloned();
        let pick = |link: Url| {
            let host = link.host_str().unwrap_or_default().to_owned();
            Pick::new(link.to_string(), move |app| open(app, link)).aside(host)
        };
        matching.map(pick).collect()
    };
    app.open(Picker::new(app, tr!("browser.title"), tr!("browser.placeholder"), search).max_rows(rows));
}

fn open(app: &mut App, link: Url) {
    app.show_toast(tr!("browser.opening", link = link));
    app.in_background(
        move |_| Ok((programs::open_link(&link), link)),
        |app, (outcome, link)| {
            if let Err(reason) = outcome {
                sending::copy(app, link.as_str());
                app.show_toast(tr!("browser.copied", reason = reason));
            }
        },
    );
}
