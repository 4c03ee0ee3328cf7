//! A run that holds a slot: carrying out the effects of its progress, and storing how far it has come.

use std::sync::mpsc::Sender;

use chrono::Utc;
use serde_json::Value;

use super::calls::{Call, Way, answer_of, on_a_thread};
use super::program::{Program, Started};
use super::{News, Term};
use crate::api::event::{Cause, Event};
use crate::api::{Caller, Envelope, RunChange, RunFailure};
use crate::error::{Error, Result};
use crate::profile::database::{Audit, Db};
use crate::profile::{Context, IdempotencyKey, Permission, database};
use crate::text;
use crate::time::Time;
use crate::workflows::actions;
use crate::workflows::definitions::parse;
use crate::workflows::events::publishing::NewEvent;
use crate::workflows::events::{BUILT_IN_AGENT, context, publishing};
use crate::workflows::rules::{Answer, Effect, Progress, StepPath, Workflow, reads_everything};
use crate::workflows::store::definitions::Definition;
use crate::workflows::store::runs::{Run, RunState};

/// The answer to a call that was made outside a batch.
pub struct Finished {
    pub run: i64,
    pub term: Term,
    step: StepPath,
    answer: Answer,
}

/// Dropping it ends its programs.
pub struct Active {
    pub run: Run,
    pub definition: Definition,
    pub workflow: Workflow,
    pub event: Envelope,
    progress: Progress,
    /// It must advance even without an answer.
    is_stale: bool,
    /// To be made once the batch that records them has committed.
    unmade: Vec<Call>,
    out: Vec<(Call, Option<Started>)>,
    answered: Vec<(Call, Answer)>,
}

impl Active {
    /// Gives a queued run a slot. One that cannot be read fails, so that it never holds up the others.
    pub fn load(db: &Db, mut run: Run) -> Result<Option<Self>> {
        let parts = || {
            let found = db.definition(run.definition_key)?.zip(db.run_event(&run.event_id)?);
            let (definition, event) = found.ok_or_else(|| Error::failed(phrase!("engine.no_run", id = run.id)))?;
            Ok::<_, Error>((parse(&run.workflow_id, &definition)?, definition, event, db.run_progress(run.key)?))
        };
        let (workflow, definition, event, progress) = match parts() {
            Ok(parts) => parts,
            Err(error) => {
                run.state = RunState::Failed;
                run.finished_at = Some(db.now);
                run.error = Some(error.to_string());
                db.save_run(&run, None, None)?;
                return Ok(None);
            }
        };
        let mut progress = progress.unwrap_or_default();
        progress.resume(db.now);
        if run.started_at.is_none() {
            db.log_caused(Event::WorkflowStarted(change_of(&run, &event)), Some(&Cause::from(&event)))?;
        }
        run.state = RunState::Running;
        run.started_at = run.started_at.or(Some(db.now));
        run.wake_at = None;
        db.save_run(&run, Some(&progress), None)?;

        Ok(Some(Self {
            run,
            definition,
            workflow,
            event,
            progress,
            is_stale: true,
            unmade: Vec::new(),
            out: Vec::new(),
            answered: Vec::new(),
        }))
    }

    pub fn is_ready(&self) -> bool {
        self.is_stale || !self.answered.is_empty()
    }

    /// When one of its steps is to be tried again while others still run.
    pub fn wake_at(&self) -> Option<Time> {
        self.run.wake_at
    }

    /// For when the clock has been put back.
    pub fn count_waits_again(&mut self) {
        self.is_stale = true;
    }

    pub fn hear(&mut self, finished: Finished) {
        if let Some(at) = self.out.iter().position(|(call, _)| call.step == finished.step) {
            self.answered.push((self.out.swap_remove(at).0, finished.answer));
        }
    }

