//! Which of one person's negotiations a move belongs to.

use super::{Meeting, MeetingKey, Move, Notice, fates};
use crate::meetings::wire::MoveType;
use crate::oceanbus::OpenId;

/// Plays a move that came from or went to `peer` on that person's negotiations, oldest first. Returns the one that it
/// belongs to, which for a proposal is new.
pub fn play<'a>(meetings: &'a mut Vec<Meeting>, peer: &OpenId, step: &mut Move) -> Option<&'a Meeting> {
    step.meeting = None;
    step.is_assumed = false;
    step.notice = None;
    step.old_time = None;
    let named = meetings.iter().position(|meeting| step.said.id.as_ref() == Some(&meeting.id));
    let found = match named {
        None if step.said.kind == MoveType::Proposal => repeated(meetings, step),
        None => guess(meetings, step),
        named => named,
    };
    if let Some(index) = found {
        meetings[index].apply(step);
        return meetings.get(index);
    }
    if step.said.kind != MoveType::Proposal {
        step.notice = Some(Notice::NoMeeting);
        return None;
    }
    step.meeting = Some(MeetingKey(step.position));
    let replaced = replaced(meetings, step);
    step.old_time = replaced.and_then(Meeting::time);
    let begun = Meeting::begin(peer.clone(), step.clone(), replaced);
    meetings.push(begun);
    meetings.last()
}

/// Works out again which of one series' negotiations holds the time. It follows any move that is played.
pub fn settle(series: &mut [Meeting]) {
    let standings: Vec<_> = series.iter().map(Meeting::standing).collect();
    for (meeting, fate) in series.iter_mut().zip(fates(&standings)) {
        meeting.fate = fate;
    }
}

/// The meeting that a proposal would move. One that names none that was agreed is an ordinary proposal.
fn replaced<'a>(meetings: &'a [Meeting], step: &Move) -> Option<&'a Meeting> {
    let named = step.said.replaces.as_ref()?;
    let agreed = || meetings.iter().rev().filter(|meeting| meeting.acceptance().is_some());
    let by_id = agreed().find(|meeting| meeting.id == named.negotiation_id);
    by_id.or_else(|| agreed().find(|meeting| meeting.time() == Some(named.time)))
}

/// Marks a move of ours that the server refused. It is listed with its negotiation, and changes nothing in it.
pub fn set_aside(meetings: &[Meeting], step: &mut Move) {
    let named = meetings.iter().position(|meeting| step.said.id.as_ref() == Some(&meeting.id));
    let found = if step.said.kind == MoveType::Proposal { None } else { named.or_else(|| guess(meetings, step)) };
    step.meeting = found.map(|index| meetings[index].key);
    step.is_assumed = false;
    step.notice = Some(Notice::Refused);
}

/// The same proposal again, while the first still waits for its answer.
fn repeated(meetings: &[Meeting], step: &Move) -> Option<usize> {
    meetings.iter().rposition(|meeting| meeting.ending.is_none() && step.is_repeat_of(meeting.offer()))
}

/// For an answer without an id: the negotiation whose time it repeats, else the newest that awaits its sender.
fn guess(meetings: &[Meeting], step: &mut Move) -> Option<usize> {
    let newest = |fits: &dyn Fn(&Meeting) -> bool| {
        meetings.iter().rposition(|meeting| (step.said.id.is_none() || meeting.has_private_id()) && fits(meeting))
    };
    let is_open = |meeting: &Meeting| meeting.state(step.at).is_open();
    let is_in_turn =
        |meeting: &Meeting| is_open(meeting) && meeting.awaits(step) != (step.said.kind == MoveType::Withdraw);
    let has_its_time = |meeting: &Meeting| step.repeats_time_of(meeting.offer());
    // A counter names a new time, so one that another negotiation has had says nothing about where it belongs.
    let had_its_time =
        |meeting: &Meeting| step.said.kind != MoveType::Counter && meeting.rounds().any(|it| step.repeats_time_of(it));
    let crosses = |meeting: &Meeting| {
        use Notice::{AcceptWins, AlreadyAccepted, AlreadyWithdrawn, WithdrawWins};
        matches!(meeting.judge(step), Some(AcceptWins | AlreadyAccepted | AlreadyWithdrawn | WithdrawWins))
    };
    let by_time = newest(&|it| is_in_turn(it) && has_its_time(it))
        .or_else(|| newest(&|it| is_open(it) && had_its_time(it)))
        // A late or repeated answer to one that has ended must not be taken for an answer to another.
        .or_else(|| newest(&|it| had_its_time(it) && it.rounds().any(|offer| step.agrees_with(offer))));
    let assumed = newest(&is_in_turn).or_else(|| newest(&crosses)).or_else(|| newest(&is_open));
    step.is_assumed = by_time.is_none() && assumed.is_some();
    by_time.or(assumed)
}
