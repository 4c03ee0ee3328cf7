//! Validation: from a file's value to a workflow, or to all of its mistakes at once.

use std::time::Duration;

use chrono::TimeDelta;
use serde_json::Value;

use super::definition::{Retry, needs_event};
use super::fields::{Fields, LONGEST_WAIT, flag, given, inside, list, name, object, text, time_limit};
use super::path::Root;
use super::template::Template;
use super::{
    BuiltIn, Call, Conditions, Mistake, Schedule, Step, StepPath, Trigger, Work, Workflow, quoted, references,
};
use crate::api::{Pattern, check_event_type, event};

const MAX_STEPS: usize = 100;
const MAX_ATTEMPTS: u32 = 100;
/// A step's other keys travel in one environment variable.
const MAX_EXTRA: usize = 16 << 10;
const MAX_MISTAKES: usize = 20;

const WORKFLOW_KEYS: &[&str] = &["workflow_id", "name", "description", "enabled", "trigger", "steps"];
const TRIGGER_KEYS: &[&str] = &["event_type", "conditions", "condition", "schedule", "description"];
const RETRY_KEYS: &[&str] = &["max_attempts", "backoff_seconds"];
const STEP_KEYS: &[&str] = &[
    "agent",
    "action",
    "input",
    "output_event",
    "condition",
    "conditions",
    "then",
    "else",
    "parallel",
    "retry",
    "on_error",
];
const TIME_LIMIT: &str = "timeout_seconds";
const KEEP_ORDER: &str = "keep_order";
const ONCE: Defaults = Defaults { retry: Retry { max_attempts: 1, backoff: TimeDelta::zero() }, time_limit: None };

/// What a group hands down to the steps inside it.
#[derive(Clone, Copy)]
struct Defaults {
    retry: Retry,
    time_limit: Option<Duration>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Source {
    #[default]
    New,
    /// It must open even where it has a use of its own for a key that was free when it was added.
    Stored,
}

pub fn workflow(source: Value, from: Source) -> Result<Workflow, Vec<Mistake>> {
    let Some(fields) = source.as_object().filter(|it| WORKFLOW_KEYS.iter().any(|key| it.contains_key(*key))) else {
        return Err(vec![Mistake::new("", tr!("definition.not_a_workflow"))]);
    };
    let mut validator = Validator { from, ..Validator::default() };
    validator.misspellings("", fields, WORKFLOW_KEYS);
    for key in ["workflow_id", "trigger", "steps"].into_iter().filter(|key| given(fields, key).is_none()) {
        validator.note("", tr!("definition.required", key = key));
    }
    let id = validator.field("", fields, "workflow_id", name).unwrap_or_default();
    let name = validator.field("", fields, "name", text).map(str::to_owned);
    let description = validator.field("", fields, "description", text).map(str::to_owned);
    let enabled = validator.field("", fields, "enabled", flag).unwrap_or(true);
    validator.late_misspellings("", fields, KEEP_ORDER);
    let keeps_order = validator.late_field("", fields, KEEP_ORDER, flag).unwrap_or(true);
    let trigger = validator.field("", fields, "trigger", object).map(|it| validator.trigger(it)).unwrap_or_default();
    let steps = validator.steps("", fields, "steps", ONCE);
    if validator.steps > MAX_STEPS {
        validator.mistakes.insert(0, Mistake::new("steps", tr!("definition.too_many_steps", most = MAX_STEPS)));
    }
    if !validator.mistakes.is_empty() {
        return Err(validator.mistakes);
    }
    let workflow = Workflow { id, name, description, enabled, keeps_order, trigger, steps, source };
    if from == Source::Stored {
        return Ok(workflow);
    }
    let mut mistakes = lost_conditions(&workflow);
    mistakes.extend(references::mistakes(&workflow));
    mistakes.truncate(MAX_MISTAKES);
    if mistakes.is_empty() { Ok(workflow) } else { Err(mistakes) }
}

/// Keys that were meant to limit when something runs, and would be passed over.
fn lost_conditions(workflow: &Workflow) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    for key in TRIGGER_KEYS.iter().filter(|key| !WORKFLOW_KEYS.contains(key) && workflow.source.get(key).is_some()) {
        mistakes.push(Mistake::new(key, tr!("definition.belongs_to_trigger")));
    }
    // A program gets a step's other keys, and may know these.
    for (path, call) in workflow.calls().into_iter().filter(|(_, call)| call.agent == BuiltIn::AGENT) {
        for key in ["if", "when", "unless"].into_iter().filter(|key| call.extra.contains_key(*key)) {
            mistakes.push(Mistake::new(&inside(path.as_str(), key), tr!("definition.not_a_condition")));
        }
    }
    mistakes
}

