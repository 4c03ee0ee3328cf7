//! `workflow`: adding, checking and steering workflows. `workflow_reports.rs` words what they do.

use std::path::{Path, PathBuf};

use super::Cli;
use super::workflow_reports::{rehearsal_lines, run_lines, run_row, workflow_lines, workflow_row};
use super::workflow_results::{
    InspectedRun, InspectedWorkflow, PrintedRehearsal, PrintedRun, PrintedWorkflow, Validation, Verdict,
};
use crate::error::{Error, Result};
use crate::i18n::Key;
use crate::ops::{Limit, Operation};
use crate::workflows::ops::definitions::{WorkflowsGet, WorkflowsList, WorkflowsRemove, WorkflowsSetEnabled};
use crate::workflows::ops::runs::{RunView, RunsReplay, RunsRetry, RunsStart};
use crate::workflows::rules::{LARGEST_FILE, Mistake, Workflow};
use crate::workflows::{Checked, NewEvent, SavedWorkflow};
use crate::{text, workflows};

const RUNS_IN_AN_INSPECTION: usize = 5;

#[derive(clap::Subcommand)]
pub enum WorkflowAction {
    Add {
        file: PathBuf,
    },
    Validate {
        file: Option<PathBuf>,
    },
    List,
    Enable {
        id: String,
    },
    Disable {
        id: String,
    },
    Remove {
        id: String,
    },
    Test(Test),
    Run {
        id: String,
        #[arg(long, value_name = "JSON")]
        payload: Option<String>,
    },
    History {
        id: Option<String>,
        #[arg(long, alias = "count", value_name = "N", default_value_t = 20)]
        limit: usize,
    },
    Inspect {
        id: String,
    },
    Replay {
        run: String,
    },
    Retry {
        run: String,
    },
    Examples {
        name: Option<String>,
    },
}

#[derive(clap::Args)]
pub struct Test {
    id: String,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["payload", "event_type"])]
    event: Option<PathBuf>,
    #[arg(long, value_name = "JSON")]
    payload: Option<String>,
    #[arg(long = "type", value_name = "TYPE")]
    event_type: Option<String>,
}

impl Cli {
    pub(super) fn workflow(&self, action: WorkflowAction) -> Result<()> {
        match action {
            WorkflowAction::Add { file } => self.add_workflow(&file),
            WorkflowAction::Validate { file } => self.validate_workflows(file.as_deref()),
            WorkflowAction::List => {
                let page = self.perform(WorkflowsList { offset: None, limit: Some(Limit::All) })?;
                let all: Vec<_> = page.items.into_iter().map(|view| view.saved).collect();
                self.console.list(&all, PrintedWorkflow::from, workflow_row, &tr!("steering.none"))
            }
            WorkflowAction::Enable { id } => {
                let enabled = self.perform(WorkflowsSetEnabled { workflow_id: id, enabled: true })?;
                self.changed(key!("steering.enabled"), &enabled.saved)
            }
            WorkflowAction::Disable { id } => {
                let disabled = self.perform(WorkflowsSetEnabled { workflow_id: id, enabled: false })?;
                self.changed(key!("steering.disabled"), &disabled.saved)
            }
            WorkflowAction::Remove { id } => {
                let removed = self.perform(WorkflowsRemove { workflow_id: id })?;
                self.changed(key!("steering.removed"), &removed.saved)
            }
            WorkflowAction::Test(test) => self.test_workflow(test),
            WorkflowAction::Run { id, payload } => {
                let payload = payload.map(|typed| self.json_argument("--payload", &typed)).transpose()?;
                self.queue_run(RunsStart { workflow_id: id, payload })
            }
            WorkflowAction::History { id, limit } => {
                let runs = workflows::runs(&self.cx, id.as_deref(), limit)?;
                self.console.list(&runs, PrintedRun::from, run_row, &tr!("steering.no_runs"))
            }
            WorkflowAction::Inspect { id } => self.inspect_workflow(&id),
            WorkflowAction::Replay { run } => self.queue_run(RunsReplay { run_id: run }),
            WorkflowAction::Retry { run } => self.queue_run(RunsRetry { run_id: run }),
            WorkflowAction::Examples { name } => self.example_workflows(name.as_deref()),
        }
    }

    fn saved_workflow(&self, id: &str) -> Result<SavedWorkflow> {
        Ok(self.perform(WorkflowsGet { workflow_id: id.to_owned() })?.saved)
    }

    fn changed(&self, key: Key, saved: &SavedWorkflow) -> Result<()> {
        self.console.result(|| PrintedWorkflow::from(saved), || [tr!(key, id = saved.workflow.id)])
    }

    fn queue_run(&self, operation: impl Operation<Output = RunView>) -> Result<()> {
        let run = self.perform(operation)?.stored;
        self.console.result(|| PrintedRun::from(&run), || [run.id.clone()])?;
        self.note_if_nothing_runs();
        Ok(())
    }

    fn note_if_nothing_runs(&self) {
        if !workflows::engine_is_running(&self.cx) {
            self.console.note(&tr!("steering.no_client"));
        }
    }

    /// The name to report it under, and what it holds.
    fn check_workflow_file(&self, file: &Path) -> Result<(String, Checked)> {
        if file == Path::new("-") {
            let checked = Workflow::read(self.console.input(LARGEST_FILE)?).and_then(workflows::with_known_methods);
            return Ok((tr!("steering.standard_input"), checked));
        }
        Ok((file.display().to_string(), workflows::read_file(file)?))
    }

    fn valid_workflow_file(&self, file: &Path) -> Result<Workflow> {
        let (name, checked) = self.check_workflow_file(file)?;
        checked.map_err(|mistakes| Error::failed(Mistake::report(&name, &mistakes)))
    }

