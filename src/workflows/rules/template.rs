//! Values with `{{path}}` in their strings. They are parsed once, so what is filled in is never expanded again.

use std::borrow::Cow;

use serde_json::{Deserializer, Value};

use super::path::{Path, Root, Scope};
use super::quoted;

/// The bytes that one filling may add. A file can repeat a placeholder thousands of times.
const MAX_FILLED: usize = 4 << 20;

#[derive(Debug, Clone)]
pub enum Template {
    Fixed(Value),
    /// A string that is exactly one placeholder, and so keeps the value's type.
    Whole(Placeholder),
    Text(Vec<Template>),
    List(Vec<Template>),
    Object(Vec<(String, Template)>),
}

/// `{{path}}`, or `{{path | JSON}}` with a default.
#[derive(Debug, Clone)]
pub struct Placeholder {
    path: Path,
    default: Option<Value>,
}

pub struct Filled {
    pub value: Value,
    /// The paths that have no value and no default. They stay as they were written, so `value` is only fit to be shown.
    pub missing: Vec<String>,
}

impl Placeholder {
    /// Reads what follows `{{`, and also returns what follows `}}`.
    fn parse(text: &str) -> Result<(Self, &str), String> {
        let (inside, rest) = text.split_once("}}").ok_or_else(|| tr!("definition.unclosed", text = quoted(text)))?;
        let (path, tail) = match text.split_once('|') {
            Some(halves) if inside.contains('|') => halves,
            _ => return Ok((Self { path: Path::parse(inside)?, default: None }, rest)),
        };
        // A default may hold braces itself, so the JSON reader says where it ends.
        let mut values = Deserializer::from_str(tail).into_iter::<Value>();
        let default = values.next().and_then(Result::ok);
        let rest = tail.get(values.byte_offset()..).and_then(|rest| rest.trim_start().strip_prefix("}}"));
        match rest {
            Some(rest) if default.is_some() => Ok((Self { path: Path::parse(path)?, default }, rest)),
            _ => Err(tr!("definition.bad_default", text = quoted(inside))),
        }
    }

    fn value<'a>(&'a self, scope: &Scope<'a>) -> Option<Cow<'a, Value>> {
        self.path.find(scope).filter(|value| !value.is_null()).or(self.default.as_ref().map(Cow::Borrowed))
    }
}

/// Why a step fails whose placeholders for these paths have no value.
pub fn no_value(paths: &[String]) -> String {
    let first = paths.first().map(|path| quoted(path)).unwrap_or_default();
    tr!("definition.no_value", paths = quoted(&paths.join(", ")), example = format!("{{{{{first} | \"…\"}}}}"))
}

impl Template {
    pub fn parse(value: &Value) -> Result<Self, String> {
        Ok(match value {
            Value::String(text) if text.contains("{{") => Self::parse_text(text)?,
            Value::Array(items) => Self::List(items.iter().map(Self::parse).collect::<Result<_, _>>()?),
            Value::Object(fields) => {
                let fields = fields.iter().map(|(key, value)| Ok((key.clone(), Self::parse(value)?)));
                Self::Object(fields.collect::<Result<_, String>>()?)
            }
            _ => Self::Fixed(value.clone()),
        })
    }

    fn parse_text(mut rest: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        while let Some((before, after)) = rest.split_once("{{") {
            // In `{{{path}}}` the outer braces are text.
            let inside = after.trim_start_matches('{');
            let before = before.to_owned() + &"{".repeat(after.len() - inside.len());
            if !before.is_empty() {
                pieces.push(Self::Fixed(before.into()));
            }
            let (placeholder, tail) = Placeholder::parse(inside)?;
            pieces.push(Self::Whole(placeholder));
            rest = tail;
        }
        if !rest.is_empty() {
            pieces.push(Self::Fixed(rest.into()));
        }
        Ok(if pieces.len() == 1 { pieces.remove(0) } else { Self::Text(pieces) })
    }

    pub fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Whole(placeholder) => vec![&placeholder.path],
            Self::Text(parts) | Self::List(parts) => parts.iter().flat_map(Self::paths).collect(),
            Self::Object(fields) => fields.iter().flat_map(|(_, field)| field.paths()).collect(),
        }
    }

    /// `None` unless it is written as an object with this key.
    pub fn field(&self, key: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|(name, _)| name == key).map(|(_, field)| field)
    }

    /// Whether the author has decided how the filled-in text begins.
    pub fn has_fixed_start(&self) -> bool {
        match self {
            Self::Whole(placeholder) => placeholder.path.root == Root::WorkflowId,
            Self::Text(pieces) => pieces.first().is_some_and(Self::has_fixed_start),
            Self::Fixed(_) | Self::List(_) | Self::Object(_) => true,
        }
    }

    pub fn fill(&self, scope: &Scope) -> Result<Filled, String> {
        self.fill_except(scope, |_| false)
    }

    /// Placeholders that are `unknown` stay as they were written.
    pub fn fill_except(&self, scope: &Scope, unknown: impl Fn(&Path) -> bool) -> Result<Filled, String> {
        let mut room = MAX_FILLED;
        let mut missing = Vec::new();
        let value = self.build(&mut |placeholder| {
            let path = &placeholder.path;
            let found = if unknown(path) { None } else { placeholder.value(scope) };
            let Some(found) = found else {
                if !unknown(path) && !missing.contains(&path.text) {
                    missing.push(path.text.clone());
                }
                return Some(format!("{{{{{}}}}}", path.text).into());
            };
            room = room.checked_sub(weight(&found))?;
            Some(found.into_owned())
        });
        Ok(Filled { value: value.ok_or_else(|| tr!("definition.input_too_large", most = MAX_FILLED >> 20))?, missing })
    }

    fn build(&self, find: &mut impl FnMut(&Placeholder) -> Option<Value>) -> Option<Value> {
        let as_text = |value| match value {
            Value::String(text) => text,
            Value::Null => String::new(),
            other => other.to_string(),
        };
        match self {
            Self::Fixed(value) => Some(value.clone()),
            Self::Whole(placeholder) => find(placeholder),
            Self::Text(pieces) => {
                pieces.iter().map(|piece| piece.build(find).map(as_text)).collect::<Option<String>>().map(Value::String)
            }
            Self::List(items) => items.iter().map(|item| item.build(find)).collect(),
            Self::Object(fields) => fields.iter().map(|(key, field)| Some((key.clone(), field.build(find)?))).collect(),
        }
    }
}

/// About the value's length as JSON.
fn weight(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() + 3,
        Value::Array(items) => items.iter().map(weight).sum::<usize>() + 3,
        Value::Object(fields) => fields.iter().map(|(key, field)| key.len() + 3 + weight(field)).sum::<usize>() + 3,
        _ => 4,
    }
}
