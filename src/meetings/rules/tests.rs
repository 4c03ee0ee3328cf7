//! Clients that run the rules.

mod crossing;

use chrono::Duration;

use super::{Meeting, Move, Notice, State, play, settle};
use crate::meetings::wire::MoveType::{Accept, Cancel, Counter, Proposal, Reject, Withdraw};
use crate::meetings::wire::{MeetingId, MeetingMove, MoveType, Replaced};
use crate::messaging::model::Direction;
use crate::oceanbus::OpenId;
use crate::time::Time;

/// So many hours after Monday 4 January 2027, 00:00 UTC.
fn hour(hours: i64) -> Time {
    "2027-01-04T00:00:00Z".parse::<Time>().unwrap() + Duration::hours(hours)
}

/// An id, a state, the round, and the last offer's time and place.
type Outcome = (String, State, (usize, String, String));

#[derive(Default)]
struct Client {
    meetings: Vec<Meeting>,
    position: i64,
}

impl Client {
    fn take(&mut self, direction: Direction, said: &MeetingMove, stamped: Time) -> Move {
        let said = MeetingMove::in_content(&said.write()).unwrap();
        self.position += 1;
        let mut step = Move::read(self.position, direction, said, &stamped);
        if let Some(series) = play(&mut self.meetings, &OpenId::new("peer"), &mut step).map(Meeting::series) {
            let mut members: Vec<_> = self.meetings.extract_if(.., |meeting| meeting.series() == series).collect();
            settle(&mut members);
            self.meetings.extend(members);
            self.meetings.sort_by_key(|meeting| meeting.key);
        }
        step
    }

    fn send(&mut self, said: &MeetingMove) -> Move {
        self.take(Direction::Out, said, hour(0))
    }

    fn hear(&mut self, said: &MeetingMove) -> Move {
        self.take(Direction::In, said, hour(0))
    }

    fn states(&self) -> Vec<State> {
        self.meetings.iter().map(|meeting| meeting.state(hour(0))).collect()
    }

    fn outcomes(&self, now: Time) -> Vec<Outcome> {
        let outcome = |meeting: &Meeting| {
            let last = (meeting.round(), meeting.time().unwrap().to_rfc3339(), meeting.place().unwrap().to_owned());
            (meeting.id.0.clone(), meeting.state(now), last)
        };
        let mut outcomes: Vec<_> = self.meetings.iter().map(outcome).collect();
        outcomes.sort_by(|a, b| a.0.cmp(&b.0));
        outcomes
    }
}

/// As the Node client sends it.
fn at(kind: MoveType, hours: i64) -> MeetingMove {
    MeetingMove { time: Some(hour(hours).to_rfc3339()), location: Some("Blue Door".into()), ..MeetingMove::bare(kind) }
}

fn proposal(id: &str, hours: i64) -> MeetingMove {
    MeetingMove { id: Some(MeetingId(id.into())), round: Some(1), ..at(Proposal, hours) }
}

fn move_of(meeting: &Meeting, id: &str, hours: i64) -> MeetingMove {
    let replaces = Replaced { negotiation_id: meeting.id.clone(), time: meeting.time().unwrap() };
    MeetingMove { replaces: Some(replaces), ..proposal(id, hours) }
}

#[test]
fn an_answer_without_an_id_goes_by_its_time_or_is_assumed_to_be_for_the_newest() {
    let mut client = Client::default();
    for (id, hours) in [("a", 10), ("b", 20), ("c", 30)] {
        client.send(&proposal(id, hours));
    }
    assert!(!client.hear(&at(Accept, 10)).is_assumed);
    assert_eq!(client.hear(&at(Accept, 10)).notice, Some(Notice::Repeat));
    assert!(client.hear(&MeetingMove::bare(Reject)).is_assumed);
    assert_eq!(client.states(), [State::Agreed, State::TheirTurn, State::Rejected]);
}

