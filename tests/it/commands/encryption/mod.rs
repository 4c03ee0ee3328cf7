//! End-to-end encryption, seen from the users' side and from the server's.

mod bad_input;
mod other_servers;
mod repair;
#[cfg(target_os = "linux")]
mod soak;
mod trust;

use std::fs;

use serde_json::{Value, json};

use super::meetings::FRIDAY;
use super::{each, texts};
use crate::support::term::eventually;
use crate::support::{Hub, User, friends};

impl User {
    pub fn history_with(&self, who: &str) -> Value {
        self.json(&["history", who, "--all"])
    }

    /// The texts of the messages that have come from someone.
    fn texts_from(&self, who: &str) -> Vec<String> {
        let history = self.history_with(who);
        texts(&history.as_array().unwrap().iter().filter(|it| it["direction"] == "in").cloned().collect())
    }

    fn secret_keys(&self) -> Value {
        serde_json::from_slice(&fs::read(self.data_dir().join("keys.json")).unwrap()).unwrap()
    }

    fn note_incoming_text_in_a_workflow(&self) {
        let workflow = "workflow_id: all\ntrigger: {event_type: '*', conditions: {payload.direction: in}}\n\
                        steps: [{agent: ocean-chat, action: context_set, input: {key: last, value: '{{payload.text}}'}}]";
        fs::write(self.home().join("all.yaml"), workflow).unwrap();
        self.ok(&["workflow", "add", "all.yaml"]);
    }

    /// How often that workflow has run, once it has seen one more message.
    fn runs_up_to_a_message_from(&self, alice: &User) -> usize {
        let _running = self.serve();
        alice.ok(&["send", "老王", "really me"]);
        assert!(eventually(|| self.run(&["context", "get", "last"]).stdout.contains("really me")));
        self.json(&["workflow", "history"]).as_array().unwrap().len()
    }

    /// As after setting Ocean Chat up again from a backup of version 0.1.
    fn lose_keys(&self) {
        fs::remove_file(self.data_dir().join("keys.json")).unwrap();
    }
}

/// Has each check in turn, often enough for any question and its answer.
pub fn settle(users: &[&User]) {
    for _ in 0..3 {
        for user in users {
            user.ok(&["check"]);
        }
    }
}

/// Alice and 老王, who have each had a message from the other, with nothing left on the server.
pub fn acquainted(url: &str) -> (User, User) {
    let (alice, wang) = friends(url);
    alice.ok(&["send", "老王", "hello"]);
    settle(&[&wang, &alice]);
    wang.ok(&["send", "Alice", "你好"]);
    settle(&[&alice, &wang]);
    (alice, wang)
}

const WORDS: [&str; 7] =
    ["marmalade", "周日爬山", "quarterly-budget", "带上水壶", "蓝门茶馆", "7113", "wxp://f2f0-secret"];

/// A chat, a thread, a meeting and a deal, which between them use all of [`WORDS`]. `look` is called before each check.
fn spend_a_day(alice: &User, wang: &User, mut look: impl FnMut()) {
    let mut check = |user: &User| {
        look();
        user.ok(&["check"]);
    };
    alice.ok(&["send", "老王", "marmalade"]);
    check(wang);
    wang.ok(&["send", "Alice", "周日爬山"]);
    alice.ok(&["thread", "create", "老王", "--subject", "quarterly-budget"]);
    check(wang);
    wang.ok(&["send", "Alice", "带上水壶"]);
    alice.ok(&["date", "老王", "proposal", "--time", FRIDAY, "--location", "蓝门茶馆"]);
    check(wang);
    wang.ok(&["date", "Alice", "accept"]);
    check(alice);
    assert_eq!(each(&alice.json(&["meetings"]), "state"), ["agreed"]);

    let bike = alice.list_at_100("offer", "Bike");
    alice.trade(&["payment-code", "set", "wxp://f2f0-secret"]);
    let deal = wang.bid(&bike, "71.13");
    check(alice);
    alice.trade(&["accept", &deal]);
    alice.trade(&["order", &deal]);
    check(wang);
    wang.trade(&["confirm", &deal]);
    check(alice);
    check(wang);
    assert_eq!(alice.trade(&["show", &deal])["state"], "confirmed");
    let history = wang.history_with("Alice").to_string();
    assert!(WORDS[..6].iter().all(|word| history.contains(word)), "{history}");
}

/// Also looks inside each envelope's base64, where a letter that is only signed would show.
#[track_caller]
fn assert_holds_no_words(content: &str) {
    use base64::Engine;
    let wrapper: Value = serde_json::from_str(content).unwrap_or_default();
    let data = wrapper["structured"]["data"].as_str().unwrap_or_default();
    let inside =
        String::from_utf8_lossy(&base64::engine::general_purpose::URL_SAFE_NO_PAD.decode(data).unwrap()).into_owned();
    let outside = content.replace(data, "");
    for word in WORDS {
        // Digits are also in a receipt's times.
        let word = if word == "7113" { "priceCents" } else { word };
        assert!(!outside.contains(word) && !inside.contains(word), "{word} in {content}");
    }
}

