//! Drawing the Automations view. It only reads.

use chrono::Local;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::loading::{RunLine, WorkflowEntry};
use super::steps;
use crate::language::when;
use crate::text::dates;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, fitted, row, span, spread, take_left, take_top, wrapped};

const NARROWEST_FOR_TWO_COLUMNS: u16 = 64;
const ROWS_OF_A_WORKFLOW: u16 = 2;
const WIDEST_INTRODUCTION: u16 = 60;

pub fn draw(canvas: &mut Canvas, app: &App, mut area: Rect) {
    let state = &app.automations;
    if state.workflows().is_empty() {
        return draw_first_steps(canvas, app, area);
    }
    if area.width >= NARROWEST_FOR_TWO_COLUMNS {
        let width = (area.width * 2 / 5).min(48);
        draw_workflows(canvas, app, take_left(&mut area, width));
    } else if !state.is_in_runs {
        return draw_workflows(canvas, app, area);
    }
    if state.detail.is_none() {
        return draw_runs(canvas, app, area);
    }
    let rows = cells(state.runs.len() + 2).min(area.height / 3).max(3);
    draw_runs(canvas, app, take_top(&mut area, rows));
    draw_steps(canvas, app, area);
}

fn draw_first_steps(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let inner = canvas.panel(area, span(tr!("view.automations"), theme.strong), true).inner(Margin::new(2, 0));
    if app.automations.workflows.is_none() {
        return;
    }
    let width = inner.width.min(WIDEST_INTRODUCTION);
    let mut lines = wrapped(&tr!("automations.none"), width, theme.strong);
    lines.push(Line::default());
    lines.extend(wrapped(&tr!("automations.what"), width, theme.muted));
    lines.push(Line::default());
    lines.extend(wrapped(&tr!("automations.try", key = app.key_name(Action::AddExample)), width, theme.accent));
    lines.extend(wrapped(&tr!("automations.own"), width, theme.muted));
    canvas.centre(inner, &lines);
}

fn draw_workflows(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let state = &app.automations;
    let mut inner = canvas.panel(area, span(tr!("automations.workflows"), theme.strong), !state.is_in_runs);
    let selected = state.workflow_index();
    let shown = usize::from(inner.height / ROWS_OF_A_WORKFLOW).max(1);
    let first = canvas.scrolled(area, selected, state.workflows().len(), shown);
    for (index, workflow) in state.workflows().iter().enumerate().skip(first).take(shown) {
        let rows = take_top(&mut inner, ROWS_OF_A_WORKFLOW);
        canvas.lines(rows, &workflow_lines(app, workflow, index == selected, rows.width));
        canvas.on_click(rows, move |app| app.automations.select_workflow(index));
        if index == selected && !state.is_in_runs {
            canvas.buffer.set_style(rows, theme.selection);
        }
    }
}

fn workflow_lines(app: &App, workflow: &WorkflowEntry, is_selected: bool, width: u16) -> [Line<'static>; 2] {
    let theme = &app.theme;
    let pointer = app.theme.pointer(is_selected);
    let is_enabled = workflow.is_enabled != Some(false);
    let (light, name) = if is_enabled {
        (span("● ", theme.success), span(&workflow.name, theme.strong))
    } else {
        (span("○ ", theme.muted), span(&workflow.name, theme.muted))
    };
    let aside = match workflow.last_run {
        _ if !is_enabled => span(tr!("automations.off"), theme.muted),
        last => last.map(|state| steps::mark(state, theme)).unwrap_or_default(),
    };
    [
        spread(vec![pointer.clone(), light, name], vec![aside, " ".into()], width),
        fitted(vec![pointer, "  ".into(), span(trigger(app, workflow), theme.muted)], width),
    ]
}

fn trigger(app: &App, workflow: &WorkflowEntry) -> String {
    let next = workflow.next.map(|at| when::show(&at.with_timezone(&Local).fixed_offset(), &app.now.local));
    let next = next.map(|time| tr!("automations.next", time = time));
    let names = workflow.event_types.join(", ");
    let event = (!names.is_empty()).then(|| tr!("automations.on_event", name = names));
    event.into_iter().chain(next.or(workflow.schedule.clone())).collect::<Vec<_>>().join(" · ")
}

fn draw_runs(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let state = &app.automations;
    let inner = canvas.panel(area, span(tr!("automations.runs"), theme.strong), state.is_in_runs);
    if let Some(workflow) = state.workflow()
        && state.runs.is_empty()
    {
        let inner = inner.inner(Margin::new(1, 0));
        let mut lines = wrapped(&tr!("automations.no_runs"), inner.width, theme.strong);
        lines.push(Line::default());
        lines.extend(wrapped(&workflow.description, inner.width, theme.muted));
        return canvas.lines(inner, &lines);
    }
    let selected = state.run_index();
    let first = canvas.scrolled(area, selected, state.runs.len(), inner.height.into());
    for (place, (index, run)) in (0..inner.height).zip(state.runs.iter().enumerate().skip(first)) {
        canvas.line(row(inner, place), &run_line(app, run, index == selected, inner.width));
        canvas.on_click(row(inner, place), move |app| app.automations.select_run(index));
        if index == selected && state.is_in_runs {
            canvas.buffer.set_style(row(inner, place), theme.selection);
        }
    }
}

fn run_line(app: &App, run: &RunLine, is_selected: bool, width: u16) -> Line<'static> {
    let theme = &app.theme;
    let at = run.at.with_timezone(&Local);
    let when = format!(" {} {}  ", dates::day(at.date_naive(), app.now.local.date_naive()), at.format("%H:%M:%S"));
    let left = vec![
        theme.pointer(is_selected),
        steps::mark(run.state, theme),
        span(when, theme.text),
        span(&run.event_type, theme.muted),
    ];
    spread(left, vec![steps::aside(run.state, run.took, theme), " ".into()], width)
}

fn draw_steps(canvas: &mut Canvas, app: &App, area: Rect) {
    let Some(detail) = &app.automations.detail else { return };
    let theme = canvas.theme;
    let inner = canvas.panel(area, span(tr!("automations.steps"), theme.strong), false).inner(Margin::new(1, 0));
    let (lines, pressing) = steps::summary(detail, inner.width, inner.height, theme);
    let hidden = lines.len().saturating_sub(inner.height.into());
    let first = pressing.saturating_sub(usize::from(inner.height / 3)).min(hidden);
    canvas.lines(inner, lines.iter().skip(first));
    canvas.on_click(inner, App::show_run);
    if hidden > 0 {
        canvas.mark_more(area, tr!("automations.see_all", key = app.key_name(Action::ShowRun)));
    }
}
