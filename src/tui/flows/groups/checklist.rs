//! Choosing several contacts, one by one or by their tag.

use std::collections::BTreeMap;

use crossterm::event::{KeyCode, KeyEvent};

use crate::client::Chat;
use crate::messaging::model::Group;
use crate::profile::Person;
use crate::text::search::Fit;
use crate::tui::app::App;
use crate::tui::canvas::Canvas;
use crate::tui::dialog::{Dialog, Flow, Hint, Row, SearchList, hint};
use crate::tui::field::TextField;
use crate::tui::flows::people;
use crate::tui::keymap::Key;

const MAX_ROWS: usize = 300;

/// The people who are ticked.
#[derive(Clone, Default)]
pub struct Ticked {
    pub people: Vec<Person>,
    /// The tag that was ticked last.
    pub tag: Option<String>,
}

/// A person, or everyone with a tag.
struct Entry {
    label: String,
    detail: String,
    ticks: Ticked,
}

type Done = Box<dyn Fn(&mut App, Ticked)>;

pub struct Checklist {
    title: String,
    list: SearchList,
    entries: Vec<Entry>,
    ticked: Ticked,
    /// Its members are left out.
    group: Option<Group>,
    done: Done,
}

impl Ticked {
    fn has(&self, person: &Person) -> bool {
        self.people.iter().any(|ticked| ticked.chat_key() == person.chat_key())
    }

    fn has_all(&self, others: &Self) -> bool {
        others.people.iter().all(|person| self.has(person))
    }
}

impl Checklist {
    /// It stays open when it calls `done`, so that nothing has to be ticked again after a failure.
    pub fn new(app: &App, title: String, group: Option<Group>, done: impl Fn(&mut App, Ticked) + 'static) -> Self {
        let list = SearchList::new(title.clone(), tr!("checklist.placeholder"));
        let ticked = Ticked::default();
        let mut checklist = Self { title, list, entries: Vec::new(), ticked, group, done: Box::new(done) };
        checklist.search(app);
        checklist
    }

    fn may_join(&self, chat: &Chat) -> bool {
        let addresses = chat.party.addresses();
        let is_member = |group: &Group| addresses.iter().any(|address| group.member(address).is_some());
        chat.party.contact().is_some() && !addresses.is_empty() && !chat.blocked && !self.group.iter().any(is_member)
    }

    fn tags(&self, app: &App, query: &str) -> Vec<Entry> {
        let mut tagged = BTreeMap::<&String, Vec<&Person>>::new();
        for chat in app.chats.list.chats().filter(|chat| self.may_join(chat)) {
            for tag in chat.party.contact().iter().flat_map(|contact| &contact.tags) {
                tagged.entry(tag).or_default().extend(chat.party.person());
            }
        }
        tagged.retain(|tag, people| people.len() > 1 && (query.is_empty() || people::name_fit(tag, query).is_some()));
        let entry = |(tag, people): (&String, Vec<&Person>)| Entry {
            label: format!("#{tag}"),
            detail: tr!("attention.people", count = people.len()),
            ticks: Ticked { people: people.into_iter().cloned().collect(), tag: Some(tag.clone()) },
        };
        tagged.into_iter().take(MAX_ROWS).map(entry).collect()
    }

    /// Someone who is found by name comes before the tags, and those who are found by a tag come after it.
    fn search(&mut self, app: &App) {
        let typed = self.list.query.text();
        let query = typed.trim().trim_start_matches(['#', '＃']);
        let found = people::fitting(app, query, |chat| self.may_join(chat));
        let by_name = found.iter().take_while(|(fit, _)| *fit < Fit::Near).count();
        let tags_at = if query.is_empty() || query != typed.trim() { 0 } else { by_name.min(MAX_ROWS) };
        let entry = |(_, chat): (_, &Chat)| Entry {
            label: chat.party.name(),
            detail: people::detail(chat),
            ticks: Ticked { people: Vec::from_iter(chat.party.person().cloned()), tag: None },
        };
        let mut entries: Vec<_> = found.into_iter().take(MAX_ROWS).map(entry).collect();
        entries.splice(tags_at..tags_at, self.tags(app, query));
        self.entries = entries;
        self.show();
    }

    fn show(&mut self) {
        let row = |entry: &Entry| Row {
            label: format!("{} {}", if self.ticked.has_all(&entry.ticks) { "[✓]" } else { "[ ]" }, entry.label),
            detail: entry.detail.clone(),
            aside: String::new(),
        };
        self.list.show(self.entries.iter().map(row).collect());
        self.list.title = match self.ticked.people.len() {
            0 => self.title.clone(),
            count => format!("{} · {}", self.title, tr!("checklist.ticked", count = count)),
        };
    }

    /// The query has done its work then, and the next name can be typed at once.
    fn toggle(&mut self, index: usize, app: &App) {
        let Some(Entry { ticks, label, detail }) = self.entries.get(index) else { return };
        if self.ticked.has_all(ticks) {
            self.ticked.people.retain(|person| !ticks.has(person));
            self.ticked.tag.take_if(|tag| Some(&*tag) == ticks.tag.as_ref());
        } else {
            let new: Vec<_> = ticks.people.iter().filter(|person| !self.ticked.has(person)).cloned().collect();
            self.ticked.people.extend(new);
            self.ticked.tag = ticks.tag.clone().or(self.ticked.tag.take());
        }
        let toggled = (label.clone(), detail.clone());
        self.list.query.set_text("");
        self.search(app);
        let is_toggled = |entry: &Entry| entry.label == toggled.0 && entry.detail == toggled.1;
        self.list.chosen = self.entries.iter().position(is_toggled).unwrap_or(0);
    }

    fn enter_ticks(&self) -> bool {
        !self.list.query.is_empty() || self.ticked.people.is_empty()
    }
}

impl Dialog for Checklist {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        match Key::from(event).code {
            KeyCode::Esc => return Flow::Close,
            KeyCode::Enter if !self.enter_ticks() => (self.done)(app, self.ticked.clone()),
            // Within a query, a space may be part of a name.
            KeyCode::Char(' ') if self.list.query.is_empty() => self.toggle(self.list.chosen, app),
            KeyCode::Enter => self.toggle(self.list.chosen, app),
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
        self.toggle(part, app);
        Flow::Stay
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
        let enter = hint("Enter", if self.enter_ticks() { key!("dialog.tick") } else { key!("checklist.done") });
        let space = self.list.query.is_empty().then(|| hint("Space", key!("dialog.tick")));
        [enter]
            .into_iter()
            .chain(space)
            .chain([hint("↑↓", key!("dialog.choose")), hint("Esc", key!("dialog.cancel"))])
            .collect()
    }
}
