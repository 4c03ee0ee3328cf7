//! How far one run has come. The engine stores it after each change, and so can go on from it after a crash.
//!
//! The engine calls [`Progress::advance`] and carries out the effects. It answers each `Call` and each `Publish` with
//! [`Progress::finish`], and advances again.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::advancing::Pass;
use super::path::Scope;
use super::{Step, StepPath, Workflow};
use crate::api::Envelope;

pub type Time = DateTime<Utc>;

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// Answer with `finish` and the agent's result. `attempt` starts at 1, and stays the same after a crash.
    Call { step: StepPath, attempt: u32, agent: String, action: String, input: Value, extra: Map<String, Value> },
    /// Answer with `finish` and any `Ok`, or with why it could not be published. The step is not done before that.
    Publish { step: StepPath, event_type: String, payload: Value },
    /// Advance again at this time, the earliest at which a step is to be tried again.
    WakeAt(Time),
    /// With the last result. No call is out.
    Completed(Value),
    /// No call is out: the steps beside a failed one are waited for.
    Failed { step: StepPath, error: String },
}

/// What a call or a publishing has come to.
#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    Done(Value),
    /// The action found nothing to do. Its result says so, and the run goes on.
    Skipped {
        result: Value,
        reason: String,
    },
    Failed(String),
    /// A failure that another attempt must not follow, such as a refusal.
    FailedForGood(String),
}

