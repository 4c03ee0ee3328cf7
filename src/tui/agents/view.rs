//! Drawing the Agents view. It only reads.

use chrono::Local;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::narrowing::label_of;
use super::{Pane, Setting};
use crate::api::{ApprovalState, Caller, Grant};
use crate::client::rights::{ActivityLine, RightsView};
use crate::profile::database::Outcome;
use crate::text::{self, dates};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, fitted, row, span, spread, take_left, take_top, wrapped};
use crate::tui::dialog::Tone;
use crate::tui::mouse::span_areas;
use crate::tui::theme::Theme;

const NARROWEST_FOR_TWO_COLUMNS: u16 = 64;
const ROWS_OF_AN_AGENT: u16 = 2;
const LOWEST_ACTIVITY: u16 = 5;
const WIDEST_INTRODUCTION: u16 = 62;
const TIME_CELLS: usize = 7;

pub fn draw(canvas: &mut Canvas, app: &App, mut area: Rect) {
    let state = &app.agents;
    let Some(agent) = state.agent() else { return draw_first_steps(canvas, app, area) };
    if area.width >= NARROWEST_FOR_TWO_COLUMNS {
        let width = (area.width / 3).min(36);
        draw_agents(canvas, app, take_left(&mut area, width));
    } else if state.pane == Pane::Agents {
        return draw_agents(canvas, app, area);
    }
    let rows = rights_rows(app, agent, area.width.saturating_sub(2));
    let height = cells(rows.len() + 2);
    if area.height.saturating_sub(height) >= LOWEST_ACTIVITY {
        draw_rights(canvas, app, agent, &rows, take_top(&mut area, height));
    } else if state.pane != Pane::Activity {
        return draw_rights(canvas, app, agent, &rows, area);
    }
    draw_activity(canvas, app, area);
}

fn draw_first_steps(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let inner = canvas.panel(area, span(tr!("view.agents"), theme.strong), true).inner(Margin::new(2, 0));
    if app.agents.agents.is_none() {
        return;
    }
    let width = inner.width.min(WIDEST_INTRODUCTION);
    let mut lines = wrapped(&tr!("agents.none"), width, theme.strong);
    lines.push(Line::default());
    lines.extend(wrapped(&tr!("agents.what"), width, theme.muted));
    for (how, command) in [
        (key!("agents.by_mcp"), "ocean-chat mcp --print-config"),
        (key!("agents.by_gateway"), "ocean-chat gateway token --name NAME"),
        (key!("agents.by_command"), "OCEAN_CHAT_AGENT=NAME ocean-chat …"),
    ] {
        lines.push(Line::default());
        lines.extend(wrapped(&tr!(how), width, theme.text));
        lines.extend(wrapped(command, width, theme.accent));
    }
    canvas.centre(inner, &lines);
}

fn draw_agents(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let state = &app.agents;
    let has_focus = state.pane == Pane::Agents;
    let mut inner = canvas.panel(area, span(tr!("view.agents"), theme.strong), has_focus);
    let selected = state.agent_index();
    let shown = usize::from(inner.height / ROWS_OF_AN_AGENT).max(1);
    let first = canvas.scrolled(area, selected, state.agents().len(), shown);
    for (index, agent) in state.agents().iter().enumerate().skip(first).take(shown) {
        let rows = take_top(&mut inner, ROWS_OF_AN_AGENT);
        canvas.lines(rows, &agent_lines(agent, index == selected, rows.width, theme));
        canvas.on_click(rows, move |app| app.agents.select_agent(index));
        if index == selected && has_focus {
            canvas.buffer.set_style(rows, theme.selection);
        }
    }
}

fn agent_lines(agent: &RightsView, is_selected: bool, width: u16, theme: &Theme) -> [Line<'static>; 2] {
    let pointer = theme.pointer(is_selected);
    let name = agent.name.strip_prefix(Caller::WORKFLOW).unwrap_or(&agent.name);
    let (light, name) = match agent {
        RightsView { admin: true, .. } => (span("▲ ", theme.warning), span(name, theme.strong)),
        RightsView { revoked: true, .. } => (span("○ ", theme.muted), span(name, theme.muted)),
        _ => (span("● ", theme.success), span(name, theme.strong)),
    };
    let waiting = theme.count(cells(agent.waiting).into()).unwrap_or_default();
    let mut about = Vec::new();
    about.extend(agent.revoked.then(|| tr!("rights.brief.revoked")));
    about.extend(
        ((agent.read_only || agent.started_read_only) && !agent.revoked).then(|| tr!("rights.brief.read_only")),
    );
    about.push(kind(agent));
    [
        spread(vec![pointer.clone(), light, name], vec![waiting, " ".into()], width),
        fitted(vec![pointer, "  ".into(), span(about.join(" · "), theme.muted)], width),
    ]
}

