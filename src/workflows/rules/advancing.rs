//! One pass over a run's steps, which takes each as far as it can go without an answer.

use serde_json::{Value, json};

use super::path::Scope;
use super::progress::{Stage, StepRecord, Time};
use super::template::no_value;
use super::{Call, Effect, Progress, Step, StepState, Work};

pub struct Pass<'a> {
    progress: &'a mut Progress,
    scope: Scope<'a>,
    now: Time,
    effects: Vec<Effect>,
}

/// What a step can read besides the event and the context, as indexes of records.
#[derive(Clone, Copy, Default)]
struct Upstream {
    previous: Option<usize>,
    /// The step whose error is being handled.
    failed: Option<usize>,
}

/// What a step has come to, with the index of the record that holds the result or the error.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Pending,
    /// Skipped, or failed with `continue`.
    Passed,
    Done(usize),
    Failed(usize),
}

impl<'a> Pass<'a> {
    pub fn new(progress: &'a mut Progress, scope: Scope<'a>, now: Time) -> Self {
        Self { progress, scope, now, effects: Vec::new() }
    }

    pub fn through(mut self, steps: &[Step]) -> Vec<Effect> {
        let mut upstream = Upstream::default();
        for step in steps {
            match self.visit(step, upstream) {
                Outcome::Passed => {}
                Outcome::Done(index) => upstream.previous = Some(index),
                Outcome::Pending => {
                    let earliest = self.progress.steps.iter().filter_map(StepRecord::retry_at).min();
                    self.effects.extend(earliest.map(Effect::WakeAt));
                    return self.effects;
                }
                Outcome::Failed(index) => {
                    let StepRecord { step, culprit, error, .. } = self.record(index).clone();
                    return vec![Effect::Failed { step: culprit.unwrap_or(step), error: error.unwrap_or_default() }];
                }
            }
        }
        vec![Effect::Completed(self.scope(upstream).previous.cloned().unwrap_or_default())]
    }

    fn record(&mut self, index: usize) -> &mut StepRecord {
        &mut self.progress.steps[index]
    }

