//! The Automations view: the workflows, the selected one's runs, and what each step of a run came to.

mod actions;
mod loading;
mod steps;
mod view;

use loading::{Loaded, RunDetail, RunLine, Selection, State, WorkflowEntry};
pub use view::draw;

use super::action::Action;
use super::app::App;
use super::view::View;
use crate::api::event::{EventType, LogEntry};
use crate::workflows;

const ROWS_PER_PAGE: isize = 8;

#[derive(Default)]
pub struct AutomationsView {
    /// Absent until the view is first shown.
    workflows: Option<Vec<WorkflowEntry>>,
    selection: Selection,
    /// Those of the selected workflow, the latest first.
    runs: Vec<RunLine>,
    runs_of: Option<String>,
    detail: Option<RunDetail>,
    pub is_in_runs: bool,
    /// Failed runs that the user has not looked at.
    pub failures: usize,
    /// The user has done something here since the last load. A view that is left open sees nothing for them.
    has_looked: bool,
    is_current: bool,
    is_loading: bool,
}

impl AutomationsView {
    fn workflows(&self) -> &[WorkflowEntry] {
        self.workflows.as_deref().unwrap_or_default()
    }

    fn workflow_index(&self) -> usize {
        self.workflows().iter().position(|it| Some(&it.id) == self.selection.workflow.as_ref()).unwrap_or(0)
    }

    fn workflow(&self) -> Option<&WorkflowEntry> {
        self.workflows().get(self.workflow_index())
    }

    fn run_index(&self) -> usize {
        self.runs.iter().position(|it| Some(&it.id) == self.selection.run.as_ref()).unwrap_or(0)
    }

    fn run(&self) -> Option<&RunLine> {
        // Between a key and its load, the runs may still be another workflow's.
        if self.runs_of != self.selection.workflow {
            return None;
        }
        self.runs.get(self.run_index())
    }

    fn reload(&mut self) {
        self.has_looked = true;
        self.is_current = false;
    }

    fn select_workflow(&mut self, index: usize) {
        let workflow = self.workflows().get(index).map(|it| it.id.clone());
        if workflow != self.selection.workflow {
            self.selection = Selection { workflow, run: None };
        }
        self.is_in_runs = false;
        self.reload();
    }

    fn select_run(&mut self, index: usize) {
        self.selection.run = self.runs.get(index).map(|it| it.id.clone());
        self.is_in_runs = self.selection.run.is_some();
        self.reload();
    }

    pub fn step(&mut self, steps: isize) {
        let moved = |index: usize, count: usize| index.saturating_add_signed(steps).min(count.saturating_sub(1));
        if self.is_in_runs {
            self.select_run(moved(self.run_index(), self.runs.len()));
        } else {
            self.select_workflow(moved(self.workflow_index(), self.workflows().len()));
        }
    }

    pub fn navigate(&mut self, action: Action) {
        self.step(action.steps(ROWS_PER_PAGE));
    }

    pub fn switch_pane(&mut self) {
        if !std::mem::take(&mut self.is_in_runs) {
            self.select_run(self.run_index());
        } else if self.run_index() == 0 {
            self.selection.run = None;
        }
    }

    pub fn allows(&self, action: Action) -> bool {
        let workflow = self.workflow();
        match action {
            Action::EnableWorkflow => workflow.is_some_and(|it| it.is_enabled == Some(false)),
            Action::DisableWorkflow => workflow.is_some_and(|it| it.is_enabled == Some(true)),
            Action::RunWorkflow => workflow.is_some_and(|it| it.schedule.is_some()),
            Action::RetryRun => self.run().is_some_and(|it| matches!(it.state, State::Failed | State::Cancelled)),
            Action::ShowRun => self.detail.is_some(),
            _ => !self.runs.is_empty(),
        }
    }

    /// A step that ends makes no event, so the view that shows looks again at any change.
    pub fn on_events(&mut self, events: &[LogEntry], is_showing: bool) {
        let has_failed = events.iter().any(|entry| entry.event.is(EventType::WorkflowFailed));
        self.is_current &= !(is_showing || has_failed || self.failures > 0);
    }

    fn on_loaded(&mut self, loaded: Loaded) {
        self.workflows = Some(loaded.workflows);
        self.runs = loaded.runs;
        self.detail = loaded.detail;
        self.runs_of.clone_from(&loaded.found.workflow);
        // The user may have moved on while this was read, and another load is then due.
        if loaded.asked == self.selection {
            self.selection = loaded.found;
        }
        self.is_in_runs &= !self.runs.is_empty();
        self.failures = loaded.failures;
    }
}

impl App {
    pub fn enter_automations(&mut self) {
        let state = &mut self.automations;
        if state.failures > 0 {
            state.selection = Selection::default();
            state.is_in_runs = false;
        }
        state.reload();
    }

    /// Loads what the view shows, or while it is hidden only the badge's count. One load runs at a time.
    pub fn sync_automations(&mut self) {
        let state = &mut self.automations;
        if state.is_loading || state.is_current {
            return;
        }
        state.is_loading = true;
        state.is_current = true;
        if self.view != View::Automations {
            // Whatever keeps this from being read is reported by the rest of the screen.
            return self.work(
                |cx| Ok(workflows::unseen_failures(cx).unwrap_or(0)),
                |app, count| (app.automations.is_loading, app.automations.failures) = (false, count),
            );
        }
        let asked = state.selection.clone();
        let has_looked = std::mem::take(&mut state.has_looked);
        self.work(
            move |cx| Ok(loading::load(cx, asked, has_looked)),
            |app, loaded| {
                app.automations.is_loading = false;
                match loaded {
                    Ok(loaded) => app.automations.on_loaded(loaded),
                    Err(error) => app.show_error(&error),
                }
            },
        );
    }
}
