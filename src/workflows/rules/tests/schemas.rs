//! The schemas of payloads.

use super::*;

#[test]
fn a_misfit_names_the_place_and_the_cause() {
    let item = json!({ "properties": { "n": { "type": "integer", "minimum": 1 }, "at": { "format": "date" } } });
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "required": ["items"],
        "additionalProperties": false,
        "properties": { "items": { "items": { "$ref": "#/definitions/item" } }, "more": { "$ref": "#" } },
        "definitions": { "item": item },
    });
    let schema = PayloadSchema::compile(&schema).unwrap();
    assert_eq!(schema.check(&json!({ "items": [{ "n": 1 }], "more": { "items": [] } })), Ok(()));
    for (payload, expected) in [
        (json!({}), "payload: lacks items"),
        (json!({ "items": [{}, { "n": "1" }] }), "payload.items[1].n: must be integer, not string"),
        (json!({ "items": [], "more": { "items": [{ "n": 0 }] } }), "payload.more.items[0].n: must be ≥ 1, not 0"),
        (json!({ "items": [{ "at": "soon" }] }), "payload.items[0].at: must have the format date"),
    ] {
        assert_eq!(schema.check(&payload).unwrap_err(), expected);
    }
    assert!(!schema.check(&json!({ "items": [], "\u{1b}[2J": 1 })).unwrap_err().contains('\u{1b}'));
}

#[test]
fn a_schema_that_is_wrong_or_reaches_outside_or_multiplies_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("other.json");
    std::fs::write(&file, "{}").unwrap();
    let link = |n: usize| json!({ "$ref": format!("#/$defs/{}", n + 1) });
    let mut doubling: serde_json::Map<_, _> =
        (0..40).map(|n| (n.to_string(), json!({ "allOf": [link(n), link(n)] }))).collect();
    doubling.insert("40".into(), json!({}));
    for (schema, expected) in [
        (json!({ "$ref": format!("file://{}", file.display()) }), "no file or address is ever loaded"),
        (json!({ "$schema": format!("file://{}", file.display()) }), "no file or address is ever loaded"),
        (json!({ "$ref": "other.json" }), "refers to other.json"),
        (json!({ "$ref": "#/$defs/none" }), "not a valid JSON Schema"),
        (json!({ "required": "title" }), "schema.required: must be array, not string"),
        (json!({ "$ref": "#/$defs/0", "$defs": doubling }), "multiply too far"),
        (json!({ "title": "x".repeat(70_000) }), "at most 64 KB"),
        (json!({ "$ref": "#" }), "leads back to itself"),
        (json!([]), "a schema is an object"),
    ] {
        let problem = PayloadSchema::compile(&schema).err().unwrap();
        assert!(problem.contains(expected), "{problem}");
    }
}