    fn scope(&self, upstream: Upstream) -> Scope<'_> {
        let previous = upstream.previous.map(|index| &self.progress.steps[index].result);
        let error = upstream.failed.and_then(|index| self.progress.steps[index].error.as_deref());
        Scope { previous, steps: &self.progress.steps, error, ..self.scope }
    }

    fn visit(&mut self, step: &Step, upstream: Upstream) -> Outcome {
        let index = self.progress.index_of(step);
        let now = self.now;
        loop {
            let record = self.record(index);
            let stage = record.stage;
            match stage {
                Stage::Fresh => self.begin(step, index, upstream),
                Stage::Working => self.work(step, index, upstream),
                Stage::Erred => self.back_off_or_fail(step, index),
                Stage::Resting(until) if until <= now => record.stage = Stage::Working,
                // The time may have been set by a clock that was ahead.
                Stage::Resting(until) => record.stage = Stage::Resting(until.min(now + step.backoff())),
                Stage::Calling | Stage::Publishing => {}
                Stage::Succeeded => self.publish(step, index),
                Stage::Handling => self.handle_error(step, index, upstream),
                Stage::Over if record.has_result && record.state != StepState::Failed => return Outcome::Done(index),
                Stage::Over if record.state == StepState::Failed && !record.continued => return Outcome::Failed(index),
                Stage::Over => return Outcome::Passed,
            }
            if self.record(index).stage == stage {
                return Outcome::Pending;
            }
        }
    }

    /// Conditions and input are settled here once, so that a later change of the context cannot undo a choice.
    fn begin(&mut self, step: &Step, index: usize, upstream: Upstream) {
        let now = self.now;
        let missing = step.conditions.missing(&self.scope(upstream));
        if !missing.is_empty() {
            let record = self.record(index);
            record.stage = Stage::Working;
            record.missing = missing;
            record.started_at = Some(now);
            return;
        }
        let unmet = step.conditions.why_not(&self.scope(upstream));
        let is_met = unmet.is_none();
        let record = self.record(index);
        record.unmet = unmet;
        match &step.work {
            Work::Choice { then, otherwise: Some(otherwise) } => self.skip(if is_met { otherwise } else { then }),
            _ if !is_met => return self.skip(step),
            _ => {}
        }
        let record = self.record(index);
        record.stage = Stage::Working;
        record.state = StepState::Running;
        record.started_at = Some(now);
        let Some(call) = step.call() else { return };
        let filled = match &call.input {
            Some(template) => template.fill(&self.scope(upstream)).map(|filled| (filled.value, filled.missing)),
            None => Ok((self.default_input(upstream), Vec::new())),
        };
        let record = self.record(index);
        match filled {
            Ok(filled) => (record.input, record.missing) = filled,
            Err(error) => record.fail(error, now),
        }
    }

    fn default_input(&self, upstream: Upstream) -> Value {
        let scope = self.scope(upstream);
        let Some(failed) = upstream.failed.map(|index| &self.progress.steps[index]) else {
            return scope.event.payload.clone();
        };
        json!({ "error": scope.error, "context": {
            "workflow_id": scope.workflow_id,
            "event": scope.event,
            "payload": scope.event.payload,
            "previous": scope.previous,
            "step": failed.culprit.as_ref().unwrap_or(&failed.step),
            "input": failed.input,
        }})
    }

    fn skip(&mut self, step: &Step) {
        let is_own = |inner: &&Step| inner.path.is_handler() == step.path.is_handler();
        for inner in step.with_inner().into_iter().filter(is_own) {
            let index = self.progress.index_of(inner);
            let record = self.record(index);
            record.stage = Stage::Over;
            record.state = StepState::Skipped;
        }
    }

    fn work(&mut self, step: &Step, index: usize, upstream: Upstream) {
        let now = self.now;
        let record = self.record(index);
        if !record.missing.is_empty() {
            // An error handler is told the input, and must not pass on one that is half filled either.
            record.input = Value::Null;
            return record.fail(no_value(&record.missing), now);
        }
        let outcomes: Vec<_> = match &step.work {
            Work::Call(call) => return self.call(call, index),
            Work::Parallel(steps) => steps.iter().map(|inner| self.visit(inner, upstream)).collect(),
            Work::Choice { then, otherwise } => {
                let branch = match otherwise {
                    Some(otherwise) if self.record(index).unmet.is_some() => otherwise,
                    _ => then,
                };
                vec![self.visit(branch, upstream)]
            }
        };
        if outcomes.contains(&Outcome::Pending) {
            return;
        }
        let mut results = Vec::new();
        for outcome in &outcomes {
            results.push(match *outcome {
                Outcome::Done(inner) => self.record(inner).result.clone(),
                Outcome::Failed(inner) => {
                    let StepRecord { step, culprit, error, .. } = self.record(inner).clone();
                    self.record(index).culprit = culprit.or(Some(step));
                    return self.record(index).fail(error.unwrap_or_default(), now);
                }
                Outcome::Passed | Outcome::Pending => Value::Null,
            });
        }
        match step.work {
            Work::Choice { .. } if outcomes == [Outcome::Passed] => self.record(index).end(StepState::Skipped, now),
            Work::Choice { .. } => self.record(index).succeed(results.pop().unwrap_or_default()),
            _ => self.record(index).succeed(results.into()),
        }
    }

    fn call(&mut self, call: &Call, index: usize) {
        let record = self.record(index);
        record.stage = Stage::Calling;
        record.state = StepState::Running;
        record.attempts += 1;
        let step = record.step.clone();
        let attempt = record.attempts;
        let input = record.input.clone();
        let agent = call.agent.clone();
        let action = call.action.clone();
        let extra = call.extra.clone();
        self.effects.push(Effect::Call { step, attempt, agent, action, input, extra });
    }

    fn back_off_or_fail(&mut self, step: &Step, index: usize) {
        let now = self.now;
        let record = self.record(index);
        let made = record.attempts.saturating_sub(record.earlier_attempts);
        match step.call().map(|call| call.retry).filter(|retry| made < retry.max_attempts) {
            Some(retry) => (record.stage, record.state) = (Stage::Resting(now + retry.backoff), StepState::Waiting),
            None => record.fail(record.error.clone().unwrap_or_default(), now),
        }
    }

    fn publish(&mut self, step: &Step, index: usize) {
        let now = self.now;
        let record = self.record(index);
        let Some(event_type) = step.output_event.clone() else { return record.complete(now) };
        record.stage = Stage::Publishing;
        // A payload is an object, whatever the result is.
        let payload =
            if record.result.is_object() { record.result.clone() } else { json!({ "output": record.result }) };
        self.effects.push(Effect::Publish { step: step.path.clone(), event_type, payload });
    }

    /// A handler's own failure stays in its record, and the run ends or goes on as it would have.
    fn handle_error(&mut self, step: &Step, index: usize, upstream: Upstream) {
        let upstream = Upstream { failed: Some(index), ..upstream };
        if step.handler.as_ref().is_none_or(|handler| self.visit(handler, upstream) != Outcome::Pending) {
            let record = self.record(index);
            record.stage = Stage::Over;
            record.continued = step.continues;
        }
    }
}
