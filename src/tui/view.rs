//! The top-level views, of which one fills the body at a time.
//!
//! A new view needs a variant here with an arm in each `match`, a [`Place`] with its table in `assets/keymap.toml`,
//! and the [`Action`] that shows it.

use crossterm::event::KeyEvent;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::Span;
use strum::IntoEnumIterator;

use super::action::Action;
use super::app::App;
use super::canvas::{Canvas, span};
use super::keymap::Place;
use super::{agents, automations, chats, contacts, directory, market, meetings};

/// In the order of the tabs.
#[derive(Debug, Clone, Copy, PartialEq, strum::EnumIter)]
pub enum View {
    Chats,
    Contacts,
    Meetings,
    Directory,
    /// It has a tab once it has been used.
    Market,
    /// It has a tab only while it shows.
    Automations,
    /// Likewise.
    Agents,
}

impl View {
    /// The tab's name, and how many things wait there.
    fn tab(self, app: &App) -> (String, u32) {
        match self {
            Self::Chats => (tr!("view.chats"), app.chats.list.unread()),
            Self::Contacts => (tr!("view.contacts"), 0),
            Self::Meetings => (tr!("view.meetings"), app.meetings.waiting_for_me()),
            Self::Directory => (tr!("view.directory"), 0),
            Self::Market => (tr!("view.market"), app.market.waiting),
            Self::Automations => (tr!("view.automations"), 0),
            Self::Agents => (tr!("view.agents"), 0),
        }
    }
}

pub fn names(app: &App) -> Vec<(View, String)> {
    View::iter().map(|view| (view, view.tab(app).0)).collect()
}

/// How many tabs the top bar has room for. That of the view that shows always stays.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tabs {
    All,
    WithoutDirectory,
    /// Without that of the contacts too, which leaves those where something can wait.
    Counting,
    One,
}

pub fn tabs(app: &App, room: Tabs) -> Vec<Span<'static>> {
    let tab = |view: View| {
        let (name, count) = view.tab(app);
        let style =
            if view == app.view { app.theme.strong.add_modifier(Modifier::UNDERLINED) } else { app.theme.muted };
        let count = app.theme.count(count).into_iter().flat_map(|count| [" ".into(), count]);
        [span(name, style)].into_iter().chain(count).chain(["  ".into()])
    };
    let has_tab = |view: View| match view {
        View::Chats | View::Meetings => room != Tabs::One,
        View::Contacts => matches!(room, Tabs::All | Tabs::WithoutDirectory),
        View::Directory => room == Tabs::All,
        View::Market => room != Tabs::One && app.market.is_used,
        View::Automations | View::Agents => false,
    };
    View::iter().filter(|view| has_tab(*view) || *view == app.view).flat_map(tab).collect()
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    match app.view {
        View::Chats => chats::draw(canvas, app, area),
        View::Contacts => contacts::draw(canvas, app, area),
        View::Meetings => meetings::draw(canvas, app, area),
        View::Directory => directory::draw(canvas, app, area),
        View::Market => market::draw(canvas, app, area),
        View::Automations => automations::draw(canvas, app, area),
        View::Agents => agents::draw(canvas, app, area),
    }
}

impl App {
    /// Whose keys and hints apply.
    pub fn place(&self) -> Place {
        match self.view {
            View::Chats => self.focus,
            View::Contacts => self.contacts.place(),
            View::Meetings => Place::Meetings,
            View::Directory => Place::Directory,
            View::Market => self.market.place(),
            View::Automations => Place::Automations,
            View::Agents => Place::Agents,
        }
    }

    pub fn show_view(&mut self, view: View) {
        self.view = view;
        match view {
            View::Chats => {}
            View::Contacts => self.enter_contacts(),
            View::Meetings => self.enter_meetings(),
            View::Directory => self.enter_directory(),
            View::Market => self.enter_market(),
            View::Automations => self.enter_automations(),
            View::Agents => self.agents.note_change(),
        }
    }

    /// A key that is bound to no action.
    pub fn type_in_view(&mut self, key: KeyEvent) {
        match self.view {
            View::Chats if self.focus == Place::Compose => self.type_in_draft(key),
            View::Chats | View::Meetings | View::Automations | View::Agents => {}
            View::Contacts => self.contacts.type_key(key),
            View::Directory => self.directory.type_key(key),
            View::Market => self.type_in_market(key),
        }
    }

    pub fn paste_in_view(&mut self, text: &str) {
        match self.view {
            View::Chats => self.paste_in_chats(text),
            View::Meetings | View::Automations | View::Agents => {}
            View::Contacts => self.paste_in_contacts(text),
            View::Directory => self.directory.paste(text),
            View::Market => self.market.paste(text),
        }
    }

    pub fn wheel_in_view(&mut self, at: Position, rows: isize) {
        match self.view {
            View::Chats => self.wheel_in_chats(at, rows),
            View::Contacts => self.contacts.step(rows),
            View::Meetings => self.step_meeting(rows.signum()),
            View::Directory => self.directory.step(rows.signum()),
            View::Market => self.market.step(rows.signum()),
            View::Automations => self.automations.step(rows.signum()),
            View::Agents => self.agents.step(rows.signum()),
        }
    }

    /// Up, down, by page or to either end.
    pub fn navigate_in_view(&mut self, action: Action) {
        match self.view {
            View::Chats => self.navigate(action),
            View::Contacts => self.navigate_contacts(action),
            View::Meetings => self.navigate_meetings(action),
            View::Directory => self.directory.navigate(action),
            View::Market => self.market.navigate(action),
            View::Automations => self.automations.navigate(action),
            View::Agents => self.agents.navigate(action),
        }
    }

    pub fn go_back_in_view(&mut self) {
        match self.view {
            View::Chats => self.step_back_in_chats(),
            View::Contacts => self.go_back_in_contacts(),
            View::Automations if self.automations.is_in_runs => self.automations.switch_pane(),
            View::Agents if !self.agents.is_in_list() => self.agents.return_to_list(),
            _ => self.show_view(View::Chats),
        }
    }
}
