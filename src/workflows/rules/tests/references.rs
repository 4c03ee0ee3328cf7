//! Steps that name other steps.

use super::*;

fn mistakes(steps: Value) -> String {
    Workflow::from_value(with_steps(steps)).err().map(|mistakes| Mistake::report("", &mistakes)).unwrap_or_default()
}

#[test]
fn only_a_step_that_has_ended_can_be_named() {
    let named = json!({ "id": "x", "agent": "a" });
    let reader = json!({ "agent": "b", "input": "{{steps.x.n}}" });
    for (steps, expected) in [
        (json!([reader, named]), "steps[0]: \"steps.x.n\" is the result of steps[1], which has not ended"),
        (json!([{ "parallel": [named, reader] }]), "steps[0].parallel[1]: \"steps.x.n\" is the result of"),
        (json!([{ "id": "x", "parallel": [reader] }]), "is the result of steps[0],"),
        (json!([{ "id": "x", "agent": "a", "on_error": reader }]), "is the result of steps[0],"),
        (json!([{ "id": "y", "agent": "a" }, reader]), "Give an earlier step \"id: x\", or use one of: y"),
        (json!([{ "agent": "a", "condition": { "or": [{ "steps.x": 1 }] } }]), "\"steps.x\" names no step"),
        (json!([named, named]), "steps[1]: the id \"x\" is also that of steps[0]"),
        (json!([{ "id": "a.b", "agent": "a" }]), "steps[0].id: a step's id cannot hold a dot"),
        (json!([{ "agent": "a", "input": "{{steps}}" }]), "followed by a step's id"),
        (json!([{ "agent": "a", "timeout_seconds": 0 }]), "steps[0].timeout_seconds: this must be a number"),
        (json!([{ "agent": "a", "timeout_second": 1 }]), "Did you mean \"timeout_seconds\""),
    ] {
        let found = mistakes(steps);
        assert!(found.contains(expected), "{found}");
    }
    assert_eq!(mistakes(json!([{ "parallel": [named], "on_error": reader }])), "");
    assert_eq!(mistakes(json!([{ "agent": "a", "on_error": named }, reader])), "");
}

#[test]
fn a_stored_workflow_opens_whatever_it_meant_by_the_newer_keys() {
    let step = json!({ "agent": "a", "id": "a.b", "timeout_seconds": "long" });
    let stored = Workflow::from_store(with_steps(json!([step, step]))).unwrap();
    let (_, call) = stored.calls()[0];
    assert_eq!((call.time_limit, json!(call.extra)), (None, json!({ "id": "a.b", "timeout_seconds": "long" })));
}

#[test]
fn a_rehearsal_leaves_an_earlier_result_open_unless_its_step_is_skipped() {
    let workflow = workflow(json!([
        { "id": "ran", "agent": "a" },
        { "id": "not", "agent": "a", "condition": { "payload.n": 0 } },
        { "agent": "b", "input": "{{steps.ran.x}}", "condition": { "or": [{ "steps.ran.x": 1 }, { "payload.n": 1 }] } },
        { "agent": "b", "condition": { "or": [{ "steps.ran.x": 1 }, { "payload.n": 2 }] } },
        { "agent": "b", "condition": { "or": [{ "steps.ran.x": 1, "payload.n": 3 }, { "payload.n": 2 }] } },
        { "agent": "b", "input": "{{steps.not.x}}" },
    ]));
    let steps = rehearse(&workflow, Some(&event(json!({ "n": 1 }))), &Value::Null).steps;
    let outlooks: Vec<&str> = steps.iter().map(|step| step.outlook.into()).collect();
    assert_eq!(outlooks, ["runs", "skipped", "runs", "depends", "skipped", "fails"]);
    assert_eq!(steps[2].input, Some(json!("{{steps.ran.x}}")));
}
