//! The Agents view: each agent, what it may do and what it has done.

mod actions;
mod narrowing;
mod view;

use std::time::{Duration, Instant};

use strum::IntoEnumIterator;
pub use view::draw;

use super::action::Action;
use super::app::App;
use super::changes::is_chatter;
use super::view::View;
use crate::api::event::LogEntry;
use crate::api::{Caller, Grant};
use crate::client::rights::{self, ActivityLine, RightsView};
use crate::error::Result;
use crate::profile::Context;

const ROWS_PER_PAGE: isize = 8;
const ENTRIES_LOADED: usize = 500;
/// What an agent does may log no event, so any change may matter. Most do not.
const IN_DOUBT_FOR: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Pane {
    #[default]
    Agents,
    Rights,
    Activity,
}

/// A row of the pane of rights.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Setting {
    /// Leads to its requests, while it has any.
    Waiting,
    #[default]
    ReadOnly,
    Sees,
    Grant(Grant),
}

#[derive(Default)]
pub struct AgentsView {
    /// Absent until the view is first shown.
    agents: Option<Vec<RightsView>>,
    /// By name. No name means the first.
    selected: Option<String>,
    pane: Pane,
    setting: Setting,
    /// The latest first.
    activity: Vec<ActivityLine>,
    activity_of: Option<String>,
    entry_index: usize,
    is_current: bool,
    /// When to load again, after a change that may not matter here.
    pub reload_at: Option<Instant>,
    is_loading: bool,
}

struct Loaded {
    agents: Vec<RightsView>,
    activity: Vec<ActivityLine>,
    activity_of: Option<String>,
}

fn load(cx: &Context, selected: Option<&str>) -> Result<Loaded> {
    let mut agents = rights::list(cx)?;
    agents.sort_by_key(|agent| agent.name.starts_with(Caller::WORKFLOW));
    let activity_of = agents.get(index_of(&agents, selected)).map(|agent| agent.name.clone());
    let entries = activity_of.as_ref().map(|name| rights::activity(cx, name, ENTRIES_LOADED)).transpose()?;
    Ok(Loaded { agents, activity: rights::activity_lines(entries.unwrap_or_default()), activity_of })
}

fn index_of(agents: &[RightsView], name: Option<&str>) -> usize {
    agents.iter().position(|agent| name.is_some_and(|name| agent.name.eq_ignore_ascii_case(name))).unwrap_or(0)
}

impl AgentsView {
    fn agents(&self) -> &[RightsView] {
        self.agents.as_deref().unwrap_or_default()
    }

    fn agent_index(&self) -> usize {
        index_of(self.agents(), self.selected.as_deref())
    }

    fn agent(&self) -> Option<&RightsView> {
        self.agents().get(self.agent_index())
    }

    /// A revoked agent has none, since none would have any effect.
    fn settings(&self) -> Vec<Setting> {
        let Some(agent) = self.agent().filter(|agent| !agent.revoked) else { return Vec::new() };
        let waiting = (agent.waiting > 0).then_some(Setting::Waiting);
        waiting.into_iter().chain([Setting::ReadOnly, Setting::Sees]).chain(Grant::iter().map(Setting::Grant)).collect()
    }

    fn setting_index(&self) -> usize {
        self.settings().iter().position(|setting| *setting == self.setting).unwrap_or(0)
    }

    /// Between a key and its load, what is loaded may still be another agent's.
    fn activity(&self) -> Option<&[ActivityLine]> {
        (self.agent().map(|agent| &agent.name) == self.activity_of.as_ref()).then_some(&self.activity)
    }

    fn select_agent(&mut self, index: usize) {
        self.selected = self.agents().get(index).map(|agent| agent.name.clone());
        self.pane = Pane::Agents;
        self.is_current = false;
    }

