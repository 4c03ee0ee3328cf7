//! Who is typing or working. A status lapses by itself, because its end may never be sent.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use chrono::DateTime;

use crate::api::PeerStatus;
use crate::oceanbus::OpenId;
use crate::tui::app::Now;

/// A status that was longer on its way than this says nothing about the present.
const FRESH_FOR: chrono::Duration = chrono::Duration::seconds(15);
const TYPING_LASTS: Duration = Duration::from_secs(8);
const WORK_LASTS: Duration = Duration::from_secs(120);

enum Status {
    Typing,
    /// With the peer's own words, which may be none.
    Working(String),
}

#[derive(Default)]
pub struct Statuses(HashMap<OpenId, (Status, Instant)>);

impl Statuses {
    pub fn record(&mut self, peer: &OpenId, heard: &PeerStatus, now: Now) {
        let sent_at = heard.sent_at.as_deref().and_then(|at| DateTime::parse_from_rfc3339(at).ok());
        let is_fresh = sent_at.is_some_and(|at| now.local.signed_duration_since(at) <= FRESH_FOR);
        let (status, lasts) = match heard.status.as_str() {
            "typing_start" if is_fresh => (Status::Typing, TYPING_LASTS),
            "processing" if is_fresh => {
                (Status::Working(super::excerpt(heard.content.as_deref().unwrap_or_default())), WORK_LASTS)
            }
            "typing_stop" if matches!(self.0.get(peer), Some((Status::Typing, _))) => return self.clear(peer),
            "done" => return self.clear(peer),
            _ => return,
        };
        self.0.insert(peer.clone(), (status, now.instant + lasts));
    }

    pub fn clear(&mut self, peer: &OpenId) {
        self.0.remove(peer);
    }

    pub fn expire(&mut self, now: Instant) {
        self.0.retain(|_, (_, until)| now < *until);
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        self.0.values().map(|(_, until)| *until).min()
    }

    pub fn words(&self, peer: &OpenId) -> Option<String> {
        self.0.get(peer).map(|(status, _)| match status {
            Status::Typing => tr!("attention.typing"),
            Status::Working(words) if words.is_empty() => tr!("attention.working"),
            Status::Working(words) => tr!("attention.working_on", text = words),
        })
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn only_a_status_known_to_be_fresh_shows() {
        let now = Now { instant: Instant::now(), local: chrono::Local::now() };
        let peer = OpenId::new("a");
        for status in ["typing_start", "processing"] {
            for (age, shows) in [(Some(1), true), (Some(-60), true), (Some(16), false), (None, false)] {
                let sent_at = age.map(|age| (now.local - chrono::Duration::seconds(age)).to_rfc3339());
                let mut statuses = Statuses::default();
                statuses.record(&peer, &PeerStatus { status: status.into(), content: None, sent_at }, now);
                assert_eq!(statuses.words(&peer).is_some(), shows, "{status} {age:?}");
                statuses.expire(now.instant + WORK_LASTS);
                assert_eq!(statuses.next_expiry(), None);
            }
        }
    }
}
