use proptest::prelude::*;

use super::*;
use crate::text::samples;

const YAML: &str = "\
workflow_id: 晨报
enabled: no
trigger:
  schedule: 0 9 * * *
steps:
  - &first
    agent: writer
    input: 早上好，今天的安排如下
  - <<: *first
    action: again
";

#[track_caller]
fn refusal(file: impl Into<Vec<u8>>) -> String {
    Mistake::report("", &Workflow::read(file).unwrap_err())
}

#[test]
fn yaml_and_json_read_alike_however_they_were_saved() {
    let read = Workflow::read(YAML).unwrap();
    assert_eq!(
        read.source["steps"][1],
        json!({ "action": "again", "agent": "writer", "input": "早上好，今天的安排如下" })
    );
    assert!(!read.enabled);
    for text in [YAML.to_owned(), format!("{:#}", read.source)] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let refusal = Workflow::read(encoding_rs::GBK.encode(&text).0.into_owned()).unwrap_err();
        assert!(format!("{refusal:?}").contains("save it as UTF-8"));
        for bytes in [windows.into_bytes(), wide] {
            assert_eq!(Workflow::read(bytes).unwrap().source, read.source);
        }
    }
}

#[test]
fn each_mistake_is_named_with_its_step() {
    for (step, said) in [
        (json!({ "agent": "a", "condition": { "payload.n": { "over": 1 } } }), ".condition: unknown operator \"over\""),
        (json!({ "agent": "a", "condition": { "n": 1 } }), ".condition: the path \"n\" must start at"),
        (json!({ "agent": "a", "condition": { "payload.n": { "in": 1 } } }), ".condition: \"in\" for payload.n takes"),
        (json!({ "agent": "a", "conditon": {} }), ": unknown key \"conditon\". Did you mean \"condition\"?"),
        (json!({ "agent": "{{payload.agent}}" }), ".agent: a placeholder may not choose the program"),
        (json!({ "agent": "a", "action": "../../b" }), ".action: \"../../b\" cannot be a name"),
        (json!({ "agent": ".." }), ".agent: \"..\" cannot be a name"),
        (json!({ "agent": "a", "input": ["{{payload.n"] }), ".input: the {{ before"),
        (json!({ "agent": "a", "input": "{{error}}" }), ": \"error\" never has a value here"),
        (json!({ "agent": "a", "output_event": "a.*" }), ".output_event: \"a.*\" is not an event type"),
        (json!({ "agent": "a", "retry": { "max_attempts": 0 } }), ".retry.max_attempts: this must be a whole"),
        (json!({ "agent": "a", "retry": { "attempts": 2 } }), ".retry: unknown key \"attempts\""),
        (json!({ "agent": "a", "on_error": { "action": "b" } }), ".on_error: the step has no agent"),
        (json!({ "agent": "a", "parallel": [{ "agent": "b" }] }), ": a step has only one of"),
        (json!({ "then": { "agent": "a" } }), ": a choice needs both"),
        (json!({ "parallel": [] }), ".parallel: this must be a list"),
        (json!("a"), ": this must be one step"),
    ] {
        let found = refusal(with_steps(json!([{ "agent": "a" }, { "parallel": [step] }])).to_string());
        assert!(found.starts_with(&format!("steps[1].parallel[0]{said}")) && !found.contains('\n'), "{found}");
    }
}

#[test]
fn all_the_mistakes_of_a_file_are_told_at_once() {
    let mistakes = Workflow::read("enabled: 3\ntrigger: {schedule: daily}\nsteps: [{}]").unwrap_err();
    let places: Vec<_> = mistakes.iter().map(|it| it.place.as_str()).collect();
    assert_eq!(places, ["", "enabled", "trigger.schedule", "steps[0]"]);
}

#[test]
fn broken_text_is_refused_with_its_line() {
    for (file, said) in [
        ("", "this is not a workflow"),
        ("{\n\"steps\": [],\n}", "not valid JSON: line 2 column 12: no comma may follow"),
        ("steps:\n  - agent: a\n b: c", "not valid YAML"),
        ("steps:\n  - input: {{payload}}", "not valid YAML: line 2 column 12: a value that starts"),
        ("trigger:\n  event_type: *\n", "not valid YAML: line 2 column 15: a value that starts"),
        ("{\"steps\": [],\n\"steps\": []}", "line 2: \"steps\" is given twice"),
    ] {
        assert!(refusal(file).starts_with(said), "{}", refusal(file));
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let level = |n: u32| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let aliases = format!("a0: &a0 {}\n{}", "x".repeat(1000), (1..12).map(level).collect::<String>());
    assert!(refusal(aliases).contains("at most 256 KB"));
    assert!(refusal(" ".repeat(LARGEST_FILE + 1)).contains("at most 256 KB"));
    assert!(refusal("[".repeat(100_000)).contains("nested more than 32"));
    assert!(refusal(format!("a: {}", "[".repeat(100_000))).contains("5000 opening brackets"));
    assert!(refusal("- ".repeat(100_000)).contains("nested more than 32"));
    assert!(refusal(with_steps(vec![json!({ "agent": "a" }); 101].into()).to_string()).contains("at most 100 steps"));
}

#[test]
fn only_conditions_on_the_context_hold_back_a_scheduled_run() {
    let mut file = with_steps(json!([{ "agent": "a" }]));
    file["trigger"]["schedule"] = "0 9 * * *".into();
    file["trigger"]["conditions"] = json!({ "payload.n": 1, "context.on": true });
    let both = Workflow::from_value(file).unwrap();
    assert!(both.uses_context() && !workflow(json!([{ "agent": "a" }])).uses_context());
    assert_eq!([true, false].map(|on| both.starts_on_schedule(&json!({ "on": on }))), [true, false]);
}

proptest! {
    #![proptest_config(samples::seeded())]

    #[test]
    fn any_text_in_any_place_is_read_or_refused_inertly(noise in samples::awkward_text(), at in 0..YAML.len()) {
        let mut bytes = YAML.as_bytes().to_vec();
        bytes.splice(at..at, noise.bytes());
        let step = json!({ "agent": noise, "input": format!("{{{{payload.{noise}}}}}"), "condition": { &noise: 1 } });
        for read in [Workflow::read(bytes), Workflow::from_value(with_steps(json!([step])))] {
            for mistake in read.err().unwrap_or_default() {
                prop_assert!(!mistake.to_string().contains(char::is_control), "{mistake:?}");
            }
        }
    }
}
