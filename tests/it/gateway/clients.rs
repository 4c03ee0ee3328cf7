//! The generated files, and programs that we did not write: an OpenClaw client, a schema validator and Swift.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use super::methods::tour;
use crate::support::{Hub, Outcome, Running, User, friends};

pub fn in_project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn schema() -> Value {
    serde_json::from_slice(&std::fs::read(in_project("assets/gateway/schema.json")).unwrap()).unwrap()
}

pub fn node(user: &User, script: &str) -> Command {
    assert!(in_project("tests/node/node_modules").exists(), "run: npm --prefix tests/node ci");
    let mut command = user.program("node");
    command.env("PATH", std::env::var_os("PATH").unwrap()).arg(in_project("tests/node").join(script));
    command
}

/// The tour's frames, each with the method that it asks for or answers.
pub fn traffic() -> Vec<Value> {
    let frames = tour();
    let request = |frame: &Value| frames.iter().find(|it| it["type"] == "req" && it["id"] == frame["id"]);
    frames.iter().map(|frame| json!({ "frame": frame, "method": request(frame).map(|it| &it["method"]) })).collect()
}

/// Leaves out the requests that the server refused, since some are malformed on purpose.
fn without_refused_requests(items: &[Value]) -> Vec<Value> {
    let was_refused = |id: &Value| items.iter().any(|it| it["frame"]["id"] == *id && it["frame"]["ok"] == false);
    items.iter().filter(|it| it["frame"]["type"] != "req" || !was_refused(&it["frame"]["id"])).cloned().collect()
}

/// The first item that has `value` at `place`, with `new` put at `changed`.
pub fn altered(items: &[Value], (place, value): (&str, &str), changed: &str, new: Value) -> Value {
    let has_both = |item: &&Value| {
        item.pointer(place).is_some_and(|it| it == value) && item.pointer(changed.rsplit_once('/').unwrap().0).is_some()
    };
    let mut item = items.iter().find(has_both).unwrap().clone();
    let (parent, field) = changed.rsplit_once('/').unwrap();
    item.pointer_mut(parent).unwrap()[field] = new;
    item
}

/// What a program makes of each item.
pub fn judged(command: &mut Command, items: &[Value]) -> Vec<Value> {
    let printed = Outcome::of(command, json!(items).to_string().as_bytes()).ends(0, "").json();
    assert_eq!(printed.as_array().unwrap().len(), items.len());
    printed.as_array().unwrap().clone()
}

const RECEIVED: (&str, &str) = ("/frame/event", "message.received");

#[test]
fn the_generated_files_are_fresh() {
    let user = User::new();
    let written = user.json(&["gateway", "generate", "fresh"]);
    assert_eq!(written["files"].as_array().unwrap().len(), 6);
    for path in written["files"].as_array().unwrap().iter().map(|path| Path::new(path.as_str().unwrap())) {
        let name = path.strip_prefix("fresh").unwrap();
        let committed = std::fs::read_to_string(in_project(name)).unwrap_or_default().replace("\r\n", "\n");
        let fresh = std::fs::read_to_string(user.home().join(path)).unwrap().replace("\r\n", "\n");
        assert!(committed == fresh, "{} is stale. Run: cargo run -- gateway generate .", name.display());
    }
}

#[test]
#[ignore = "needs Node and `npm --prefix tests/node ci`"]
fn openclaw_node_connects_sends_reads_history_and_gets_an_event() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let token = alice.token(&[]);
    let served = alice.serve();
    let mut command = node(&alice, "openclaw.js");
    let mut client =
        Running::spawn(command.args([&served.url, &token]).arg(alice.home().join("device.json")).arg("老王"));

    let first = client.json_lines(1).remove(0);
    assert_eq!(first["hello"]["protocol"], 4);
    assert_eq!(first["health"]["ok"], true);
    assert_eq!([&first["sent"]["runId"], &first["sent"]["channel"]], ["lunch-1", "oceanbus"]);
    assert!(first["refusal"].as_str().unwrap().contains("idempotencyKey"), "{first}");
    assert_eq!(wang.spawn(&["listen", "--json"]).json_lines(1)[0]["text"], "周五 lunch?");

    wang.ok(&["send", "Alice", "好的"]);
    let second = client.json_lines(2).remove(1);
    assert_eq!([&second["event"]["payload"]["contact"], &second["event"]["payload"]["text"]], ["老王", "好的"]);
    let history = second["history"]["messages"].as_array().unwrap();
    assert_eq!(history.iter().map(|it| &it["content"][0]["text"]).collect::<Vec<_>>(), ["周五 lunch?", "好的"]);
    assert_eq!(client.wait_exit(), Some(0), "{}", client.stderr());
}

