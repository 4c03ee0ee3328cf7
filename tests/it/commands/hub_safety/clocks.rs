//! A wall clock that is wrong at the start, or jumps while the hub runs.

use chrono::Duration;

use super::*;
use crate::support::clock::WrongClock;
use crate::support::term::eventually;

impl Site {
    /// Returns after the round of expiry that a start begins with, since a registration is written behind it.
    fn start_on(&mut self, clock: &WrongClock, days_ahead: i64) {
        self.kill();
        clock.set(Duration::days(days_ahead));
        self.start_by(clock.apply(&mut self.owner.command()));
        self.agent();
    }
}

fn clock() -> WrongClock {
    WrongClock::ahead_by(Duration::zero())
}

#[test]
#[ignore = "needs the wrong clock"]
fn starts_under_a_wrong_date_expire_no_mail_no_entry_and_no_message_id() {
    for settings in ["", "keep_days = 1", "keep_days = 36500"] {
        let (mut site, ann, bo) = Site::with_two_agents();
        let clock = clock();
        site.try_to_send(&ann, &bo.address, "1", "unfetched");
        site.stop();
        site.list(&ann, "Tea");
        site.configure(settings);
        for days_ahead in [200, 200, 0, -200, 0, 40_000].into_iter().chain([0, 200].repeat(11)) {
            site.start_on(&clock, days_ahead);
            assert_eq!(site.waiting(&bo), ["unfetched"], "{days_ahead} days ahead, {settings}");
            assert_eq!(site.discover(), ["Tea"], "{days_ahead} days ahead, {settings}");
        }
        assert_eq!(site.try_to_send(&ann, &bo.address, "1", "unfetched").status(), 201);
    }
}

#[test]
#[ignore = "needs the wrong clock"]
fn jumps_while_the_hub_runs_expire_nothing() {
    let (mut site, ann, bo) = Site::with_two_agents();
    let clock = clock();
    site.stop();
    site.list(&ann, "Tea");
    site.start_on(&clock, 0);
    for days_ahead in [-200, 0, 200] {
        clock.set(Duration::days(days_ahead));
        site.send(&ann, &bo.address, &days_ahead.to_string());
        assert_eq!(site.discover(), ["Tea"]);
    }
    site.start_on(&clock, 0);
    assert_eq!(site.fetch(&bo, &mut 0), ["-200", "0", "200"]);
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_hub_that_is_up_for_a_moment_each_week_expires_even_what_came_under_a_fast_clock() {
    let (mut site, ann, bo) = Site::with_two_agents();
    let clock = clock();
    site.send(&ann, &bo.address, "on time");
    site.stop();
    site.list(&ann, "Tea");
    site.start_on(&clock, 10_000);
    site.send(&ann, &bo.address, "from the future");
    for week in 0..=12 {
        site.start_on(&clock, 7 * week);
    }
    assert_eq!(site.waiting(&bo), ["on time", "from the future"]);
    assert_eq!(site.discover(), ["Tea"]);
    site.send(&ann, &bo.address, "recent");
    for week in 13..=16 {
        site.start_on(&clock, 7 * week);
    }
    assert!(eventually(|| site.waiting(&bo) == ["recent"]), "{:?}", site.waiting(&bo));
    assert_eq!(site.discover(), [""; 0]);
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_jump_neither_lifts_a_rate_limit_nor_stretches_its_wait() {
    let (mut site, ann, bo) = Site::with_two_agents();
    let clock = clock();
    site.configure("messages_per_minute = 1");
    site.start_on(&clock, 0);
    site.send(&ann, &bo.address, "the one");
    for days_ahead in [200, -200] {
        clock.set(Duration::days(days_ahead));
        let refused = site.try_to_send(&ann, &bo.address, "2", "one too many");
        assert!((1..=60).contains(&refused.headers()["Retry-After"].to_str().unwrap().parse::<u64>().unwrap()));
    }
}

#[test]
#[ignore = "needs the wrong clock"]
fn mail_after_a_restore_arrives_whatever_the_clock_said() {
    // Days ahead: before the backup, after it, and after the restore.
    for [before, lost, after] in [[0, 200, 0], [200, 0, 0], [0, 0, -200], [0, -200, -200], [100_000, 0, 0]] {
        let (mut site, ann, bo) = Site::with_two_agents();
        let clock = clock();
        site.start_on(&clock, before);
        site.send(&bo, &ann.address, "before the backup");
        let backup = site.back_up();
        site.start_on(&clock, lost);
        site.send(&ann, &bo.address, "forgotten");
        let mut cursor = 0;
        site.fetch(&bo, &mut cursor);

        site.put_back(&backup);
        site.start_on(&clock, after);
        site.send(&ann, &bo.address, "one");
        site.start_on(&clock, after);
        site.send(&ann, &bo.address, "two");
        assert_eq!(site.fetch(&bo, &mut cursor), ["one", "two"], "{before}, {lost}, {after}");
        site.send(&ann, &bo.address, "three");
        site.start_on(&clock, 0);
        assert_eq!(site.fetch(&bo, &mut cursor), ["three"], "{before}, {lost}, {after}");
    }
}

#[test]
#[ignore = "needs the wrong clock"]
fn our_client_goes_on_receiving_after_a_fast_clock_and_a_restore() {
    let (mut site, ann, _) = Site::with_two_agents();
    let clock = clock();
    let bo = User::on(&site.url, "Bo");
    let check = |site: &Site| {
        let path = bo.data_dir().join("identity.json");
        let mut identity: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        identity["hub"] = site.url.clone().into();
        fs::write(path, identity.to_string()).unwrap();
        bo.ok(&["check"])
    };
    let backup = site.back_up();
    site.start_on(&clock, 200);
    site.send(&ann, &bo.openid, "under the fast clock");
    assert!(check(&site).contains("under the fast clock"));
    site.put_back(&backup);
    site.start();
    site.send(&ann, &bo.openid, "after the restore");
    assert!(check(&site).contains("after the restore"));
    assert!(!check(&site).contains("after the restore"));
}
