//! What a workflow's `notify` step, or the market's summary, tells the user.

use std::time::Duration;

use super::approvals::is_request;
use super::excerpt;
use crate::api::event::{EventType, LogEntry, Notice};
use crate::text;
use crate::tui::app::App;
use crate::tui::effect::Effect;

/// A busy workflow must not ring without pause.
const SHORTEST_GAP: Duration = Duration::from_secs(5);

impl App {
    /// The latest takes the place of the one before, which its run still holds. So one Esc clears a flood.
    pub(super) fn pass_on_notifications(&mut self, events: &[LogEntry]) {
        let mut latest_first =
            events.iter().rev().filter(|it| !it.event.is(EventType::MeetingDue) && !is_request(&it.event));
        let Some(Notice { source: name, line: words }) = latest_first.find_map(|it| it.event.notice()) else {
            return;
        };
        let notice = text::cut(&words, usize::from(self.size.width) * 2).into_owned();
        let before = self.attention.workflow_notice.replace(notice.clone());
        self.notices.retain(|it| Some(&it.text) != before.as_ref());
        self.notify(notice, false);

        let now = self.now.instant;
        if self.attention.notified_at.is_none_or(|at| at + SHORTEST_GAP <= now) {
            self.attention.notified_at = Some(now);

            self.read(
                move |cx| Ok(if cx.settings().notification_text == Some(false) { name } else { words }),
                |app, words| app.effects.push(Effect::Notify(excerpt(&words))),
            );
        }
    }
}
