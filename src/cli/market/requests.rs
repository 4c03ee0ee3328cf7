//! `market requests`: what agents have asked for, when no screen is there to show the dialog.

use serde_json::{Value, json};

use super::arguments::RequestAction;
use crate::cli::Cli;
use crate::error::{Error, ErrorCode, Result};
use crate::market;
use crate::market::MarketRequest;

impl Cli {
    pub(super) fn market_requests(&self, action: Option<RequestAction>) -> Result<()> {
        match action {
            None => {
                let waiting = market::market_requests(&self.cx)?;
                if waiting.is_empty() && !self.console.json {
                    self.console.note(&tr!("trade.no_requests"));
                }
                let shown = |it: &MarketRequest| format!("[{}] {}", it.id, in_words(it).replace('\n', "\n    "));
                self.console
                    .result(|| waiting.iter().map(request_json).collect::<Vec<_>>(), || waiting.iter().map(shown))
            }
            Some(RequestAction::Approve { id }) => {
                let request = market::market_request(&self.cx, id)?;
                self.console.insist(&in_words(&request))?;
                let held_up = self.with_server(|| market::approve_market_request(&self.cx, id))?;
                self.console.result(|| request_json(&request), || [tr!("trade.approved")])?;
                held_up.map_or_else(|| self.send_moves(), |reason| Err(Error::new(ErrorCode::Queued, reason)))
            }
            Some(RequestAction::Dismiss { id }) => {
                let request = market::market_request(&self.cx, id)?;
                market::dismiss_market_request(&self.cx, id)?;
                self.console.result(|| request_json(&request), || [tr!("trade.dismissed")])
            }
        }
    }
}

fn in_words(request: &MarketRequest) -> String {
    format!("{}\n{}", request.headline(), request.summary)
}

fn request_json(request: &MarketRequest) -> Value {
    json!({ "id": request.id, "agent": request.agent, "kind": request.wish.kind(), "summary": request.summary })
}
