//! The row of tabs: All and the threads. Every unread message counts somewhere in it.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Line;

use super::OpenChat;
use super::rows::subject_of;
use crate::messaging::model::TopicKey;
use crate::text;
use crate::tui::canvas::{Canvas, fitted, span, take_left, width_of};
use crate::tui::theme::Theme;

const WIDEST_TAB: usize = 18;
const GAP: u16 = 3;

struct Tab {
    thread: Option<TopicKey>,
    label: Line<'static>,
    /// Those of its unread messages that are in no other tab.
    unread: u32,
}

fn with_count(mut label: Line<'static>, count: u32, theme: &Theme) -> Line<'static> {
    label.extend(theme.count(count).into_iter().flat_map(|count| [" ".into(), count]));
    label
}

fn tabs(open: &OpenChat, theme: &Theme) -> Vec<Tab> {
    let current = theme.accent.patch(theme.strong).add_modifier(Modifier::UNDERLINED);
    let all = span(tr!("chats.all"), if open.tab.is_none() { current } else { theme.text });
    let elsewhere = open.chat.unread.saturating_sub(open.threads.iter().map(|thread| thread.unread).sum());
    let mut tabs =
        vec![Tab { thread: None, label: with_count(all.into(), open.chat.unread, theme), unread: elsewhere }];
    for thread in &open.threads {
        let usual = if thread.is_active() { theme.text } else { theme.muted };
        let style = if open.tab == Some(thread.key) { current } else { usual };
        let mut label = Line::from(span(text::cut(&subject_of(thread), WIDEST_TAB), style));
        if !thread.is_active() {
            label.push_span(span(" ✓", theme.muted));
        }
        tabs.push(Tab {
            thread: Some(thread.key),
            label: with_count(label, thread.unread, theme),
            unread: thread.unread,
        });
    }
    tabs
}

/// The arrow for tabs past an edge, with what is unread in them. Empty if there are none.
fn edge(arrow: &str, hidden: &[Tab], theme: &Theme) -> Line<'static> {
    if hidden.is_empty() {
        return Line::default();
    }
    let mut line = with_count(span(arrow, theme.muted).into(), hidden.iter().map(|tab| tab.unread).sum(), theme);
    line.push_span(" ");
    line
}

/// The tabs that fit, starting far enough along for the current one to show.
fn shown(tabs: &[Tab], current: usize, width: u16, theme: &Theme) -> Range<usize> {
    let fits = |shown: Range<usize>| {
        let edges =
            width_of(&edge("‹", &tabs[..shown.start], theme)) + width_of(&edge(" ›", &tabs[shown.end..], theme));
        let labels: usize = tabs[shown].iter().map(|tab| usize::from(width_of(&tab.label) + GAP)).sum();
        labels + usize::from(edges) <= usize::from(width + GAP)
    };
    let first = (0..current).find(|first| fits(*first..current + 1)).unwrap_or(current);
    first..(current + 2..=tabs.len()).rfind(|end| fits(first..*end)).unwrap_or(current + 1)
}

pub fn draw(canvas: &mut Canvas, open: &OpenChat, mut area: Rect) {
    if area.is_empty() {
        return;
    }
    let theme = canvas.theme;
    let tabs = tabs(open, theme);
    let current = tabs.iter().position(|tab| tab.thread == open.tab).unwrap_or(0);
    let shown = shown(&tabs, current, area.width, theme);
    let (before, after) = (&tabs[..shown.start], &tabs[shown.end..]);
    let left = edge("‹", before, theme);
    let right = edge(" ›", after, theme);
    let left_area = take_left(&mut area, width_of(&left));
    let middle_width = area.width.saturating_sub(width_of(&right));
    let mut middle = take_left(&mut area, middle_width);

    let mut put = |area: Rect, label: &Line<'static>, tab: Option<&Tab>| {
        canvas.line(area, &fitted(label.clone(), area.width));
        if let Some(thread) = tab.map(|tab| tab.thread) {
            canvas.on_click(area, move |app| app.show_tab(thread));
        }
    };
    // An arrow leads to the nearest tab with something unread, or else just to the nearest.
    put(left_area, &left, before.iter().rfind(|tab| tab.unread > 0).or(before.last()));
    put(area, &right, after.iter().find(|tab| tab.unread > 0).or(after.first()));
    for tab in &tabs[shown] {
        put(take_left(&mut middle, width_of(&tab.label) + GAP), &tab.label, Some(tab));
    }
}
