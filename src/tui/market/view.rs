//! Drawing the Market view. It only reads.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;
use strum::IntoEnumIterator;

use super::loading::Item;
use super::{Section, detail, rows};
use crate::market::rules::ListingKind;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, centred, row, span, take_bottom, take_left, take_top, width_of, wrapped};
use crate::tui::mouse::span_areas;

const NARROWEST_FOR_TWO_COLUMNS: u16 = 68;
const LOWEST_FOR_DETAILS_BENEATH: u16 = 16;
const WIDEST_LIST: u16 = 52;
const WIDEST_PROSE: u16 = 58;
const ROWS_OF_AN_ITEM: u16 = 2;

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let state = &app.market;
    if state.section == Section::Start {
        return draw_shortcuts(canvas, app, area);
    }
    let mut inner = canvas.panel(area, Line::default(), true);
    draw_tabs(canvas, app, row(area, 0));
    if state.section == Section::Browse {
        draw_search(canvas, app, &mut inner);
    }
    match state.item() {
        None if state.items.is_none() => {}
        None => canvas.centre(inner, &nothing_here(app, inner.width.saturating_sub(2).min(WIDEST_PROSE))),
        Some(item @ Item::Report(_)) => draw_detail(canvas, app, item, inner.inner(Margin::new(1, 1)), area),
        Some(item) => {
            let beside = split(canvas, &mut inner);
            draw_list(canvas, app, inner, area);
            draw_detail(canvas, app, item, beside, area);
        }
    }
}

/// Leaves the list's part in `area`, and returns the details' part, behind a rule.
fn split(canvas: &mut Canvas, area: &mut Rect) -> Rect {
    if area.width >= NARROWEST_FOR_TWO_COLUMNS {
        let list = take_left(area, (area.width * 9 / 20).min(WIDEST_LIST));
        let rule = take_left(area, 1);
        canvas.lines(rule, &vec![span("│", canvas.theme.border).into(); rule.height.into()]);
        return std::mem::replace(area, list);
    }
    let rows = if area.height >= LOWEST_FOR_DETAILS_BENEATH { area.height * 3 / 5 } else { 0 };
    let mut beneath = take_bottom(area, rows);
    draw_rule(canvas, &mut beneath);
    beneath
}

fn draw_rule(canvas: &mut Canvas, area: &mut Rect) {
    let rule = span("─".repeat(area.width.into()), canvas.theme.border);
    canvas.line(take_top(area, 1), &rule.into());
}

/// The sections, in the panel's border. A narrow one has room only for the section that shows.
fn draw_tabs(canvas: &mut Canvas, app: &App, border: Rect) {
    let theme = canvas.theme;
    let state = &app.market;
    let name = |section: Section| {
        tr!(match section {
            Section::Start | Section::Browse => key!("bazaar.tab_browse"),
            Section::Deals => key!("bazaar.tab_deals"),
            Section::Listings => key!("bazaar.tab_listings"),
            Section::Mandates => key!("bazaar.tab_mandates"),
            Section::Report => key!("bazaar.tab_report"),
        })
    };
    let tabs = |all: bool| {
        let mut line = Line::default();
        for section in Section::iter().skip(1).filter(|section| all || *section == state.section) {
            let shown = theme.strong.add_modifier(Modifier::UNDERLINED);
            line.push_span(span(name(section), if section == state.section { shown } else { theme.muted }));
            let count = theme.count(if section == Section::Deals { state.waiting } else { 0 });
            line.extend(count.into_iter().flat_map(|count| [" ".into(), count]).chain(["  ".into()]));
        }
        line.spans.pop();
        line
    };
    let tabs = tabs(width_of(&tabs(true)) + 4 <= border.width);
    for (place, words) in span_areas(&tabs, border.inner(Margin::new(2, 0))) {
        if let Some(section) = Section::iter().skip(1).find(|section| name(*section) == words) {
            canvas.on_click(place, move |app| app.switch_section(section));
        }
    }
    canvas.label(border, tabs, false);
}

fn draw_search(canvas: &mut Canvas, app: &App, area: &mut Rect) {
    let theme = canvas.theme;
    let state = &app.market.browsing;
    let (kind, placeholder) = match state.kind {
        None => (key!("bazaar.everything"), key!("bazaar.search_everything")),
        Some(ListingKind::Offer) => (key!("bazaar.offers"), key!("bazaar.search_offers")),
        Some(ListingKind::Wanted) => (key!("bazaar.bounties"), key!("bazaar.search_bounties")),
    };
    let count = if state.is_fetching { "◌".to_owned() } else { app.market.items().len().to_string() };
    let aside = Line::from(vec![" ".into(), span(tr!(kind), theme.accent), span(format!(" · {count} "), theme.muted)]);
    let mut prompt = take_top(area, 1);
    canvas.line(take_left(&mut prompt, 2), &span("›", theme.accent).into());
    let room = prompt.width.saturating_sub(width_of(&aside)).max(prompt.width / 2);
    canvas.field(take_left(&mut prompt, room), &state.query, &tr!(placeholder), true);
    canvas.line(prompt, &aside);
    canvas.on_click(prompt, |app| app.market.show_next_kind());
    draw_rule(canvas, area);
    if let Some(trouble) = &state.trouble {
        let lines = wrapped(trouble, area.width.saturating_sub(2), theme.warning);
        canvas.lines(take_top(area, cells(lines.len())).inner(Margin::new(1, 0)), &lines);
    }
}

