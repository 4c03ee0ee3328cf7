use chrono::{DateTime, TimeDelta, Utc};
use proptest::prelude::*;

use super::*;
use crate::text::samples;

/// Stands in for the engine, and stores the progress between any two moves as that does.
struct Run {
    workflow: Workflow,
    progress: Progress,
    context: Value,
    now: DateTime<Utc>,
    /// Each call's agent and input, and each event's type and payload.
    log: Vec<(String, Value)>,
}

impl Run {
    fn of(steps: Value) -> Self {
        let workflow = workflow(steps);
        let progress = Progress::new(&workflow);
        Self { workflow, progress, context: json!({}), now: DateTime::UNIX_EPOCH, log: Vec::new() }
    }

    fn advance(&mut self) -> Vec<Effect> {
        self.progress = serde_json::from_str(&serde_json::to_string(&self.progress).unwrap()).unwrap();
        self.progress.advance(&self.workflow, &event(json!({ "n": 9 })), &self.context, self.now)
    }

    fn finish(&mut self, step: &str, outcome: Result<Value, String>) {
        self.progress.finish(&StepPath(step.into()), outcome.into(), self.now);
    }

    /// Whatever is in `broken` fails, and any other agent answers with its name.
    fn answer(&mut self, effect: &Effect, broken: &[&str]) {
        let (Effect::Call { step, agent: name, input, .. }
        | Effect::Publish { step, event_type: name, payload: input }) = effect
        else {
            return;
        };
        self.log.push((name.clone(), input.clone()));
        let fails = broken.contains(&name.as_str());
        self.finish(step.as_str(), if fails { Err(format!("{name} broke")) } else { Ok(json!({ "by": name })) });
    }

    fn end(&mut self, broken: &[&str]) -> Effect {
        loop {
            match &self.advance()[..] {
                [] => panic!("stuck: {:#?}", self.progress),
                [last @ (Effect::Completed(_) | Effect::Failed { .. })] => return last.clone(),
                [Effect::WakeAt(time)] => self.now = *time,
                effects => {
                    for effect in effects.iter() {
                        self.answer(effect, broken);
                    }
                }
            }
        }
    }

