//! The JSON Schema of an event type's payload. It stands alone: nothing that it refers to is ever fetched.

use std::collections::HashMap;

use boon::{CompileError, Compiler, ErrorKind, InstanceToken, SchemaIndex, Schemas, SchemeUrlLoader, ValidationError};
use serde_json::{Map, Value};

use super::{document, quoted};
use crate::oceanbus::json::depth;
use crate::text;

const LARGEST_SCHEMA: usize = 64 << 10;
/// Of values, with each reference written out. Thirty definitions that each name the next twice would make a billion.
const LARGEST_EXPANSION: usize = 100_000;
const MAX_FAULTS: usize = 3;
const ADDRESS: &str = "schema:///payload.json";

pub struct PayloadSchema {
    compiled: Schemas,
    root: SchemaIndex,
}

impl PayloadSchema {
    /// A schema's file, JSON or YAML, as a value.
    pub fn read(bytes: Vec<u8>) -> Result<Value, String> {
        if bytes.len() > document::LARGEST_FILE {
            return Err(too_large());
        }
        document::read(bytes).map_err(|mistake| mistake.to_string())
    }

    pub fn compile(schema: &Value) -> Result<Self, String> {
        if !schema.is_object() {
            return Err(tr!("schemas.not_a_schema"));
        }
        if depth(schema) > document::DEEPEST {
            return Err(tr!("definition.too_deep", most = document::DEEPEST));
        }
        if schema.to_string().len() > LARGEST_SCHEMA {
            return Err(too_large());
        }
        if expanded_size(schema, schema, &mut HashMap::new(), 0) > LARGEST_EXPANSION {
            return Err(tr!("schemas.too_many_references"));
        }
        let mut compiler = Compiler::new();
        // The usual loader reads files, and this one knows no scheme at all.
        compiler.use_loader(Box::new(SchemeUrlLoader::new()));
        compiler.enable_format_assertions();
        let mut compiled = Schemas::new();
        compiler.add_resource(ADDRESS, schema.clone()).map_err(in_words)?;
        let root = compiler.compile(ADDRESS, &mut compiled).map_err(in_words)?;
        // The library finds a circle only when it comes to one, and would then refuse every payload.
        if compiled.validate(&Value::Object(Map::new()), root).is_err_and(|error| has_circle(&error)) {
            return Err(tr!("schemas.circle"));
        }
        Ok(Self { compiled, root })
    }

    /// The first few places where the payload does not fit, each with its cause.
    pub fn check(&self, payload: &Value) -> Result<(), String> {
        self.compiled.validate(payload, self.root).map_err(|error| faults("payload", &error))
    }
}

fn too_large() -> String {
    tr!("schemas.too_large", most = LARGEST_SCHEMA >> 10)
}

/// A reference to a definition that is still being counted is recursion, which the payload's depth ends.
fn expanded_size<'a>(value: &'a Value, root: &'a Value, sizes: &mut HashMap<&'a str, usize>, depth: usize) -> usize {
    if depth > 8 * document::DEEPEST {
        return usize::MAX;
    }
    let inner: Vec<_> = match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(fields) => fields.values().collect(),
        _ => return 1,
    };
    let own = inner.into_iter().map(|it| expanded_size(it, root, sizes, depth + 1)).fold(1, usize::saturating_add);
    let Some(pointer) = value["$ref"].as_str().and_then(|it| it.strip_prefix('#')) else { return own };
    if !sizes.contains_key(pointer) {
        sizes.insert(pointer, 0);
        let size = root.pointer(pointer).map_or(0, |target| expanded_size(target, root, sizes, depth + 1));
        sizes.insert(pointer, size);
    }
    own.saturating_add(sizes[pointer])
}

fn has_circle(error: &ValidationError) -> bool {
    matches!(error.kind, ErrorKind::RefCycle { .. }) || error.causes.iter().any(has_circle)
}

fn in_words(error: CompileError) -> String {
    match error {
        CompileError::UnsupportedUrlScheme { url } | CompileError::LoadUrlError { url, .. } => {
            tr!("schemas.outside_reference", address = quoted(url.trim_start_matches("schema:///")))
        }
        CompileError::ValidationError { src, .. } => tr!("schemas.invalid", cause = faults("schema", &src)),
        other => tr!("schemas.invalid", cause = brief(&format!("{other:#}").replace(ADDRESS, ""))),
    }
}

fn faults(root: &str, error: &ValidationError) -> String {
    let mut found = Vec::new();
    collect(root, error, &mut found);
    found.join("; ")
}

fn collect(root: &str, error: &ValidationError, found: &mut Vec<String>) {
    let is_choice = matches!(error.kind, ErrorKind::AnyOf | ErrorKind::OneOf(_));
    let only_groups = matches!(
        error.kind,
        ErrorKind::Group | ErrorKind::Schema { .. } | ErrorKind::Reference { .. } | ErrorKind::AllOf
    );
    if found.len() == MAX_FAULTS {
        return;
    }
    if only_groups && !error.causes.is_empty() {
        for cause in &error.causes {
            collect(root, cause, found);
        }
        return;
    }
    let mut place = root.to_owned();
    for token in &error.instance_location.tokens {
        place += &match token {
            InstanceToken::Prop(key) => format!(".{key}"),
            InstanceToken::Item(index) => format!("[{index}]"),
        };
    }
    let words = match error.causes.first().filter(|_| is_choice) {
        Some(first) => tr!("schemas.no_alternative", first = faults(root, first)),
        None => brief(&cause(&error.kind)),
    };
    found.push(format!("{}: {words}", brief(&place)));
}

/// The rarer causes stay in the library's English.
fn cause(kind: &ErrorKind) -> String {
    match kind {
        ErrorKind::Required { want } => tr!("schemas.required", keys = want.join(", ")),
        ErrorKind::AdditionalProperties { got } => tr!("schemas.unknown_keys", keys = quoted(&got.join(", "))),
        ErrorKind::Type { got, want } => {
            let want: Vec<_> = want.iter().map(|it| it.to_string()).collect();
            tr!("schemas.wrong_type", got = got, want = want.join(" / "))
        }
        ErrorKind::Enum { want } => tr!("schemas.not_one_of", want = Value::from(want.to_vec())),
        ErrorKind::Const { want } => tr!("schemas.must_be", want = want),
        ErrorKind::Minimum { got, want } => tr!("schemas.out_of_range", got = got, want = format!("≥ {want}")),
        ErrorKind::Maximum { got, want } => tr!("schemas.out_of_range", got = got, want = format!("≤ {want}")),
        ErrorKind::ExclusiveMinimum { got, want } => tr!("schemas.out_of_range", got = got, want = format!("> {want}")),
        ErrorKind::ExclusiveMaximum { got, want } => tr!("schemas.out_of_range", got = got, want = format!("< {want}")),
        ErrorKind::MinLength { got, want } | ErrorKind::MinItems { got, want } => {
            tr!("schemas.wrong_length", got = got, want = format!("≥ {want}"))
        }
        ErrorKind::MaxLength { got, want } | ErrorKind::MaxItems { got, want } => {
            tr!("schemas.wrong_length", got = got, want = format!("≤ {want}"))
        }
        ErrorKind::Pattern { want, .. } => tr!("schemas.wrong_pattern", want = want),
        ErrorKind::Format { want, .. } => tr!("schemas.wrong_format", want = want),
        other => other.to_string(),
    }
}

/// A payload's keys and values are somebody else's text.
fn brief(words: &str) -> String {
    text::cut(&text::inert_line(&words.chars().take(600).collect::<String>()), 200).into_owned()
}
