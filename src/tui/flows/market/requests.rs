//! An agent asks for a listing, a mandate or a first offer. Enter alone approves nothing.

use ratatui::text::Line;

use crate::api::event::{Event, LogEntry};
use crate::error::Result;
use crate::market;
use crate::market::MarketRequest;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;
use crate::tui::review::{Kind, Review};
use crate::tui::theme::Theme;

const WIDTH: u16 = 66;

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let review = |request: MarketRequest| {
        let agent = request.agent.clone();
        Review::new(Kind::Approval, request.id.to_string(), move |app| ask(app, request.clone())).asked_by(&agent)
    };
    Ok(market::requests(cx)?.into_iter().map(review).collect())
}

fn ask(app: &mut App, request: MarketRequest) {
    let id = request.id;
    let title = request.headline();
    let body = move |width, theme: &Theme| {
        let (first, details) = request.summary.split_once('\n').unwrap_or((&request.summary, ""));
        let row = |line: &str| if line.is_empty() { vec![Line::default()] } else { wrapped(line, width, theme.text) };
        wrapped(first, width, theme.strong).into_iter().chain(details.lines().flat_map(row)).collect()
    };
    let dismiss = move |app: &mut App| {
        app.work(move |cx| market::dismiss_request(cx, id), |app, ()| app.show_toast(tr!("trade.dismissed")));
    };
    let dialog = Choice::new(title, body).wide(WIDTH).button(tr!("trade.approve"), None, move |app| approve(app, id));
    let dialog = dialog.button(tr!("trade.dismiss"), Some('x'), dismiss).or_by_default(tr!("review.later"));
    let is_answered = move |entry: &LogEntry| matches!(&entry.event, Event::MarketAnswered(answer) if answer.id == id);
    app.open(dialog.until(is_answered, |_| ()));
}

/// A listing waits for the directory.
fn approve(app: &mut App, id: i64) {
    app.in_background(
        move |cx| market::approve_request(cx, id),
        |app, held_up| match held_up {
            Some(reason) => app.notify(reason, false),
            None => app.show_toast(tr!("trade.approved")),
        },
    );
}
