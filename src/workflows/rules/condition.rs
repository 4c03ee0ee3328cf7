//! Tests on values, for triggers, steps and the filters of subscriptions.

use std::cmp::Ordering;

use serde_json::Value;
use strum::VariantNames;

use super::definition::needs_event;
use super::path::{Path, Scope};
use super::quoted;
use super::template::Template;

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString, strum::Display, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Operator {
    Eq,
    Ne,
    Gt,
    Gte,
    Lt,
    Lte,
    In,
    Contains,
}

#[derive(Debug, Clone)]
pub struct Test {
    pub path: Path,
    operator: Operator,
    operand: Template,
    written: Value,
}

/// All must hold, so none always do.
#[derive(Debug, Clone, Default)]
pub struct Conditions(pub(super) Vec<Test>);

impl Conditions {
    pub fn parse(value: &Value) -> Result<Self, String> {
        let paths = value.as_object().ok_or_else(|| tr!("definition.bad_conditions"))?;
        let mut tests = Vec::new();
        for (path, wanted) in paths {
            let path = Path::parse(path)?;
            match wanted.as_object() {
                Some(operators) if operators.is_empty() => return Err(tr!("definition.bad_conditions")),
                Some(operators) => {
                    for (operator, operand) in operators {
                        tests.push(Test::parse(&path, operator, operand)?);
                    }
                }
                None => tests.push(Test::parse(&path, "eq", wanted)?),
            }
        }
        Ok(Self(tests))
    }

    pub(super) fn hold(&self, scope: &Scope) -> bool {
        self.0.iter().all(|test| test.holds(scope))
    }

    /// The first test that fails, in words.
    pub(super) fn why_not(&self, scope: &Scope) -> Option<String> {
        self.0.iter().find(|test| !test.holds(scope)).map(|test| test.failure(scope))
    }

    /// The placeholders without a value, where it depends on them whether the conditions hold.
    pub(super) fn missing(&self, scope: &Scope) -> Vec<String> {
        let mut paths = Vec::new();
        for test in self.0.iter().filter(|test| !test.holds(scope)) {
            let missing = test.missing(scope);
            if missing.is_empty() {
                return Vec::new();
            }
            paths.extend(missing);
        }
        paths.dedup();
        paths
    }

    pub(super) fn without_the_event(&self) -> Self {
        Self(self.0.iter().filter(|test| !test.paths().into_iter().any(needs_event)).cloned().collect())
    }

    pub(super) fn paths(&self) -> Vec<&Path> {
        self.0.iter().flat_map(Test::paths).collect()
    }
}

impl std::fmt::Display for Conditions {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
    }
}

/// A subscription's filter, whose paths start inside the payload, as the conditions of a trigger.
pub fn from_the_payload(filter: &Value) -> Value {
    let rooted = |path: &str| format!("payload.{}", path.strip_prefix("payload.").unwrap_or(path));
    match filter {
        Value::Object(tests) => tests.iter().map(|(path, test)| (rooted(path), test.clone())).collect(),
        Value::Null => Value::Object(serde_json::Map::new()),
        other => other.clone(),
    }
}

impl Test {
    fn parse(path: &Path, name: &str, written: &Value) -> Result<Self, String> {
        let at = quoted(&path.text);
        let operator = name.parse().map_err(|_| {
            tr!("definition.bad_operator", name = quoted(name), path = at, known = Operator::VARIANTS.join(", "))
        })?;
        let operand = Template::parse(written)?;
        match operator {
            Operator::In if !matches!(operand, Template::List(_) | Template::Whole(_)) => {
                Err(tr!("definition.needs_list", path = at))
            }
            Operator::Gt | Operator::Gte | Operator::Lt | Operator::Lte if order(written, written).is_none() => {
                Err(tr!("definition.needs_number", name = name, path = at))
            }
            _ => Ok(Self { path: path.clone(), operator, operand, written: written.clone() }),
        }
    }

    pub fn paths(&self) -> Vec<&Path> {
        let mut paths = self.operand.paths();
        paths.push(&self.path);
        paths
    }

    /// Nothing if the tested value is itself absent, since the test then fails whatever they are.
    fn missing(&self, scope: &Scope) -> Vec<String> {
        let operand = self.path.find(scope).and_then(|_| self.operand.fill(scope).ok());
        operand.map(|filled| filled.missing).unwrap_or_default()
    }

    pub fn holds(&self, scope: &Scope) -> bool {
        let Some(value) = self.path.find(scope) else { return false };
        let Some(operand) = self.operand.fill(scope).ok().filter(|it| it.missing.is_empty()) else { return false };
        let value = &*value;
        let operand = &operand.value;
        let is = |wanted: fn(Ordering) -> bool| {
            order(value, operand).or_else(|| order(&number(value)?, &number(operand)?)).is_some_and(wanted)
        };
        match self.operator {
            Operator::Eq => same(value, operand),
            Operator::Ne => !same(value, operand),
            Operator::Gt => is(Ordering::is_gt),
            Operator::Gte => is(Ordering::is_ge),
            Operator::Lt => is(Ordering::is_lt),
            Operator::Lte => is(Ordering::is_le),
            Operator::In => operand.is_array() && contains(operand, value),
            Operator::Contains => match operand {
                Value::Array(any) => any.iter().any(|part| contains(value, part)),
                part => contains(value, part),
            },
        }
    }

    pub fn failure(&self, scope: &Scope) -> String {
        if let Some(missing) = self.missing(scope).first() {
            return tr!("definition.test_missing", test = self, path = quoted(missing));
        }
        let path = quoted(&self.path.text);
        match self.path.find(scope) {
            Some(value) => tr!("definition.test_fails", test = self, path = path, value = quoted(&value.to_string())),
            None => tr!("definition.test_missing", test = self, path = path),
        }
    }
}

impl std::fmt::Display for Test {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {} {}", quoted(&self.path.text), self.operator, quoted(&self.written.to_string()))
    }
}

/// Numbers by size and text by character, which also orders ISO dates. Different types have no order.
fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => match (left.as_i128(), right.as_i128()) {
            (Some(left), Some(right)) => Some(left.cmp(&right)),
            _ => left.as_f64()?.partial_cmp(&right.as_f64()?),
        },
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        _ => None,
    }
}

/// People put quotes around numbers, and `gte: "8"` must not quietly fail for ever.
fn number(value: &Value) -> Option<Value> {
    match value {
        Value::Number(_) => Some(value.clone()),
        Value::String(text) => text.trim().parse().ok().map(Value::Number),
        _ => None,
    }
}

fn same(left: &Value, right: &Value) -> bool {
    order(left, right).map_or_else(|| left == right, Ordering::is_eq)
}

fn contains(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::String(text), Value::String(part)) => text.contains(part.as_str()),
        (Value::Array(items), _) => items.iter().any(|item| same(item, part)),
        _ => false,
    }
}
