//! `workflow`: adding, checking and steering workflows. `workflow_reports.rs` words what they do.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Cli;
use super::workflow_reports::{rehearsal_lines, run_lines, run_row, workflow_lines, workflow_row};
use crate::error::{Error, Result};
use crate::i18n::Key;
use crate::workflows::rules::{LARGEST_FILE, Mistake, Workflow};
use crate::workflows::{Checked, NewEvent, Run, SavedWorkflow, run_details_json, run_json, workflow_json};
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
        let cx = &self.cx;
        match action {
            WorkflowAction::Add { file } => self.add_workflow(&file),
            WorkflowAction::Validate { file } => self.validate_workflows(file.as_deref()),
            WorkflowAction::List => {
                self.console.list(&workflows::list(cx)?, workflow_json, workflow_row, &tr!("steering.none"))
            }
            WorkflowAction::Enable { id } => {
                self.changed(key!("steering.enabled"), &workflows::set_workflow_enabled(cx, &id, true)?)
            }
            WorkflowAction::Disable { id } => {
                self.changed(key!("steering.disabled"), &workflows::set_workflow_enabled(cx, &id, false)?)
            }
            WorkflowAction::Remove { id } => self.changed(key!("steering.removed"), &workflows::remove(cx, &id)?),
            WorkflowAction::Test(test) => self.test_workflow(test),
            WorkflowAction::Run { id, payload } => {
                let payload = payload.map(|typed| self.json_argument("--payload", &typed)).transpose()?;
                self.queued(&workflows::start(cx, &id, payload.unwrap_or_else(|| json!({})))?)
            }
            WorkflowAction::History { id, limit } => self.console.list(
                &workflows::runs(cx, id.as_deref(), limit)?,
                run_json,
                run_row,
                &tr!("steering.no_runs"),
            ),
            WorkflowAction::Inspect { id } => self.inspect_workflow(&id),
            WorkflowAction::Replay { run } => self.queued(&workflows::replay_run(cx, &run)?),
            WorkflowAction::Retry { run } => self.queued(&workflows::retry_run(cx, &run)?),
            WorkflowAction::Examples { name } => self.example_workflows(name.as_deref()),
        }
    }

    fn changed(&self, key: Key, saved: &SavedWorkflow) -> Result<()> {
        self.console.result(|| workflow_json(saved), || [tr!(key, id = saved.workflow.id)])
    }

    fn queued(&self, run: &Run) -> Result<()> {
        self.console.result(|| run_json(run), || [run.id.clone()])?;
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
        Ok(match file == Path::new("-") {
            true => (tr!("steering.standard_input"), Workflow::read(self.console.input(LARGEST_FILE)?)),
            false => (file.display().to_string(), workflows::read_workflow_file(file)?),
        })
    }

    fn valid_workflow_file(&self, file: &Path) -> Result<Workflow> {
        let (name, checked) = self.check_workflow_file(file)?;
        checked.map_err(|mistakes| Error::failed(Mistake::report(&name, &mistakes)))
    }

    fn add_workflow(&self, file: &Path) -> Result<()> {
        let workflow = self.valid_workflow_file(file)?;
        let replaces = workflows::list(&self.cx)?.iter().any(|saved| saved.workflow.id == workflow.id);
        let saved = workflows::add(&self.cx, workflow)?;
        self.changed(if replaces { key!("steering.replaced") } else { key!("steering.added") }, &saved)?;
        for it in &workflows::workflow_warnings(&self.cx, &saved.workflow) {
            self.console.warn(&it.to_string());
        }
        match saved.enabled {
            true => self.note_if_nothing_runs(),
            false => self.console.note(&tr!("steering.added_disabled", id = saved.workflow.id)),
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
        let mut shown = Vec::new();
        let mut lines = Vec::new();
        let mut failures = Vec::new();
        for (name, checked) in all {
            let (mistakes, warnings) = match checked {
                Ok(workflow) => (Vec::new(), workflows::workflow_warnings(&self.cx, &workflow)),
                Err(mistakes) => (mistakes, Vec::new()),
            };
            for warning in &warnings {
                self.console.warn(&format!("{name}: {warning}"));
            }
            match mistakes.is_empty() {
                true => lines.push(tr!("steering.valid", name = name)),
                false => failures.push(Mistake::report(&name, &mistakes)),
            }
            shown.push(
                json!({ "name": name, "valid": mistakes.is_empty(), "mistakes": mistakes, "warnings": warnings }),
            );
        }
        self.console.result(|| json!({ "valid": failures.is_empty(), "workflows": shown }), || lines)?;
        if failures.is_empty() { Ok(()) } else { Err(Error::failed(failures.join("\n"))) }
    }

    fn test_workflow(&self, test: Test) -> Result<()> {
        let file = Path::new(&test.id);
        let is_file = test.id == "-" || file.extension().is_some() && file.is_file();
        let workflow =
            if is_file { self.valid_workflow_file(file)? } else { workflows::get(&self.cx, &test.id)?.workflow };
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
        let shown = || {
            let starts = rehearsal.mismatch.is_none();
            let mismatch = &rehearsal.mismatch;
            let steps = &rehearsal.steps;
            json!({ "workflow_id": workflow.id, "event": event, "starts": starts, "mismatch": mismatch, "steps": steps })
        };
        self.console.result(shown, || rehearsal_lines(event.as_ref(), &rehearsal))?;
        for it in &workflows::workflow_warnings(&self.cx, &workflow) {
            self.console.warn(&it.to_string());
        }
        Ok(())
    }

    fn inspect_workflow(&self, id: &str) -> Result<()> {
        if id.starts_with("run_") && !workflows::list(&self.cx)?.iter().any(|saved| saved.workflow.id == id) {
            let details = workflows::run(&self.cx, id)?;
            return self.console.result(|| run_details_json(&details), || run_lines(&details));
        }
        let saved = workflows::get(&self.cx, id)?;
        let runs = workflows::runs(&self.cx, Some(id), RUNS_IN_AN_INSPECTION)?;
        let mut shown = workflow_json(&saved);
        shown["runs"] = runs.iter().map(run_json).collect();
        self.console.result(|| shown, || workflow_lines(&saved, &runs))
    }

    fn example_workflows(&self, name: Option<&str>) -> Result<()> {
        let examples = workflows::example_workflows();
        let source = |example: &(Workflow, &str)| -> Value { example.0.source.clone() };
        let Some(name) = name else {
            let summary = |it: &Workflow| it.description.iter().flat_map(|text| text.lines()).take(1).collect();
            self.console.list(&examples, source, |(it, _)| vec![it.id.clone(), summary(it)], "")?;
            if !self.console.json {
                self.console.note(&tr!("steering.use_example"));
            }
            return Ok(());
        };
        let example = examples.iter().find(|(workflow, _)| workflow.id == name).ok_or_else(|| {
            let known: Vec<_> = examples.iter().map(|(workflow, _)| workflow.id.as_str()).collect();
            Error::failed(phrase!("steering.no_example", name = text::inert_line(name), known = known.join(", ")))
        })?;
        self.console.result(|| source(example), || example.1.lines().map(str::to_owned))
    }
}