#[test]
fn our_hub_never_holds_a_word_of_a_days_chat_thread_meeting_and_deal() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut envelopes = 0;
    spend_a_day(&alice, &wang, || {
        for content in [alice.waiting_mail(), wang.waiting_mail()].concat() {
            assert_holds_no_words(&content);
            envelopes += 1;
        }
        for file in hub.owner.data_dir().join("hub").read_dir().unwrap() {
            let bytes = String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).into_owned();
            assert!(WORDS.iter().all(|word| *word == "7113" || !bytes.contains(word)));
        }
    });
    assert!(envelopes >= 10, "{envelopes}");
    assert!(each(&wang.history_with("Alice"), "encrypted").iter().all(|it| it == "true"));
}

#[test]
fn a_message_has_one_id_on_both_sides_and_goes_from_queued_to_sent_to_read() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let marks = |message: &Value| json!([message["state"], message["encrypted"], message["receipt"]]);
    hub.stop();
    alice.run(&["send", "老王", "written offline"]).ends(75, "");
    assert_eq!(alice.history_with("老王")[0]["state"], "queued");
    hub.restart();
    alice.ok(&["check"]);
    assert_eq!(marks(&alice.history_with("老王")[0]), json!(["sent", true, null]));

    let theirs = wang.json(&["check"]);
    assert_eq!(marks(&theirs[0]), json!(["received", true, null]));
    assert_eq!(alice.json(&["check"]), json!([]), "a receipt is not mail");
    let ours = alice.history_with("老王");
    assert_eq!(marks(&ours[0]), json!(["sent", true, "read"]));
    assert_eq!(each(&ours, "id"), each(&theirs, "id"));
    assert_eq!(wang.json(&["recall", "offline"])["hits"].as_array().unwrap().len(), 1);
    assert_eq!(wang.waiting_mail(), [""; 0], "and gets no receipt");
}

#[test]
fn a_stream_of_messages_gets_few_receipts() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let started = std::time::Instant::now();
    for number in 0..40 {
        alice.ok(&["send", "老王", &number.to_string()]);
        wang.ok(&["check"]);
    }
    // For delivery and for reading each the burst and what the time has added, and one for each ten messages.
    let allowed = 2 * (12 + started.elapsed().as_secs() as usize / 20) + 3;
    assert!((1..=allowed).contains(&alice.waiting_mail().len()));
}

#[test]
fn the_longest_text_crosses_a_server_that_takes_2000_units() {
    let mut hub = Hub::start();
    fs::write(hub.owner.data_dir().join("hub/hub.toml"), "max_content = 2000").unwrap();
    hub.restart();
    let (alice, wang) = friends(&hub.url);
    let long: String = "长\u{1}\"🌊".repeat(25_600);
    let outcome = crate::support::Outcome::of(alice.command().args(["send", "老王", "-"]), long.as_bytes());
    outcome.ends(0, "");
    alice.ok(&["send", "老王", "after it"]);
    assert!(texts(&wang.json(&["check"])) == [long, "after it".into()]);
    alice.ok(&["check"]);
    assert_eq!(each(&alice.history_with("老王"), "receipt"), ["read"; 2]);
}

#[test]
fn secret_keys_stay_in_their_private_file() {
    let hub = Hub::start();
    let (alice, _wang) = acquainted(&hub.url);
    let keys = alice.secret_keys();
    let mut shown = String::new();
    for command in ["whoami", "verify 老王", "history 老王", "events query", "doctor", "invite", "show 老王"] {
        shown += &alice.run(&[&["--json"], &command.split(' ').collect::<Vec<_>>()[..]].concat()).stdout;
    }
    for name in ["history.db", "ocean-chat.log", "identity.json"] {
        shown += &String::from_utf8_lossy(&fs::read(alice.data_dir().join(name)).unwrap_or_default());
    }
    assert!(["identity", "fallback", "seed"].iter().all(|name| !shown.contains(keys[name].as_str().unwrap())));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(alice.data_dir().join("keys.json").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn damaged_keys_are_never_replaced_and_the_mail_waits() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    wang.ok(&["send", "Alice", "still there"]);
    let path = alice.data_dir().join("keys.json");
    let whole = fs::read_to_string(&path).unwrap();
    fs::write(&path, whole.split_at(whole.len() - 9).0).unwrap();
    let failed = alice.run(&["check"]).ends(1, "keys.json is damaged");
    assert!(!failed.stderr.contains(whole.split('"').nth(3).unwrap()));
    assert!(alice.run(&["doctor"]).ends(1, "").stdout.contains("keys.json is damaged"));
    alice.run(&["send", "老王", "not in clear"]).ends(75, "keys.json is damaged");
    assert_eq!(wang.waiting_mail(), [""; 0]);

    fs::write(&path, format!("\u{feff}{}", whole.replace('\n', "\r\n"))).unwrap();
    assert_eq!(texts(&alice.json(&["check"])), ["still there"]);
    assert_eq!(texts(&wang.json(&["check"])), ["not in clear"]);
}