#[test]
#[ignore = "needs Node and `npm --prefix tests/node ci`"]
fn ajv_finds_real_traffic_valid_and_altered_traffic_invalid() {
    let user = User::new();
    let items = without_refused_requests(&traffic());
    for method in schema()["x-methods"].as_object().unwrap().keys() {
        assert!(items.iter().any(|it| it["method"] == *method && it["frame"]["ok"] == true), "{method} is not toured");
    }
    let faults = judged(&mut node(&user, "validate.js"), &items);
    let invalid: Vec<_> = faults.iter().zip(&items).filter(|(fault, _)| *fault != "").collect();
    assert!(invalid.is_empty(), "{:#}", json!(invalid));

    let (wrong, reasons): (Vec<_>, Vec<_>) = [
        (altered(&items, RECEIVED, "/frame/payload/contact", Value::Null), "contact must be string"),
        (altered(&items, RECEIVED, "/frame/payload/direction", json!("up")), "direction must be equal to"),
        (altered(&items, RECEIVED, "/frame/seq", json!(0)), "seq must be >= 1"),
        (altered(&items, ("/method", "send"), "/frame/params/idempotencyKey", json!("")), "idempotencyKey must NOT"),
        (altered(&items, ("/method", "system.echo"), "/frame/payload/text", json!(5)), "text must be string"),
    ]
    .into_iter()
    .unzip();
    for (fault, reason) in judged(&mut node(&user, "validate.js"), &wrong).iter().zip(reasons) {
        assert!(fault.as_str().unwrap().contains(reason), "{fault} lacks {reason:?}");
    }
}

/// Swift writes 1.0 as 1.
fn with_floats(value: &Value) -> Value {
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.iter().map(with_floats).collect(),
        Value::Object(fields) => fields.iter().map(|(name, it)| (name, with_floats(it))).collect(),
        other => other.clone(),
    }
}

#[test]
#[ignore = "needs `swiftc` on PATH"]
fn swift_models_keep_all_of_real_traffic_and_tolerate_later_versions() {
    assert!(Command::new("swiftc").arg("--version").output().is_ok(), "install Swift 6, or pass: --skip swift_");
    let folder = tempfile::tempdir().unwrap();
    let schema = schema();
    let params = schema["x-methods"].as_object().unwrap().values().map(|it| it["params"]["$ref"].as_str().unwrap());
    let table: String =
        params.map(|it| format!("roundTrips({}.self),\n", it.replace("#/$defs/", "OceanChat."))).collect();
    let main = format!("{}\ntry run([\n{table}])\n", include_str!("round_trip.swift"));
    std::fs::write(folder.path().join("main.swift"), main).unwrap();
    let mut swiftc = Command::new("swiftc");
    let program = folder.path().join("round-trip");
    swiftc.current_dir(&folder).args(["-swift-version", "6", "-warnings-as-errors", "main.swift"]);
    Outcome::of(swiftc.arg(in_project("assets/gateway/Protocol.swift")).arg("-o").arg(&program), b"").ends(0, "");

    let items = without_refused_requests(&traffic());
    for (kept, item) in judged(&mut Command::new(&program), &items).iter().zip(&items) {
        let sent = ["params", "payload", "error"].into_iter().find_map(|field| item["frame"].get(field));
        assert_eq!(with_floats(kept), with_floats(sent.unwrap()), "{item}");
    }

    let later = [
        altered(&items, RECEIVED, "/frame/event", json!("deal.struck")),
        altered(&items, RECEIVED, "/frame/payload/state", json!("recalled")),
        altered(&items, RECEIVED, "/frame/payload/mood", json!("glad")),
        altered(&items, RECEIVED, "/frame/payload/text", json!(5)),
    ];
    let [event, value, field, wrong] = judged(&mut Command::new(&program), &later).try_into().unwrap();
    assert_eq!([&event, &value["state"]], ["unknown deal.struck", "recalled"]);
    assert!(field["text"].is_string() && field.get("mood").is_none(), "{field}");
    assert!(wrong.as_str().unwrap().contains("typeMismatch"), "{wrong}");
}
