//! One thread. Both sides run these rules and must end in the same state.

use serde_json::Value;

use super::wire::{ThreadAction, ThreadId, ThreadMove};
use crate::messaging::model::{ConversationId, Position, TopicKey};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    serde::Serialize,
    strum::EnumString,
    strum::IntoStaticStr,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ThreadStatus {
    Active,
    Resolved,
}

/// One side's moves that make a thread active.
#[derive(Debug, Clone, Copy, Default)]
pub struct Revivals {
    pub replies: u64,
    pub reopens: u64,
}

impl Revivals {
    pub fn count(&mut self, action: &ThreadAction) {
        self.replies += u64::from(matches!(action, ThreadAction::Reply { .. }));
        self.reopens += u64::from(*action == ThreadAction::Reopen);
    }

    /// The resolve of someone who has seen these.
    pub fn resolve(self) -> ThreadAction {
        ThreadAction::Resolve { seen: Some(self.replies), seen_reopens: Some(self.reopens) }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Thread {
    pub key: TopicKey,
    pub id: ThreadId,
    /// Where it began, and where our moves go.
    pub conversation: ConversationId,
    pub subject: String,
    pub status: ThreadStatus,
    pub payload: Value,
    pub replies: u32,
    pub unread: u32,
    pub last_message: Position,
    /// In a group: the clock of the move that its status comes from.
    pub clock: i64,
}

impl Thread {
    /// A thread that is not stored yet. Any move may open one, since its `create` may be older than this profile.
    pub fn new(id: ThreadId, conversation: ConversationId) -> Self {
        let subject = String::new();
        let status = ThreadStatus::Active;
        let payload = Value::Object(Default::default());
        Self {
            key: TopicKey::default(),
            id,
            conversation,
            subject,
            status,
            payload,
            replies: 0,
            unread: 0,
            last_message: 0,
            clock: 0,
        }
    }

    /// Applies a move by either side, given the revivals that the side that did not move has sent.
    /// A resolve that missed one of those changes nothing: that move is about to reactivate the resolver's copy.
    pub fn apply(&mut self, step: &ThreadMove, other_side: Revivals) {
        let missed = |seen: &Option<u64>, sent| seen.is_some_and(|seen| seen < sent);
        if self.subject.is_empty() {
            self.subject = step.subject.clone().unwrap_or_default();
        }
        match &step.action {
            ThreadAction::Resolve { seen, seen_reopens }
                if missed(seen, other_side.replies) || missed(seen_reopens, other_side.reopens) => {}
            ThreadAction::Resolve { .. } => self.status = ThreadStatus::Resolved,
            ThreadAction::Reply { .. } | ThreadAction::Reopen => self.status = ThreadStatus::Active,
            ThreadAction::Create { payload } => {
                self.status = ThreadStatus::Active;
                if !self.has_payload() {
                    self.payload = payload.clone();
                }
            }
        }
    }

    /// Applies a move in a group, where moves arrive in any order. The latest decides, and in a tie it stays active.
    pub fn apply_at(&mut self, step: &ThreadMove, clock: i64) {
        let before = (self.clock, self.is_active());
        let status = self.status;
        self.apply(step, Revivals::default());
        if (clock, self.is_active()) < before {
            self.status = status;
        }
        self.clock = self.clock.max(clock);
    }

    pub fn step(&self, action: ThreadAction) -> ThreadMove {
        ThreadMove { thread_id: self.id.clone(), subject: Some(self.subject.clone()), action }
    }

    pub fn is_active(&self) -> bool {
        self.status == ThreadStatus::Active
    }

    pub fn has_payload(&self) -> bool {
        has_payload(&self.payload)
    }

    /// The subject, or the id of a thread that has none.
    pub fn title(&self) -> &str {
        title(&self.subject, &self.id.0)
    }
}

/// What a thread is called: its subject, or its id if it has none.
pub fn title<'a>(subject: &'a str, id: &'a str) -> &'a str {
    if subject.is_empty() { id } else { subject }
}

/// An empty object stands for none.
pub fn has_payload(payload: &Value) -> bool {
    payload.as_object().is_none_or(|fields| !fields.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thread() -> Thread {
        Thread::new(ThreadId("T-1".into()), ConversationId::with(&crate::oceanbus::OpenId::new("peer")))
    }

    #[test]
    fn a_resolve_that_crosses_a_reply_leaves_both_sides_active() {
        let mut resolver = thread();
        let mut replier = thread();
        let resolve = resolver.step(Revivals::default().resolve());
        let reply = replier.step(ThreadAction::Reply { text: "one more thing".into() });
        resolver.apply(&resolve, Revivals::default());
        assert!(!resolver.is_active());
        replier.apply(&reply, Revivals::default());
        resolver.apply(&reply, Revivals::default());
        replier.apply(&resolve, Revivals { replies: 1, reopens: 0 });
        assert!(resolver.is_active() && replier.is_active());
    }

    #[test]
    fn both_sides_agree_however_their_moves_cross() {
        for seed in 0..2_000 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut threads = [thread(), thread()];
            let mut sent = [Revivals::default(); 2];
            let mut heard = [Revivals::default(); 2];
            let mut mailboxes: [std::collections::VecDeque<ThreadMove>; 2] = Default::default();
            let mut moves_left = random.usize(1..10);
            while moves_left > 0 || mailboxes.iter().any(|mailbox| !mailbox.is_empty()) {
                let side = random.usize(..2);
                if moves_left > 0 && random.bool() {
                    let step = threads[side].step(match threads[side].is_active() {
                        _ if random.u8(..4) == 0 => ThreadAction::Reply { text: "more".into() },
                        true => heard[side].resolve(),
                        false => ThreadAction::Reopen,
                    });
                    threads[side].apply(&step, heard[side]);
                    sent[side].count(&step.action);
                    mailboxes[1 - side].push_back(step);
                    moves_left -= 1;
                } else if let Some(step) = mailboxes[side].pop_front() {
                    threads[side].apply(&step, sent[side]);
                    heard[side].count(&step.action);
                }
            }
            assert_eq!(threads[0].status, threads[1].status, "seed {seed}");
        }
    }

    #[test]
    fn a_resolve_without_a_count_always_holds() {
        let mut thread = thread();
        thread.apply(
            &thread.step(ThreadAction::Resolve { seen: None, seen_reopens: None }),
            Revivals { replies: 5, reopens: 5 },
        );
        assert_eq!(thread.status, ThreadStatus::Resolved);
    }

    #[test]
    fn a_later_move_does_not_rewrite_the_subject_or_the_payload() {
        let mut thread = thread();
        for (subject, age) in [("体检", 45), ("other", 1)] {
            let create = thread.step(ThreadAction::Create { payload: serde_json::json!({ "age": age }) });
            thread.apply(&ThreadMove { subject: Some(subject.into()), ..create }, Revivals::default());
        }
        assert_eq!((thread.title(), &thread.payload["age"]), ("体检", &45.into()));
    }
}
