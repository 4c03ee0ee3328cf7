//! A workflow that has passed validation.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::path::{Path, Root, Scope};
use super::template::Template;
use super::validation::Source;
use super::{BuiltIn, Conditions, Schedule, condition, document, validation};
use crate::api::{Envelope, Pattern};

#[derive(Debug, Clone)]
pub struct Workflow {
    pub id: String,
    pub name: Option<String>,
    pub description: Option<String>,
    /// As the file says. The store keeps what the user has chosen since.
    pub enabled: bool,
    /// Whether its runs take their turn among those of their conversation, if it may write to anyone.
    pub(super) keeps_order: bool,
    pub trigger: Trigger,
    pub steps: Vec<Step>,
    /// The file as JSON, from which [`Workflow::from_store`] gives this again.
    pub source: Value,
}

#[derive(Debug, Clone, Default)]
pub struct Trigger {
    /// Empty when there is only a schedule.
    pub event_types: Vec<Pattern>,
    pub conditions: Conditions,
    pub schedule: Option<Schedule>,
}

/// Where a step stands in its file, such as `steps[2].parallel[0]`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StepPath(pub(super) String);

#[derive(Debug, Clone)]
pub struct Step {
    pub path: StepPath,
    /// What later steps call its result.
    pub id: Option<String>,
    pub conditions: Conditions,
    pub work: Work,
    pub output_event: Option<String>,
    /// Called once the step has failed for good.
    pub handler: Option<Box<Step>>,
    /// Whether the run goes on after that.
    pub continues: bool,
}

#[derive(Debug, Clone)]
pub enum Work {
    Call(Box<Call>),
    Parallel(Vec<Step>),
    Choice { then: Box<Step>, otherwise: Option<Box<Step>> },
}

#[derive(Debug, Clone)]
pub struct Call {
    pub agent: String,
    pub action: String,
    /// The input as the file has it, placeholders and all.
    pub written_input: Option<Value>,
    pub(super) input: Option<Template>,
    /// The step's other keys. They are never filled in, since a program gets them in its environment.
    pub extra: Map<String, Value>,
    pub(super) retry: Retry,
    /// For each attempt. Without one, the setting holds.
    pub time_limit: Option<Duration>,
}

#[derive(Debug, Clone, Copy)]
pub struct Retry {
    pub max_attempts: u32,
    pub backoff: chrono::TimeDelta,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Mistake {
    /// A step, key or line. Empty when it is the whole file.
    pub place: String,
    pub problem: String,
}

impl Workflow {
    /// JSON or YAML.
    pub fn read(bytes: impl Into<Vec<u8>>) -> Result<Self, Vec<Mistake>> {
        validation::workflow(document::read(bytes.into()).map_err(|mistake| vec![mistake])?, Source::New)
    }

    pub fn from_value(source: Value) -> Result<Self, Vec<Mistake>> {
        document::check(&source).map_err(|problem| vec![Mistake::new("", problem)])?;
        validation::workflow(source, Source::New)
    }

    pub fn from_store(source: Value) -> Result<Self, Vec<Mistake>> {
        validation::workflow(source, Source::Stored)
    }

    /// A subscription as a workflow of one step, which gives `agent` the whole event. A `null` filter passes all.
    pub fn of_subscription(id: &str, agent: &str, types: &[Pattern], filter: &Value) -> Result<Self, Vec<Mistake>> {
        Self::from_value(json!({
            "workflow_id": id,
            "trigger": { "event_type": types, "conditions": condition::from_the_payload(filter) },
            "steps": [{ "agent": agent, "input": "{{event}}" }],
        }))
    }

    /// Its name, or else its id.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// `context` is the shared context as one object.
    pub fn starts_on(&self, event: &Envelope, context: &Value) -> bool {
        self.trigger.listens_to(&event.event_type)
            && !self.passes_over(event)
            && self.trigger.conditions.hold(&Scope::new(&self.id, event, context))
    }

    /// A workflow that answers is meant for people, unless it says that it answers in groups. Its other steps may count
    /// on the answer, as by noting who has had one, so none of them runs on a group's event.
    pub(super) fn passes_over(&self, event: &Envelope) -> bool {
        let replies = || self.calls().into_iter().map(|(_, call)| call).filter(|call| call.answers());
        event.group().is_some() && replies().count() > 0 && replies().all(|call| call.field("in_group").is_none())
    }

    /// Whether a run waits for the earlier runs of its conversation, and the later ones for it.
    pub fn takes_turns(&self) -> bool {
        self.keeps_order && self.calls().iter().any(|(_, call)| call.may_write_to_someone())
    }

    /// At a scheduled time there is no event to test, so only the conditions on the context count.
    pub fn starts_on_schedule(&self, context: &Value) -> bool {
        self.trigger.conditions.without_the_event().hold(&Scope::new(&self.id, &Envelope::default(), context))
    }

    /// Every step, nested ones and error handlers included, in the order of the file.
    pub fn all_steps(&self) -> Vec<&Step> {
        self.steps.iter().flat_map(Step::with_inner).collect()
    }

    pub fn calls(&self) -> Vec<(&StepPath, &Call)> {
        self.all_steps().into_iter().filter_map(|step| Some((&step.path, step.call()?))).collect()
    }

    pub fn output_events(&self) -> Vec<&str> {
        self.all_steps().into_iter().filter_map(|step| step.output_event.as_deref()).collect()
    }

