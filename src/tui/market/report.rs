//! The summary of the running mandates, and how often the user wants one.

use std::num::NonZeroU16;

use ratatui::text::Line;

use crate::api::event::LogEntry;
use crate::api::{MarketReportView, RegularReport};
use crate::profile::Context;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{span, wrapped};
use crate::tui::dialog::{Pick, Picker, Tone};
use crate::{market, text};

/// In minutes. 0 is never.
const INTERVALS: [u16; 5] = [120, 30, 360, 1440, 0];
const LONGEST_NOTICE: usize = 110;

fn interval_label(minutes: i64) -> String {
    match minutes {
        0 => tr!("bazaar.never"),
        _ if minutes % 60 == 0 => tr!("bazaar.every_hours", count = minutes / 60),
        _ => tr!("bazaar.every_minutes", number = minutes),
    }
}

pub fn lines(app: &App, report: &MarketReportView, width: u16) -> Vec<Line<'static>> {
    let theme = &app.theme;
    let key = app.key_name(Action::ChooseInMarket);
    let rhythm = interval_label(report.every_minutes.unwrap_or(0));
    let mut lines = if report.asks_rhythm {
        Tone::Warning.lines(&tr!("bazaar.rhythm_question", rhythm = rhythm, key = key), width, theme)
    } else {
        wrapped(&tr!("bazaar.rhythm", rhythm = rhythm, key = key), width, theme.muted)
    };
    lines.push(span("─".repeat(width.into()), theme.border).into());
    for words in report.lines().into_iter().skip(app.market.report_top.min(report.mandates.len().saturating_sub(1))) {
        lines.extend(wrapped(&words, width, theme.text).into_iter().chain([Line::default()]));
    }
    lines.pop();
    lines
}

impl App {
    pub(super) fn choose_interval(&mut self) {
        let pick = |minutes: u16| {
            Pick::new(interval_label(minutes.into()), move |app| {
                let set = move |cx: &Context| {
                    market::set_report_schedule(cx, NonZeroU16::new(minutes))?;
                    Ok(market::report(cx)?.every_minutes.unwrap_or(0))
                };
                app.work(set, move |app, in_force| {
                    if in_force == i64::from(minutes) {
                        app.show_toast(tr!("bazaar.rhythm_set", rhythm = interval_label(in_force)));
                    } else {
                        app.notify(tr!("bazaar.rhythm_in_settings"), false);
                    }
                });
            })
        };
        let search = move |_: &App, query: &str| {
            let matches = |minutes: &u16| interval_label((*minutes).into()).contains(query);
            INTERVALS.into_iter().filter(matches).map(pick).collect()
        };
        self.open(Picker::new(self, tr!("bazaar.how_often"), String::new(), search).max_rows(INTERVALS.len() as u16));
    }

    /// A summary shows under the top bar, in place of the one before it.
    pub(super) fn announce_report(&mut self, events: &[LogEntry]) {
        let Some(RegularReport { report, .. }) = events.iter().rev().find_map(|entry| entry.event.payload()) else {
            return;
        };
        let first = report.mandates.first().map_or("", |mandate| &mandate.text);
        let summary = text::cut(first, LONGEST_NOTICE);
        let key = self.key_name(Action::ShowMarket);
        let wording = if report.asks_rhythm { key!("bazaar.reported_question") } else { key!("bazaar.reported") };
        let notice = tr!(wording, summary = summary, key = key);
        self.dismiss_report();
        self.market.report_notice = Some(notice.clone());
        self.notify(notice, false);
    }

    /// Returns whether one still showed.
    pub(super) fn dismiss_report(&mut self) -> bool {
        let shown = self.market.report_notice.take();
        let before = self.notices.len();
        self.notices.retain(|notice| Some(&notice.text) != shown.as_ref());
        self.notices.len() < before
    }
}