#[derive(Default)]
struct Validator {
    from: Source,
    mistakes: Vec<Mistake>,
    steps: usize,
}

impl Validator {
    fn note(&mut self, place: &str, problem: String) {
        if self.mistakes.len() < MAX_MISTAKES {
            self.mistakes.push(Mistake::new(place, problem));
        }
    }

    /// Nothing if the key is absent, or if its value is wrong, which is then noted.
    fn field<'a, T>(
        &mut self,
        place: &str,
        fields: &'a Fields,
        key: &str,
        read: impl FnOnce(&'a Value) -> Result<T, String>,
    ) -> Option<T> {
        read(given(fields, key)?).map_err(|problem| self.note(&inside(place, key), problem)).ok()
    }

    /// As [`Self::field`], for a key that a stored workflow may have with any value.
    fn late_field<'a, T>(
        &mut self,
        place: &str,
        fields: &'a Fields,
        key: &str,
        read: impl FnOnce(&'a Value) -> Result<T, String>,
    ) -> Option<T> {
        match self.from {
            Source::New => self.field(place, fields, key, read),
            Source::Stored => read(given(fields, key)?).ok(),
        }
    }

    fn late_misspellings(&mut self, place: &str, fields: &Fields, key: &str) {
        if self.from == Source::New {
            self.misspellings(place, fields, &[key]);
        }
    }

    /// Other keys are allowed here, but a slip of the finger must not quietly drop a condition.
    fn misspellings(&mut self, place: &str, fields: &Fields, known: &[&str]) {
        for key in fields.keys().filter(|key| !known.contains(&key.as_str()) && key.len() < 20) {
            let typed = key.to_lowercase();
            let is_close = |it: &&&str| strsim::osa_distance(&typed, it) <= 1 + usize::from(it.len() > 9);
            // Short words have real neighbours, as `then` has `when`, and `agent` has `agents`.
            if let Some(meant) = known.iter().filter(|it| !fields.contains_key(**it) && key != "when").find(is_close) {
                self.note(place, tr!("definition.misspelt", key = quoted(key), meant = meant));
            }
        }
    }

    fn only(&mut self, place: &str, fields: &Fields, known: &[&str]) {
        for key in fields.keys().filter(|key| !known.contains(&key.as_str())) {
            self.note(place, tr!("definition.unknown_key", key = quoted(key), known = known.join(", ")));
        }
    }

    fn conditions(&mut self, place: &str, fields: &Fields) -> Conditions {
        let both = ["condition", "conditions"].map(|key| self.field(place, fields, key, Conditions::parse));
        Conditions::all(both.into_iter().flatten())
    }

    fn trigger(&mut self, fields: &Fields) -> Trigger {
        let place = "trigger";
        self.only(place, fields, TRIGGER_KEYS);
        let event_types = self.field(place, fields, "event_type", |value| match value {
            Value::Array(_) => list(value)?.iter().map(|it| Pattern::parse(text(it)?)).collect(),
            one => Ok(vec![Pattern::parse(text(one)?)?]),
        });
        let schedule = self.field(place, fields, "schedule", |value| Schedule::parse(text(value)?));
        let conditions = self.conditions(place, fields);
        let has_event = given(fields, "event_type").is_some();
        if !has_event && given(fields, "schedule").is_none() {
            self.note(place, tr!("definition.no_trigger"));
        }
        for path in conditions.paths() {
            if matches!(path.root, Root::Previous | Root::Steps | Root::Error)
                || schedule.is_some() && !has_event && needs_event(path)
            {
                self.note(place, tr!("definition.not_known_here", path = quoted(&path.text)));
            }
        }
        Trigger { event_types: event_types.unwrap_or_default(), conditions, schedule }
    }

    fn steps(&mut self, place: &str, fields: &Fields, key: &str, defaults: Defaults) -> Vec<Step> {
        let steps = self.field(place, fields, key, list).unwrap_or_default().iter().enumerate();
        steps
            .filter_map(|(index, step)| self.step(&format!("{}[{index}]", inside(place, key)), step, defaults))
            .collect()
    }