    /// When it does not, the context need not be loaded.
    pub fn uses_context(&self) -> bool {
        let in_steps = self.all_steps().into_iter().flat_map(Step::paths);
        in_steps.chain(self.trigger.conditions.paths()).any(|path| path.root == Root::Context)
    }
}

pub fn needs_event(path: &Path) -> bool {
    matches!(path.root, Root::Event | Root::Payload)
}

impl Trigger {
    /// A type that it listens to, for trying the workflow out.
    pub fn sample_type(&self) -> String {
        self.event_types.first().map_or("*", Pattern::as_str).replace('*', "test")
    }

    pub fn listens_to(&self, event_type: &str) -> bool {
        self.event_types.iter().any(|pattern| pattern.matches(event_type))
    }
}

impl std::fmt::Display for Trigger {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = self.event_types.iter().map(Pattern::as_str).chain(self.schedule.iter().map(Schedule::as_str));
        formatter.write_str(&parts.collect::<Vec<_>>().join(", "))
    }
}

impl Step {
    pub fn call(&self) -> Option<&Call> {
        if let Work::Call(call) = &self.work { Some(call) } else { None }
    }

    /// The wait between two attempts.
    pub(super) fn backoff(&self) -> chrono::TimeDelta {
        self.call().map(|call| call.retry.backoff).unwrap_or_default()
    }

    /// The steps straight inside a group.
    pub(super) fn inner(&self) -> Vec<&Self> {
        match &self.work {
            Work::Call(_) => Vec::new(),
            Work::Parallel(steps) => steps.iter().collect(),
            Work::Choice { then, otherwise } => [&**then].into_iter().chain(otherwise.as_deref()).collect(),
        }
    }

    pub(super) fn with_inner(&self) -> Vec<&Self> {
        let inner = self.inner().into_iter().chain(self.handler.as_deref());
        [self].into_iter().chain(inner.flat_map(Self::with_inner)).collect()
    }

    /// What its own conditions and input read.
    pub(super) fn paths(&self) -> Vec<&Path> {
        let input = self.call().and_then(|call| call.input.as_ref());
        self.conditions.paths().into_iter().chain(input.into_iter().flat_map(Template::paths)).collect()
    }
}

impl Call {
    pub fn built_in(&self) -> Option<BuiltIn> {
        self.action.parse().ok().filter(|_| self.agent == BuiltIn::AGENT)
    }

    /// Whether it writes to the conversation of the run's event, for want of another.
    fn answers(&self) -> bool {
        match self.built_in() {
            Some(BuiltIn::Reply) => true,
            Some(BuiltIn::ThreadCreate) => self.field("to").is_none(),
            Some(BuiltIn::ThreadResolve) => self.field("thread").is_none(),
            _ => false,
        }
    }

    /// Nothing tells whether a program does.
    fn may_write_to_someone(&self) -> bool {
        use BuiltIn::{ContextGet, ContextSet, Meetings, Notify, Recall, Tag};
        !matches!(self.built_in(), Some(Tag | Meetings | Recall | Notify | ContextGet | ContextSet))
    }

    /// The keys inside this key of the input whose values hold a placeholder. `None` if one gives all of it.
    pub fn filled_in_keys(&self, key: &str) -> Option<Vec<&str>> {
        if !matches!(self.input, Some(Template::Object(_))) {
            return None;
        }
        match self.field(key) {
            Some(Template::Object(fields)) => {
                Some(fields.iter().filter(|(_, it)| !it.paths().is_empty()).map(|(key, _)| key.as_str()).collect())
            }
            Some(other) if !other.paths().is_empty() => None,
            _ => Some(Vec::new()),
        }
    }

    /// Whether the file itself gives this key of the input, with no placeholder in it.
    pub fn is_written(&self, key: &str) -> bool {
        self.field(key).is_some_and(|field| field.paths().is_empty())
    }

    /// Whether the file itself gives at least the start of this key's text.
    pub fn is_start_written(&self, key: &str) -> bool {
        self.field(key).is_some_and(Template::has_fixed_start)
    }

    fn field(&self, key: &str) -> Option<&Template> {
        self.input.as_ref()?.field(key)
    }
}

/// Whether a step's other keys let it read beyond the sender's conversation. They are never filled in, so only the
/// workflow's author can say so.
pub fn reads_everything(extra: &Map<String, Value>) -> bool {
    extra.get("reads").is_some_and(|reads| reads == "everything")
}

impl StepPath {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// How many steps it is inside.
    pub fn depth(&self) -> usize {
        self.0.matches('.').count()
    }

    /// Whether it is an `on_error`, or inside one.
    pub fn is_handler(&self) -> bool {
        self.0.contains(".on_error")
    }

    /// Whether it is `outer`, or inside it.
    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.strip_prefix(&outer.0).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

impl std::fmt::Display for StepPath {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Mistake {
    pub fn new(place: &str, problem: String) -> Self {
        Self { place: place.to_owned(), problem }
    }

    /// One line for each, starting with the name of the file if there is one.
    pub fn report(file: &str, mistakes: &[Self]) -> String {
        let line = |mistake: &Self| if file.is_empty() { mistake.to_string() } else { format!("{file}: {mistake}") };
        mistakes.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}{}{}", self.place, if self.place.is_empty() { "" } else { ": " }, self.problem)
    }
}
