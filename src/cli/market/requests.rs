//! `market requests`: what agents have asked for, when no screen is there to show the dialog.

use serde::Serialize;

use super::arguments::RequestAction;
use crate::cli::Cli;
use crate::error::{Error, ErrorCode, Result};
use crate::market;
use crate::market::MarketRequest;

impl Cli {
    pub(super) fn market_requests(&self, action: Option<RequestAction>) -> Result<()> {
        match action {
            None => {
                let waiting = market::requests(&self.cx)?;
                if waiting.is_empty() && !self.console.json {
                    self.console.note(&tr!("trade.no_requests"));
                }
                let shown = |it: &MarketRequest| format!("[{}] {}", it.id, in_words(it).replace('\n', "\n    "));
                self.console.result(
                    || waiting.iter().map(RequestOutput::from).collect::<Vec<_>>(),
                    || waiting.iter().map(shown),
                )
            }
            Some(RequestAction::Approve { id }) => {
                let request = market::request(&self.cx, id)?;
                self.console.insist(&in_words(&request))?;
                let held_up = self.with_server(|| market::approve_request(&self.cx, id))?;
                self.console.result(|| RequestOutput::from(&request), || [tr!("trade.approved")])?;
                match held_up {
                    Some(reason) => Err(Error::new(ErrorCode::Queued, reason)),
                    None => self.send_moves(),
                }
            }
            Some(RequestAction::Dismiss { id }) => {
                let request = market::request(&self.cx, id)?;
                market::dismiss_request(&self.cx, id)?;
                self.console.result(|| RequestOutput::from(&request), || [tr!("trade.dismissed")])
            }
        }
    }
}

fn in_words(request: &MarketRequest) -> String {
    format!("{}\n{}", request.headline(), request.summary)
}

/// A request as `--json` prints it.
#[derive(Serialize)]
struct RequestOutput<'a> {
    id: i64,
    agent: &'a str,
    kind: &'static str,
    summary: &'a str,
}

impl<'a> From<&'a MarketRequest> for RequestOutput<'a> {
    fn from(request: &'a MarketRequest) -> Self {
        Self { id: request.id, agent: &request.agent, kind: request.asks_for.kind(), summary: &request.summary }
    }
}
