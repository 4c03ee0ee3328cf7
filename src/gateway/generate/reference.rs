//! Writes the model as the manual's reference page.

use super::NOTICE;
use super::model::{Body, Definition, Field, Model, Type};

const OPENING: &str = "# Gateway reference

Every method, event and type of [the gateway](gateway.md). A field marked `?` may be left out, and is never `null`.
Later versions add events, fields and enum values, which [the generated clients](gateway-clients.md) tolerate.
";

pub fn write(model: &Model) -> String {
    let mut page = format!("<!-- {NOTICE} -->\n\n{OPENING}\n## Methods\n");
    for method in &model.methods {
        let Some(params) = model.definitions.get(&method.params) else { continue };
        let scope = method.scope.as_ref().map(|scope| format!("Needs `{scope}`. ")).unwrap_or_default();
        let about = paragraph(format!("{} {scope}Returns {}.", params.about, type_name(&method.payload)).trim());
        page += &format!("\n### `{}`\n{about}{}", method.name, body(params, "Param"));
    }
    page += "\n## Events\n\n| Event | Payload | Meaning |\n|---|---|---|\n";
    for event in &model.events {
        page += &format!("| `{}` | {} | {} |\n", event.name, type_name(&event.payload), cell(&event.about));
    }
    page += "\n## Types\n";
    for (name, definition) in &model.definitions {
        if !model.methods.iter().any(|method| method.params == *name) {
            page += &format!("\n### {name}\n{}{}", paragraph(&definition.about), body(definition, "Field"));
        }
    }
    page
}

fn body(definition: &Definition, heading: &str) -> String {
    match &definition.body {
        Body::Object(fields) if fields.is_empty() => String::new(),
        Body::Object(fields) => {
            format!("\n| {heading} | Type | Meaning |\n|---|---|---|\n{}", fields.iter().map(row).collect::<String>())
        }
        Body::Choice(values) => {
            let item = |(value, about): &(String, String)| match about.as_str() {
                "" => format!("\n- `{value}`"),
                about => format!("\n- `{value}`: {about}"),
            };
            values.iter().map(item).collect::<String>() + "\n"
        }
        Body::Alias(other) => paragraph(&format!("Type: {}.", type_name(other))),
    }
}

fn row(field: &Field) -> String {
    let mark = if field.is_required { "" } else { "?" };
    format!("| `{}`{mark} | {} | {} |\n", field.name, type_name(&field.of), cell(&field.about))
}

fn type_name(of: &Type) -> String {
    match of {
        Type::Any => "any JSON".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Integer => "integer".to_owned(),
        Type::Number => "number".to_owned(),
        Type::Text => "string".to_owned(),
        Type::Constant(value) => format!("`{value}`"),
        Type::Array(item) => format!("array of {}", type_name(item)),
        Type::Map(item) => format!("map of {}", type_name(item)),
        Type::Named(name) => format!("[{name}](#{})", name.to_ascii_lowercase()),
    }
}

fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("\n{text}\n") }
}

fn cell(text: &str) -> String {
    text.replace('|', "\\|")
}
