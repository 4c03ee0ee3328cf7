//! Telling the user that an agent asks for something. On the screen itself, the review badge does that.

use std::time::Duration;

use super::excerpt;
use crate::api::event::{Event, LogEntry};
use crate::tui::app::App;
use crate::tui::effect::Effect;

/// Someone who has not answered since they were told is not told again sooner.
const QUIET_FOR: Duration = Duration::from_secs(300);

pub(super) fn is_request(event: &Event) -> bool {
    matches!(event, Event::ApprovalRequested(_) | Event::MarketRequested(_) | Event::DealStepRequested(_))
}

impl App {
    pub(super) fn pass_on_requests(&mut self, events: &[LogEntry]) {
        let now = self.now.instant;
        let mut words = None;
        for LogEntry { event, .. } in events {
            if matches!(event, Event::ApprovalAnswered(_) | Event::MarketAnswered(_)) {
                self.attention.requests_quiet_until = None;
            } else if is_request(event) && self.attention.requests_quiet_until.is_none_or(|until| until <= now) {
                self.attention.requests_quiet_until = Some(now + QUIET_FOR);
                words = event.notice().map(|notice| excerpt(&notice.line));
            }
        }
        self.effects.extend(words.map(Effect::Notify));
    }
}