#[test]
fn an_accept_of_another_time_or_place_books_nothing() {
    let mut client = Client::default();
    client.send(&proposal("a", 10));
    let elsewhere = MeetingMove { location: Some("Red Door".into()), ..at(Accept, 10) };
    let nonsense = MeetingMove { time: Some("2020-13-45".into()), ..at(Accept, 10) };
    for accept in [at(Accept, 11), elsewhere, nonsense] {
        assert_eq!(client.hear(&accept).notice, Some(Notice::Mismatch));
    }
    assert_eq!(client.states(), [State::TheirTurn]);
    client.hear(&MeetingMove {
        time: Some("2027-01-04T18:00:00+08:00".into()),
        location: Some("blue door".into()),
        ..at(Accept, 0)
    });
    assert_eq!(client.states(), [State::Agreed]);
}

#[test]
fn an_accept_counts_only_if_it_was_sent_before_the_offers_time() {
    for (sent, state) in [(9, State::Agreed), (10, State::Expired)] {
        let mut client = Client::default();
        client.send(&proposal("a", 10));
        assert_eq!(client.meetings[0].state(hour(99)), State::Expired);
        client.take(Direction::In, &at(Accept, 10), hour(sent));
        assert_eq!(client.meetings[0].state(hour(99)), state);
    }
}

#[test]
fn bare_moves_cross_like_any_others() {
    let mut client = Client::default();
    client.send(&proposal("a", 10));
    client.send(&client.meetings[0].answer(Withdraw, hour(0)));
    assert_eq!(client.hear(&MeetingMove::bare(Accept)).notice, Some(Notice::AcceptWins));
    client.hear(&at(Proposal, 20));
    client.send(&MeetingMove { time: at(Counter, 30).time, ..client.meetings[1].answer(Counter, hour(0)) });
    assert_eq!(client.hear(&MeetingMove::bare(Withdraw)).notice, Some(Notice::WithdrawWins));
    assert_eq!(client.states(), [State::Agreed, State::Withdrawn]);
}

#[test]
fn nobody_answers_their_own_offer_or_withdraws_the_others() {
    let mut client = Client::default();
    client.hear(&at(Proposal, 10));
    for kind in [Accept, Counter, Reject] {
        assert_eq!(client.hear(&at(kind, 10)).notice, Some(Notice::OutOfTurn));
    }
    client.send(&proposal("b", 20));
    assert_eq!(client.hear(&at(Withdraw, 20)).notice, Some(Notice::OutOfTurn));
    assert_eq!(client.states(), [State::OurTurn, State::TheirTurn]);
}

#[test]
fn words_are_read_from_when_the_message_was_sent() {
    let step = Client::default().take(
        Direction::In,
        &MeetingMove { time: Some("明天中午".into()), ..at(Proposal, 0) },
        hour(50),
    );
    assert_eq!((step.time.unwrap().to_utc(), step.is_our_reading), (hour(84), true));
}

#[test]
fn notes_offer_another_time_only_when_they_welcome_it() {
    let cases: [(&str, &[i64]); 4] = [
        ("粤菜，1月5日 周二 12:00，1月6日 周三 12:00 也可以", &[36, 60]),
        ("cheap, Tue 5 Jan 12:00 also works", &[36]),
        ("周五19:00有会。周六下午2点可以吗？", &[134]),
        ("周五，不行。周六不可以", &[]),
    ];
    for (notes, hours) in cases {
        let step = Client::default().hear(&MeetingMove { notes: Some(notes.into()), ..at(Proposal, 10) });
        assert_eq!(step.alternatives(&chrono::Utc), hours.iter().map(|it| hour(*it)).collect::<Vec<_>>(), "{notes}");
    }
}

/// A client that has agreed on meeting "a" at hour 10.
fn booked() -> Client {
    let mut client = Client::default();
    client.send(&proposal("a", 10));
    client.hear(&at(Accept, 10));
    client
}

#[test]
fn the_old_time_stands_until_a_move_is_agreed() {
    let mut client = booked();
    client.send(&move_of(&client.meetings[0], "b", 20));
    assert_eq!(client.states(), [State::Agreed, State::TheirTurn]);
    client.hear(&at(Reject, 20));
    assert_eq!(client.states(), [State::Agreed, State::Rejected]);
    client.send(&move_of(&client.meetings[0], "c", 30));
    client.hear(&at(Accept, 30));
    assert_eq!(client.states(), [State::Moved, State::Rejected, State::Agreed]);
    assert_eq!(client.meetings[2].identity(), client.meetings[0].identity());
}

