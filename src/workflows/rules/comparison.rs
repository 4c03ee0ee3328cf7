//! One test of the value at a path.

use std::borrow::Cow;
use std::cmp::Ordering;

use serde_json::Value;
use strum::VariantNames;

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
    Exists,
}

#[derive(Debug, Clone)]
pub struct Test {
    path: Path,
    operator: Operator,
    operand: Template,
    written: Value,
}

impl Test {
    /// From an object of operators, or a bare value.
    pub fn parse_all(path: &Path, wanted: &Value) -> Result<Vec<Self>, String> {
        match wanted.as_object() {
            Some(operators) if operators.is_empty() => Err(tr!("definition.bad_conditions")),
            Some(operators) => operators.iter().map(|(name, operand)| Self::parse(path, name, operand)).collect(),
            None => Ok(vec![Self::parse(path, "eq", wanted)?]),
        }
    }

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
            Operator::Exists if !written.is_boolean() => Err(tr!("definition.exists_needs_flag", path = at)),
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

    /// To `ne` and `exists`, what is absent is null. It fails any other test.
    fn value<'a>(&self, scope: &Scope<'a>) -> Option<Cow<'a, Value>> {
        let takes_absence = matches!(self.operator, Operator::Ne | Operator::Exists);
        self.path.find(scope).or(takes_absence.then_some(Cow::Owned(Value::Null)))
    }

    /// Nothing if the test fails whatever they are, for want of a value to test.
    pub fn missing(&self, scope: &Scope) -> Vec<String> {
        let operand = self.value(scope).and_then(|_| self.operand.fill(scope).ok());
        operand.map(|filled| filled.missing).unwrap_or_default()
    }

    pub fn holds(&self, scope: &Scope) -> bool {
        let Some(value) = self.value(scope) else { return false };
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
            Operator::Exists => *operand == !value.is_null(),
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
