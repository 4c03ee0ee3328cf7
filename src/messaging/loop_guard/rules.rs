//! When an agent's message looks like part of a loop.

use chrono::Duration;
use serde::{Deserialize, Serialize};

use crate::messaging::model::Position;
use crate::profile::LoopGuardSettings;
use crate::time::Time;

/// After this much silence an exchange is over. It is short of a day, so that a daily one starts afresh each time.
const PAUSE: Duration = Duration::hours(20);
/// Unanswered messages that are further apart than this are no ring.
const RING_PAUSE: Duration = Duration::minutes(3);

/// Whose message has passed in the conversation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Heard {
    User,
    /// Someone whose client says that they wrote it themselves.
    Person,
    /// Someone whose client says that it is automatic.
    Agent,
    /// Someone whose client does not say.
    Unknown,
    /// One of our own automatic messages, which were counted as they went.
    #[default]
    Nothing,
}

#[derive(Debug, PartialEq)]
pub enum Objection {
    Rounds,
    Allowance,
    DailyCap(u32),
    Unanswered,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Counts {
    pub heard_through: Position,
    last_at: Time,
    /// The incoming messages that no automatic one has followed yet, and whose the latest was.
    owed: u32,
    latest: Heard,
    /// The automatic messages in each direction since a person last wrote.
    ours: u32,
    theirs: u32,
    /// A workflow's in a row that answered nothing.
    unanswered: u32,
    /// When the allowance is full again.
    refilled_at: Time,
    /// The answers since the start of a day's count.
    day_began: Time,
    to_people: u32,
    to_others: u32,
}

impl Counts {
    pub fn starting_after(position: Position) -> Self {
        Self { heard_through: position, ..Self::default() }
    }

    pub fn hear(&mut self, heard: Heard, at: Time) {
        if heard == Heard::Nothing {
            return;
        }
        self.pass_time(at);
        match heard {
            Heard::User => {
                *self = Self { last_at: at, ..Self::starting_after(self.heard_through) };
                return;
            }
            Heard::Person => (self.ours, self.theirs) = (0, 0),
            Heard::Agent => self.theirs += 1,
            Heard::Unknown | Heard::Nothing => {}
        }
        self.owed += 1;
        self.latest = heard;
        self.unanswered = 0;
    }

    /// Counts a message of ours, unless it has to wait. The counts are of no use after an objection.
    pub fn send(&mut self, limits: &LoopGuardSettings, is_workflow: bool, now: Time) -> Result<(), Objection> {
        let follows_closely = (now - self.last_at).abs() < RING_PAUSE;
        self.pass_time(now);
        if self.ours.min(self.theirs) >= limits.rounds.get() {
            return Err(Objection::Rounds);
        }
        self.ours += 1;
        if self.owed == 0 {
            self.unanswered = if follows_closely { self.unanswered } else { 0 } + u32::from(is_workflow);
            let is_ring = is_workflow && self.unanswered > limits.unanswered.get();
            return if is_ring { Err(Objection::Unanswered) } else { Ok(()) };
        }

        self.owed -= 1;
        if (now - self.day_began).abs() >= Duration::days(1) {
            (self.day_began, self.to_people, self.to_others) = (now, 0, 0);
        }
        // A script that gives no name passes for a person, so even those answers have an end.
        let (answers, most) = match self.latest {
            Heard::Person => (&mut self.to_people, limits.daily_to_people.get()),
            _ => (&mut self.to_others, limits.daily_cap.get()),
        };
        *answers += 1;
        if *answers > most {
            return Err(Objection::DailyCap(most));
        }
        if self.latest == Heard::Unknown {
            return self.spend_allowance(limits, now);
        }
        Ok(())
    }

    fn spend_allowance(&mut self, limits: &LoopGuardSettings, now: Time) -> Result<(), Objection> {
        let each = Duration::seconds(limits.refill_seconds.get().into());
        let whole = each * i32::from(limits.allowance.get());
        // A time beyond any that spending gives is from a clock that has been put back since.
        let refilled_at = if self.refilled_at > now + whole { now } else { self.refilled_at.max(now) };
        self.refilled_at = refilled_at + each;
        if self.refilled_at > now + whole { Err(Objection::Allowance) } else { Ok(()) }
    }

    fn pass_time(&mut self, now: Time) {
        if (now - self.last_at).abs() >= PAUSE {
            (self.owed, self.ours, self.theirs, self.unanswered) = (0, 0, 0, 0);
        }
        self.last_at = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many answers go, of at most `most`, to a peer who writes at this pace for as long as they are answered.
    fn answers(counts: &mut Counts, peer: Heard, seconds: i64, most: i64) -> i64 {
        let start = counts.last_at.max(Time::default() + Duration::days(9));
        for round in 0..most {
            let now = start + Duration::seconds(seconds * round);
            counts.hear(peer, now);
            let mut tried = counts.clone();
            if tried.send(&LoopGuardSettings::default(), true, now).is_err() {
                return round;
            }
            *counts = tried;
        }
        most
    }

    #[test]
    fn an_agent_that_says_so_is_answered_25_times_at_any_pace() {
        for seconds in [0, 10, 3_600] {
            assert_eq!(answers(&mut Counts::default(), Heard::Agent, seconds, 999), 25);
        }
        assert_eq!(answers(&mut Counts::default(), Heard::Agent, 86_400, 99), 99, "a daily exchange is no loop");
    }

    #[test]
    fn a_peer_who_does_not_say_has_an_allowance_and_a_daily_cap() {
        assert_eq!(answers(&mut Counts::default(), Heard::Unknown, 0, 999), 24);
        assert_eq!(answers(&mut Counts::default(), Heard::Unknown, 30, 999), 26);
        assert_eq!(answers(&mut Counts::default(), Heard::Unknown, 300, 999), 200);
    }

    #[test]
    fn a_person_is_answered_up_to_a_cap_that_nobody_types() {
        assert_eq!(answers(&mut Counts::default(), Heard::Person, 2, 9_999), 2_000);
    }

    #[test]
    fn a_word_from_either_person_starts_the_rounds_again() {
        for person in [Heard::User, Heard::Person] {
            let mut counts = Counts::default();
            answers(&mut counts, Heard::Agent, 1, 99);
            assert_eq!(answers(&mut counts, Heard::Agent, 1, 99), 0);
            counts.hear(person, counts.last_at);
            assert_eq!(answers(&mut counts, Heard::Agent, 1, 99), 25);
        }
    }

    #[test]
    fn only_a_workflow_is_stopped_when_nobody_answers_and_one_automatic_reply_stops_nothing() {
        let now = Time::default() + Duration::days(9);
        let sent = |is_workflow| {
            let mut counts = Counts::default();
            counts.hear(Heard::Agent, now);
            (0..500).take_while(|_| counts.send(&LoopGuardSettings::default(), is_workflow, now).is_ok()).count()
        };
        assert_eq!([sent(true), sent(false)], [31, 500]);

        let mut counts = Counts::default();
        for turn in 0..99 {
            assert_eq!(counts.send(&LoopGuardSettings::default(), true, now + RING_PAUSE * turn), Ok(()));
        }
    }
}