impl From<Result<Value, String>> for Answer {
    fn from(outcome: Result<Value, String>) -> Self {
        outcome.map_or_else(Self::Failed, Self::Done)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum StepState {
    /// For its turn, or for its next attempt.
    #[default]
    Waiting,
    Running,
    Skipped,
    Done,
    Failed,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    #[default]
    Fresh,
    /// The call is to be made, or the steps inside are under way.
    Working,
    Calling,
    /// An attempt has failed, and the next is at this time.
    Resting(Time),
    Erred,
    Succeeded,
    Publishing,
    /// Failed for good, with `on_error` still to finish.
    Handling,
    Over,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepRecord {
    pub step: StepPath,
    pub id: Option<String>,
    /// A group of steps has neither.
    pub agent: Option<String>,
    pub action: Option<String>,
    pub state: StepState,
    pub attempts: u32,
    pub input: Value,
    pub result: Value,
    pub error: Option<String>,
    /// The placeholders that had no value, and so failed it.
    pub missing: Vec<String>,
    /// The test that skipped it, or that chose `else`, or why its action had nothing to do.
    pub unmet: Option<String>,
    /// It failed, and the run went on.
    pub continued: bool,
    pub started_at: Option<Time>,
    pub finished_at: Option<Time>,
    pub(super) stage: Stage,
    /// The attempts before the user last asked for a retry.
    pub(super) earlier_attempts: u32,
    /// Its work is done, so only its output event can have failed.
    pub(super) has_result: bool,
    /// Its call is out, and may do its work twice if it is made again.
    pub(super) is_unrepeatable: bool,
    /// For a group that failed, the step inside it that did.
    pub(super) culprit: Option<StepPath>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub(super) steps: Vec<StepRecord>,
}

impl Progress {
    pub fn new(workflow: &Workflow) -> Self {
        let mut progress = Self::default();
        for step in workflow.all_steps() {
            progress.index_of(step);
        }
        progress
    }

    /// Does all that needs no answer. `context` is the shared context as one object, as it is now.
    pub fn advance(&mut self, workflow: &Workflow, event: &Envelope, context: &Value, now: Time) -> Vec<Effect> {
        if self.steps.is_empty() {
            *self = Self::new(workflow);
        }
        Pass::new(self, Scope::new(&workflow.id, event, context), now).through(&workflow.steps)
    }

    /// An answer that nothing waits for is ignored.
    pub fn finish(&mut self, step: &StepPath, answer: Answer, now: Time) {
        let Some(record) = self.steps.iter_mut().find(|record| record.step == *step) else { return };
        match (record.stage, answer) {
            (Stage::Calling, Answer::Done(result)) => record.succeed(result),
            (Stage::Calling, Answer::Skipped { result, reason }) => {
                record.succeed(result);
                record.unmet = Some(reason);
            }
            (Stage::Calling, Answer::Failed(error)) => {
                record.stage = Stage::Erred;
                record.error = Some(error);
            }
            (Stage::Publishing, Answer::Done(_)) => record.complete(now),
            (Stage::Calling | Stage::Publishing, Answer::Failed(error) | Answer::FailedForGood(error)) => {
                record.fail(error, now);
            }
            _ => {}
        }
    }

    /// For a call that is about to be made, and that cannot commit together with its answer.
    pub fn never_repeat(&mut self, step: &StepPath) {
        if let Some(record) = self.steps.iter_mut().find(|record| record.step == *step) {
            record.is_unrepeatable = true;
        }
    }

    /// After a crash: the next advance gives the unanswered effects again, with the same input.
    pub fn resume(&mut self, now: Time) {
        for record in &mut self.steps {
            match record.stage {
                Stage::Calling if record.is_unrepeatable => record.fail(tr!("engine.cut_short"), now),
                Stage::Calling => (record.stage, record.attempts) = (Stage::Working, record.attempts.saturating_sub(1)),
                Stage::Publishing => record.stage = Stage::Succeeded,
                _ => {}
            }
        }
    }

    /// After a failure: the next advance goes on from the failed steps, each with all its attempts again.
    pub fn retry(&mut self) {
        let continued: Vec<_> = self.steps.iter().filter(|it| it.continued).map(|it| it.step.clone()).collect();
        let is_settled = |record: &StepRecord| continued.iter().any(|step| record.step.is_within(step));
        let failed = self.steps.iter().filter(|record| record.state == StepState::Failed && !is_settled(record));
        let failed: Vec<_> = failed.map(|record| record.step.clone()).collect();
        for record in &mut self.steps {
            if failed.iter().any(|step| record.step.is_within(&StepPath(format!("{step}.on_error")))) {
                record.start_over();
            } else if failed.contains(&record.step) {
                record.reopen();
            }
        }
    }

    /// Keeps how each step went, and nothing of what it was given or gave.
    pub fn forget_data(&mut self) {
        for record in &mut self.steps {
            record.input = Value::Null;
            record.result = Value::Null;
            record.error = None;
            record.unmet = None;
        }
    }

    /// In the order of the file, without the error handlers that were not needed.
    pub fn records(&self) -> impl Iterator<Item = &StepRecord> {
        self.steps.iter().filter(|record| !record.step.is_handler() || record.stage != Stage::Fresh)
    }

    /// Whether an effect is still to be answered. If none is, an unfinished run only waits for its `WakeAt`.
    pub fn awaits_answer(&self) -> bool {
        self.steps.iter().any(|record| matches!(record.stage, Stage::Calling | Stage::Publishing))
    }

    pub(super) fn index_of(&mut self, step: &Step) -> usize {
        self.steps.iter().position(|record| record.step == step.path).unwrap_or_else(|| {
            let (agent, action) = step.call().map(|call| (call.agent.clone(), call.action.clone())).unzip();
            let id = step.id.clone();
            self.steps.push(StepRecord { step: step.path.clone(), id, agent, action, ..StepRecord::default() });
            self.steps.len() - 1
        })
    }
}

impl StepRecord {
    /// When its next attempt is, if it waits for one.
    pub fn retry_at(&self) -> Option<Time> {
        if let Stage::Resting(until) = self.stage { Some(until) } else { None }
    }

    pub(super) fn succeed(&mut self, result: Value) {
        self.stage = Stage::Succeeded;
        self.result = result;
        self.has_result = true;
        self.error = None;
    }

    /// Ends a step that has its result. Only a call can have one and yet have done nothing.
    pub(super) fn complete(&mut self, now: Time) {
        let did_nothing = self.agent.is_some() && self.unmet.is_some();
        self.end(if did_nothing { StepState::Skipped } else { StepState::Done }, now);
    }

    pub(super) fn fail(&mut self, error: String, now: Time) {
        self.end(StepState::Failed, now);
        self.stage = Stage::Handling;
        self.error = Some(error);
    }

    pub(super) fn end(&mut self, state: StepState, now: Time) {
        self.stage = Stage::Over;
        self.state = state;
        self.finished_at = Some(now);
    }

    fn start_over(&mut self) {
        let Self { step, id, agent, action, attempts, .. } = std::mem::take(self);
        *self = Self { step, id, agent, action, attempts, earlier_attempts: attempts, ..Self::default() };
    }

    /// A call is filled in afresh, since the user may have mended the context. A group keeps its choice, if it
    /// got as far as making one.
    fn reopen(&mut self) {
        if (self.agent.is_some() || !self.missing.is_empty()) && !self.has_result {
            return self.start_over();
        }
        self.stage = if self.has_result { Stage::Succeeded } else { Stage::Working };
        self.state = StepState::Running;
        self.error = None;
        self.culprit = None;
        self.finished_at = None;
    }
}
