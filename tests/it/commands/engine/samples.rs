//! The example files of the agent-protocol skill, each run on a matching event.

use std::path::PathBuf;

use super::*;

const RESULT: &str = r#"echo '{"summary": "S", "insights": ["a", "b", "c"]}'"#;

fn folder() -> PathBuf {
    PathBuf::from(std::env::var_os("OCEAN_CHAT_CORPUS").unwrap()).join("data/public/workflows")
}

fn sample(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(folder().join(format!("{name}.json"))).unwrap()).unwrap()
}

/// Each call that the event leads to, as `[agent, action, input]`. The calls of a parallel step are in no order.
fn calls_on(rig: &Rig, event_type: &str, payload: &Value, is_parallel: bool) -> Value {
    let runs = rig.runs().len();
    rig.write("calls", "");
    rig.publish(event_type, payload.clone());
    assert_eq!(all(&rig.ended(runs + 1)[runs..], "/state"), json!(["completed"]));
    let mut calls: Vec<_> = rig.calls(0).iter().map(|it| json!([it["agent"], it["action"], it["input"]])).collect();
    if is_parallel {
        calls.sort_by_key(Value::to_string);
    }
    calls.into()
}

/// Each file, an event that it must pass over, one that starts it, and the calls that follow.
fn cases() -> Vec<(&'static str, &'static str, Value, Value, Value)> {
    let goal = json!({ "team": "Barcelona", "scorer": "Yamal", "minute": "78th", "score": "2-1" });
    let article = json!({ "title": "T", "url": "U", "importance": 8, "keywords": ["defi", "ETH"] });
    let found = "research.article_found";
    let scored = "sports.goal_scored";
    let away = json!({ "team": "Girona" });
    let cheer =
        json!({ "text": "Goal for Barcelona! Yamal scores in the 78th. The score is now 2-1!", "voice": "excited" });
    let shout =
        json!({ "text": "Goal for Barcelona! Yamal scores in the 78th! The score is now 2-1!", "voice": "excited" });
    let insight = json!({ "importance": 8, "type": "productivity", "insight": "I", "recommendations": ["r"] });
    let message = |agent: &str, action: &str, text: &str| json!([agent, action, { "message": text }]);
    let telegram = |text| json!([message("notification-agent", "send_telegram", text)]);
    let alert = |priority: &str| json!({ "priority": priority, "title": "T", "message": "M" });
    let routing = "conditional-workflow";
    let none = Value::Null;

    let analysed = json!([["analytics-agent", "generate_insights", { "day": 1 }], ["research-agent", "suggest_topics", ["a", "b", "c"]]]);
    let announced = json!([["tts-agent", "announce", { "text": "Goal for Barcelona! Yamal scores! 2-1" }]]);
    let suggested = json!([["research-agent", "suggest_topics", { "insight": "I", "recommendations": ["r"] }]]);
    let passed_on = json!([["summary-agent", "summarize", article], ["notification-agent", "notify", "S"]]);
    let mailed = json!([["email-notifier", "send_email", { "subject": "Alert: T", "body": "M" }]]);
    let spread = json!([
        message("discord-notifier", "send", "📰 **T**\n\nS\n\nU"),
        ["summary-agent", "summarize", { "url": "U", "max_length": 200 }],
        message("telegram-notifier", "send", "📰 T\n\nS\n\nU"),
    ]);
    let warned = json!([
        message("telegram-notifier", "send", "🚨 Urgent Email\nFrom: F\nSubject: J"),
        message("sms-notifier", "send", "Urgent email from F"),
    ]);
    let texted = message("sms-notifier", "send_sms", "🚨 CRITICAL: M");
    let pinged = message("telegram-notifier", "send", "⚠️ High Priority: M");
    let simple = telegram("📰 New Research Article\n\n**T**\n\nImportance: 8/10\nU");
    let eth = telegram("🚨 Important ETH News!\nT\nU");
    let hello = json!({ "importance": 5, "message": "M" });
    let logged = json!([message("test", "log", "Received: M")]);
    let minor = |importance: u8| json!({ "importance": importance });
    vec![
        ("analytics-to-research", "analytics.daily_report", none.clone(), json!({ "day": 1 }), analysed),
        (routing, "alert.disk", none.clone(), alert("critical"), json!([texted])),
        (routing, "alert.disk", none.clone(), alert("high"), json!([pinged])),
        (routing, "alert.disk", none.clone(), alert("normal"), mailed),
        ("eth-news-alert", found, json!({ "importance": 9, "keywords": ["btc"] }), article.clone(), eth),
        ("goal-announcement", scored, away.clone(), goal.clone(), announced),
        ("goal-tts-announce", scored, away.clone(), goal.clone(), json!([["elevenlabs-voices", "speak", shout]])),
        ("insights-to-research", "analytics.insight", minor(9), insight, suggested),
        ("multi-step-workflow", found, minor(7), article.clone(), spread),
        ("research-to-telegram", found, minor(6), article.clone(), passed_on),
        ("simple-workflow", found, minor(6), article, simple),
        ("sports-tts-workflow", scored, away, goal, json!([["tts-agent", "announce", cheer]])),
        ("test-workflow", "test.hello", minor(4), hello, logged),
        ("urgent-email-alert", "email.urgent", none, json!({ "from": "F", "subject": "J" }), warned),
    ]
}