#[test]
fn a_cancel_that_crosses_a_move_ends_the_meeting_at_either_time() {
    let mut client = booked();
    client.hear(&move_of(&client.meetings[0], "b", 20));
    client.send(&client.meetings[1].answer(Accept, hour(0)));
    client.hear(&client.meetings[0].answer(Cancel, hour(0)));
    assert_eq!(client.states(), [State::Moved, State::Cancelled]);
}

#[test]
fn only_an_agreed_meeting_that_is_not_over_is_cancelled() {
    let mut client = booked();
    assert_eq!(client.take(Direction::In, &at(Cancel, 10), hour(12)).notice, Some(Notice::Over));
    client.send(&proposal("b", 20));
    assert_eq!(client.hear(&at(Cancel, 20)).notice, Some(Notice::OutOfTurn));
    assert_eq!(client.states(), [State::Agreed, State::TheirTurn]);
    assert_eq!(client.hear(&at(Cancel, 10)).notice, None);
    assert_eq!(client.hear(&at(Cancel, 10)).notice, Some(Notice::Repeat));
    assert_eq!(client.states(), [State::Cancelled, State::TheirTurn]);
}

#[test]
fn a_counter_that_names_no_title_or_length_keeps_them() {
    let mut client = Client::default();
    client.send(&MeetingMove { title: Some("Call".into()), minutes: Some(30), ..proposal("a", 10) });
    client.hear(&at(Counter, 20));
    let meeting = &client.meetings[0];
    assert_eq!((meeting.round(), meeting.title(), meeting.offer().minutes()), (2, Some("Call"), 30));
}

#[test]
fn a_title_leads_the_notes_for_other_clients_and_is_read_apart() {
    for (notes, travelling) in [(None, "Call"), (Some("Call"), "Call · Call"), (Some("about Q3"), "Call · about Q3")]
    {
        let said = MeetingMove { title: Some("Call".into()), notes: notes.map(String::from), ..proposal("a", 10) };
        let content: serde_json::Value = serde_json::from_str(&said.write()).unwrap();
        assert_eq!(content["structured"]["payload"]["notes"], travelling);
        assert_eq!(MeetingMove::in_content(&said.write()), Some(said));
    }
}

#[test]
fn a_counter_that_was_stored_without_a_length_keeps_the_usual_one() {
    let mut client = Client::default();
    client.send(&MeetingMove { minutes: Some(30), ..proposal("a", 10) });
    let mut stored = Move { earlier_minutes: None, ..Move::read(2, Direction::In, at(Counter, 20), &hour(0)) };
    assert_eq!(play(&mut client.meetings, &OpenId::new("peer"), &mut stored).unwrap().offer().minutes(), 120);
}

#[test]
fn a_proposal_is_shown_to_replace_only_what_it_would_free() {
    let mut client = booked();
    for (id, hours, old_time) in [("a", 99, Some(hour(10))), ("unknown", 10, Some(hour(10))), ("unknown", 99, None)] {
        let replaces = Some(Replaced { negotiation_id: MeetingId(id.into()), time: hour(hours).fixed_offset() });
        let step = client.hear(&MeetingMove { replaces, ..proposal(&format!("{id}{hours}"), 20) });
        assert_eq!(step.old_time.map(|time| time.to_utc()), old_time, "{id} at {hours}");
    }
}

#[test]
fn a_date_at_the_end_of_the_calendar_is_left_out() {
    for time in ["+262142-12-31T23:59:59Z", "-262143-01-01T00:00:00Z"] {
        let replaces = serde_json::json!({ "negotiation_id": "a", "time": time });
        let read = MeetingMove::read(&serde_json::json!({ "type": "proposal", "made_at": time, "replaces": replaces }));
        assert_eq!(read, Some(MeetingMove::bare(Proposal)));
    }
}
