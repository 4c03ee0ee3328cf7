//! What a workflow would do with an event, found without calling anything.

use serde::Serialize;
use serde_json::Value;

use super::path::{Path, Root, Scope};
use super::template::no_value;
use super::{Step, StepPath, Work, Workflow};
use crate::api::Envelope;

#[derive(Debug, Serialize)]
pub struct DryRun {
    /// Why the event would not start the workflow. The steps then show what it would do if it did.
    pub mismatch: Option<String>,
    pub steps: Vec<RehearsedStep>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outlook {
    Runs,
    /// On the result of an earlier step.
    Depends,
    OnError,
    /// A placeholder has no value.
    Fails,
    Skipped,
}

#[derive(Debug, Serialize)]
pub struct RehearsedStep {
    pub step: StepPath,
    pub id: Option<String>,
    pub agent: Option<String>,
    pub action: Option<String>,
    pub outlook: Outlook,
    /// The test that skips it or that it depends on, or why it fails.
    pub reason: Option<String>,
    /// With the placeholders for earlier results left as they are.
    pub input: Option<Value>,
    pub missing: Vec<String>,
    pub output_event: Option<String>,
}

/// Without an event, it is a scheduled time that starts the workflow.
pub fn rehearse(workflow: &Workflow, event: Option<&Envelope>, context: &Value) -> DryRun {
    let trigger = &workflow.trigger;
    let none = Envelope { payload: serde_json::json!({}), ..Envelope::default() };
    let scope = Scope::new(&workflow.id, event.unwrap_or(&none), context);
    let mismatch = match event {
        None => trigger.conditions.without_the_event().why_not(&scope),
        Some(event) if workflow.passes_over(event) => Some(tr!("messages.workflow_skips_groups")),
        Some(event) if trigger.listens_to(&event.event_type) => trigger.conditions.why_not(&scope),
        Some(event) => Some(tr!("definition.other_type", trigger = trigger, name = super::quoted(&event.event_type))),
    };
    let mut walk = Walk { scope, has_previous: false, steps: Vec::new() };
    for step in &workflow.steps {
        let first = walk.steps.len();
        walk.visit(step, Outlook::Runs);
        walk.has_previous |= walk.steps[first].outlook != Outlook::Skipped;
    }
    DryRun { mismatch, steps: walk.steps }
}

struct Walk<'a> {
    scope: Scope<'a>,
    has_previous: bool,
    steps: Vec<RehearsedStep>,
}

impl Walk<'_> {
    fn is_unknown(&self, path: &Path) -> bool {
        match path.root {
            Root::Error => true,
            Root::Previous => self.has_previous,
            Root::Steps => self.steps.iter().any(|step| {
                step.id.as_deref() == path.step_id() && !matches!(step.outlook, Outlook::Skipped | Outlook::Fails)
            }),
            _ => false,
        }
    }

    fn judge(&self, step: &Step) -> (Outlook, Option<String>) {
        let (known, open) = step.conditions.split(&self.scope, &|path| self.is_unknown(path));
        let missing = known.missing(&self.scope);
        match known.why_not(&self.scope) {
            Some(_) if !missing.is_empty() => (Outlook::Fails, Some(no_value(&missing))),
            Some(failure) => (Outlook::Skipped, Some(failure)),
            None if open.is_empty() => (Outlook::Runs, None),
            None => (Outlook::Depends, Some(open.to_string())),
        }
    }

    fn visit(&mut self, step: &Step, outer: Outlook) {
        let (own, mut reason) = self.judge(step);
        let has_else = matches!(step.work, Work::Choice { otherwise: Some(_), .. });
        let mut outlook = if has_else && own != Outlook::Fails { outer } else { outer.max(own) };
        let call = if outlook == Outlook::Skipped { None } else { step.call() };
        let (input, missing) = match call.map(|call| &call.input) {
            Some(Some(template)) => match template.fill_except(&self.scope, |path| self.is_unknown(path)) {
                Ok(filled) => (Some(filled.value), filled.missing),
                Err(error) => {
                    reason = Some(error);
                    (None, Vec::new())
                }
            },
            Some(None) if !step.path.is_handler() => (Some(self.scope.event.payload.clone()), Vec::new()),
            _ => (None, Vec::new()),
        };
        if outlook == Outlook::Runs && !missing.is_empty() {
            outlook = Outlook::Fails;
            reason = Some(no_value(&missing));
        }
        let (agent, action) = step.call().map(|call| (call.agent.clone(), call.action.clone())).unzip();
        let path = step.path.clone();
        let output_event = step.output_event.clone();
        let id = step.id.clone();
        self.steps.push(RehearsedStep { step: path, id, agent, action, outlook, reason, input, missing, output_event });
        match &step.work {
            Work::Call(_) => {}
            _ if own == Outlook::Fails => {
                for it in step.inner() {
                    self.visit(it, Outlook::Skipped);
                }
            }
            Work::Parallel(steps) => {
                for inner in steps.iter() {
                    self.visit(inner, outlook);
                }
            }
            Work::Choice { then, otherwise } => {
                self.visit(then, outer.max(own));
                let opposite = match own {
                    Outlook::Runs => Outlook::Skipped,
                    Outlook::Skipped => Outlook::Runs,
                    open => open,
                };
                if let Some(inner) = otherwise {
                    self.visit(inner, outer.max(opposite));
                }
            }
        }
        if let Some(handler) = &step.handler
            && outlook != Outlook::Skipped
        {
            self.visit(handler, Outlook::OnError);
        }
    }
}
