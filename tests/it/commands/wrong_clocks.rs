//! Workflows and the event bus under a clock that is wrong for a while, and is then put right.
#![cfg(target_os = "linux")]

use chrono::{Duration, Timelike, Utc};
use serde_json::{Value, json};

use super::built_ins::built_in;
use super::{each, on_a_mock};
use crate::support::clock::WrongClock;
use crate::support::gateway::Served;
use crate::support::mock::Mock;
use crate::support::term::eventually;
use crate::support::{Outcome, Running, User};

const FAR: Duration = Duration::days(200);

/// A user whose clock the test sets. It begins right.
struct Rig {
    user: User,
    clock: WrongClock,
    mock: Mock,
}

impl Rig {
    fn new() -> Self {
        let (mock, user) = on_a_mock();
        Self { user, clock: WrongClock::ahead_by(Duration::zero()), mock }
    }

    #[track_caller]
    fn json(&self, args: &[&str]) -> Value {
        Outcome::of(self.clock.apply(self.user.command().arg("--json").args(args)), b"").ends(0, "").json()
    }

    fn serve(&self) -> Served {
        let mut command = self.user.command();
        let process = Running::spawn(self.clock.apply(command.args(["serve", "--listen", "127.0.0.1:0", "--json"])));
        Served { url: process.json_lines(1)[0]["url"].as_str().unwrap().to_owned(), process }
    }

    /// A workflow that runs each day, about twelve hours from now, and one by which to see the engine at work.
    fn add_daily(&self) {
        let in_shanghai = Utc::now() + Duration::hours(8 + 12);
        let step = [built_in("notify", json!({ "text": "Hello" }))];
        self.user.automate("daily", json!({ "schedule": format!("0 {} * * *", in_shanghai.hour()) }), &step);
        self.user.automate("probe", json!({ "event_type": "probe.sent" }), &step);
    }

    fn runs(&self, id: &str) -> Vec<String> {
        each(&self.json(&["workflow", "history", id]), "state")
    }

    #[track_caller]
    fn wait_for_runs(&self, id: &str, states: &[&str]) {
        assert!(eventually(|| self.runs(id) == states), "{id}: {:?}", self.runs(id));
    }

    /// Sets the clock, and returns how often `daily` has run once the engine has seen that time.
    #[track_caller]
    fn daily_runs_at(&self, shift: Duration) -> usize {
        self.clock.set(shift);
        let before = self.runs("probe").len();
        self.json(&["events", "publish", "--type", "probe.sent", "--payload", "{}"]);
        self.wait_for_runs("probe", &vec!["completed"; before + 1]);
        self.runs("daily").len()
    }

