//! Tests joined by "and" and "or", for triggers, steps and the filters of subscriptions.

use serde_json::Value;

use super::comparison::Test;
use super::definition::needs_event;
use super::path::{Path, Scope};

#[derive(Debug, Clone)]
enum Clause {
    Test(Box<Test>),
    /// One of them must hold.
    Any(Vec<Conditions>),
}

/// All must hold, so none always do.
#[derive(Debug, Clone, Default)]
pub struct Conditions(Vec<Clause>);

impl Conditions {
    pub fn parse(value: &Value) -> Result<Self, String> {
        let paths = value.as_object().ok_or_else(|| tr!("definition.bad_conditions"))?;
        let mut clauses = Vec::new();
        for (path, wanted) in paths {
            match path.as_str() {
                "or" => clauses.push(Clause::Any(Self::parse_list(path, wanted)?)),
                "and" => clauses.extend(Self::all(Self::parse_list(path, wanted)?).0),
                _ => clauses
                    .extend(Test::parse_all(&Path::parse(path)?, wanted)?.into_iter().map(Box::new).map(Clause::Test)),
            }
        }
        Ok(Self(clauses))
    }

    /// An empty item would always hold, and an empty list never.
    fn parse_list(key: &str, value: &Value) -> Result<Vec<Self>, String> {
        let has_tests = |item: &Value| item.as_object().is_some_and(|paths| !paths.is_empty());
        let items = value.as_array().filter(|items| !items.is_empty() && items.iter().all(has_tests));
        items.ok_or_else(|| tr!("definition.bad_alternatives", key = key))?.iter().map(Self::parse).collect()
    }

    pub(super) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn hold(&self, scope: &Scope) -> bool {
        self.0.iter().all(|clause| clause.holds(scope))
    }

    /// The first test that fails, in words.
    pub(super) fn why_not(&self, scope: &Scope) -> Option<String> {
        Some(match self.0.iter().find(|clause| !clause.holds(scope))? {
            Clause::Test(test) => test.failure(scope),
            Clause::Any(branches) => {
                let reasons: Vec<_> = branches.iter().filter_map(|branch| branch.why_not(scope)).collect();
                reasons.join(&tr!("definition.or_else"))
            }
        })
    }

    /// The placeholders without a value, where it depends on them whether the conditions hold.
    pub(super) fn missing(&self, scope: &Scope) -> Vec<String> {
        let mut paths = Vec::new();
        for clause in self.0.iter().filter(|clause| !clause.holds(scope)) {
            let missing = match clause {
                Clause::Test(test) => test.missing(scope),
                Clause::Any(branches) => branches.iter().flat_map(|branch| branch.missing(scope)).collect(),
            };
            if missing.is_empty() {
                return Vec::new();
            }
            paths.extend(missing);
        }
        paths.dedup();
        paths
    }

    /// An alternative that tests only the event is dropped with its tests, and does not let everything through.
    pub(super) fn without_the_event(&self) -> Self {
        let rest = |clause: &Clause| match clause {
            Clause::Test(test) => (!test.paths().into_iter().any(needs_event)).then(|| clause.clone()),
            Clause::Any(branches) => {
                let rest: Vec<_> = branches.iter().map(Self::without_the_event).filter(|it| !it.is_empty()).collect();
                (!rest.is_empty()).then_some(Clause::Any(rest))
            }
        };
        Self(self.0.iter().filter_map(rest).collect())
    }

    /// Those that can be judged without the paths that are not known yet, and those that cannot.
    pub(super) fn split(&self, scope: &Scope, is_unknown: &dyn Fn(&Path) -> bool) -> (Self, Self) {
        let mut known = Vec::new();
        let mut open = Vec::new();
        for clause in &self.0 {
            match clause {
                Clause::Test(test) if test.paths().into_iter().any(is_unknown) => open.push(clause.clone()),
                Clause::Test(_) => known.push(clause.clone()),
                Clause::Any(branches) => {
                    let (settled, rest): (Vec<_>, Vec<_>) =
                        branches.iter().map(|it| it.split(scope, is_unknown)).unzip();
                    let may_hold = settled.iter().zip(rest).filter(|(settled, _)| settled.hold(scope));
                    let may_hold: Vec<_> = may_hold.map(|(_, rest)| rest).collect();
                    if may_hold.is_empty() {
                        known.push(Clause::Any(settled));
                    } else if !may_hold.iter().any(Self::is_empty) {
                        open.push(Clause::Any(may_hold));
                    }
                }
            }
        }
        (Self(known), Self(open))
    }

    pub(super) fn paths(&self) -> Vec<&Path> {
        let mut paths = Vec::new();
        for clause in &self.0 {
            match clause {
                Clause::Test(test) => paths.extend(test.paths()),
                Clause::Any(branches) => paths.extend(branches.iter().flat_map(Self::paths)),
            }
        }
        paths
    }
}

impl Clause {
    fn holds(&self, scope: &Scope) -> bool {
        match self {
            Self::Test(test) => test.holds(scope),
            Self::Any(branches) => branches.iter().any(|branch| branch.hold(scope)),
        }
    }
}

impl std::fmt::Display for Conditions {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let words = |clause: &Clause| match clause {
            Clause::Test(test) => test.to_string(),
            Clause::Any(branches) => branches.iter().map(|it| format!("({it})")).collect::<Vec<_>>().join(" or "),
        };
        formatter.write_str(&self.0.iter().map(words).collect::<Vec<_>>().join(", "))
    }
}

/// A subscription's filter, whose paths start inside the payload, as the conditions of a trigger.
pub fn from_the_payload(filter: &Value) -> Value {
    let rooted = |(path, test): (&String, &Value)| match (path.as_str(), test) {
        ("or" | "and", Value::Array(items)) => (path.clone(), items.iter().map(from_the_payload).collect()),
        _ => (format!("payload.{}", path.strip_prefix("payload.").unwrap_or(path)), test.clone()),
    };
    match filter {
        Value::Object(tests) => tests.iter().map(rooted).collect(),
        Value::Null => Value::Object(serde_json::Map::new()),
        other => other.clone(),
    }
}
