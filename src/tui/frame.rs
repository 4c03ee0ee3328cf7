//! What surrounds every view: the top bar, the banner, the hint line and the dialogs.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::action::Action;
use super::app::App;
use super::canvas::{Canvas, cells, fitted, span, spread, take_bottom, take_top, width_of, wrapped};
use super::prompt;
use super::view::{self, Tabs, View};
use crate::i18n::Key;
use crate::messaging::Link;
use crate::text;

const SMALLEST: (u16, u16) = (24, 10);
const NARROWEST_FOR_A_FULL_BADGE: u16 = 76;
const MAX_BANNER_ROWS: usize = 4;
const MOST_REMINDERS: usize = 2;

pub fn is_too_small(area: Rect) -> bool {
    area.width < SMALLEST.0 || area.height < SMALLEST.1
}

/// The area between the banner and the hint line.
pub fn body(app: &App) -> Rect {
    let mut area = app.size;
    take_top(&mut area, 1 + cells(banner(app).len()));
    take_bottom(&mut area, 1);
    area
}

pub fn draw_too_small(canvas: &mut Canvas) {
    let area = canvas.area();
    canvas.centre(
        area,
        &wrapped(&tr!("frame.too_small", columns = SMALLEST.0, rows = SMALLEST.1), area.width, canvas.theme.warning),
    );
}

pub fn draw(canvas: &mut Canvas, app: &App) {
    let mut area = canvas.area();
    if is_too_small(area) {
        return draw_too_small(canvas);
    }
    let banner = banner(app);
    draw_top_bar(canvas, app, take_top(&mut area, 1));
    canvas.lines(take_top(&mut area, cells(banner.len())), &banner);
    canvas.line(take_bottom(&mut area, 1), &hint_line(app));
    view::draw(canvas, app, area);
    for dialog in &app.dialogs {
        dialog.draw(canvas, app);
    }
    if let Some(dialog) = &app.prompt {
        prompt::draw(canvas, app, dialog);
    }
    app.keep_regions(canvas);
}

fn draw_top_bar(canvas: &mut Canvas, app: &App, area: Rect) {
    let bar = top_bar(app);
    canvas.line(area, &bar);
    let badge = tr!("review.badge", count = app.reviews.waiting.len());
    let names = view::names(app);
    let today = app.now.local.date_naive();
    for (place, words) in super::mouse::span_areas(&bar, area) {
        if words == badge {
            canvas.on_click(place, App::review_next);
        } else if words == failure_badge(app) {
            canvas.on_click(place, |app| app.show_view(View::Automations));
        } else if app.meetings.next.as_ref().is_some_and(|it| it.wordings(today).iter().any(|it| it == words)) {
            canvas.on_click(place, |app| app.show_view(View::Meetings));
        } else if let Some(&(view, _)) = names.iter().find(|(_, name)| name == words) {
            canvas.on_click(place, move |app| app.show_view(view));
        }
    }
}

fn failure_badge(app: &App) -> String {
    match app.size.width {
        NARROWEST_FOR_A_FULL_BADGE.. => tr!("automations.badge", count = app.automations.failures),
        _ => format!("✗ {}", app.automations.failures),
    }
}

/// The fullest bar that fits. The tabs, the badge and the connection stay longest.
fn top_bar(app: &App) -> Line<'static> {
    let name = Some("Ocean Chat");
    let demo = key!("frame.demo");
    let short_demo = key!("frame.demo_short");
    let bar = |(name, demo, tabs, with_me)| (title_and_tabs(app, name, demo, tabs), status(app, with_me, None));
    let fullest_first = [
        (name, demo, Tabs::All, true),
        (name, demo, Tabs::All, false),
        (None, demo, Tabs::All, false),
        (None, short_demo, Tabs::All, false),
        (None, short_demo, Tabs::WithoutDirectory, false),
        (None, short_demo, Tabs::Counting, false),
        (name, short_demo, Tabs::One, false),
    ];
    let fits = |(left, right): &(Line, Line)| width_of(left) + width_of(right) + 2 <= app.size.width;
    let plain = fullest_first.into_iter().find(|it| fits(&bar(*it))).unwrap_or((None, short_demo, Tabs::One, false));
    let (name, demo, tabs, _) = plain;
    // The next meeting displaces the user's own name. Rather than go, it also displaces the program's and the
    // directory's tab, and while the badge takes its room that of the contacts.
    let mut around_next = vec![(name, tabs), (None, tabs)];
    if tabs == Tabs::All {
        around_next.push((None, Tabs::WithoutDirectory));
    }
    if matches!(tabs, Tabs::All | Tabs::WithoutDirectory) && !app.reviews.waiting.is_empty() {
        around_next.push((None, Tabs::Counting));
    }
    let wordings = app.meetings.next.as_ref().map(|next| next.wordings(app.now.local.date_naive()));
    let mut with_next = around_next.into_iter().flat_map(|(name, tabs)| {
        let rights = wordings.iter().flatten().flat_map(|words| [true, false].map(|me| status(app, me, Some(words))));
        rights.map(move |right| (title_and_tabs(app, name, demo, tabs), right))
    });
    let (left, right) = with_next.find(fits).unwrap_or_else(|| bar(plain));
    spread(left, right, app.size.width)
}

