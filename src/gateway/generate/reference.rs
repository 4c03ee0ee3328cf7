//! Writes the model as the manual's reference pages.

use super::NOTICE;
use super::model::{Body, Definition, Event, Field, Model, Type};
use crate::api::event::EventType;

const OPENING: &str = "# Gateway reference

Every method, event and type of [the gateway](gateway.md). A field marked `?` may be left out, and is never `null`.
Later versions add events, fields and enum values, which [the generated clients](gateway-clients.md) tolerate.
";

const EVENTS_OPENING: &str = "# Event types

Look up here what an event holds, when you write [a workflow](workflows.md), [query the log](events.md) or listen on
[the gateway](gateway.md#events-and-resuming). All three get the same fields. For example, a workflow on
`message.received` reads the message's words as `{{payload.text}}`.

A field marked `?` may be null or missing. An event that the gateway pushes leaves out what is null, and adds `position`.
Other pages say more of [`notify`](built-ins.md), [the market's summary](market.md#reports) and
[what an agent asks for](gateway-tokens.md#the-market).
";

/// The page of our own events, with a section for those that have the same fields.
pub fn event_types(model: &Model) -> String {
    let mut sections: Vec<(&String, Vec<&Event>)> = Vec::new();
    for event in model.events.iter().filter(|it| EventType::named(&it.name).is_some_and(EventType::is_public)) {
        let Type::Named(payload) = &event.payload else { continue };
        match sections.iter_mut().find(|(name, _)| *name == payload) {
            Some((_, events)) => events.push(event),
            None => sections.push((payload, vec![event])),
        }
    }
    let mut page = format!("<!-- {NOTICE} -->\n\n{EVENTS_OPENING}");
    for (name, events) in sections {
        let Some(Definition { about, body: Body::Object(fields) }) = model.definitions.get(name) else { continue };
        page += &format!("\n## {name}\n{}\n| Type | When it comes |\n|---|---|\n", paragraph(about));
        for event in events {
            page += &format!("| `{}` | {} |\n", event.name, cell(&event.about));
        }
        let rows: String = fields.iter().filter(|field| field.name != "position").map(row).collect();
        if !rows.is_empty() {
            page += "\n| Field | Type | Meaning |\n|---|---|---|\n";
            page += &rows.replace("](#", "](gateway-methods.md#");
        }
    }
    page
}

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