#[test]
#[ignore = "needs OCEAN_CHAT_CORPUS"]
fn every_sample_runs_the_right_steps_with_the_right_inputs() {
    let rig = Rig::new();
    let _client = rig.serve();
    let mut untried: Vec<_> =
        folder().read_dir().unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file()).collect();
    for (name, event_type, passed_over, payload, expected) in cases() {
        let path = folder().join(format!("{name}.json"));
        untried.retain(|other| *other != path);
        for call in expected.as_array().unwrap() {
            rig.agent(call[0].as_str().unwrap(), RESULT);
        }
        rig.user.ok(&["workflow", "add", path.to_str().unwrap()]);
        if !passed_over.is_null() {
            rig.publish(event_type, passed_over);
        }
        assert_eq!(calls_on(&rig, event_type, &payload, name == "multi-step-workflow"), expected, "{name}");
        if name == "research-to-telegram" {
            assert_eq!(rig.calls(2)[1]["options"], json!({ "channels": ["telegram"] }));
        }
        rig.user.ok(&["workflow", "remove", sample(name)["workflow_id"].as_str().unwrap()]);
    }
    assert_eq!(untried, [] as [PathBuf; 0]);
    assert_eq!(all(&rig.events("summary.ready"), "/payload/summary"), json!(["S", "S"]));
    assert_eq!(all(&rig.events("analytics.insights_ready"), "/source_agent"), json!(["analytics-agent"]));
}

#[test]
#[ignore = "needs OCEAN_CHAT_CORPUS"]
fn every_fragment_works_inside_a_workflow() {
    let rig = Rig::new();
    let _client = rig.serve();
    let add = |name: &str| {
        let mut workflow =
            json!({ "workflow_id": "w", "trigger": { "event_type": "a.b" }, "steps": [{ "agent": "test" }] });
        workflow.as_object_mut().unwrap().extend(sample(&format!("fragments/{name}")).as_object().unwrap().clone());
        rig.add_file(&workflow);
    };
    let low = json!({ "importance": 8 });
    let high = json!({ "importance": 9 });
    for name in &["test", "urgent-notifier", "standard-notifier", "error-logger"] {
        rig.agent(name, "");
    }

    // None of the three ends before all have begun.
    let notifiers = ["discord-notifier", "email-notifier", "telegram-notifier"];
    for name in &notifiers {
        rig.agent(name, r#"until [ $(wc -l < "$HOME/calls") = 3 ]; do sleep 0.02; done"#);
    }
    add("parallel");
    assert_eq!(calls_on(&rig, "a.b", &low, true), json!(notifiers.map(|name| json!([name, "run", low]))));

    add("then-else");
    assert_eq!(calls_on(&rig, "a.b", &high, false), json!([["urgent-notifier", "run", high]]));
    assert_eq!(calls_on(&rig, "a.b", &low, false), json!([["standard-notifier", "run", low]]));

    rig.agent("external-api", "echo down >&2; exit 1");
    add("retry-on-error");
    let began = std::time::Instant::now();
    let calls = calls_on(&rig, "a.b", &low, false);
    assert!(began.elapsed().as_secs() >= 10);
    assert_eq!(all(calls.as_array().unwrap(), "/0"), json!([vec!["external-api"; 3], vec!["error-logger"]].concat()));
    assert_eq!(all(&rig.calls(4), "/attempt"), json!([1, 2, 3, 1]));
    assert!(calls[3][2]["error"].as_str().unwrap().ends_with("down") && calls[3][2]["context"]["payload"] == low);

    add("schedule");
    assert_eq!(calls_on(&rig, "cron.daily_run", &low, false), json!([["test", "run", low]]));
    assert!(rig.user.json(&["workflow", "list"])[0]["next_run"].as_str().unwrap().contains("T09:00:00"));
}