    pub fn step(&mut self, steps: isize) {
        let moved = |index: usize, count: usize| index.saturating_add_signed(steps).min(count.saturating_sub(1));
        match self.pane {
            Pane::Agents => self.select_agent(moved(self.agent_index(), self.agents().len())),
            Pane::Rights => {
                let settings = self.settings();
                self.setting = settings.get(moved(self.setting_index(), settings.len())).copied().unwrap_or_default();
            }
            Pane::Activity => self.entry_index = moved(self.entry_index, self.activity.len()),
        }
    }

    pub fn navigate(&mut self, action: Action) {
        self.step(action.steps(ROWS_PER_PAGE));
    }

    pub fn step_pane(&mut self, is_forward: bool) {
        self.pane = match (self.pane, is_forward) {
            (Pane::Agents, true) | (Pane::Activity, false) => Pane::Rights,
            (Pane::Rights, true) | (Pane::Agents, false) => Pane::Activity,
            (Pane::Activity, true) | (Pane::Rights, false) => Pane::Agents,
        };
    }

    pub fn is_in_list(&self) -> bool {
        self.pane == Pane::Agents
    }

    pub fn return_to_list(&mut self) {
        self.pane = Pane::Agents;
    }

    pub fn allows(&self, action: Action) -> bool {
        let Some(agent) = self.agent() else { return false };
        match action {
            Action::OpenAgent => self.pane == Pane::Agents,
            Action::ChangeRight => self.pane == Pane::Rights && !agent.revoked,
            Action::ShowActivity => self.pane == Pane::Activity && self.activity().is_some_and(|it| !it.is_empty()),
            // A token may have been made for it since.
            Action::RevokeAgent => !agent.revoked || agent.tokens > 0,
            Action::ResetAgent => agent.is_changed(),
            _ => true,
        }
    }

    /// A change of rights and an entry in the audit log make no event, so any change may be one.
    pub fn note_change(&mut self) {
        self.is_current = false;
    }

    fn on_loaded(&mut self, loaded: Loaded) {
        // The top row follows the latest, and any other stays on its entry.
        let stays = self.entry_index > 0 && self.activity_of == loaded.activity_of;
        let before = self.activity.get(self.entry_index).filter(|_| stays);
        let is_it = |line: &ActivityLine| before.is_some_and(|it| it.at == line.at && it.what == line.what);
        self.entry_index = loaded.activity.iter().position(is_it).unwrap_or(0);
        self.agents = Some(loaded.agents);
        self.activity = loaded.activity;
        self.activity_of = loaded.activity_of;
        let name = self.agent().map(|agent| agent.name.clone());
        let is_gone = self.selected.as_ref().is_some_and(|it| !name.iter().any(|name| name.eq_ignore_ascii_case(it)));
        if is_gone {
            // The next key must not change the rights of whoever has taken its place.
            self.pane = Pane::Agents;
        }
        self.selected = name;
    }
}

impl App {
    /// Opens the view on this agent's rights.
    pub fn show_agent(&mut self, name: String) {
        self.agents = AgentsView { selected: Some(name), pane: Pane::Rights, ..AgentsView::default() };
        self.show_view(View::Agents);
    }

    /// Loads nothing while the view is hidden. One load runs at a time.
    pub fn on_agent_events(&mut self, events: &[LogEntry]) {
        if !events.iter().all(is_chatter) {
            self.agents.note_change();
        } else if self.view == View::Agents {
            self.agents.reload_at.get_or_insert(self.now.instant + IN_DOUBT_FOR);
        }
    }

    pub fn sync_agents(&mut self) {
        let state = &mut self.agents;
        state.is_current &= state.reload_at.take_if(|at| *at <= self.now.instant).is_none();
        if self.view != View::Agents || state.is_loading || state.is_current {
            return;
        }
        state.is_loading = true;
        state.is_current = true;
        let selected = state.selected.clone();
        self.work(
            move |cx| Ok(load(cx, selected.as_deref())),
            |app, loaded| {
                app.agents.is_loading = false;
                match loaded {
                    Ok(loaded) => app.agents.on_loaded(loaded),
                    Err(error) => app.show_error(&error),
                }
            },
        );
    }
}