fn nothing_here(app: &App, width: u16) -> Vec<Line<'static>> {
    let theme = &app.theme;
    let state = &app.market.browsing;
    let answered = state.answered.as_ref().filter(|question| !question.is_fetching);
    let has_no_words = answered.is_some_and(|question| question.words.is_empty());
    let (what, advice, action) = match app.market.section {
        Section::Browse if answered.is_none() => return wrapped(&tr!("bazaar.fetching"), width, theme.muted),
        Section::Browse if state.trouble.is_some() => {
            (key!("bazaar.none_known"), key!("bazaar.try_again"), Action::RefreshMarket)
        }
        Section::Browse if has_no_words => (key!("bazaar.none_listed"), key!("bazaar.be_first"), Action::Sell),
        Section::Browse if state.suggests_wanted && state.kind != Some(ListingKind::Wanted) => {
            (key!("bazaar.none_found"), key!("bazaar.suggest_wanted"), Action::PostWanted)
        }
        Section::Browse => (key!("bazaar.none_found"), key!("bazaar.other_words"), Action::RefreshMarket),
        Section::Deals => (key!("bazaar.no_deals"), key!("bazaar.no_deals_advice"), Action::Buy),
        _ => (key!("bazaar.no_mandates"), key!("bazaar.no_mandates_advice"), Action::Buy),
    };
    let advice = wrapped(&tr!(advice, key = app.key_name(action)), width, theme.muted);
    [wrapped(&tr!(what), width, theme.strong), vec![Line::default()], advice].concat()
}

fn draw_list(canvas: &mut Canvas, app: &App, mut area: Rect, panel: Rect) {
    let state = &app.market;
    let shown = usize::from(area.height / ROWS_OF_AN_ITEM).max(1);
    let count = state.items().len();
    let first = state.selected.saturating_sub(shown / 2).min(count.saturating_sub(shown));
    for index in (first..count).take(shown) {
        draw_item(canvas, app, index, take_top(&mut area, ROWS_OF_AN_ITEM));
    }
    if count > shown {
        let place = span(format!("{}/{count}", state.selected + 1), canvas.theme.muted);
        canvas.label(row(panel, panel.height.saturating_sub(1)), place.into(), false);
    }
}

fn draw_item(canvas: &mut Canvas, app: &App, index: usize, area: Rect) {
    let Some(item) = app.market.items().get(index) else { return };
    let is_selected = index == app.market.selected;
    canvas.lines(area, &rows::lines(app, item, is_selected, area.width));
    canvas.on_click(area, move |app| app.click_in_market(index));
    if is_selected {
        canvas.buffer.set_style(area, canvas.theme.selection);
    }
}

fn draw_detail(canvas: &mut Canvas, app: &App, item: &Item, area: Rect, panel: Rect) {
    let area = area.inner(Margin::new(1, 0));
    if area.is_empty() {
        return;
    }
    let lines = detail::lines(app, item, area.width);
    canvas.lines(area, &lines);
    if lines.len() > area.height.into() {
        let more = match item {
            Item::Report(_) => tr!("dialog.more"),
            _ => tr!("bazaar.see_all", key = app.key_name(Action::ChooseInMarket)),
        };
        let more = span(more, canvas.theme.accent);
        canvas.label(row(panel, panel.height.saturating_sub(1)), more.into(), true);
    }
}

fn draw_shortcuts(canvas: &mut Canvas, app: &App, area: Rect) {
    let theme = canvas.theme;
    let inner = canvas.panel(area, span(tr!("view.market"), theme.strong), true).inner(Margin::new(1, 0));
    let width = inner.width.min(WIDEST_PROSE);
    let count = app.market.items().len();
    let paragraph = |key, style| wrapped(&tr!(key), width.saturating_sub(2), style);
    let above = paragraph(key!("bazaar.welcome"), theme.text);
    let beneath = paragraph(key!("bazaar.no_money"), theme.muted);
    let needed = cells(above.len() + 1 + beneath.len()) + cells(count) * (ROWS_OF_AN_ITEM + 1);
    let mut block = centred(inner, width, needed);
    let is_roomy = needed <= inner.height;
    let indented = |mut area: Rect| {
        take_left(&mut area, 2);
        area
    };
    if is_roomy {
        canvas.lines(indented(take_top(&mut block, cells(above.len() + 1))), &above);
    }
    for index in 0..count {
        draw_item(canvas, app, index, take_top(&mut block, ROWS_OF_AN_ITEM));
        take_top(&mut block, is_roomy.into());
    }
    if is_roomy {
        canvas.lines(indented(block), &beneath);
    }
}