    fn event_types(&self) -> Vec<String> {
        each(&self.json(&["events", "query", "--type", "tide.*"]), "event_type")
    }
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_schedule_goes_on_after_a_jump_ahead_and_back() {
    let rig = Rig::new();
    rig.add_daily();
    let _client = rig.serve();
    let shifts = [FAR, Duration::zero(), Duration::days(1), Duration::days(2)];
    assert_eq!(shifts.map(|shift| rig.daily_runs_at(shift)), [1, 1, 2, 3]);
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_schedule_goes_on_though_no_client_ran_when_the_clock_was_put_right() {
    let rig = Rig::new();
    rig.add_daily();
    let daily_runs_at = |shift| {
        rig.clock.set(shift);
        let _client = rig.serve();
        rig.daily_runs_at(shift)
    };
    assert_eq!(daily_runs_at(FAR), 1);
    let next = rig.user.json(&["workflow", "list"])[0]["next_run"].take();
    assert!(next.as_str().unwrap().parse::<chrono::DateTime<Utc>>().unwrap() < Utc::now() + Duration::days(1));
    assert_eq!([Duration::zero(), Duration::days(1)].map(daily_runs_at), [1, 2]);
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_jump_back_and_forward_repeats_no_run() {
    let rig = Rig::new();
    rig.add_daily();
    let _client = rig.serve();
    let shifts = [-FAR, Duration::zero(), Duration::days(1), -FAR, Duration::days(1), Duration::days(2)];
    assert_eq!(shifts.map(|shift| rig.daily_runs_at(shift)), [0, 0, 1, 1, 1, 2]);
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_step_that_failed_under_a_fast_clock_is_tried_again_after_its_backoff() {
    for restarts in [false, true] {
        let rig = Rig::new();
        let mut step = built_in("send", json!({ "to": "Nobody", "text": "Hello" }));
        step["retry"] = json!({ "max_attempts": 2, "backoff_seconds": 3600 });
        rig.user.automate("job", json!({ "event_type": "job.made" }), &[step]);
        rig.clock.set(FAR);
        let mut client = Some(rig.serve());
        rig.json(&["workflow", "run", "job"]);
        rig.wait_for_runs("job", &["waiting"]);

        client.take_if(|_| restarts);
        rig.clock.set(Duration::zero());
        let _client = client.unwrap_or_else(|| rig.serve());
        let next = || rig.json(&["workflow", "history"])[0]["next_attempt_at"].as_str()?.parse().ok();
        assert!(eventually(|| next().is_some_and(|at: chrono::DateTime<Utc>| at < Utc::now() + Duration::hours(2))));
        rig.clock.set(Duration::hours(2));
        rig.wait_for_runs("job", &["failed"]);
    }
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_brief_jump_ahead_wipes_no_event_run_or_idempotency_key() {
    let rig = Rig::new();
    rig.add_daily();
    let token = rig.user.token(&[]);
    let send = json!({ "to": "Bob", "message": "Once", "idempotencyKey": "k" });
    let served = rig.serve();
    let first = served.connect(&token).call("send", send.clone());
    rig.user.publishes("tide.turned", json!({}));
    rig.daily_runs_at(Duration::zero());
    rig.json(&["check"]);
    served.kill();

    for (shift, probes) in [(FAR, 2), (Duration::zero(), 3)] {
        rig.clock.set(shift);
        rig.json(&["check"]);
        let _served = rig.serve();
        rig.daily_runs_at(shift);
        assert_eq!((rig.event_types(), rig.runs("probe").len()), (vec!["tide.turned".into()], probes));
    }
    assert_eq!(rig.serve().connect(&token).call("send", send), first);
    assert_eq!(rig.json(&["history", "Bob"]).as_array().unwrap().len(), 1);
    assert!(rig.mock.sent("content").contains(&"Once".into()));
}

#[test]
#[ignore = "needs the wrong clock"]
fn events_go_once_they_are_truly_old_and_not_for_the_stamp_of_a_slow_clock() {
    let rig = Rig::new();
    rig.user.publishes("tide.rose", json!({}));
    rig.clock.set(-FAR);
    rig.json(&["events", "publish", "--type", "tide.fell", "--payload", "{}"]);
    let left_at = |hours| {
        rig.clock.set(Duration::hours(hours));
        rig.json(&["check"]);
        rig.event_types().len()
    };
    assert_eq!([0, 7, 14, 8 * 24, 8 * 24 + 7].map(left_at), [2, 2, 2, 2, 0]);
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_file_that_is_still_being_written_stays_in_the_queue() {
    let rig = Rig::new();
    rig.user.sets_automation("queue_folder = '~/events/queue'");
    rig.user.write_file("events/queue/a.json", r#"{"event_type": "#);
    rig.user.write_file("events/queue/b.json", r#"{"event_type": "tide.rose"}"#);
    rig.clock.set(FAR);
    let _client = rig.serve();
    assert!(eventually(|| rig.user.home().join("events/processed/b.json").exists()));
    assert!(rig.user.home().join("events/queue/a.json").exists());
    rig.user.write_file("events/queue/a.json", r#"{"event_type": "tide.fell"}"#);
    assert!(eventually(|| rig.event_types() == ["tide.rose", "tide.fell"]));
}
