//! Two clients, with a network between them that delays and repeats.

use super::*;
use crate::meetings::rules::MAX_ROUNDS;

/// What came up in one history, to show that the cases which matter are reached.
#[derive(Default)]
struct Seen {
    notices: Vec<Notice>,
    /// Meetings that both sides cancelled, that had two moves accepted, and whose cancel crossed an accepted move.
    crossings: [usize; 3],
}

/// One of the moves that the user may make now.
fn choose_move(client: &Client, random: &mut fastrand::Rng, turn: u32, clock: i64) -> Option<MeetingMove> {
    let now = hour(clock);
    let later = clock + random.i64(1..60);
    let is_open = |meeting: &Meeting| meeting.state(now).is_open();
    let may_be_moved = |meeting: &Meeting| {
        meeting.allows(Cancel, now) && !client.meetings.iter().any(|it| it.series() == meeting.series() && is_open(it))
    };
    let kinds = [Counter, Counter, Accept, Accept, Accept, Reject, Withdraw, Cancel, Proposal, Proposal, Proposal];
    let moves = client.meetings.iter().flat_map(|meeting| kinds.map(|kind| (meeting, kind)));
    let is_allowed = |(meeting, kind): &(&Meeting, MoveType)| match kind {
        Proposal => may_be_moved(meeting),
        // Early cancels would leave few meetings to move.
        Cancel if turn < 60 => false,
        _ => meeting.allows(*kind, now),
    };
    let (meeting, kind) = random.choice(moves.filter(is_allowed).collect::<Vec<_>>())?;
    Some(match kind {
        Proposal => MeetingMove { made_at: Some(now), ..move_of(meeting, &format!("m{turn}"), later) },
        Counter => {
            MeetingMove { time: at(kind, later).time, location: Some(format!("p{turn}")), ..meeting.answer(kind, now) }
        }
        _ => meeting.answer(kind, now),
    })
}

fn series_of<'a>(client: &'a Client, first: &'a Meeting) -> impl Iterator<Item = &'a Meeting> {
    client.meetings.iter().filter(|meeting| meeting.series() == first.key)
}

/// An agreement keeps its terms, and ends only by a cancel or by another time that holds in its place.
fn check_bookings(client: &Client, earlier: &[Outcome], now: Time, seed: u64) {
    let outcomes = client.outcomes(now);
    for (id, state, terms) in earlier {
        let (_, state_now, terms_now) = outcomes.iter().find(|outcome| outcome.0 == *id).unwrap();
        if *state == State::Agreed {
            assert_eq!(terms, terms_now, "seed {seed}");
            assert!(matches!(state_now, State::Agreed | State::Moved | State::Cancelled), "seed {seed}");
        }
    }
    for first in client.meetings.iter().filter(|it| it.moved_from.is_none() && it.acceptance().is_some()) {
        let is_cancelled = series_of(client, first).any(|meeting| meeting.cancel().is_some());
        let booked = series_of(client, first).filter(|meeting| meeting.state(now) == State::Agreed).count();
        assert_eq!(booked, usize::from(!is_cancelled), "seed {seed}");
    }
    assert!(client.meetings.iter().all(|meeting| meeting.round() <= MAX_ROUNDS), "seed {seed}");
}

fn count_crossings(client: &Client, now: Time, seen: &mut Seen) {
    for meeting in &client.meetings {
        let is_its_move = |it: &&Meeting| it.moved_from.as_ref().is_some_and(|from| from.id == meeting.id);
        let accepted = client.meetings.iter().filter(is_its_move).filter(|it| it.acceptance().is_some()).count();
        seen.crossings[0] += usize::from(meeting.cancels.len() == 2);
        seen.crossings[1] += usize::from(accepted > 1);
        seen.crossings[2] += usize::from(meeting.cancel().is_some() && meeting.state(now) == State::Moved);
    }
}

fn negotiate_at_random(seed: u64, seen: &mut Seen) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut clients = [Client::default(), Client::default()];
    let mut sent = [vec![], vec![]];
    let mut heard = [0, 0];
    let mut clock = 0;
    for turn in 0.. {
        let side = random.usize(..2);
        let is_winding_down = turn >= 80;
        if is_winding_down && heard == [sent[1].len(), sent[0].len()] {
            break;
        }
        clock += random.i64(0..2);
        let client = &mut clients[side];
        let now = hour(clock);
        let before = client.outcomes(now);
        let mut incoming: Option<MeetingMove> = None;
        let mut outgoing = None;
        match if is_winding_down { 0 } else { random.u8(..14) } {
            0..=5 => {
                incoming = sent[1 - side].get(heard[side]).cloned();
                heard[side] += usize::from(incoming.is_some());
            }
            6 if heard[side] > 0 => incoming = Some(sent[1 - side][random.usize(..heard[side])].clone()),
            7 => {
                let later = clock + random.i64(1..60);
                outgoing = Some(MeetingMove { made_at: Some(now), ..proposal(&format!("m{turn}"), later) });
            }
            _ => outgoing = choose_move(client, &mut random, turn, clock),
        }
        // The server stamps a message when it gets it, which may be long after it was made.
        seen.notices.extend(incoming.and_then(|said| client.take(Direction::In, &said, now).notice));
        if let Some(said) = outgoing {
            assert_eq!(client.take(Direction::Out, &said, now).notice, None, "seed {seed}");
            sent[side].push(said);
        }
        check_bookings(client, &before, now, seed);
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
    count_crossings(&clients[0], hour(clock), seen);
}

#[test]
fn two_clients_never_disagree_pass_three_rounds_or_hold_a_meeting_at_two_times() {
    let mut seen = Seen::default();
    for seed in 0..400 {
        negotiate_at_random(seed, &mut seen);
    }
    for crossing in
        [Notice::Repeat, Notice::AcceptWins, Notice::AlreadyAccepted, Notice::WithdrawWins, Notice::AlreadyWithdrawn]
    {
        let count = seen.notices.iter().filter(|notice| **notice == crossing).count();
        assert!(count > 15, "too few cases of {crossing:?}");
    }
    assert!(seen.crossings.iter().all(|count| *count > 5), "too few cases among {:?}", seen.crossings);
}
