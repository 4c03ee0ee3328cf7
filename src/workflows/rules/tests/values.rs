//! Patterns, conditions and templates.

use super::super::path::Scope;
use super::super::template::Template;
use super::*;
use crate::api::{Pattern, Permissions};

#[test]
fn a_pattern_matches_whole_words_only() {
    let pattern = |text| Pattern::parse(text).unwrap();
    let types = ["research.a", "research.a.b", "researcher.a", "research"];
    assert_eq!(types.map(|it| pattern("research.*").matches(it)), [true, true, false, false]);
    assert_eq!(types.map(|it| pattern("research.a").matches(it)), [true, false, false, false]);
    assert_eq!(types.map(|it| pattern("*").matches(it)), [true; 4]);
    for bad in ["", "research*", "*.found", "a..b", "a b", "a.*.b", ".*"] {
        assert!(Pattern::parse(bad).is_err(), "{bad}");
    }
}

#[test]
fn a_permission_covers_only_narrower_patterns() {
    let granted: Permissions = serde_json::from_value(json!({ "subscribe": ["a.b.*", "c.d"] })).unwrap();
    let asked = ["a.b.*", "a.b.c.*", "a.b.c", "c.d", "a.*", "*", "c.d.*", "a.b"];
    let allowed = asked.map(|it| granted.may_subscribe(&Pattern::parse(it).unwrap()));
    assert_eq!(allowed, [true, true, true, true, false, false, false, false]);
    assert!(!granted.may_publish("c.d") && !granted.may_run("w"));
}

#[test]
fn each_operator_holds_where_it_should() {
    let payload = json!({ "n": 8, "text": "ETH is up", "tags": ["a", "bc"], "none": null, "big": 9007199254740993u64 });
    let event = event(payload);
    let context = json!({ "least.score": 8, "team": { "name": "a" } });
    let holds =
        |path: &str, test| Conditions::parse(&json!({ path: test })).unwrap().hold(&Scope::new("w", &event, &context));
    for (path, passing, failing) in [
        ("payload.n", json!(8.0), json!("8")),
        ("payload.n", json!({ "ne": 7 }), json!({ "ne": 8 })),
        ("payload.n", json!({ "gt": 7.5 }), json!({ "gt": 8 })),
        ("payload.n", json!({ "gte": 8, "lte": 8 }), json!({ "gte": 8, "lt": 8 })),
        ("payload.n", json!({ "lt": "10" }), json!({ "lt": "ten" })),
        ("payload.n", json!({ "in": [1, 8] }), json!({ "in": ["8"] })),
        ("payload.n", json!({ "gte": "{{context.least.score}}" }), json!({ "ne": "{{context.unset}}" })),
        ("payload.none", json!("{{payload.none | null}}"), json!("{{payload.none}}")),
        ("payload.big", json!({ "gt": 9007199254740992u64 }), json!(9007199254740992u64)),
        ("payload.text", json!({ "contains": "is" }), json!({ "contains": "eth" })),
        ("payload.text", json!({ "contains": ["BTC", "ETH"] }), json!({ "gte": 1 })),
        ("payload.tags", json!({ "contains": ["x", "bc"] }), json!({ "contains": "b" })),
        ("payload.tags", json!(["a", "bc"]), json!({ "contains": [] })),
        ("payload.tags.count", json!(2), json!(3)),
        ("event.payload.tags[1]", json!("bc"), json!("a")),
        ("payload.none", json!(null), json!({ "ne": null })),
        ("event.metadata.priority", json!("normal"), json!("high")),
        ("context.team.name", json!("a"), json!("b")),
        ("workflow_id", json!("w"), json!("x")),
    ] {
        assert!(holds(path, passing.clone()), "{path} {passing}");
        assert!(!holds(path, failing.clone()), "{path} {failing}");
    }
    for test in [json!({ "ne": null }), json!({ "exists": true }), json!(null), json!({ "lt": 1 })] {
        assert!(!holds("payload.absent", test.clone()) && !holds("previous", test));
    }
    for test in [json!({ "ne": 1 }), json!({ "ne": "" }), json!({ "exists": false })] {
        assert!(holds("payload.absent.deeper", test.clone()) && holds("payload.none", test));
    }
    assert!(holds("payload.n", json!({ "exists": true })) && !holds("payload.n", json!({ "exists": false })));
}