    /// Goes as far as it can within the batch. It keeps its slot only if that leaves it running.
    pub fn go_on(&mut self, cx: &Context) -> Result<RunState> {
        for (call, answer) in std::mem::take(&mut self.answered) {
            self.finish(cx, &call, answer)?;
        }
        let mut result = None;
        let mut goes_on = true;
        while std::mem::take(&mut goes_on) {
            let context = if self.workflow.uses_context() { context::whole(cx)? } else { Value::Null };
            self.run.wake_at = None;
            for effect in self.progress.advance(&self.workflow, &self.event, &context, Utc::now()) {
                match effect {
                    Effect::Call { step, attempt, agent, action, input, extra } => {
                        let call = Call { step, attempt, agent, action, input, extra };
                        match self.call_within_the_batch(cx, &call) {
                            Some(answer) => {
                                self.finish(cx, &call, answer)?;
                                goes_on = true;
                            }
                            None => {
                                if call.way() == Way::Network {
                                    self.progress.never_repeat(&call.step);
                                }
                                self.unmade.push(call);
                            }
                        }
                    }
                    Effect::Publish { step, event_type, payload } => {
                        let outcome = self.publish(cx, &step, &event_type, payload);
                        self.progress.finish(&step, answer_of(outcome.map(Answer::Done)), Utc::now());
                        goes_on = true;
                    }
                    Effect::WakeAt(time) => self.run.wake_at = Some(time),
                    Effect::Completed(last) => {
                        self.run.state = RunState::Completed;
                        result = Some(last);
                    }
                    Effect::Failed { step, error } => {
                        self.run.state = RunState::Failed;
                        self.run.error = Some(error);
                        self.run.failed_step = Some(step.to_string());
                    }
                }
            }
        }
        self.is_stale = false;
        cx.write(|db| self.save(db, result))?;
        Ok(self.run.state)
    }

    fn save(&mut self, db: &Db, result: Option<Value>) -> Result<()> {
        let run = &mut self.run;
        if run.state == RunState::Running && !self.progress.awaits_answer() {
            run.state = RunState::Waiting;
        } else if run.state != RunState::Running {
            run.finished_at = Some(db.now);
            let has_failed = run.state == RunState::Failed;
            let took = db.now - run.started_at.unwrap_or(db.now);
            db.count_ending(&run.workflow_id, has_failed, took.num_milliseconds().max(0))?;
            let change = change_of(run, &self.event);
            let ending = if has_failed {
                let failure = RunFailure { step: run.failed_step.clone(), error: run.error.clone() };
                Event::WorkflowFailed(RunChange { failure: Some(failure), ..change })
            } else {
                Event::WorkflowCompleted(change)
            };
            db.log_caused(ending, Some(&Cause::from(&self.event)))?;
        }
        db.save_run(run, Some(&self.progress), result.as_ref())
    }

    fn finish(&mut self, cx: &Context, call: &Call, answer: Answer) -> Result<()> {
        self.progress.finish(&call.step, answer.clone(), Utc::now());
        let (verdict, error) = match &answer {
            Answer::Done(_) => (database::Outcome::Done, ""),
            Answer::Skipped { .. } => return Ok(()),
            Answer::Failed(error) | Answer::FailedForGood(error) => (database::Outcome::Failed, error.as_str()),
        };
        let detail = format!("{} {} {error}", self.step_id(call), call.action);
        let entry = Audit::new(Some(&call.agent), "run", &self.run.workflow_id, verdict, detail.trim_end());
        cx.write(|db| db.audit(&entry))
    }

    pub fn step_id(&self, call: &Call) -> String {
        format!("{}:{}", self.run.id, call.step)
    }

    fn caller(&self) -> Caller {
        let cause = Some(Cause::from(&self.event));
        let workflow = Some(self.run.workflow_id.clone());
        Caller { agent: self.definition.owner.clone(), workflow, cause, automatic: true, ..Caller::USER }
    }

    /// A built-in action as work for any context. Its messages are marked with the workflow's name.
    fn built_in(&self, call: &Call) -> impl Fn(&Context) -> Result<Answer> + Send + use<> {
        let mark = text::cut(&text::inert_line(self.workflow.title()), 40).into_owned();
        let reads_everything = reads_everything(&call.extra);
        // Another attempt must not ask again for what the user has been asked.
        let idempotency_key = Some(self.step_id(call));
        let caller = Caller { name: Some(mark), reads_everything, idempotency_key, ..self.caller() };
        let written = call.written(&self.workflow).cloned();
        let input = call.input.clone();
        let event = self.event.clone();
        let run = self.run.id.clone();
        move |cx| {
            let written = written.as_ref().ok_or_else(|| Error::failed(phrase!("engine.no_run", id = run)))?;
            actions::run(&cx.acting_as(caller.clone()), written, &input, &event)
        }
    }

