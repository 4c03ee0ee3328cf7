//! Choosing the people, groups and tags that an agent sees. A tag is kept as a tag, and so follows its people.

use std::collections::BTreeSet;

use crossterm::event::{KeyCode, KeyEvent};

use crate::api::Narrowing;
use crate::client::Chat;
use crate::client::rights::{RightsChange, RightsView};
use crate::tui::app::App;
use crate::tui::canvas::Canvas;
use crate::tui::dialog::{Dialog, Flow, Hint, Row, SearchList, hint};
use crate::tui::field::TextField;
use crate::tui::flows::people;
use crate::tui::keymap::Key;

const MAX_ROWS: usize = 300;

#[derive(Clone, PartialEq)]
enum Entry {
    Save,
    Everyone,
    One(Named),
}

#[derive(Clone, PartialEq)]
struct Named {
    /// As [`Narrowing::only`] holds it.
    key: String,
    label: String,
    detail: String,
}

pub struct NarrowingPicker {
    agent: String,
    list: SearchList,
    entries: Vec<Entry>,
    /// `None` is everyone.
    ticked: Option<Vec<Named>>,
    has_changed: bool,
}

/// A tag as the rest of the screen writes it.
pub fn label_of(name: &str) -> String {
    name.strip_prefix(Narrowing::TAG).map_or_else(|| name.to_owned(), |tag| format!("#{tag}"))
}

impl NarrowingPicker {
    pub fn new(app: &App, agent: &RightsView) -> Self {
        let ticked = agent.only.as_ref().zip(agent.only_names.as_ref()).map(|(keys, names)| {
            // A contact who is gone has no name, and could not be saved again.
            let known = keys.iter().zip(names).filter(|(key, name)| key != name || !key.starts_with("id:"));
            known.map(|(key, name)| Named { key: key.clone(), label: label_of(name), detail: String::new() }).collect()
        });
        let list = SearchList::new(tr!("agents.whom", agent = agent.name), tr!("agents.whom_placeholder"));
        let mut picker = Self { agent: agent.name.clone(), list, entries: Vec::new(), ticked, has_changed: false };
        picker.search(app);
        picker.list.chosen = 1;
        picker
    }

    /// Without a query, those that are ticked come first.
    fn search(&mut self, app: &App) {
        let typed = self.list.query.text();
        let query = typed.trim().trim_start_matches(['#', '＃']);
        let mut found = matching_chats(app, query);
        let tags_at = if query.is_empty() || query != typed.trim() { 0 } else { found.len() };
        found.splice(tags_at..tags_at, matching_tags(app, query));
        self.entries.clear();
        if typed.is_empty() {
            self.entries.extend([Entry::Save, Entry::Everyone]);
            self.entries.extend(self.ticked.iter().flatten().cloned().map(Entry::One));
            found.retain(|named| !self.is_ticked(named));
        }
        self.entries.extend(found.into_iter().map(Entry::One));
        self.show();
    }

    fn is_ticked(&self, named: &Named) -> bool {
        self.ticked.iter().flatten().any(|ticked| ticked.key == named.key)
    }

    fn show(&mut self) {
        let tick = |is_ticked, label: &str| format!("{} {label}", if is_ticked { "[✓]" } else { "[ ]" });
        let row = |entry: &Entry| match entry {
            Entry::Save => {
                let aside = match self.ticked.as_deref() {
                    None => tr!("agents.everyone"),
                    Some([]) => tr!("agents.nobody"),
                    Some(ticked) => tr!("agents.ticked", count = ticked.len()),
                };
                Row { label: tr!("agents.save"), aside, ..Row::default() }
            }
            Entry::Everyone => Row { label: tick(self.ticked.is_none(), &tr!("agents.everyone")), ..Row::default() },
            Entry::One(named) => {
                Row { label: tick(self.is_ticked(named), &named.label), detail: named.detail.clone(), ..Row::default() }
            }
        };
        let rows = self.entries.iter().map(row).collect();
        self.list.show(rows);
    }

    fn choose(&mut self, index: usize, app: &mut App) -> Flow {
        let Some(entry) = self.entries.get(index).cloned() else { return Flow::Stay };
        match &entry {
            Entry::Save => return self.save(app),
            Entry::Everyone => self.ticked = self.ticked.is_none().then(Vec::new),
            Entry::One(named) if self.is_ticked(named) => {
                self.ticked.get_or_insert_default().retain(|ticked| ticked.key != named.key);
            }
            Entry::One(named) => self.ticked.get_or_insert_default().push(named.clone()),
        }
        self.has_changed = true;
        if self.list.query.is_empty() {
            self.show();
            self.list.chosen = index;
        } else {
            // The query has done its work, and the next name can be typed at once.
            self.list.query.set_text("");
            self.search(app);
        }
        Flow::Stay
    }

    fn save(&self, app: &mut App) -> Flow {
        if self.has_changed {
            let only = self.ticked.as_ref().map(|ticked| ticked.iter().map(|named| named.key.clone()).collect());
            app.change_rights(self.agent.clone(), |_| RightsChange { only: Some(only), ..RightsChange::default() });
        }
        Flow::Close
    }

    fn enter_saves(&self) -> bool {
        self.list.query.is_empty() && (self.has_changed || self.list.chosen == 0)
    }
}

fn matching_chats(app: &App, query: &str) -> Vec<Named> {
    let is_known = |chat: &Chat| chat.party.contact().is_some() || chat.party.group().is_some_and(|it| it.is_accepted);
    let named = |(_, chat): (_, &Chat)| Named {
        key: chat.party.contact().map_or_else(|| chat.party.who(), |contact| format!("id:{}", contact.id)),
        label: chat.party.name(),
        detail: people::detail(chat),
    };
    people::fitting(app, query, is_known).into_iter().take(MAX_ROWS).map(named).collect()
}

fn matching_tags(app: &App, query: &str) -> Vec<Named> {
    let contacts = app.chats.list.chats().filter_map(|chat| chat.party.contact());
    let tags: BTreeSet<_> = contacts.flat_map(|contact| &contact.tags).collect();
    let fitting = tags.into_iter().filter(|tag| query.is_empty() || people::name_fit(tag, query).is_some());
    let named = |tag: &String| {
        let key = format!("{}{tag}", Narrowing::TAG);
        Named { label: label_of(&key), key, detail: tr!("agents.tag") }
    };
    fitting.take(MAX_ROWS).map(named).collect()
}

impl Dialog for NarrowingPicker {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        match Key::from(event).code {
            KeyCode::Esc => return Flow::Close,
            KeyCode::Enter if self.enter_saves() => return self.save(app),
            KeyCode::Enter => return self.choose(self.list.chosen, app),
            // Within a query, a space may be part of a name.
            KeyCode::Char(' ') if self.list.query.is_empty() => return self.choose(self.list.chosen, app),
            _ if self.list.key(event) => self.search(app),
            _ => {}
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str, app: &mut App) -> Flow {
        self.list.query.insert(text);
        self.search(app);
        Flow::Stay
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        self.choose(part, app)
    }

    fn scroll(&mut self, rows: isize) {
        self.list.scroll(rows);
    }

    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.list.query).filter(|query| !query.is_empty())
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        self.list.draw(canvas);
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![hint("Enter", if self.enter_saves() { key!("agents.save") } else { key!("dialog.tick") })];
        hints.extend(self.list.query.is_empty().then(|| hint("Space", key!("dialog.tick"))));
        hints.extend([hint("↑↓", key!("dialog.choose")), hint("Esc", key!("dialog.cancel"))]);
        hints
    }
}