#[test]
fn one_alternative_is_enough_and_one_that_is_undecided_fails_the_step() {
    let event = event(json!({ "a": 1, "b": 2 }));
    let scope = Scope::new("w", &event, &Value::Null);
    let judged = |conditions: Value| {
        let conditions = Conditions::parse(&conditions).unwrap();
        (conditions.hold(&scope), conditions.missing(&scope).join(" "))
    };
    let [yes, no] = [json!({ "payload.a": 1 }), json!({ "payload.a": 1, "payload.b": 0 })];
    let open = json!({ "payload.c": { "ne": "{{context.x}}" } });
    assert_eq!(judged(json!({ "or": [no, open, yes] })), (true, String::new()));
    assert_eq!(judged(json!({ "or": [no, { "or": [no, yes] }], "payload.b": 2 })), (true, String::new()));
    assert_eq!(judged(json!({ "and": [{ "or": [yes] }, { "or": [no, no] }] })), (false, String::new()));
    assert_eq!(judged(json!({ "or": [no, open] })), (false, "context.x".into()));
    for bad in [json!({ "or": [] }), json!({ "or": yes }), json!({ "or": [{}] }), json!({ "payload": { "exists": 1 } })]
    {
        assert!(Conditions::parse(&bad).is_err(), "{bad}");
    }

    let either = json!({ "or": [yes, { "context.on": true }] });
    let trigger = json!({ "event_type": "test.*", "schedule": "@daily", "conditions": either });
    let workflow = Workflow::from_value(json!({ "workflow_id": "w", "trigger": trigger, "steps": [{ "agent": "a" }] }));
    assert_eq!(
        [true, false].map(|on| workflow.as_ref().unwrap().starts_on_schedule(&json!({ "on": on }))),
        [true, false]
    );
}

#[test]
fn a_filter_starts_inside_the_payload() {
    let types = [Pattern::parse("test.*").unwrap()];
    let subscription =
        Workflow::of_subscription("s", "a", &types, &json!({ "or": [{ "context": { "gte": 7 } }] })).unwrap();
    let passes = |n: i32| subscription.starts_on(&event(json!({ "context": n })), &Value::Null);
    assert_eq!([6, 7].map(passes), [false, true]);
}

#[test]
fn a_template_is_filled_once_and_a_lone_placeholder_keeps_its_type() {
    let event = event(json!({ "said": "{{context.pin}}", "n": 3, "list": [1] }));
    let context = json!({ "pin": 1234 });
    let template = json!({
        "whole": ["{{ payload.n }}", "{{payload.list}}", "{{payload.said}}", "{{payload.absent}}"],
        "text": "{{payload.n}} {{payload.list}} {{payload.said}} <{{payload.absent}}> {{{payload.n}}} }}",
        "{{payload.n}}": true,
    });
    let filled = Template::parse(&template).unwrap().fill(&Scope::new("w", &event, &context)).unwrap();
    let expected = json!({
        "whole": [3, [1], "{{context.pin}}", "{{payload.absent}}"],
        "text": "3 [1] {{context.pin}} <{{payload.absent}}> {3} }}",
        "{{payload.n}}": true,
    });
    assert_eq!((filled.value, filled.missing), (expected, vec!["payload.absent".to_owned()]));
}

#[test]
fn a_default_stands_for_what_is_absent_or_null_and_for_nothing_else() {
    let event = event(json!({ "none": null, "empty": "", "no": false }));
    let fill = |text: &str| {
        let filled = Template::parse(&json!(text))?.fill(&Scope::new("w", &event, &Value::Null))?;
        Ok::<_, String>(json!([filled.value, filled.missing]))
    };
    for (text, value) in [
        (r#"Hi {{ payload.none | "there" }}!"#, json!("Hi there!")),
        ("{{payload.absent|0}}", json!(0)),
        ("{{payload.none | null}}", json!(null)),
        (r#"{{payload.absent | {"a": {}}}}"#, json!({ "a": {} })),
        (r#"<{{payload.absent | "}} | {{"}}>"#, json!("<}} | {{>")),
        ("{{payload.empty | 1}} | {{payload.no | 1}}", json!(" | false")),
        ("{{payload.empty}} | 1", json!(" | 1")),
    ] {
        assert_eq!(fill(text), Ok(json!([value, []])), "{text}");
    }
    assert_eq!(fill("{{payload.none}}").unwrap()[1], json!(["payload.none"]));
    for bad in ["{{payload.a | upper}}", "{{payload.a |}}", "{{payload.a | 1 | 2}}", "{{payload.a | \"x}}", "{{| 1}}"] {
        assert!(fill(bad).is_err(), "{bad}");
    }
}