    /// What a built-in action writes commits with its step. `None` for a call that must wait for the batch's end.
    fn call_within_the_batch(&self, cx: &Context, call: &Call) -> Option<Answer> {
        if call.way() != Way::Change {
            return None;
        }
        let outcome = cx.write(|_| self.built_in(call)(cx));
        if outcome.is_err() && cx.wanted_the_roster() {
            return None;
        }
        Some(answer_of(outcome))
    }

    fn publish(&self, cx: &Context, step: &StepPath, event_type: &str, payload: Value) -> Result<Value> {
        let called = self.progress.records().find(|record| record.step == *step).and_then(|it| it.agent.clone());
        let source = self.definition.owner.clone().or(called.filter(|agent| agent != BUILT_IN_AGENT));
        let source_agent = source.or_else(|| Some(self.run.workflow_id.clone()));
        let new = NewEvent { source_agent, ..NewEvent::new(event_type, payload) };
        let caller = self.caller();
        let cx = cx.acting_as(caller.clone());
        cx.require(Permission::Publish(event_type))?;
        cx.write(|db| publishing::publish_in(&cx, db, new, caller.cause.as_ref()))?;
        Ok(Value::Null)
    }

    /// Makes the calls that the last batch recorded.
    pub fn start_calls(&mut self, cx: &Context, term: Term, tell: &Sender<News>) {
        for call in std::mem::take(&mut self.unmade) {
            let run = self.run.key;
            let step = call.step.clone();
            let tell = tell.clone();
            // Nobody listens once the engine has stopped, and the next one makes the call again.
            let report = move |answer| _ = tell.send(News::Finished(Finished { run, term, step, answer }));
            let started = match call.way() {
                Way::Program => {
                    let start = |program: Program| Ok(Some(program.start(move |outcome| report(outcome.into()))?));
                    call.program(cx, self).and_then(start)
                }
                Way::Search | Way::Network => {
                    let own = cx.detach();
                    let action = self.built_in(&call);
                    let work = move || answer_of(action(&own.attach()));
                    on_a_thread(call.way(), call.time_limit(cx, self), work, report).map(|()| None)
                }
                Way::Change => {
                    report(answer_of(self.change_alone(cx, term, &call)));
                    Ok(None)
                }
            };
            match started {
                Ok(started) => self.out.push((call, started)),
                Err(error) => self.answered.push((call, Answer::Failed(error.to_string()))),
            }
        }
    }

    /// For an action that changes the roster, whose lock comes before the database's.
    fn change_alone(&mut self, cx: &Context, term: Term, call: &Call) -> Result<Answer> {
        // The stored progress is what keeps it from being repeated, so the key need never be found again.
        let key = IdempotencyKey::new("workflows", &uuid::Uuid::new_v4().to_string(), &Value::Null);
        let mut progress = self.progress.clone();
        let mut answer = Answer::Done(Value::Null);
        cx.once(&key, |cx| {
            progress = self.progress.clone();
            // Holding the database makes `once` start again with the roster locked, before the action reads it.
            answer = cx.write(|_| self.built_in(call)(cx))?;
            progress.finish(&call.step, answer.clone(), Utc::now());
            cx.write(|db| {
                term.check(db)?;
                db.save_run(&self.run, Some(&progress), None)
            })?;
            Ok(Value::Null)
        })?;
        self.progress = progress;
        Ok(answer)
    }
}

fn change_of(run: &Run, trigger: &Envelope) -> RunChange {
    RunChange {
        failure: None,
        workflow_id: run.workflow_id.clone(),
        run_id: run.id.clone(),
        event_id: trigger.event_id.clone(),
        event_type: trigger.event_type.clone(),
    }
}
