//! Two clients that run the rules, with a network between them that delays and repeats.

use chrono::Duration;

use super::{MAX_ROUNDS, Meeting, Move, Notice, State, play};
use crate::meetings::wire::MoveType::{Accept, Counter, Proposal, Reject, Withdraw};
use crate::meetings::wire::{MeetingId, MeetingMove, MoveType};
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
        play(&mut self.meetings, &OpenId::new("peer"), &mut step);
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

/// Plays one seeded history, and returns the notices that came up.
fn negotiate_at_random(seed: u64) -> Vec<Notice> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut clients = [Client::default(), Client::default()];
    let mut sent = [vec![], vec![]];
    let mut heard = [0, 0];
    let mut clock = 0;
    let mut notices = Vec::new();
    let mut agreed = Vec::new();
    for turn in 0.. {
        let side = random.usize(..2);
        let is_winding_down = turn >= 60;
        if is_winding_down && heard == [sent[1].len(), sent[0].len()] {
            break;
        }
        clock += random.i64(0..2);
        let client = &mut clients[side];
        let now = hour(clock);
        let later = clock + random.i64(1..25);
        let mut incoming: Option<MeetingMove> = None;
        let mut outgoing = None;
        match if is_winding_down { 0 } else { random.u8(..12) } {
            0..=3 => {
                incoming = sent[1 - side].get(heard[side]).cloned();
                heard[side] += usize::from(incoming.is_some());
            }
            4 if heard[side] > 0 => incoming = Some(sent[1 - side][random.usize(..heard[side])].clone()),
            5 => outgoing = Some(MeetingMove { made_at: Some(now), ..proposal(&format!("m{turn}"), later) }),
            _ => {
                let kinds = [Counter, Counter, Counter, Accept, Reject, Withdraw];
                let moves = client.meetings.iter().flat_map(|meeting| kinds.map(|kind| (meeting, kind)));
                let allowed: Vec<_> = moves.filter(|(meeting, kind)| meeting.allows(*kind, now)).collect();
                outgoing = random.choice(allowed).map(|(meeting, kind)| match meeting.answer(kind, now) {
                    step if kind == Counter => {
                        MeetingMove { time: at(kind, later).time, location: Some(format!("p{turn}")), ..step }
                    }
                    step => step,
                });
            }
        }
        // The server stamps a message when it gets it, which may be long after it was made.
        notices.extend(incoming.and_then(|said| client.take(Direction::In, &said, now).notice));
        if let Some(said) = outgoing {
            assert_eq!(client.take(Direction::Out, &said, now).notice, None, "seed {seed}");
            sent[side].push(said);
        }
        let outcomes = client.outcomes(now);
        assert!(client.meetings.iter().all(|meeting| meeting.round() <= MAX_ROUNDS), "seed {seed}");
        assert!(agreed.iter().all(|(owner, booking)| *owner != side || outcomes.contains(booking)), "seed {seed}");
        let booked: Vec<_> = outcomes.into_iter().filter(|it| it.1 == State::Agreed).map(|it| (side, it)).collect();
        agreed.retain(|(owner, _)| *owner != side);
        agreed.extend(booked);
    }
    let mut mirrored = clients[1].outcomes(hour(clock));
    for (_, state, _) in &mut mirrored {
        *state = match *state {
            State::OurTurn => State::TheirTurn,
            State::TheirTurn => State::OurTurn,
            ended => ended,
        };
    }
    assert_eq!(clients[0].outcomes(hour(clock)), mirrored, "seed {seed}");
    notices
}

#[test]
fn two_clients_never_disagree_pass_three_rounds_or_undo_an_agreement() {
    let notices: Vec<_> = (0..500).flat_map(negotiate_at_random).collect();
    for crossing in
        [Notice::Repeat, Notice::AcceptWins, Notice::AlreadyAccepted, Notice::WithdrawWins, Notice::AlreadyWithdrawn]
    {
        assert!(notices.iter().filter(|notice| **notice == crossing).count() > 15, "too few cases of {crossing:?}");
    }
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