    fn names(&self) -> String {
        self.log.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn states(&self) -> Vec<StepState> {
        self.progress.records().map(|record| record.state).collect()
    }
}

fn failed(step: &str, error: &str) -> Effect {
    Effect::Failed { step: StepPath(step.into()), error: error.into() }
}

#[test]
fn each_step_gets_the_last_result_and_a_skipped_one_leaves_it() {
    let mut run = Run::of(json!([
        { "agent": "a", "output_event": "a.done" },
        { "agent": "b", "condition": { "previous.by": "nobody" }, "output_event": "b.done" },
        { "agent": "c", "input": "{{previous.by}}" },
    ]));
    assert_eq!(run.end(&[]), Effect::Completed(json!({ "by": "c" })));
    assert_eq!(json!(run.log), json!([["a", { "n": 9 }], ["a.done", { "by": "a" }], ["c", "a"]]));
    assert_eq!(run.states(), [StepState::Done, StepState::Skipped, StepState::Done]);
}

#[test]
fn a_step_reads_any_earlier_result_by_its_id_also_after_a_retry() {
    let input = "{{steps.first.by}} {{steps.left.by}} {{steps.both.1.by}} {{steps.pick.by}} {{steps.never.by | 0}}";
    let mut run = Run::of(json!([
        { "id": "first", "agent": "a" },
        { "id": "both", "parallel": [{ "id": "left", "agent": "b" }, { "agent": "c", "input": "{{steps.first}}" }] },
        { "id": "pick", "condition": { "steps.first.by": "z" }, "then": { "id": "never", "agent": "d" }, "else": { "agent": "e" } },
        { "agent": "f", "condition": { "steps.never": { "exists": false } }, "input": input },
    ]));
    assert_eq!(run.end(&["b"]), failed("steps[1].parallel[0]", "b broke"));
    run.progress.retry();
    assert_eq!(run.end(&[]), Effect::Completed(json!({ "by": "f" })));
    assert_eq!(run.names(), "a b c b e f");
    assert_eq!([&run.log[2].1, &run.log[5].1], [&json!({ "by": "a" }), &json!("a b c e 0")]);
}

#[test]
fn a_refusal_is_not_tried_again_and_an_action_with_nothing_to_do_is_skipped() {
    let mut run = Run::of(json!([{ "agent": "a" }, { "agent": "b", "input": "{{previous}}", "retry": {} }]));
    run.advance();
    let nothing = Answer::Skipped { result: json!(false), reason: "no need".into() };
    run.progress.finish(&StepPath("steps[0]".into()), nothing, run.now);
    assert!(matches!(&run.advance()[..], [Effect::Call { input: Value::Bool(false), .. }]));
    run.progress.finish(&StepPath("steps[1]".into()), Answer::FailedForGood("no".into()), run.now);
    assert_eq!(run.advance(), [failed("steps[1]", "no")]);
    assert_eq!(run.states(), [StepState::Skipped, StepState::Failed]);
}

#[test]
fn a_call_that_cannot_be_repeated_fails_after_a_crash_until_the_user_retries() {
    let mut run = Run::of(json!([{ "agent": "a", "retry": {} }]));
    run.advance();
    run.progress.never_repeat(&StepPath("steps[0]".into()));
    run.progress.resume(run.now);
    assert!(matches!(&run.advance()[..], [Effect::Failed { error, .. }] if error.contains("may or may not")));
    run.progress.retry();
    assert_eq!(run.end(&[]), Effect::Completed(json!({ "by": "a" })));
}

#[test]
fn a_call_has_the_default_action_and_its_other_keys_unfilled() {
    let mut run = Run::of(json!([{ "agent": "a", "channels": ["{{payload.n}}"] }]));
    let [Effect::Call { action, extra, attempt: 1, .. }] = &run.advance()[..] else { panic!() };
    assert_eq!((action.as_str(), json!(extra)), ("run", json!({ "channels": ["{{payload.n}}"] })));
    assert!(run.advance().is_empty() && run.progress.awaits_answer());
}

#[test]
fn a_choice_is_made_once() {
    let choice = json!([{ "condition": { "context.on": true }, "then": { "agent": "a" }, "else": { "agent": "b" } }]);
    for (on, chosen) in [(true, "a"), (false, "b")] {
        let mut run = Run::of(choice.clone());
        run.context = json!({ "on": on });
        run.advance();
        run.context = json!({ "on": !on });
        run.progress.resume(run.now);
        assert_eq!((run.end(&[]), run.names()), (Effect::Completed(json!({ "by": chosen })), chosen.into()));
    }
}

#[test]
fn parallel_steps_start_together_and_their_results_keep_the_order_of_the_file() {
    let inner = json!([{ "agent": "a" }, { "agent": "b", "condition": { "payload.n": 0 } }, { "parallel": [{ "agent": "c" }] }]);
    let mut run = Run::of(json!([{ "parallel": inner, "output_event": "all.done" }]));
    assert_eq!(run.advance().len(), 2);
    run.finish("steps[0].parallel[2].parallel[0]", Ok(3.into()));
    assert!(run.advance().is_empty());
    run.finish("steps[0].parallel[0]", Ok(1.into()));
    assert_eq!(run.end(&[]), Effect::Completed(json!([1, null, [3]])));
    assert_eq!(json!(run.log), json!([["all.done", { "output": [1, null, [3]] }]]));
}

#[test]
fn attempts_count_the_first_and_wait_between_them() {
    let retry = json!({ "max_attempts": 3, "backoff_seconds": 5 });
    let on_error = json!({ "agent": "log" });
    let mut run = Run::of(json!([{ "agent": "a", "retry": retry, "on_error": on_error }, { "agent": "b" }]));
    assert_eq!(run.end(&["a", "log"]), failed("steps[0]", "a broke"));
    assert_eq!((run.names().as_str(), run.now), ("a a a log", DateTime::UNIX_EPOCH + TimeDelta::seconds(10)));
    let told = &run.log[3].1;
    assert_eq!((&told["error"], &told["context"]["payload"]), (&json!("a broke"), &json!({ "n": 9 })));

    run.progress.retry();
    run.end(&["a"]);
    assert_eq!(run.names(), "a a a log a a a log");
    assert_eq!(run.progress.records().next().unwrap().attempts, 6);
}

#[test]
fn a_run_goes_on_with_continue_and_a_retry_repeats_only_what_stopped_it() {
    let on_error = json!({ "agent": "log", "input": "{{error}}!", "continue": true });
    let mut run = Run::of(json!([
        { "parallel": [{ "agent": "a" }], "on_error": on_error },
        { "parallel": [{ "agent": "b" }, { "agent": "c" }, { "agent": "d", "output_event": "d.done" }] },
    ]));
    assert_eq!(run.end(&["a", "c", "d.done"]), failed("steps[1].parallel[1]", "c broke"));
    assert_eq!((run.names().as_str(), &run.log[1].1), ("a log b c d d.done", &json!("a broke!")));
    run.log.clear();
    run.progress.retry();
    assert_eq!(run.end(&[]), Effect::Completed(json!([{ "by": "b" }, { "by": "c" }, { "by": "d" }])));
    assert_eq!(run.names(), "c d.done");
    assert_eq!(run.states()[..3], [StepState::Failed, StepState::Failed, StepState::Done]);
}

#[test]
fn an_input_that_grows_too_large_fails_its_step() {
    let mut run = Run::of(json!([{ "agent": "a", "input": "{{context.big}}".repeat(100) }]));
    run.context = json!({ "big": "x".repeat(100_000) });
    assert!(matches!(run.end(&[]), Effect::Failed { error, .. } if error.contains("over 4 MB")));
    assert!(run.log.is_empty());
}

#[test]
fn a_placeholder_without_a_value_fails_its_step_at_once_and_no_handler_gets_half_of_it() {
    let step = json!({ "agent": "a", "input": "Pay {{context.sum}}", "retry": {}, "on_error": { "agent": "log" } });
    let mut run = Run::of(json!([step]));
    run.context = json!({ "sum": null });
    assert!(matches!(run.end(&[]), Effect::Failed { error, .. } if error.contains("no value for: context.sum")));
    assert_eq!((run.names().as_str(), &run.log[0].1["context"]["input"]), ("log", &Value::Null));
    run.context = json!({ "sum": 5 });
    run.progress.retry();
    run.end(&[]);
    assert_eq!(run.log[1..], [("a".to_owned(), json!("Pay 5"))]);
}

#[test]
fn a_choice_that_hangs_on_a_placeholder_without_a_value_takes_neither_way() {
    let choice = |condition| json!([{ "condition": condition, "then": { "agent": "a" }, "else": { "agent": "b" } }]);
    let mut run = Run::of(choice(json!({ "payload.n": { "lt": "{{context.most}}" } })));
    let outlooks: Vec<_> = rehearse(&run.workflow, Some(&event(json!({ "n": 9 }))), &run.context).steps;
    assert!(outlooks.iter().map(|it| it.outlook).eq([Outlook::Fails, Outlook::Skipped, Outlook::Skipped]));
    assert!(matches!(run.end(&[]), Effect::Failed { error, .. } if error.contains("context.most")));
    run.context = json!({ "most": 5 });
    run.progress.retry();
    run.end(&[]);
    assert_eq!(run.names(), "b");

    let mut guarded =
        Run::of(choice(json!({ "payload.n": { "lt": "{{context.most}}" }, "context.most": { "gt": 0 } })));
    assert_eq!(guarded.end(&[]), Effect::Completed(json!({ "by": "b" })));
}

#[test]
fn a_wait_that_began_under_a_fast_clock_is_no_longer_than_its_backoff() {
    let mut run = Run::of(json!([{ "agent": "a", "retry": { "backoff_seconds": 5 } }]));
    run.now += TimeDelta::days(200);
    run.advance();
    run.finish("steps[0]", Err("down".into()));
    assert_eq!(run.advance(), [Effect::WakeAt(run.now + TimeDelta::seconds(5))]);
    run.now = DateTime::UNIX_EPOCH;
    assert_eq!(run.advance(), [Effect::WakeAt(run.now + TimeDelta::seconds(5))]);
}

#[test]
fn a_rehearsal_tells_what_is_known_from_what_depends_on_a_result() {
    use Outlook::*;
    let workflow = workflow(json!([
        { "agent": "a", "condition": { "previous.ok": true } },
        { "condition": { "payload.n": { "gt": 9 } }, "then": { "agent": "b" }, "else": { "agent": "c" } },
        { "agent": "d", "condition": { "previous.ok": true }, "input": "{{payload.n}} {{previous.by}}{{payload.m}}",
          "on_error": { "agent": "e" } },
    ]));
    let DryRun { mismatch, steps } = rehearse(&workflow, Some(&event(json!({ "n": 9 }))), &Value::Null);
    assert_eq!(mismatch, None);
    assert_eq!(steps.iter().map(|it| it.outlook).collect::<Vec<_>>(), [Skipped, Runs, Skipped, Runs, Depends, OnError]);
    assert_eq!(steps[1].reason.as_deref(), Some("needs payload.n gt 9, but payload.n is 9"));
    assert_eq!(json!([steps[4].input, steps[4].missing]), json!(["9 {{previous.by}}{{payload.m}}", ["payload.m"]]));
}

fn any_step() -> impl Strategy<Value = Value> {
    let call = prop::sample::select(&["a", "b", "bad"][..]).prop_map(|agent| json!({ "agent": agent }));
    let option = prop::sample::select(vec![
        ("input", json!("{{previous | null}}")),
        ("output_event", json!("step.done")),
        ("retry", json!({ "max_attempts": 2 })),
        ("on_error", json!({ "agent": "log", "continue": true })),
        ("on_error", json!({ "agent": "bad" })),
    ]);
    call.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 1..4).prop_map(|steps| json!({ "parallel": steps })),
            (8..10, inner.clone(), inner.clone())
                .prop_map(|(n, then, other)| json!({ "condition": { "payload.n": n }, "then": then, "else": other })),
            (inner, option.clone()).prop_map(|(mut step, (key, value))| {
                if key != "input" || step.get("agent").is_some() {
                    step[key] = value;
                }
                step
            }),
        ]
    })
}

proptest! {
    #![proptest_config(samples::seeded())]

    #[test]
    fn crashes_change_neither_the_calls_that_finish_nor_the_end(
        steps in prop::collection::vec(any_step(), 1..4),
        crashes in prop::collection::vec(0..4usize, 0..8),
    ) {
        let mut calm = Run::of(json!(steps));
        let mut crashing = Run::of(json!(steps));
        for answered in crashes {
            for effect in crashing.advance().iter().rev().take(answered) {
                crashing.answer(effect, &["bad"]);
            }
            crashing.progress.resume(crashing.now);
        }
        prop_assert_eq!(crashing.end(&["bad"]), calm.end(&["bad"]));
        for run in [&mut calm, &mut crashing] {
            run.log.sort_by_key(|entry| json!(entry).to_string());
        }
        prop_assert_eq!(&crashing.log, &calm.log);
        crashing.progress.retry();
        prop_assert!(matches!(crashing.end(&[]), Effect::Completed(_)));
    }
}
