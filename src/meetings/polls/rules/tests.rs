//! Members who get a poll's steps in different orders.

use std::sync::Arc;

use chrono::Duration;
use serde_json::{Value, json};

use super::{Attendance, Poll, PollKey, PollState, Tally, Task, Voter};
use crate::meetings::polls::wire::{Action, PollId, Step};
use crate::meetings::rules::{Moment, State};
use crate::messaging::model::{Group, GroupId, Role, Seat};
use crate::oceanbus::OpenId;
use crate::time::Time;

const MEMBERS: [&str; 4] = ["ann", "bo", "cy", "di"];

fn now() -> Time {
    "2027-01-04T00:00:00Z".parse().unwrap()
}

fn day(days: i64) -> Moment {
    (now() + Duration::days(days)).fixed_offset()
}

fn terms() -> Value {
    json!({ "nonce": 1, "times": [day(1), day(2), day(3)], "minutes": 60 })
}

fn id() -> PollId {
    PollId::of(&GroupId("g".into()), &OpenId::new("ann"), &terms()).unwrap()
}

fn step(action: Action, stamp: i64, days: &[i64], decision: Option<i64>) -> Step {
    let terms = if action.is_the_organisers() { terms() } else { Value::Null };
    let times = days.iter().copied().map(day).collect();
    Step { action, poll_id: id(), stamp, terms, times, decision: decision.map(day), notes: None }
}

/// Ann's poll as `user` has it after these steps.
fn poll_of(user: &str, steps: &[(&str, Step)]) -> Poll {
    let voter = |address: &str| Voter { seat: 1, address: OpenId::new(address), is_user: address == user };
    let mut tally = Tally { heard_by: Some(voter(user)), ..Tally::default() };
    for (author, step) in steps {
        tally.apply(&voter(author), 10, step);
    }
    let seat = |address| Seat {
        address: OpenId::new(address),
        number: 1,
        identity: String::new(),
        name: String::new(),
        role: Role::Member,
        since: Default::default(),
        ended: None,
    };
    let group = Group {
        id: GroupId("g".into()),
        name: "Team".into(),
        own_address: OpenId::new(user),
        digest: String::new(),
        added_by: None,
        is_accepted: true,
        seats: MEMBERS.map(seat).into(),
    };
    Poll::of(PollKey(1), id(), Arc::new(group), tally).unwrap()
}

#[test]
fn every_order_of_the_same_steps_gives_the_same_poll() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut steps = vec![("ann", step(Action::Open, 0, &[1, 2, 3], None))];
        for _ in 0..random.usize(1..12) {
            // Few stamps, so that some are equal.
            let stamp = random.i64(1..5);
            let days: Vec<_> = (1..=3).filter(|_| random.bool()).collect();
            let decision = Some(random.i64(1..=3)).filter(|_| random.bool());
            let member = MEMBERS[random.usize(..MEMBERS.len())];
            steps.push(match random.u8(..10) {
                0 | 1 => ("ann", step(Action::Decide, stamp, &[], Some(random.i64(1..=3)))),
                2 => ("ann", step(Action::Cancel, stamp, &[], decision)),
                3 => (member, step(Action::DropOut, stamp, &[], decision)),
                _ => (member, step(Action::Vote, stamp, &days, decision)),
            });
        }
        let in_order = poll_of("bo", &steps);
        random.shuffle(&mut steps);
        assert_eq!(poll_of("bo", &steps), in_order, "seed {seed}");
    }
}

#[test]
fn the_best_time_suits_the_most_and_is_the_earliest_of_equals() {
    let mut steps = vec![("ann", step(Action::Open, 0, &[1, 2, 3], None))];
    assert_eq!(poll_of("ann", &steps).best(now()), None);
    steps.push(("bo", step(Action::Vote, 1, &[2, 3], None)));
    assert_eq!(poll_of("ann", &steps).best(now()), Some(1));
    assert_eq!(poll_of("ann", &steps).best(day(2).to_utc()), Some(2));
    steps.push(("cy", step(Action::Vote, 1, &[3], None)));
    steps.push(("a former member", step(Action::Vote, 1, &[2], None)));
    assert_eq!(poll_of("ann", &steps).best(now()), Some(2));
    assert_eq!(MEMBERS.map(|user| poll_of(user, &steps).task(now())), [None, None, None, Some(Task::Vote)]);
    steps.push(("di", step(Action::Vote, 1, &[], None)));
    assert_eq!(poll_of("ann", &steps).task(now()), Some(Task::Decide));
}

