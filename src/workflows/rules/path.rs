//! Paths such as `payload.items.count`, and the values that they start from.

use std::borrow::Cow;

use serde_json::Value;

use super::{StepRecord, quoted};
use crate::api::Envelope;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Root {
    Event,
    Payload,
    Previous,
    /// Followed by the id of an earlier step.
    Steps,
    Context,
    WorkflowId,
    /// Only inside `on_error`.
    Error,
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub workflow_id: &'a str,
    pub event: &'a Envelope,
    pub context: &'a Value,
    pub previous: Option<&'a Value>,
    pub steps: &'a [StepRecord],
    pub error: Option<&'a str>,
}

impl<'a> Scope<'a> {
    pub fn new(workflow_id: &'a str, event: &'a Envelope, context: &'a Value) -> Self {
        Self { workflow_id, event, context, previous: None, steps: &[], error: None }
    }
}

#[derive(Debug, Clone)]
pub struct Path {
    pub root: Root,
    pub text: String,
    parts: Vec<String>,
}

impl Path {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let dotted = text.replace('[', ".").replace(']', "");
        let mut parts = dotted.split('.').map(str::to_owned);
        let root = parts.next().and_then(|root| root.parse().ok());
        let root = root.ok_or_else(|| tr!("definition.bad_root", path = quoted(text)))?;
        let parts: Vec<_> = parts.collect();
        if parts.len() > super::document::DEEPEST || parts.iter().any(|it| it.is_empty() || it.contains(['{', '|'])) {
            return Err(tr!("definition.bad_path", path = quoted(text)));
        }
        if root == Root::Steps && parts.is_empty() {
            return Err(tr!("definition.needs_step_id"));
        }
        Ok(Self { root, text: text.to_owned(), parts })
    }

    /// The step whose result it reads.
    pub fn step_id(&self) -> Option<&str> {
        self.parts.first().filter(|_| self.root == Root::Steps).map(String::as_str)
    }

    pub fn find<'a>(&self, scope: &Scope<'a>) -> Option<Cow<'a, Value>> {
        let within = |value: Value| descend(&value, &self.parts).map(|found| Cow::Owned(found.into_owned()));
        match (self.root, self.parts.split_first()) {
            (Root::Payload, _) => descend(&scope.event.payload, &self.parts),
            (Root::Event, Some((first, rest))) if first == "payload" => descend(&scope.event.payload, rest),
            (Root::Event, _) => within(scope.event.to_json()),
            (Root::Previous, _) => descend(scope.previous?, &self.parts),
            (Root::Steps, parts) => {
                let (id, rest) = parts?;
                let record = scope.steps.iter().find(|record| record.has_result && record.id.as_ref() == Some(id))?;
                descend(&record.result, rest)
            }
            (Root::Context, _) => descend(scope.context, &self.parts),
            (Root::WorkflowId, _) => within(scope.workflow_id.into()),
            (Root::Error, _) => within(scope.error?.into()),
        }
    }
}

fn descend<'a>(value: &'a Value, parts: &[String]) -> Option<Cow<'a, Value>> {
    let Some((first, rest)) = parts.split_first() else { return Some(Cow::Borrowed(value)) };
    match value {
        Value::Array(items) if first == "count" && rest.is_empty() => Some(Cow::Owned(items.len().into())),
        Value::Array(items) => descend(items.get(first.parse::<usize>().ok()?)?, rest),
        // A key may hold dots itself, as the context's often do.
        Value::Object(fields) => fields
            .get(first)
            .and_then(|inner| descend(inner, rest))
            .or_else(|| (2..=parts.len()).find_map(|end| descend(fields.get(&parts[..end].join("."))?, &parts[end..]))),
        _ => None,
    }
}