fn status(app: &App, with_me: bool, next_meeting: Option<&str>) -> Line<'static> {
    let theme = &app.theme;
    let (mark, key, style) = match app.link {
        Link::Connecting => ("◌", key!("link.connecting"), theme.muted),
        Link::Online => ("●", key!("link.online"), theme.success),
        Link::Offline(_) => ("○", key!("link.offline"), theme.warning),
        Link::Limited(_) => ("○", key!("link.limited"), theme.warning),
        Link::KeyRefused => ("✗", key!("link.key_refused"), theme.danger),
        Link::Trouble(_) => ("✗", key!("link.trouble"), theme.danger),
    };
    let mut right = Line::default();
    if app.automations.failures > 0 {
        right.extend([span(failure_badge(app), theme.danger.patch(theme.strong)), span(" · ", theme.muted)]);
    }
    let waiting = app.reviews.waiting.len();
    if waiting > 0 {
        right.push_span(span(tr!("review.badge", count = waiting), theme.warning.patch(theme.strong)));
        right.push_span(span(format!(" {} · ", app.key_name(Action::Review)), theme.muted));
    } else if with_me {
        let name = text::cut(&app.identity.name, 16);
        right.push_span(span(format!("{name} {} · ", app.identity.openid.short()), theme.muted));
    }
    if let Some(words) = next_meeting {
        right.extend([span(words, theme.accent), span(" · ", theme.muted)]);
    }
    right.push_span(span(format!("{mark} {} ", tr!(key)), style));
    right
}

fn title_and_tabs(app: &App, name: Option<&str>, demo_label: Key, tabs: Tabs) -> Line<'static> {
    let name = name.map(|name| span(name, app.theme.strong));
    let demo = app.is_demo.then(|| span(tr!(demo_label), app.theme.warning));
    let mut line = Line::from(span(" ≈ ", app.theme.accent));
    line.extend(name.into_iter().chain(demo).flat_map(|title| [title, "  ".into()]));
    line.extend(view::tabs(app, tabs));
    line.spans.pop();
    line
}

fn banner(app: &App) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for reminder in app.attention.reminders.iter().rev().take(MOST_REMINDERS.min(usize::from(app.size.height / 10))) {
        let dismiss = app.notices.is_empty().then(|| tr!("frame.dismiss", key = app.key_name(Action::Back)));
        let dismiss = span(format!("{} ", dismiss.unwrap_or_default()), app.theme.badge);
        let mut line = spread(span(format!(" ◆ {}", reminder.words), app.theme.badge), dismiss, app.size.width);
        for part in &mut line.spans {
            part.style = app.theme.badge;
        }
        lines.push(line);
    }
    lines.extend(notice(app));
    lines
}

/// The latest notice, or else whatever keeps mail or contacts from working.
fn notice(app: &App) -> Vec<Line<'static>> {
    let dismissible = app.notices.last().map(|notice| {
        (format!("{}  {}", notice.text, tr!("frame.dismiss", key = app.key_name(Action::Back))), notice.is_error)
    });
    let link = || app.link.reason().map(|reason| (reason, matches!(app.link, Link::KeyRefused | Link::Trouble(_))));
    let roster = || Some((super::flows::recovery::roster_banner(app)?, false));
    let Some((text, is_error)) = dismissible.or_else(link).or_else(roster) else { return Vec::new() };
    let style = if is_error { app.theme.danger } else { app.theme.warning };
    let mut lines = wrapped(&text, app.size.width.saturating_sub(4), style);
    lines.truncate(MAX_BANNER_ROWS.min(usize::from(app.size.height / 6)));
    for (index, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, span(if index == 0 { " ! " } else { "   " }, style));
    }
    lines
}

fn hint_line(app: &App) -> Line<'static> {
    if let Some((text, _)) = &app.toast {
        return fitted(span(format!(" ✓ {text}"), app.theme.success), app.size.width);
    }
    let hints = match app.dialogs.last() {
        Some(dialog) => dialog.hints(),
        None if app.prompt.is_some() => prompt::hints(app),
        None => app.hints(),
    };
    let Some(progress) = &app.progress else { return app.theme.hints(&hints, app.size.width) };
    let progress = fitted(span(format!("◌ {progress} "), app.theme.accent), app.size.width / 3 * 2);
    spread(app.theme.hints(&hints, app.size.width.saturating_sub(width_of(&progress) + 1)), progress, app.size.width)
}
