//! `list_operations` and `call_operation`: all that has no tool of its own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::mcp::tool::{Call, Hint, Object, Tool, described_schema};
use crate::mcp::untrusted;
use crate::ops::{Effect, Entry, registry};
use crate::text;

/// Lists what `call_operation` can do: files, groups, polls, contacts, the market, workflows and more. Give one whole
/// name to get its params.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListOperations {
    /// A name, or how it begins, such as `market`.
    method: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Operations {
    operations: Vec<Operation>,
}

#[derive(Serialize, JsonSchema)]
struct Operation {
    method: &'static str,
    description: String,
    read_only: Option<bool>,
    /// The schema of its params.
    input_schema: Option<Object>,
}

impl Tool for ListOperations {
    const NAME: &str = "list_operations";
    const HINT: Hint = Hint::Reads;
    type Output = Operations;

    async fn run(self, _: Call) -> Result<Operations> {
        let wanted = self.method.unwrap_or_default();
        let describe = |entry: &Entry| {
            let (description, schema) = described_schema(entry.input);
            let is_named = entry.name == wanted;
            let first_sentence = description.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned();
            Operation {
                method: entry.name,
                description: if is_named { description } else { first_sentence },
                read_only: (entry.effect == Effect::Reads).then_some(true),
                input_schema: is_named.then_some(schema),
            }
        };
        let operations: Vec<_> =
            registry::registered().iter().filter(|it| it.name.starts_with(&wanted)).map(describe).collect();
        if operations.is_empty() {
            return Err(unknown(&wanted));
        }
        Ok(Operations { operations })
    }
}

/// Runs one of `list_operations`, with the same rights as the other tools. Give a list a small `limit`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CallOperation {
    method: String,
    params: Option<Object>,
}

#[derive(Serialize, JsonSchema)]
pub struct Called {
    /// Each field that may hold someone else's words has `untrusted_` before its name.
    result: Value,
}

impl Tool for CallOperation {
    const NAME: &str = "call_operation";
    const HINT: Hint = Hint::Anything;
    type Output = Called;

    async fn run(self, call: Call) -> Result<Called> {
        let entry = registry::named(&self.method).ok_or_else(|| unknown(&self.method))?;
        let mut result = call.work(move |cx| (entry.perform)(cx, &self.params.unwrap_or_default())).await?;
        untrusted::mark(&mut result);
        Ok(Called { result })
    }
}

fn unknown(method: &str) -> Error {
    Error::in_field("method", phrase!("mcp.unknown_operation", name = text::quoted(method)))
}
