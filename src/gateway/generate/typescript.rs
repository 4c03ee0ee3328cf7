//! Writes the model as TypeScript.

use super::model::{Body, Definition, Field, Model, Type};
use super::{NOTICE, distinct, quoted};
use crate::error::Result;

const HELPERS: &str = include_str!("helpers.ts");
const TAKEN: [&str; 5] = ["Methods", "Events", "RequestOf", "ResponseOf", "EventOf"];

pub fn write(model: &Model) -> Result<String> {
    distinct("the TypeScript types", model.definitions.keys().map(String::as_str).chain(TAKEN))?;
    let mut code = format!("// {NOTICE}\n\n{HELPERS}\nexport interface Methods {{\n");
    for method in &model.methods {
        let name = key(&method.name);
        let params = &method.params;
        let payload = type_name(&method.payload);
        code += &format!("  {name}: {{ params: {params}; payload: {payload} }};\n");
    }
    code += "}\n\nexport interface Events {\n";
    for event in &model.events {
        code += &format!("{}  {}: {};\n", comment("  ", &event.about), key(&event.name), type_name(&event.payload));
    }
    code += "}\n";
    code.extend(model.definitions.iter().map(|(name, it)| definition(name, it)));
    Ok(code)
}

fn definition(name: &str, definition: &Definition) -> String {
    let code = match &definition.body {
        Body::Object(fields) if fields.is_empty() => format!("type {name} = {{ [key: string]: never }};"),
        Body::Object(fields) => format!("interface {name} {{\n{}}}", fields.iter().map(field).collect::<String>()),
        Body::Choice(values) => {
            let values: String = values.iter().map(|(value, _)| format!("{} | ", quoted(value))).collect();
            // Admits the values of later versions, while editors still offer the known ones.
            format!("type {name} = {values}(string & {{}});")
        }
        Body::Alias(other) => format!("type {name} = {};", type_name(other)),
    };
    format!("\n{}export {code}\n", comment("", &definition.about))
}

fn field(field: &Field) -> String {
    let mark = if field.is_required { "" } else { "?" };
    format!("{}  {}{mark}: {};\n", comment("  ", &field.about), key(&field.name), type_name(&field.of))
}

fn type_name(of: &Type) -> String {
    match of {
        Type::Any => "unknown".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Integer | Type::Number => "number".to_owned(),
        Type::Text => "string".to_owned(),
        Type::Constant(value) => value.to_string(),
        Type::Array(item) => format!("{}[]", type_name(item)),
        Type::Map(item) => format!("{{ [key: string]: {} }}", type_name(item)),
        Type::Named(name) => name.clone(),
    }
}

/// Reserved words are allowed as keys.
fn key(name: &str) -> String {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    if is_plain { name.to_owned() } else { quoted(name) }
}

fn comment(indent: &str, about: &str) -> String {
    if about.is_empty() { String::new() } else { format!("{indent}/** {} */\n", about.replace("*/", "*\\/")) }
}
