//! The schema as the few shapes that every generated language can express. Any other shape is refused by name,
//! since a client that quietly took it for "any JSON" would check nothing.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{pascal_case, refuse};
use crate::error::Result;

#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    Any,
    Bool,
    Integer,
    Number,
    Text,
    /// Always this text, number or truth value.
    Constant(Value),
    Array(Box<Type>),
    /// An object whose keys are free.
    Map(Box<Type>),
    Named(String),
}

pub struct Field {
    pub name: String,
    pub about: String,
    pub of: Type,
    pub is_required: bool,
}

pub enum Body {
    Object(Vec<Field>),
    /// Strings, each with its description.
    Choice(Vec<(String, String)>),
    Alias(Type),
}

pub struct Definition {
    pub about: String,
    pub body: Body,
}

pub struct Method {
    pub name: String,
    /// Absent for `connect`, which comes before any scope.
    pub scope: Option<String>,
    pub params: String,
    pub payload: Type,
}

pub struct Event {
    pub name: String,
    pub about: String,
    pub payload: Type,
}

#[derive(Default)]
pub struct Model {
    pub definitions: BTreeMap<String, Definition>,
    pub methods: Vec<Method>,
    pub events: Vec<Event>,
}

/// Keywords that change a value's shape in ways that we do not follow.
const BEYOND_US: [&str; 7] = ["anyOf", "allOf", "not", "if", "prefixItems", "patternProperties", "dependentSchemas"];

impl Model {
    pub fn read(schema: &Value) -> Result<Self> {
        let mut model = Self::default();
        for (name, definition) in members(&schema["$defs"]) {
            model.define(name, definition)?;
        }
        for (name, method) in members(&schema["x-methods"]) {
            let Type::Named(params) = model.type_of(name, &method["params"])? else {
                return refuse(name, "its params have no name");
            };
            if !matches!(model.definitions.get(&params), Some(Definition { body: Body::Object(_), .. })) {
                return refuse(name, "its params are not a struct with named fields");
            }
            let payload = model.type_of(name, &method["payload"])?;
            let scope = method["scope"].as_str().map(str::to_owned);
            model.methods.push(Method { name: name.clone(), scope, params, payload });
        }
        for (name, event) in members(&schema["x-events"]) {
            let payload = model.type_of(name, &event["payload"])?;
            model.events.push(Event { name: name.clone(), about: about(event), payload });
        }
        Ok(model)
    }

    /// Gives a name to an object or enum that was written in place.
    fn type_of(&mut self, name: &str, schema: &Value) -> Result<Type> {
        match self.body_of(name, schema)? {
            Body::Alias(plain) => Ok(plain),
            body => self.add(name, schema, body).map(|()| Type::Named(name.to_owned())),
        }
    }

    fn define(&mut self, name: &str, schema: &Value) -> Result<()> {
        let body = self.body_of(name, schema)?;
        self.add(name, schema, body)
    }

    fn add(&mut self, name: &str, schema: &Value, body: Body) -> Result<()> {
        if name != pascal_case(name) || !name.starts_with(|first: char| first.is_ascii_uppercase()) {
            return refuse(name, "a type's name must be in PascalCase");
        }
        match self.definitions.insert(name.to_owned(), Definition { about: about(schema), body }) {
            Some(_) => refuse(name, "two types have this name"),
            None => Ok(()),
        }
    }

    fn body_of(&mut self, name: &str, schema: &Value) -> Result<Body> {
        if let Some(keyword) = BEYOND_US.iter().find(|keyword| schema.get(**keyword).is_some()) {
            return refuse(name, &format!("it needs `{keyword}`, as tuples and enums with data do"));
        }
        if let Some(target) = schema["$ref"].as_str() {
            return match target.strip_prefix("#/$defs/") {
                Some(target) if schema.get("properties").is_none() => Ok(Body::Alias(Type::Named(target.to_owned()))),
                _ => refuse(name, &format!("it extends or refers to {target}")),
            };
        }
        if schema.get("enum").is_some() || schema.get("oneOf").is_some() {
            return choices(schema)
                .map_or_else(|| refuse(name, "an enum must hold only strings"), |it| Ok(Body::Choice(it)));
        }
        let inner = format!("{name}Item");
        Ok(Body::Alias(match (schema.get("const"), &schema["type"]) {
            (Some(value @ (Value::String(_) | Value::Bool(_) | Value::Number(_))), _) => Type::Constant(value.clone()),
            (None, Value::Null) if *schema != false && schema.get("properties").is_none() => Type::Any,
            (None, kind) if kind == "boolean" => Type::Bool,
            (None, kind) if kind == "integer" => Type::Integer,
            (None, kind) if kind == "number" => Type::Number,
            (None, kind) if kind == "string" => Type::Text,
            (None, kind) if kind == "array" => Type::Array(self.type_of(&inner, &schema["items"])?.into()),
            (None, kind) if kind == "object" => match (schema.get("properties"), &schema["additionalProperties"]) {
                (None, rest @ (Value::Object(_) | Value::Bool(true))) => Type::Map(self.type_of(&inner, rest)?.into()),
                (Some(_), Value::Object(_)) => return refuse(name, "it is both a struct and a map"),
                _ => return self.fields(name, schema).map(Body::Object),
            },
            _ => return refuse(name, &format!("no client has a type for {schema}")),
        }))
    }

    fn fields(&mut self, owner: &str, schema: &Value) -> Result<Vec<Field>> {
        let required = schema["required"].as_array().map(Vec::as_slice).unwrap_or_default();
        let field = |(name, schema): (&String, &Value)| {
            let of = self.type_of(&format!("{owner}{}", pascal_case(name)), schema)?;
            let is_required = required.iter().any(|it| it == name);
            Ok(Field { name: name.clone(), about: about(schema), of, is_required })
        };
        members(&schema["properties"]).map(field).collect()
    }
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// A doc comment on one line.
fn about(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// schemars lists plain variants under `enum`, and wraps them in `oneOf` as soon as one has a doc comment.
fn choices(schema: &Value) -> Option<Vec<(String, String)>> {
    if let Some(variants) = schema["oneOf"].as_array() {
        return Some(variants.iter().map(choices).collect::<Option<Vec<_>>>()?.concat());
    }
    match schema["enum"].as_array() {
        Some(values) => values.iter().map(|value| Some((value.as_str()?.to_owned(), String::new()))).collect(),
        None => Some(vec![(schema["const"].as_str()?.to_owned(), about(schema))]),
    }
}