/// How it comes in.
fn kind(agent: &RightsView) -> String {
    match agent {
        _ if agent.name.starts_with(Caller::WORKFLOW) => tr!("agents.workflow"),
        RightsView { admin: true, .. } => tr!("agents.admin_token"),
        RightsView { tokens: 1.., .. } => tr!("agents.tokens", count = agent.tokens),
        RightsView { registered: true, .. } => tr!("agents.registered"),
        _ => tr!("agents.by_name"),
    }
}

/// Each line of the pane, with its setting if it is one.
fn rights_rows(app: &App, agent: &RightsView, width: u16) -> Vec<(Option<Setting>, Line<'static>)> {
    let theme = &app.theme;
    let notes = [
        (agent.admin, key!("agents.admin_note")),
        (agent.revoked, key!("agents.revoked_note")),
        (!agent.reads_messages, key!("agents.no_reading_note")),
        (!agent.sends_messages, key!("agents.no_sending_note")),
    ];
    let mut rows = Vec::new();
    for (_, note) in notes.into_iter().filter(|(applies, _)| *applies) {
        for mut line in Tone::Warning.lines(&tr!(note), width.saturating_sub(2), theme) {
            line.spans.insert(0, " ".into());
            rows.push((None, line));
        }
    }
    let started_read_only = agent.started_read_only.then(|| tr!("rights.brief.started_read_only"));
    for limit in started_read_only.into_iter().chain(agent.limits_from_elsewhere()) {
        rows.push((None, fitted(span(format!(" {}", text::inert_line(&limit)), theme.muted), width)));
    }
    let selected = app.agents.setting_index();
    for (index, setting) in app.agents.settings().into_iter().enumerate() {
        if setting == Setting::Grant(Grant::Strangers) {
            let heading = if agent.read_only { key!("agents.grants_idle") } else { key!("agents.grants") };
            rows.push((None, fitted(span(format!(" {}", tr!(heading)), theme.muted), width)));
        }
        let pointer = theme.pointer(index == selected && app.agents.pane == Pane::Rights);
        let line: Vec<_> = std::iter::once(pointer).chain(setting_spans(agent, setting, theme)).collect();
        rows.push((Some(setting), fitted(line, width)));
    }
    rows
}

fn setting_spans(agent: &RightsView, setting: Setting, theme: &Theme) -> [Span<'static>; 2] {
    let tick = |is_on| if is_on { span("[✓] ", theme.accent) } else { span("[ ] ", theme.muted) };
    match setting {
        Setting::Waiting => {
            [span(" ▸  ", theme.warning), span(tr!("agents.waiting", count = agent.waiting), theme.warning)]
        }
        Setting::ReadOnly => [tick(agent.read_only), span(tr!("agents.read_only"), theme.text)],
        Setting::Sees => {
            let words = match agent.only_names.as_deref() {
                None => tr!("agents.sees_everyone"),
                Some([]) => tr!("agents.sees_nobody"),
                Some(names) => {
                    let labels: Vec<_> = names.iter().map(|name| label_of(name)).collect();
                    tr!("agents.sees_only", names = labels.join(&tr!("group.comma")))
                }
            };
            [span(" ▸  ", theme.accent), span(words, theme.text)]
        }
        Setting::Grant(grant) => {
            let style = if agent.read_only { theme.muted } else { theme.text };
            [tick(agent.grants.contains(&grant)), span(tr!(grant.description()), style)]
        }
    }
}

