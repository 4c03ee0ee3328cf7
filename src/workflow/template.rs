//! Values with `{{path}}` in their strings. They are parsed once, so what is filled in is never expanded again.

use serde_json::Value;

use super::path::{Path, Scope};
use super::quoted;

/// The bytes that one filling may add. A file can repeat a placeholder thousands of times.
const MOST_FILLED: usize = 4 << 20;

#[derive(Debug, Clone)]
pub enum Template {
    Fixed(Value),
    /// A string that is exactly one placeholder, and so keeps the value's type.
    Whole(Path),
    Text(Vec<Template>),
    List(Vec<Template>),
    Object(Vec<(String, Template)>),
}

pub struct Filled {
    pub value: Value,
    /// The paths that led nowhere. They stand as `null`, or as nothing inside text.
    pub missing: Vec<String>,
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
            pieces.extend((!before.is_empty()).then(|| Self::Fixed(before.into())));
            let path;
            (path, rest) = inside.split_once("}}").ok_or_else(|| tr!("definition.unclosed", text = quoted(inside)))?;
            pieces.push(Self::Whole(Path::parse(path)?));
        }
        pieces.extend((!rest.is_empty()).then(|| Self::Fixed(rest.into())));
        Ok(if pieces.len() == 1 { pieces.remove(0) } else { Self::Text(pieces) })
    }

    pub fn paths(&self) -> Vec<&Path> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Whole(path) => vec![path],
            Self::Text(parts) | Self::List(parts) => parts.iter().flat_map(Self::paths).collect(),
            Self::Object(fields) => fields.iter().flat_map(|(_, field)| field.paths()).collect(),
        }
    }

    pub fn fill(&self, scope: &Scope) -> Result<Filled, String> {
        self.fill_except(scope, |_| false)
    }

    /// Placeholders that are `unknown` stay as they were written.
    pub fn fill_except(&self, scope: &Scope, unknown: impl Fn(&Path) -> bool) -> Result<Filled, String> {
        let (mut room, mut missing) = (MOST_FILLED, Vec::new());
        let value = self.build(&mut |path| {
            if unknown(path) {
                return Some(format!("{{{{{}}}}}", path.text).into());
            }
            let found = path.find(scope);
            if found.is_none() && !missing.contains(&path.text) {
                missing.push(path.text.clone());
            }
            let found = found.unwrap_or_default();
            room = room.checked_sub(weight(&found))?;
            Some(found.into_owned())
        });
        Ok(Filled { value: value.ok_or_else(|| tr!("definition.input_too_large", most = MOST_FILLED >> 20))?, missing })
    }

    fn build(&self, find: &mut impl FnMut(&Path) -> Option<Value>) -> Option<Value> {
        let as_text = |value| match value {
            Value::String(text) => text,
            Value::Null => String::new(),
            other => other.to_string(),
        };
        match self {
            Self::Fixed(value) => Some(value.clone()),
            Self::Whole(path) => find(path),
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
