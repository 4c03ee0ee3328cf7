//! Every key, from the keymap in force.

use ratatui::text::Line;
use strum::IntoEnumIterator;

use crate::i18n::Key;
use crate::text;
use crate::tui::app::App;
use crate::tui::canvas::{span, wrapped};
use crate::tui::dialog::Choice;
use crate::tui::keymap::Place;

const KEY_COLUMN: usize = 18;

pub fn open(app: &mut App) {
    let mut sections: Vec<(String, Vec<(String, String)>)> = Vec::new();
    for place in Place::iter() {
        let rows = app.keymap.table(place).filter(|(_, keys)| !keys.is_empty()).map(|(action, keys)| {
            (keys.iter().take(2).map(ToString::to_string).collect::<Vec<_>>().join("  "), action.description())
        });
        let heading = match place {
            Place::Everywhere => key!("place.everywhere"),
            Place::Compose => key!("place.compose"),
            Place::ChatList => key!("place.contacts"),
            Place::Messages => key!("place.messages"),
            Place::ContactsView => key!("place.contacts_view"),
            Place::ContactsSearch => key!("place.contacts_search"),
            Place::Meetings => key!("place.meetings"),
            Place::Directory => key!("place.directory"),
            Place::Market => key!("place.market"),
            Place::MarketSearch => key!("place.market_search"),
            Place::Automations => key!("place.automations"),
            Place::Agents => key!("place.agents"),
        };
        sections.push((tr!(heading), rows.collect()));
    }
    let listed = |rows: &[(&str, Key)]| rows.iter().map(|&(keys, meaning)| (keys.to_string(), tr!(meaning))).collect();
    let editing =
        [("Ctrl-W  Alt-D", key!("keys.word")), ("Ctrl-U", key!("keys.line")), ("Ctrl-_  Ctrl-Y", key!("keys.undo"))];
    let marks = [
        ("◌", key!("message.queued")),
        ("✓", key!("message.sent")),
        ("✗", key!("keys.failed")),
        ("#2", key!("keys.threads")),
        ("@", key!("keys.mention")),
        ("●", key!("keys.has_address")),
    ];
    sections.extend([(tr!("keys.editing"), listed(&editing)), (tr!("keys.marks"), listed(&marks))]);

    let dialog = Choice::new(tr!("keys.title"), move |width, theme| {
        let column = KEY_COLUMN.min(usize::from(width / 2));
        let mut lines = Vec::new();
        for (heading, rows) in &sections {
            if !lines.is_empty() {
                lines.push(Line::default());
            }
            lines.push(span(heading, theme.strong).into());
            for (keys, meaning) in rows {
                for (index, mut line) in wrapped(meaning, width - column as u16, theme.text).into_iter().enumerate() {
                    line.spans.insert(0, span(text::pad(if index == 0 { keys } else { "" }, column), theme.accent));
                    lines.push(line);
                }
            }
        }
        lines
    });
    app.open(dialog.wide(66));
}