    fn step(&mut self, place: &str, value: &Value, outer: Defaults) -> Option<Step> {
        self.steps += 1;
        let fields = value.as_object().or_else(|| {
            self.note(place, tr!("definition.not_a_step"));
            None
        })?;
        self.misspellings(place, fields, STEP_KEYS);
        let conditions = self.conditions(place, fields);
        self.late_misspellings(place, fields, TIME_LIMIT);
        let id = self.late_field(place, fields, "id", references::step_id);
        let retry = self.retry(place, fields).unwrap_or(outer.retry);
        let time_limit = self.late_field(place, fields, TIME_LIMIT, time_limit).or(outer.time_limit);
        let work = self.work(place, fields, Defaults { retry, time_limit });
        let output_event = self.field(place, fields, "output_event", |value| match text(value)? {
            own if event::is_reserved(own) => Err(tr!("publishing.reserved", name = own)),
            name => {
                check_event_type(name)?;
                Ok(name.to_owned())
            }
        });
        let (handler, continues) = self.on_error(place, fields).unwrap_or_default();
        let path = StepPath(place.to_owned());
        let step = Step { path, id, conditions, work: work?, output_event, handler, continues };
        if let Some(path) =
            step.paths().into_iter().find(|path| path.root == Root::Error && !place.contains("on_error"))
        {
            self.note(place, tr!("definition.not_known_here", path = quoted(&path.text)));
        }
        Some(step)
    }

    fn work(&mut self, place: &str, fields: &Fields, defaults: Defaults) -> Option<Work> {
        let has = |key: &str| given(fields, key).is_some();
        let calls = has("agent") || has("action") || has("input");
        let problem = match (calls, has("parallel"), has("then") || has("else")) {
            (true, false, false) if has("agent") => {
                return self.call(place, fields, defaults).map(Box::new).map(Work::Call);
            }
            (false, true, false) => return Some(Work::Parallel(self.steps(place, fields, "parallel", defaults))),
            (false, false, true) if has("then") && (has("condition") || has("conditions")) => {
                let [then, otherwise] = ["then", "else"]
                    .map(|key| self.step(&inside(place, key), given(fields, key)?, defaults).map(Box::new));
                return Some(Work::Choice { then: then?, otherwise });
            }
            (false, false, true) => tr!("definition.half_a_choice"),
            (_, false, false) => tr!("definition.no_work"),
            _ => tr!("definition.mixed_work"),
        };
        self.note(place, problem);
        None
    }

    fn call(&mut self, place: &str, fields: &Fields, defaults: Defaults) -> Option<Call> {
        let fixed_name = |value: &Value| {
            if text(value)?.contains("{{") {
                return Err(tr!("definition.chosen_by_text"));
            }
            name(value)
        };
        let agent = self.field(place, fields, "agent", fixed_name);
        let action = self.field(place, fields, "action", fixed_name);
        let input = self.field(place, fields, "input", Template::parse);
        let mut extra = fields.clone();
        extra.retain(|key, _| !STEP_KEYS.contains(&key.as_str()));
        if Value::from(extra.clone()).to_string().len() > MAX_EXTRA {
            self.note(place, tr!("definition.extra_too_large", most = MAX_EXTRA >> 10));
        }
        let action = action.unwrap_or_else(|| "run".to_owned());
        let written_input = given(fields, "input").cloned();
        if agent.as_deref() == Some(BuiltIn::AGENT)
            && let Err(problem) = BuiltIn::check(&action, written_input.as_ref())
        {
            self.note(place, problem);
        }
        let Defaults { retry, time_limit } = defaults;
        Some(Call { agent: agent?, action, written_input, input, extra, retry, time_limit })
    }

    fn retry(&mut self, place: &str, step: &Fields) -> Option<Retry> {
        let fields = self.field(place, step, "retry", object)?;
        let place = inside(place, "retry");
        self.only(&place, fields, RETRY_KEYS);
        let attempts = self.field(&place, fields, "max_attempts", |value| {
            let count = value.as_f64().filter(|it| it.fract() == 0.0 && (1.0..=MAX_ATTEMPTS.into()).contains(it));
            count.ok_or_else(|| tr!("definition.bad_attempts", most = MAX_ATTEMPTS))
        });
        let seconds = self.field(&place, fields, "backoff_seconds", |value| {
            let seconds = value.as_f64().filter(|it| (0.0..=LONGEST_WAIT.into()).contains(it));
            seconds.ok_or_else(|| tr!("definition.bad_backoff", most = LONGEST_WAIT))
        });
        let backoff = TimeDelta::milliseconds((seconds.unwrap_or(1.0) * 1000.0) as i64);
        Some(Retry { max_attempts: attempts.unwrap_or(3.0) as u32, backoff })
    }

    fn on_error(&mut self, place: &str, step: &Fields) -> Option<(Option<Box<Step>>, bool)> {
        let fields = self.field(place, step, "on_error", object)?;
        let place = inside(place, "on_error");
        self.misspellings(&place, fields, &["continue"]);
        let continues = self.field(&place, fields, "continue", flag).unwrap_or(false);
        let mut handler = fields.clone();
        handler.shift_remove("continue");
        let handler = if handler.is_empty() { None } else { self.step(&place, &handler.into(), ONCE) };
        Some((handler.map(Box::new), continues))
    }
}
