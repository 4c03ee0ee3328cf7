//! Writes the model as Swift `Codable` types.

use std::collections::BTreeSet;

use serde_json::Value;

use super::model::{Body, Field, Model, Type};
use super::{NOTICE, distinct, pascal_case, quoted, refuse};
use crate::error::Result;

const HELPERS: &str = include_str!("helpers.swift");

/// Words that may name a member only in backticks.
const KEYWORDS: &str = "as associatedtype await borrowing break case catch class consuming continue default defer deinit \
    do else enum extension fallthrough false fileprivate for func guard if import in inout internal is let nil \
    nonisolated open operator precedencegroup private protocol public repeat rethrows return static struct subscript \
    super switch throw throws true try typealias var where while";

/// Names that backticks do not save, or that the generated code needs itself. They get a trailing underscore.
const TAKEN: &str = "self init rawValue hashValue stringValue intValue unknownEvent Any AnyObject Array Bool Codable \
    CodingKey CodingKeys Decodable Decoder Double Encodable Encoder Event Frame Hashable Int64 JSON OceanChat Optional \
    Payload Protocol RawRepresentable Self Sendable String Type";

pub fn write(model: &Model) -> Result<String> {
    let mut code = format!("// {NOTICE}\n\n{HELPERS}\nextension OceanChat {{\n{}", events(model)?);
    for (name, definition) in &model.definitions {
        if holds_itself(model, name) {
            return refuse(name, "a Swift struct cannot hold itself, except in an array or map");
        }
        code += &format!("\n{}", comment("    ", &definition.about));
        let name = escaped(name);
        code += &match &definition.body {
            Body::Object(fields) => object(&name, fields)?,
            Body::Choice(values) => choice(&name, values)?,
            Body::Alias(other) => format!("    public typealias {name} = {}\n", type_name(other)),
        };
    }
    code += "}\n";
    for method in &model.methods {
        code += &format!("\nextension OceanChat.{}: OceanChatMethod {{\n", method.params);
        code += &format!("    public typealias Payload = OceanChat.{}\n", type_name(&method.payload));
        code += &format!("    public static let methodName = {}\n}}\n", quoted(&method.name));
    }
    Ok(code)
}

fn events(model: &Model) -> Result<String> {
    distinct("the Swift events", model.events.iter().map(|event| member(&event.name)))?;
    let mut cases = String::new();
    let mut arms = String::new();
    for event in &model.events {
        let case = member(&event.name);
        let name = quoted(&event.name);
        cases += &format!("{}        case {case}({})\n", comment("        ", &event.about), type_name(&event.payload));
        arms += &format!("            case {name}: self = .{case}(try payload.decode())\n");
    }
    Ok(format!(
        "    public enum Event: Hashable, Sendable {{
{cases}        /// An event from a later version.
        case unknownEvent(name: String, payload: JSON)

        public init(_ frame: EventFrame) throws {{
            let payload = frame.payload ?? .object([:])
            switch frame.event {{
{arms}            default: self = .unknownEvent(name: frame.event, payload: payload)
            }}
        }}
    }}
"
    ))
}

fn object(name: &str, fields: &[Field]) -> Result<String> {
    distinct(name, fields.iter().map(|field| member(&field.name)))?;
    let mut code = format!("    public struct {name}: Codable, Hashable, Sendable {{\n");
    let mut arguments = Vec::new();
    let mut assignments = String::new();
    let mut keys = String::new();
    for field in fields {
        let name = member(&field.name);
        let of = type_name(&field.of) + if field.is_required { "" } else { "?" };
        let default = match &field.of {
            _ if !field.is_required => " = nil".to_owned(),
            Type::Constant(value) => format!(" = {value}"),
            _ => String::new(),
        };
        code += &format!("{}        public var {name}: {of}\n", comment("        ", &field.about));
        arguments.push(format!("{name}: {of}{default}"));
        assignments += &format!("            self.{name} = {name}\n");
        keys += &format!("            case {name} = {}\n", quoted(&field.name));
    }
    code += &format!("\n        public init({}) {{\n{assignments}        }}\n", arguments.join(", "));
    if fields.iter().any(|field| member(&field.name).trim_matches('`') != field.name) {
        code += &format!("\n        private enum CodingKeys: String, CodingKey {{\n{keys}        }}\n");
    }
    Ok(code + "    }\n")
}

/// A struct, since an enum would fail to decode a value from a later version.
fn choice(name: &str, values: &[(String, String)]) -> Result<String> {
    distinct(name, values.iter().map(|(value, _)| member(value)))?;
    let mut code = format!("    public struct {name}: RawRepresentable, Codable, Hashable, Sendable {{\n");
    code +=
        "        public let rawValue: String\n        public init(rawValue: String) { self.rawValue = rawValue }\n\n";
    for (value, about) in values {
        code += &comment("        ", about);
        code += &format!("        public static let {} = Self(rawValue: {})\n", member(value), quoted(value));
    }
    Ok(code + "    }\n")
}

fn holds_itself(model: &Model, name: &str) -> bool {
    let mut to_open = vec![name];
    let mut inside = BTreeSet::new();
    while let Some(outer) = to_open.pop() {
        let parts = match model.definitions.get(outer).map(|it| &it.body) {
            Some(Body::Object(fields)) => fields.iter().map(|field| &field.of).collect(),
            Some(Body::Alias(other)) => vec![other],
            _ => Vec::new(),
        };
        for part in parts {
            if let Type::Named(inner) = part
                && inside.insert(inner.as_str())
            {
                to_open.push(inner);
            }
        }
    }
    inside.contains(name)
}

fn type_name(of: &Type) -> String {
    match of {
        Type::Any => "JSON".to_owned(),
        Type::Bool | Type::Constant(Value::Bool(_)) => "Bool".to_owned(),
        Type::Integer => "Int64".to_owned(),
        Type::Number | Type::Constant(Value::Number(_)) => "Double".to_owned(),
        Type::Text | Type::Constant(_) => "String".to_owned(),
        Type::Array(item) => format!("[{}]", type_name(item)),
        Type::Map(item) => format!("[String: {}]", type_name(item)),
        Type::Named(name) => escaped(name),
    }
}

/// `message.received` as `messageReceived`, and `INVALID_REQUEST` as `invalidRequest`.
fn member(name: &str) -> String {
    let is_shouted = !name.contains(|it: char| it.is_ascii_lowercase());
    let pascal = pascal_case(&if is_shouted { name.to_ascii_lowercase() } else { name.to_owned() });
    let mut letters = pascal.chars();
    match letters.next().filter(char::is_ascii_alphabetic) {
        Some(first) => escaped(&format!("{}{}", first.to_ascii_lowercase(), letters.as_str())),
        None => format!("value{pascal}"),
    }
}

fn escaped(name: &str) -> String {
    let is_in = |words: &str| words.split(' ').any(|word| word == name);
    match (is_in(TAKEN), is_in(KEYWORDS)) {
        (true, _) => format!("{name}_"),
        (_, true) => format!("`{name}`"),
        _ => name.to_owned(),
    }
}

fn comment(indent: &str, about: &str) -> String {
    if about.is_empty() { String::new() } else { format!("{indent}/// {about}\n") }
}