fn draw_rights(canvas: &mut Canvas, app: &App, agent: &RightsView, rows: &[(Option<Setting>, Line)], area: Rect) {
    let theme = canvas.theme;
    let has_focus = app.agents.pane == Pane::Rights;
    let inner = canvas.panel(area, span(tr!("agents.may", agent = agent.name), theme.strong), has_focus);
    canvas.on_click(area, |app| app.agents.pane = Pane::Rights);
    draw_buttons(canvas, app, row(area, area.height.saturating_sub(1)));
    let setting = app.agents.settings().get(app.agents.setting_index()).copied();
    let selected = rows.iter().position(|(it, _)| it.is_some() && *it == setting);
    let first = canvas.scrolled(area, selected.unwrap_or(0), rows.len(), inner.height.into());
    for (place, (index, (setting, line))) in (0..inner.height).zip(rows.iter().enumerate().skip(first)) {
        canvas.line(row(inner, place), line);
        if let Some(setting) = *setting {
            canvas.on_click(row(inner, place), move |app| {
                app.agents.pane = Pane::Rights;
                app.agents.setting = setting;
                app.perform(Action::ChangeRight);
            });
        }
        if has_focus && selected == Some(index) {
            canvas.buffer.set_style(row(inner, place), theme.selection);
        }
    }
}

/// In the pane's bottom edge, where the mouse can reach them.
fn draw_buttons(canvas: &mut Canvas, app: &App, edge: Rect) {
    let buttons = [(Action::RevokeAgent, key!("agents.revoke")), (Action::ResetAgent, key!("agents.reset"))];
    let buttons: Vec<_> = buttons.into_iter().filter(|(action, _)| app.can(*action)).collect();
    let line: Line =
        buttons.iter().map(|(_, label)| span(format!(" {}… ", tr!(*label)), canvas.theme.accent)).collect();
    let area = edge.inner(Margin::new(1, 0));
    canvas.line(area, &line);
    for ((place, _), (action, _)) in span_areas(&line, area).zip(buttons) {
        canvas.on_click(place, move |app| app.perform(action));
    }
}

fn draw_activity(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let state = &app.agents;
    let has_focus = state.pane == Pane::Activity;
    let inner = canvas.panel(area, span(tr!("agents.activity"), theme.strong), has_focus);
    canvas.on_click(area, |app| app.agents.pane = Pane::Activity);
    let Some(lines) = state.activity() else { return };
    if lines.is_empty() {
        let inner = inner.inner(Margin::new(1, 0));
        return canvas.lines(inner, &wrapped(&tr!("agents.no_activity"), inner.width, theme.muted));
    }
    let first = canvas.scrolled(area, state.entry_index, lines.len(), inner.height.into());
    for (place, (index, line)) in (0..inner.height).zip(lines.iter().enumerate().skip(first)) {
        let is_selected = has_focus && index == state.entry_index;
        canvas.line(row(inner, place), &activity_line(app, line, is_selected, inner.width));
        canvas.on_click(row(inner, place), move |app| {
            app.agents.pane = Pane::Activity;
            app.agents.entry_index = index;
            if is_selected {
                app.perform(Action::ShowActivity);
            }
        });
        if is_selected {
            canvas.buffer.set_style(row(inner, place), theme.selection);
        }
    }
}

fn activity_line(app: &App, line: &ActivityLine, is_selected: bool, width: u16) -> Line<'static> {
    let theme = &app.theme;
    let at = dates::brief(line.at.with_timezone(&Local).naive_local(), app.now.local.date_naive());
    let (mark, word) = verdict(line, theme);
    let time = span(text::pad(&format!("{at} "), TIME_CELLS), theme.muted);
    let left = vec![theme.pointer(is_selected), time, mark, " ".into(), span(&line.what, theme.text)];
    let is_plain = line.outcome == Outcome::Done && line.answer.is_none();
    spread(left, if is_plain { Vec::new() } else { vec![word, " ".into()] }, width)
}

/// What came of it, as a mark and as a word.
pub fn verdict(line: &ActivityLine, theme: &Theme) -> (Span<'static>, Span<'static>) {
    let (mark, style) = match (line.answer, line.outcome) {
        (Some(ApprovalState::Approved), _) | (None, Outcome::Done) => ("✓", theme.success),
        (Some(ApprovalState::Failed), _) | (None, Outcome::Failed | Outcome::Refused) => ("✗", theme.danger),
        (Some(_), _) => ("–", theme.muted),
        (None, Outcome::Asked) => ("?", theme.warning),
    };
    let word = match (line.answer, line.outcome) {
        (Some(answer), _) => answer.label(),
        // In Chinese the log's own word is also that for the user's no.
        (None, Outcome::Refused) => tr!("agents.refused"),
        (None, outcome) => outcome.label(),
    };
    (span(mark, style), span(word, style))
}