    fn add_workflow(&self, file: &Path) -> Result<()> {
        let workflow = self.valid_workflow_file(file)?;
        let replaces = workflows::list(&self.cx)?.iter().any(|saved| saved.workflow.id == workflow.id);
        // Only the user, and an agent that its permissions bind, may name a script of the skills folder.
        let saved = if self.cx.caller.is_user() || self.cx.bound_agent()?.is_some() {
            workflows::add(&self.cx, workflow)?
        } else {
            self.perform(workflows::ops::definitions::WorkflowsAdd { workflow: workflow.source })?.saved
        };
        self.changed(if replaces { key!("steering.replaced") } else { key!("steering.added") }, &saved)?;
        for it in &workflows::warnings(&self.cx, &saved.workflow) {
            self.console.warn(&it.to_string());
        }
        if saved.enabled {
            self.note_if_nothing_runs();
        } else {
            self.console.note(&tr!("steering.added_disabled", id = saved.workflow.id));
        }
        Ok(())
    }

    /// Without a file, the workflows that have been added: their programs may have gone since.
    fn validate_workflows(&self, file: Option<&Path>) -> Result<()> {
        let again = |saved: SavedWorkflow| (saved.workflow.id.clone(), Ok(saved.workflow));
        let all = match file {
            Some(file) => vec![self.check_workflow_file(file)?],
            None => workflows::list(&self.cx)?.into_iter().map(again).collect(),
        };
        if all.is_empty() && !self.console.json {
            self.console.note(&tr!("steering.none"));
        }
        let mut verdicts = Vec::new();
        let mut lines = Vec::new();
        let mut failures = Vec::new();
        for (name, checked) in all {
            let (mistakes, warnings) = match checked {
                Ok(workflow) => (Vec::new(), workflows::warnings(&self.cx, &workflow)),
                Err(mistakes) => (mistakes, Vec::new()),
            };
            for warning in &warnings {
                self.console.warn(&format!("{name}: {warning}"));
            }
            let valid = mistakes.is_empty();
            if valid {
                lines.push(tr!("steering.valid", name = name));
            } else {
                failures.push(Mistake::report(&name, &mistakes));
            }
            verdicts.push(Verdict { name, valid, mistakes, warnings });
        }
        self.console.result(|| Validation { valid: failures.is_empty(), workflows: verdicts }, || lines)?;
        if failures.is_empty() { Ok(()) } else { Err(Error::failed(failures.join("\n"))) }
    }

    fn test_workflow(&self, test: Test) -> Result<()> {
        let file = Path::new(&test.id);
        let is_file = test.id == "-" || file.extension().is_some() && file.is_file();
        let workflow = if is_file { self.valid_workflow_file(file)? } else { self.saved_workflow(&test.id)?.workflow };
        let given = match (test.event, test.payload, test.event_type) {
            (Some(file), ..) if file == Path::new("-") => {
                Some(NewEvent::from_json(self.json_argument("--event", "-")?)?)
            }
            (Some(file), ..) => Some(workflows::read_event_file(&self.cx, &file)?),
            (None, None, None) => None,
            (None, payload, event_type) => {
                let payload = payload.map(|typed| self.json_argument("--payload", &typed)).transpose()?;
                let event_type = event_type.unwrap_or_else(|| workflow.trigger.sample_type());
                Some(NewEvent::new(&event_type, payload.unwrap_or_default()))
            }
        };
        let (event, rehearsal) = workflows::rehearse(&self.cx, &workflow, given)?;
        let shown = || PrintedRehearsal {
            workflow_id: &workflow.id,
            event: event.as_ref(),
            starts: rehearsal.mismatch.is_none(),
            mismatch: rehearsal.mismatch.as_deref(),
            steps: &rehearsal.steps,
        };
        self.console.result(shown, || rehearsal_lines(event.as_ref(), &rehearsal))?;
        for it in &workflows::warnings(&self.cx, &workflow) {
            self.console.warn(&it.to_string());
        }
        Ok(())
    }

    fn inspect_workflow(&self, id: &str) -> Result<()> {
        if id.starts_with("run_") && !workflows::list(&self.cx)?.iter().any(|saved| saved.workflow.id == id) {
            let details = workflows::run(&self.cx, id)?;
            return self.console.result(|| InspectedRun::from(&details), || run_lines(&details));
        }
        let saved = self.saved_workflow(id)?;
        let runs = workflows::runs(&self.cx, Some(id), RUNS_IN_AN_INSPECTION)?;
        let shown = || InspectedWorkflow { workflow: (&saved).into(), runs: runs.iter().map(Into::into).collect() };
        self.console.result(shown, || workflow_lines(&saved, &runs))
    }

    fn example_workflows(&self, name: Option<&str>) -> Result<()> {
        let examples = workflows::examples();

        let Some(name) = name else {
            let summary = |it: &Workflow| it.description.iter().flat_map(|text| text.lines()).take(1).collect();
            self.console.list(&examples, |(it, _)| &it.source, |(it, _)| vec![it.id.clone(), summary(it)], "")?;
            if !self.console.json {
                self.console.note(&tr!("steering.use_example"));
            }
            return Ok(());
        };
        let example = examples.iter().find(|(workflow, _)| workflow.id == name).ok_or_else(|| {
            let known: Vec<_> = examples.iter().map(|(workflow, _)| workflow.id.as_str()).collect();
            Error::failed(phrase!("steering.no_example", name = text::inert_line(name), known = known.join(", ")))
        })?;
        self.console.result(|| &example.0.source, || example.1.lines().map(str::to_owned))
    }
}
