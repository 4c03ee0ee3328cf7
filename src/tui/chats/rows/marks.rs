//! The small things around a message: how far it has got, that it mentions the user, its tags and its reactions.

use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::message::Lines;
use super::{Part, RowLayout};
use crate::messaging::model::{Author, Delivery, Kind, Message, Reach, Receipt};
use crate::text;
use crate::tui::canvas::{cells, fitted, span, width_of};

const MAX_REACTION_ROWS: usize = 2;

fn partly_delivered(delivered: u32, recipients: u32) -> String {
    format!("{delivered}/{recipients} ✓")
}

impl RowLayout<'_> {
    /// What stands at the right edge, and the most cells that it will ever take, so that the words never move.
    pub(super) fn mark(&self, message: &Message) -> (Option<Span<'static>>, u16) {
        let theme = self.theme;
        let reach = message.reach.filter(|reach| reach.recipients > 1);
        let receipt = message.reach.map_or(message.receipt, Reach::receipt);
        let mark = match (&message.delivery, receipt, reach) {
            (Delivery::Received, ..) if message.mentions_user && !message.is_deleted => {
                let mark = span(tr!("row.mentions_me"), theme.badge);
                let width = cells(text::width(&mark.content));
                return (Some(mark), width);
            }
            (Delivery::Received, ..) => return (None, 1),
            (Delivery::Failed(_), ..) => span("✗", theme.danger),
            (_, Some(Receipt::Read), _) => span("✓✓", theme.accent.patch(theme.strong)),
            (_, Some(Receipt::Delivered), _) => span("✓✓", theme.muted),
            // One member who cannot be reached does not hide that the others have it.
            (_, None, Some(reach)) if reach.delivered > 0 => {
                span(partly_delivered(reach.delivered, reach.recipients), theme.muted)
            }
            (Delivery::Queued, ..) => span("◌", theme.warning),
            (Delivery::Sent, ..) => span("✓", theme.muted),
        };
        let widest = reach.map_or(2, |reach| text::width(&partly_delivered(reach.recipients, reach.recipients)));
        let is_quiet = message.delivery == Delivery::Sent && (message.is_deleted || message.kind == Kind::GROUP_CHANGE);
        (Some(mark).filter(|_| !is_quiet), cells(widest))
    }

    /// Says that it was edited or will disappear: after its last words if there is room, or else beneath them.
    pub(super) fn add_tags(&self, lines: &mut Lines, message: &Message, width: u16) {
        let edited = message.is_edited().then(|| tr!("row.edited"));
        let timer = message.header.lifetime.filter(|_| message.kind != Kind::TIMER).map(|_| "◷".to_owned());
        let tags = edited.into_iter().chain(timer).collect::<Vec<_>>().join(" ");
        if tags.is_empty() {
            return;
        }
        match lines.iter_mut().rfind(|(_, part)| !matches!(part, Part::Picture { .. })) {
            Some((last, _)) if width_of(last) + 1 + cells(text::width(&tags)) <= width => {
                last.push_span(span(format!(" {tags}"), self.theme.muted));
            }
            _ => lines.push((fitted(span(tags, self.theme.muted), width), Part::Words)),
        }
    }

    /// Each emoji with its count. Those that the user has given are underlined.
    pub(super) fn reactions(&self, message: &Message, width: u16) -> Vec<Line<'static>> {
        let theme = self.theme;
        let mut lines: Vec<Line> = Vec::new();
        for reaction in &message.reactions {
            let is_ours = reaction.by.contains(&Author::User);
            let style = if is_ours { theme.accent.add_modifier(Modifier::UNDERLINED) } else { theme.muted };
            let emoji = span(format!("{} ", reaction.emoji), theme.text);
            let one = Line::from(vec![emoji, span(reaction.by.len().to_string(), style)]);
            let is_last_row = lines.len() == MAX_REACTION_ROWS;
            match lines.last_mut() {
                Some(line) if is_last_row || width_of(line).saturating_add(2 + width_of(&one)) <= width => {
                    line.push_span("  ");
                    line.extend(one.spans);
                }
                _ => lines.push(one),
            }
        }
        lines.into_iter().map(|line| fitted(line, width)).collect()
    }
}
