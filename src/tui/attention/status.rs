//! Who is typing or working. A status lapses by itself, because its end may never be sent.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use chrono::DateTime;

use super::Source;
use crate::api::PeerStatus;
use crate::messaging::model::ConversationId;
use crate::tui::app::Now;

/// A status that was longer on its way than this says nothing about the present.
const FRESH_FOR: chrono::Duration = chrono::Duration::seconds(15);
const TYPING_LASTS: Duration = Duration::from_secs(8);
const WORK_LASTS: Duration = Duration::from_secs(120);

#[derive(PartialEq)]
enum Status {
    Typing,
    /// With the peer's own words, which may be none.
    Working(String),
}

#[derive(Default)]
pub struct Statuses(HashMap<Source, Shown>);

struct Shown {
    status: Status,
    /// Whose it is, in a group.
    member: Option<String>,
    until: Instant,
}

impl Statuses {
    pub fn record(&mut self, peer: &Source, member: Option<String>, heard: &PeerStatus, now: Now) {
        let sent_at = heard.sent_at.as_deref().and_then(|at| DateTime::parse_from_rfc3339(at).ok());
        let is_fresh = sent_at.is_some_and(|at| now.local.signed_duration_since(at) <= FRESH_FOR);
        let (status, lasts) = match heard.status.as_str() {
            "typing_start" if is_fresh => (Status::Typing, TYPING_LASTS),
            "processing" if is_fresh => {
                (Status::Working(super::excerpt(heard.content.as_deref().unwrap_or_default())), WORK_LASTS)
            }
            "typing_stop" if matches!(self.0.get(peer), Some(Shown { status: Status::Typing, .. })) => {
                return self.clear(peer);
            }
            "done" => return self.clear(peer),
            _ => return,
        };
        self.0.insert(peer.clone(), Shown { status, member, until: now.instant + lasts });
    }

    pub fn clear(&mut self, peer: &Source) {
        self.0.remove(peer);
    }

    pub fn expire(&mut self, now: Instant) {
        self.0.retain(|_, shown| now < shown.until);
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        self.0.values().map(|shown| shown.until).min()
    }

    pub fn words(&self, conversation: &ConversationId) -> Option<String> {
        let here = self.0.iter().filter(|(source, _)| source.conversation == *conversation);
        let mut here: Vec<_> = here.map(|(_, shown)| shown).collect();
        here.sort_by_key(|shown| &shown.member);
        let first = here.first()?;
        let status = match &first.status {
            Status::Typing => tr!("attention.typing"),
            Status::Working(words) if words.is_empty() => tr!("attention.working"),
            Status::Working(words) => tr!("attention.working_on", text = words),
        };
        let alike = here.iter().filter(|shown| shown.status == first.status);
        let members: Vec<_> = alike.filter_map(|shown| shown.member.clone()).collect();
        if members.is_empty() {
            return Some(status);
        }
        Some(tr!("attention.member_is", name = super::listed(&members), status = status))
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn only_a_status_known_to_be_fresh_shows() {
        let now = Now { instant: Instant::now(), local: chrono::Local::now() };
        let peer = Source::of_person("a");
        for status in ["typing_start", "processing"] {
            for (age, shows) in [(Some(1), true), (Some(-60), true), (Some(16), false), (None, false)] {
                let sent_at = age.map(|age| (now.local - chrono::Duration::seconds(age)).to_rfc3339());
                let mut statuses = Statuses::default();
                statuses.record(&peer, None, &PeerStatus { status: status.into(), content: None, sent_at }, now);
                assert_eq!(statuses.words(&peer.conversation).is_some(), shows, "{status} {age:?}");
                statuses.expire(now.instant + WORK_LASTS);
                assert_eq!(statuses.next_expiry(), None);
            }
        }
    }
}
