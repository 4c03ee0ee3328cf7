//! An agent asks for something outside the market. Enter alone approves nothing.

use std::collections::HashMap;
use std::sync::Arc;

use ratatui::text::Line;

use crate::api::event::{Event, LogEntry};
use crate::client::approvals::{self, ApprovalView};
use crate::error::Result;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::canvas::{span, wrapped};
use crate::tui::dialog::{Choice, Tone};
use crate::tui::review::{Kind, Review};
use crate::tui::theme::Theme;

const WIDTH: u16 = 74;
/// Longer words say how long they are, since their end may be out of sight.
const ROWS_AT_A_GLANCE: usize = 5;

/// The agents take turns, so that one with hundreds of requests does not bury another's.
pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let waiting = approvals::own_waiting(cx)?;
    let mut ids = HashMap::<String, Vec<String>>::new();
    let mut turns = Vec::new();
    for approval in &waiting {
        let of_agent = ids.entry(approval.agent.to_ascii_lowercase()).or_default();
        turns.push(of_agent.len());
        of_agent.push(approval.id.clone());
    }
    let ids = Arc::new(ids);
    let mut waiting: Vec<_> = turns.into_iter().zip(waiting).collect();
    waiting.sort_by_key(|(turn, _)| *turn);
    let review = |(_, approval): (usize, ApprovalView)| {
        let ids = ids.clone();
        let id = approval.id.clone();
        let agent = approval.agent.clone();
        let open = move |app: &mut App| {
            let of_agent = ids.get(&approval.agent.to_ascii_lowercase()).cloned().unwrap_or_default();
            ask(app, &approval, of_agent);
        };
        Review::new(Kind::Approval, id, open).asked_by(&agent)
    };
    Ok(waiting.into_iter().map(review).collect())
}

/// `of_agent` are the ids of all its requests.
fn ask(app: &mut App, approval: &ApprovalView, of_agent: Vec<String>) {
    let summary = approval.summary.clone().unwrap_or_default();
    let headline = summary.lines().next().unwrap_or_default().to_owned();
    let ApprovalView { id, agent, .. } = approval;
    let mut dialog = Choice::new(approval.headline(), move |width, theme| body(&summary, width, theme))
        .wide(WIDTH)
        .button(tr!("trade.approve"), None, approve(id.clone(), headline))
        .button(tr!("trade.dismiss"), Some('x'), dismiss(id.clone()));
    if of_agent.len() > 1 {
        let agent = agent.clone();
        let label = tr!("approving.dismiss_all", count = of_agent.len());
        dialog = dialog.button_over(label, None, move |app| ask_to_dismiss_all(app, &agent, of_agent.clone()));
    }
    let agent = agent.clone();
    let show_agent = move |app: &mut App| {
        app.leave_queue();
        app.show_agent(agent);
    };
    let id = id.clone();
    let answered_elsewhere = move |entry: &LogEntry| match &entry.event {
        Event::ApprovalAnswered(answer) if answer.id == id => {
            Some(tr!("approving.answered_elsewhere", state = answer.state.label()))
        }
        _ => None,
    };
    let dialog = dialog.button(tr!("approving.show_agent"), None, show_agent).or_by_default(tr!("review.later"));
    app.open(dialog.until_told(answered_elsewhere, |_| ()));
}

/// Our own lines, and then the agent's words behind a bar on every row, so that none of them can pass for ours.
fn body(summary: &str, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let (ours, theirs) = summary.split_once("\n\n").unwrap_or((summary, ""));
    let (headline, details) = ours.split_once('\n').unwrap_or((ours, ""));
    let mut lines = wrapped(headline, width, theme.strong);
    lines.extend(details.lines().flat_map(|detail| wrapped(detail, width, theme.text)));
    if theirs.is_empty() {
        return lines;
    }
    let rows = wrapped(theirs, width.saturating_sub(2).max(1), theme.text);
    let caption = match rows.len() {
        ..=ROWS_AT_A_GLANCE => tr!("approving.words"),
        count => tr!("approving.long_words", count = count),
    };
    lines.push(Line::default());
    lines.extend(wrapped(&caption, width, theme.muted));
    for mut row in rows {
        row.spans.insert(0, span("┃ ", theme.accent));
        lines.push(row);
    }
    lines
}

/// It may wait for the server, and the queue goes on only once the outcome is known.
fn approve(id: String, headline: String) -> impl FnOnce(&mut App) {
    move |app| {
        app.background_first(
            move |cx| approvals::approve(cx, &id),
            move |app, outcome| match outcome {
                Ok(_) => app.show_toast(tr!("approving.approved", what = headline)),
                Err(error) => tell_failure(app, headline, error.to_string()),
            },
        );
    }
}

/// A notice could lie beneath the next request's dialog, and the user would take this one for done.
fn tell_failure(app: &mut App, headline: String, reason: String) {
    app.drop_keys_typed_ahead();
    let body = move |width, theme: &Theme| {
        [wrapped(&headline, width, theme.text), vec![Line::default()], Tone::Warning.lines(&reason, width, theme)]
            .concat()
    };
    app.open(Choice::new(tr!("approving.failed"), body).wide(WIDTH).button(tr!("dialog.close_button"), None, |_| ()));
}

fn dismiss(id: String) -> impl FnOnce(&mut App) {
    move |app| {
        app.work_first(
            move |cx| approvals::dismiss(cx, &id),
            |app, outcome| match outcome {
                Ok(_) => app.show_toast(tr!("approval.dismissed")),
                Err(error) => app.show_error(&error),
            },
        );
    }
}

/// Only those that were counted are dismissed, and none that has come since.
fn ask_to_dismiss_all(app: &mut App, agent: &str, ids: Vec<String>) {
    let question = tr!("approving.dismiss_all_question", count = ids.len(), agent = agent);
    let title = tr!("approving.dismiss_all", count = ids.len());
    let dismiss_all = move |app: &mut App| {
        // The request that lies beneath is one of them.
        app.dialogs.pop();
        app.work_first(
            move |cx| approvals::dismiss_own(cx, &ids),
            |app, outcome| match outcome {
                Ok(count) => app.show_toast(tr!("approving.dismissed_all", count = count)),
                Err(error) => app.show_error(&error),
            },
        );
    };
    let dialog = Choice::new(title, move |width, theme| wrapped(&question, width, theme.text));
    app.open(dialog.button(tr!("trade.dismiss"), Some('y'), dismiss_all).or_by_default(tr!("dialog.cancel_button")));
}