#[test]
fn a_decision_books_those_who_voted_for_it_and_asks_the_rest() {
    let mut steps = vec![
        ("ann", step(Action::Open, 0, &[1, 2], None)),
        ("bo", step(Action::Vote, 1, &[2], None)),
        ("cy", step(Action::Vote, 1, &[2], None)),
        // It crosses the decision.
        ("cy", step(Action::Vote, 3, &[1], None)),
        ("ann", step(Action::Decide, 2, &[], Some(2))),
    ];
    let states = |steps: &[(&str, Step)]| MEMBERS.map(|user| poll_of(user, steps).meeting_state(now()));
    assert_eq!(states(&steps), [State::Agreed, State::Agreed, State::OurTurn, State::OurTurn]);
    steps.push(("bo", step(Action::DropOut, 4, &[], Some(2))));
    steps.push(("cy", step(Action::Vote, 4, &[2], Some(2))));
    steps.push(("di", step(Action::Vote, 4, &[], Some(2))));
    assert_eq!(states(&steps), [State::Agreed, State::Cancelled, State::Agreed, State::Rejected]);
    steps.push(("ann", step(Action::Cancel, 5, &[], Some(2))));
    assert_eq!(states(&steps), [State::Cancelled; 4]);
}

#[test]
fn someone_who_missed_the_opening_is_asked_by_the_decision() {
    let poll = poll_of("di", &[("ann", step(Action::Decide, 2, &[], Some(2)))]);
    assert_eq!((poll.state(), poll.own_attendance()), (PollState::Decided, Some(Attendance::Asked)));
}

fn with_group(mut poll: Poll, change: impl FnOnce(&mut Group)) -> Poll {
    change(Arc::make_mut(&mut poll.group));
    poll
}

/// Ends Bo's seat at this time, and gives him another.
fn add_bo_again(group: &mut Group, at: Moment) {
    let moment = crate::messaging::model::Moment { clock: 20, time: at.timestamp_millis() };
    group.seats.push(Seat { number: 2, since: moment, ..group.seats[1].clone() });
    group.seats[1].role = Role::Former;
    group.seats[1].ended = Some(moment);
}

#[test]
fn a_vote_ends_with_its_seat_and_a_past_meeting_stays() {
    let mut steps = vec![("ann", step(Action::Open, 0, &[2], None)), ("bo", step(Action::Vote, 1, &[2], None))];
    let open = with_group(poll_of("ann", &steps), |group| add_bo_again(group, day(1)));
    assert_eq!(open.votes(day(2)), [&OpenId::new("ann")]);
    assert_eq!(open.silent(), [&OpenId::new("cy"), &OpenId::new("di")]);
    steps.push(("ann", step(Action::Decide, 2, &[], Some(2))));
    for (left, state) in [(1, State::Cancelled), (3, State::Agreed)] {
        let poll = with_group(poll_of("bo", &steps), |group| add_bo_again(group, day(left)));
        assert_eq!(poll.meeting_state(day(4).to_utc()), state);
    }
}

#[test]
fn the_user_is_not_booked_by_being_given_the_address_of_someone_who_was() {
    let steps = [("bo", step(Action::Vote, 1, &[2], None)), ("ann", step(Action::Decide, 2, &[], Some(2)))];
    for address in ["ann", "bo"] {
        let poll = with_group(poll_of("di", &steps), |group| group.own_address = OpenId::new(address));
        assert_eq!((poll.is_ours(), poll.own_attendance()), (false, Some(Attendance::Asked)));
    }
}

#[test]
fn the_id_binds_the_group_the_organiser_and_every_term() {
    let mut longer = terms();
    longer["later_field"] = true.into();
    for (group, organiser, terms) in [("h", "ann", terms()), ("g", "bo", terms()), ("g", "ann", longer)] {
        assert_ne!(PollId::of(&GroupId(group.into()), &OpenId::new(organiser), &terms).unwrap(), id());
    }
    let reordered = json!({ "minutes": 60, "times": terms()["times"], "nonce": 1 });
    assert_eq!(PollId::of(&GroupId("g".into()), &OpenId::new("ann"), &reordered).unwrap(), id());
}

#[test]
fn a_step_past_the_limits_is_not_read() {
    let sound = serde_json::to_value(step(Action::Decide, 1, &[], Some(1))).unwrap();
    assert!(Step::read(&sound).is_some());
    let eleven: Vec<_> = (1..=11).map(day).collect();
    for (field, value) in [
        ("/terms/times", json!(eleven)),
        ("/terms/times", json!([day(1), day(1)])),
        ("/terms/times", json!([day(1), "+262142-12-31T23:00:00Z"])),
        ("/terms/minutes", json!(0)),
        ("/terms/minutes", json!(20_000)),
        ("/decision", json!(day(9))),
        ("/decision", Value::Null),
        ("/poll_id", json!("pl_\u{1b}[2J")),
    ] {
        let mut changed = sound.clone();
        *changed.pointer_mut(field).unwrap() = value.clone();
        assert_eq!(Step::read(&changed), None, "{field}: {value}");
    }
}
