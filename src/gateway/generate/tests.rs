//! The types here are only described, never built.
#![expect(dead_code)]

use std::collections::BTreeMap;

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value;

use super::schema::Builder;
use super::*;

#[derive(JsonSchema)]
struct Nothing {}

/// The schema, TypeScript, Swift and reference page for one method.
fn generated<Params: JsonSchema, Payload: JsonSchema>() -> Result<[String; 4]> {
    let mut builder = Builder::new();
    builder.method("deals.list", None, Params::json_schema, SchemaGenerator::subschema_for::<Payload>)?;
    Ok(files(&builder.finish()?)?.map(|(_, text)| text))
}

#[track_caller]
fn assert_lines(text: &str, lines: &[&str]) {
    for line in lines {
        assert!(text.lines().any(|it| it.trim() == *line), "no {line:?} in:\n{text}");
    }
}

#[derive(JsonSchema)]
struct Deal {
    /// Either | or. */
    default: Option<Side>,
    #[serde(rename = "self")]
    own: bool,
    #[serde(rename = "x-price")]
    prices: BTreeMap<String, Vec<f64>>,
    extra: Value,
    parts: Vec<Deal>,
    #[serde(default)]
    count: u32,
}

#[derive(JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Side {
    In,
    /// Has a comment.
    OurTurn,
}

#[test]
fn every_kind_of_shape_and_awkward_name_is_written_in_each_language() {
    let [schema, typescript, swift, page] = generated::<Nothing, Vec<Deal>>().unwrap();
    assert!(!schema.contains("\"null\"") && !schema.contains("uint32"), "{schema}");
    assert_lines(
        &typescript,
        &[
            "export type DealsListPayload = Deal[];",
            r"/** Either | or. *\/ */",
            "default?: Side;",
            r#""x-price": { [key: string]: number[] };"#,
            "extra: unknown;",
            r#"export type Side = "in" | "our_turn" | (string & {});"#,
        ],
    );
    assert_lines(
        &swift,
        &[
            "public var `default`: Side?",
            r#"case self_ = "self""#,
            "public var xPrice: [String: [Double]]",
            "public var parts: [Deal]",
            r#"public static let `in` = Self(rawValue: "in")"#,
            r#"public static let ourTurn = Self(rawValue: "our_turn")"#,
        ],
    );
    assert_lines(&page, &[r"| `default`? | [Side](#side) | Either \| or. */ |", "- `our_turn`: Has a comment."]);
}

#[test]
fn a_field_with_a_default_is_optional_in_params_and_certain_in_a_payload() {
    #[derive(JsonSchema)]
    struct Paged {
        #[serde(default)]
        limit: u32,
    }
    assert_lines(&generated::<Paged, Deal>().unwrap()[1], &["limit?: number;", "count: number;"]);
}

#[test]
fn a_shape_that_a_client_cannot_express_is_refused_by_name() {
    #[derive(JsonSchema)]
    enum WithData {
        Price(u32),
        Free,
    }
    #[derive(JsonSchema)]
    #[serde(untagged)]
    enum Either {
        Number(u32),
        Text(String),
    }
    #[derive(JsonSchema)]
    struct Chain {
        next: Option<Box<Chain>>,
    }
    #[derive(JsonSchema)]
    struct Twins {
        thread_id: String,
        #[serde(rename = "threadId")]
        other: String,
    }
    #[derive(JsonSchema)]
    struct EventFrame {}
    #[derive(JsonSchema)]
    struct Point {
        at: (u32, u32),
    }
    mod elsewhere {
        #[derive(schemars::JsonSchema)]
        pub struct Side {
            namesake: super::Side,
        }
    }
    let cases = [
        (generated::<Nothing, elsewhere::Side>(), "Side: two types have this name"),
        (generated::<Nothing, WithData>(), "WithData: an enum must hold only strings"),
        (generated::<Nothing, Either>(), "Either: it needs `anyOf`"),
        (generated::<Nothing, Point>(), "PointAt: it needs `prefixItems`"),
        (generated::<Nothing, Vec<Option<u32>>>(), "DealsListPayloadItem: no client has a type"),
        (generated::<Nothing, Chain>(), "Chain: a Swift struct cannot hold itself"),
        (generated::<Nothing, Twins>(), "Twins: two names both become threadId"),
        (generated::<Nothing, EventFrame>(), "EventFrame: two types have this name"),
        (generated::<String, Nothing>(), "deals.list: its params are not a struct"),
    ];
    for (outcome, reason) in cases {
        let message = outcome.expect_err(reason).to_string();
        assert!(message.contains(reason), "{message}");
    }
}
