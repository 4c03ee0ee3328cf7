//! One thread. Both sides run these rules and must end in the same state.

use serde_json::Value;

use super::Position;
use crate::wire::OpenId;
use crate::wire::thread::{ThreadAction, ThreadId, ThreadMove};

/// Names a thread within this profile, where two people may use the same [`ThreadId`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct ThreadKey(pub i64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ThreadStatus {
    Active,
    Resolved,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Thread {
    pub key: ThreadKey,
    pub id: ThreadId,
    /// The address with which it began, and to which our moves go.
    pub peer: OpenId,
    pub subject: String,
    pub status: ThreadStatus,
    pub payload: Value,
    pub replies: u32,
    pub unread: u32,
    pub last_message: Position,
}

impl Thread {
    /// A thread that is not stored yet. Any move may open one, since its `create` may be older than this profile.
    pub fn new(id: ThreadId, peer: OpenId) -> Self {
        let (subject, status, payload) = (String::new(), ThreadStatus::Active, Value::Object(Default::default()));
        Self { key: ThreadKey::default(), id, peer, subject, status, payload, replies: 0, unread: 0, last_message: 0 }
    }

    /// Applies a move by either side, given how many replies the side that did not move has sent.
    /// A resolve that missed one of those changes nothing: that reply is about to reactivate the resolver's copy.
    pub fn apply(&mut self, step: &ThreadMove, replies_of_the_other_side: u64) {
        if self.subject.is_empty() {
            self.subject = step.subject.clone().unwrap_or_default();
        }
        match &step.action {
            ThreadAction::Resolve { seen: Some(seen) } if *seen < replies_of_the_other_side => {}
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

    pub fn step(&self, action: ThreadAction) -> ThreadMove {
        ThreadMove { thread_id: self.id.clone(), subject: Some(self.subject.clone()), action }
    }

    pub fn is_active(&self) -> bool {
        self.status == ThreadStatus::Active
    }

    pub fn has_payload(&self) -> bool {
        self.payload.as_object().is_none_or(|fields| !fields.is_empty())
    }

    /// The subject, or the id of a thread that has none.
    pub fn title(&self) -> &str {
        if self.subject.is_empty() { &self.id.0 } else { &self.subject }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thread() -> Thread {
        Thread::new(ThreadId("T-1".into()), OpenId::new("peer"))
    }

    #[test]
    fn a_resolve_that_crosses_a_reply_leaves_both_sides_active() {
        let (mut resolver, mut replier) = (thread(), thread());
        let resolve = resolver.step(ThreadAction::Resolve { seen: Some(0) });
        let reply = replier.step(ThreadAction::Reply { text: "one more thing".into() });
        resolver.apply(&resolve, 0);
        assert!(!resolver.is_active());
        replier.apply(&reply, 0);
        resolver.apply(&reply, 0);
        replier.apply(&resolve, 1);
        assert!(resolver.is_active() && replier.is_active());
    }

    #[test]
    fn a_resolve_without_a_count_always_holds() {
        let mut thread = thread();
        thread.apply(&thread.step(ThreadAction::Resolve { seen: None }), 5);
        assert_eq!(thread.status, ThreadStatus::Resolved);
    }

    #[test]
    fn a_later_move_does_not_rewrite_the_subject_or_the_payload() {
        let mut thread = thread();
        for (subject, age) in [("体检", 45), ("other", 1)] {
            let create = thread.step(ThreadAction::Create { payload: serde_json::json!({ "age": age }) });
            thread.apply(&ThreadMove { subject: Some(subject.into()), ..create }, 0);
        }
        assert_eq!((thread.title(), &thread.payload["age"]), ("体检", &45.into()));
    }
}
