use std::collections::BTreeSet;

use super::*;
use crate::messaging::encryption::sealing::{IdentityKey, Period};
use crate::messaging::encryption::wire::Letter;
use crate::oceanbus::OpenId;

const NOW: i64 = 1_800_000_000_000;
const DAY: i64 = 86_400_000;

#[test]
fn ranges_hold_exactly_what_was_added_in_any_order() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut ranges = Ranges::default();
        let mut numbers = BTreeSet::new();
        for _ in 0..random.usize(..30) {
            let above = random.i64(0..100);
            let through = above + random.i64(1..6);
            ranges.add(above, through);
            numbers.extend(above + 1..=through);
        }
        assert!(ranges.is_sound(200));
        let limit = random.i64(0..110);
        let missing: Vec<i64> =
            ranges.gaps(limit).into_iter().flat_map(|(above, through)| above + 1..=through).collect();
        assert_eq!(missing, (1..=limit).filter(|it| !numbers.contains(it)).collect::<Vec<_>>());
        assert!((0..110).all(|number| ranges.contains(number) == numbers.contains(&number)));
        assert_eq!(ranges.whole_through(), (1..).find(|it| !numbers.contains(it)).unwrap() - 1);
    }
}

#[test]
fn a_thousand_gaps_stay_a_short_receipt_and_close_oldest_first() {
    let mut ranges = Ranges::default();
    for number in (2..=2_000).step_by(2) {
        ranges.add(number - 1, number);
    }
    assert!(ranges.is_sound(2_000) && ranges.contains(2_000));
    for (above, through) in ranges.gaps(2_000) {
        ranges.add(above, through);
    }
    assert_eq!(ranges.iter().collect::<Vec<_>>(), [(0, 2_000)]);
}

#[test]
fn a_budget_gives_its_burst_then_its_rate_and_survives_a_wrong_clock() {
    let budget = Budget::RECEIPTS;
    let mut full_at = 0;
    let mut sends = 0;
    for now in (NOW..NOW + DAY).step_by(1_000) {
        if budget.ready_at(full_at, now) <= now {
            full_at = budget.spend(full_at, 1, now);
            sends += 1;
        }
    }
    assert_eq!(sends, 200 + 287);
    let from_the_future = budget.spend(0, 1, NOW + 900 * DAY);
    assert!(budget.ready_at(from_the_future, NOW) <= NOW);
}

#[test]
fn two_sides_with_gaps_that_never_close_stop_answering_each_other() {
    let mut sides = [Channel::default(), Channel::default()];
    sides[0].owe(|owed| owed.ask = true);
    let mut letters = 0;
    for turn in 0..100 {
        let [ours, theirs] = sides.get_disjoint_mut([turn % 2, 1 - turn % 2]).unwrap();
        if ours.purpose().is_some() {
            letters += 1;
            let letter = Letter { stamp: NOW + letters, last: 7, ask: ours.owed.ask, ..Letter::default() };
            ours.note_sent(&Sent { generation: ours.generation, asks: letter.ask, ..Sent::default() });
            theirs.take_in(&letter, Period(1), NOW);
        }
    }
    assert_eq!(letters, 3);
}

#[test]
fn someone_who_never_answers_is_asked_eleven_times() {
    let mut channel = Channel { last: 7, ..Channel::default() };
    let mut asked = Vec::new();
    let mut now = NOW;
    loop {
        channel.schedule(false, now);
        let Some(due) = channel.ask_again_at else { break };
        now = due;
        channel.ask_if_due(now);
        asked.push(now - NOW);
    }
    assert_eq!((asked.len(), asked[0]), (11, 3_600_000));
    assert_eq!(asked.iter().filter(|after| **after < DAY).count(), 3);
}

#[test]
fn a_replay_from_a_former_identity_raises_no_alarm_and_its_return_does() {
    let [old, new] = [1, 2].map(|byte| IdentityKey([byte; 32]));
    let mut peer = PeerKeys::unknown(&OpenId::new("bo"));
    assert_eq!(peer.meet(old, 10), Signer::First);
    peer.channel.seen = 10;
    peer.is_verified = true;
    assert_eq!((peer.meet(new, 20), peer.hold(), peer.identity), (Signer::New, Some(Hold::NewKey), Some(old)));
    peer.accept_new_identity();
    assert!(!peer.is_verified);
    assert_eq!((peer.meet(old, 10), peer.new_identity), (Signer::Stale, None));
    assert_eq!((peer.meet(old, 30), peer.new_identity), (Signer::New, Some(old)));
}

#[test]
fn our_stamps_catch_up_with_a_clock_that_was_ahead_but_never_run_out_of_numbers() {
    let stamp_after = |seen| {
        let mut channel = Channel::default();
        channel.take_in(&Letter { stamp: 1, seen, ..Letter::default() }, Period(1), NOW);
        channel.stamp
    };
    assert_eq!([NOW, NOW + DAY, (1 << 53) - 1].map(stamp_after), [0, NOW + DAY, 0]);
}

#[test]
fn a_stamp_that_may_have_been_used_is_not_used_again() {
    for (stamp, next) in [(NOW - DAY, NOW), (NOW + DAY, NOW + DAY + 1)] {
        let mut channel = Channel { stamp, ..Channel::default() };
        channel.skip_a_stamp(NOW);
        assert_eq!(channel.stamp, next);
    }
}
