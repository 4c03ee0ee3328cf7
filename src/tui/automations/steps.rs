//! A run's steps as lines: briefly for the pane, and in full for a dialog.

use chrono::TimeDelta;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use serde_json::Value;

use super::loading::{RunDetail, State, StepLine};
use crate::i18n::Key;
use crate::text;
use crate::tui::canvas::{cells, span, spread, wrapped};
use crate::tui::theme::Theme;

const MAX_ROWS_OF_A_RESULT: usize = 6;
/// A result may be a megabyte, and the pane is wrapped for every frame.
pub const BRIEF_CHARACTERS: usize = 800;
const FULL_CHARACTERS: usize = 20_000;

pub fn mark(state: State, theme: &Theme) -> Span<'static> {
    match state {
        State::Waiting => span("◌", theme.muted),
        State::Running => span("◌", theme.accent),
        State::Skipped | State::Cancelled => span("–", theme.muted),
        State::Done => span("✓", theme.success),
        State::Failed => span("✗", theme.danger),
    }
}

/// How long it took, or else its state in a word.
pub fn aside(state: State, took: Option<TimeDelta>, theme: &Theme) -> Span<'static> {
    match (state, took.map(|it| it.num_milliseconds().max(0))) {
        (State::Waiting, _) => span(tr!("automations.waiting"), theme.muted),
        (State::Running, _) => span(tr!("automations.running"), theme.accent),
        (State::Skipped, _) => span(tr!("automations.skipped"), theme.muted),
        (State::Cancelled, _) => span(tr!("automations.cancelled"), theme.muted),
        (State::Failed, _) => span(tr!("automations.failed"), theme.danger),
        (State::Done, Some(took @ ..1_000)) => span(format!("{took} ms"), theme.muted),
        (State::Done, Some(took)) => span(format!("{}.{} s", took / 1_000, took % 1_000 / 100), theme.muted),
        (State::Done, None) => Span::default(),
    }
}

/// What a person would read of a result: its words if it has any, else its fields.
pub fn gist(result: &Value) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let words = [&result["text"], &result["output"], &result["message"]["text"]].into_iter().find_map(Value::as_str);
    let gist = match (words.filter(|it| !it.is_empty()), result) {
        (Some(words), _) => words.to_owned(),
        (None, Value::Object(fields)) => {
            fields.iter().map(|(key, value)| format!("{key}: {}", plain(value))).collect::<Vec<_>>().join("\n")
        }
        (None, Value::Null) => String::new(),
        (None, other) => plain(other),
    };
    start_of(&gist, BRIEF_CHARACTERS)
}

pub fn start_of(text: &str, characters: usize) -> String {
    text.chars().take(characters).chain(text.chars().nth(characters).map(|_| '…')).collect()
}

fn indent(step: &StepLine) -> String {
    "  ".repeat(step.depth.min(4))
}

fn heading(step: &StepLine, width: u16, theme: &Theme) -> Line<'static> {
    let style = if matches!(step.state, State::Waiting | State::Skipped | State::Cancelled) {
        theme.muted
    } else {
        theme.strong
    };
    let attempts = (step.attempts > 1).then(|| tr!("automations.attempts", count = step.attempts));
    let left = vec![
        indent(step).into(),
        mark(step.state, theme),
        span(format!(" {}", step.title), style),
        span(attempts.map(|it| format!(" · {it}")).unwrap_or_default(), theme.warning),
    ];
    spread(left, aside(step.state, step.took, theme), width)
}

fn beneath(margin: &str, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let mut lines = wrapped(text, width.saturating_sub(cells(margin.len())), style);
    lines.retain(|_| !text.is_empty());
    for line in &mut lines {
        line.spans.insert(0, margin.to_owned().into());
    }
    lines
}

fn gist_lines(step: &StepLine, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let style = match step.state {
        _ if step.error.is_some() => theme.danger,
        State::Skipped => theme.muted,
        _ => theme.text,
    };
    beneath(&(indent(step) + "  "), &step.gist, width, style)
}

/// The lines for a pane of this size, and the row of the step that failed or is under way.
pub fn summary(run: &RunDetail, width: u16, height: u16, theme: &Theme) -> (Vec<Line<'static>>, usize) {
    let gists: Vec<_> = run.steps.iter().map(|step| gist_lines(step, width, theme)).collect();
    // Results share the room that is left, and an error never gives way.
    let kept = |step: &StepLine, share| if step.error.is_some() { MAX_ROWS_OF_A_RESULT } else { share };
    let needed = |share| -> usize {
        run.steps.iter().zip(&gists).map(|(step, rows)| 1 + rows.len().min(kept(step, share))).sum()
    };
    let share = (1..=MAX_ROWS_OF_A_RESULT).rfind(|share| needed(*share) <= height.into()).unwrap_or(1);
    let mut lines = Vec::new();
    let mut pressing = 0;
    for (step, mut rows) in run.steps.iter().zip(gists) {
        if matches!(step.state, State::Failed | State::Running) {
            pressing = lines.len();
        }
        lines.push(heading(step, width, theme));
        if !rows.split_off(rows.len().min(kept(step, share))).is_empty()
            && let Some(last) = rows.last_mut().and_then(|row| row.spans.last_mut())
        {
            let room = usize::from(width).saturating_sub(indent(step).len() + 2);
            last.content = text::cut(&format!("{}…", last.content), room).into_owned().into();
        }
        lines.extend(rows);
    }
    lines.extend(beneath("", run.error.as_deref().unwrap_or_default(), width, theme.danger));
    (lines, pressing)
}

/// Each step with its input and result, and then the event.
pub fn in_full(run: &RunDetail, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let field = |margin: &str, label: Key, value: &Value| {
        let text = start_of(&format!("{value:#}"), FULL_CHARACTERS);
        let mut lines = beneath(margin, &tr!(label), width, theme.muted);
        lines.extend(beneath(margin, &text, width, theme.text));
        lines.retain(|_| !value.is_null());
        lines
    };
    let mut lines = beneath("", run.error.as_deref().unwrap_or_default(), width, theme.danger);
    for step in &run.steps {
        let margin = indent(step) + "  ";
        lines.push(heading(step, width, theme));
        lines.extend(beneath(&margin, step.error.as_deref().unwrap_or_default(), width, theme.danger));
        if step.state == State::Skipped {
            lines.extend(gist_lines(step, width, theme));
        }
        lines.extend(field(&margin, key!("automations.input"), &step.input));
        lines.extend(field(&margin, key!("automations.result"), &step.result));
        lines.push(Line::default());
    }
    lines.extend(field("", key!("automations.event"), &run.event));
    lines
}
