//! `events subscribe` and `unsubscribe`.

use std::path::PathBuf;

use super::Cli;
use super::events::{glimpse, typed_patterns};
use crate::error::Result;
use crate::workflows;
use crate::workflows::{NewSubscription, Subscription};

#[derive(clap::Args)]
pub struct Subscribe {
    #[arg(long, alias = "type", value_name = "A,B", required_unless_present = "list")]
    types: Vec<String>,
    #[arg(long, value_name = "PATH", required_unless_present = "list")]
    handler: Option<PathBuf>,
    #[arg(long, value_name = "JSON")]
    filter: Option<String>,
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    #[arg(long, conflicts_with_all = ["types", "handler", "filter", "agent"])]
    pub(super) list: bool,
}

impl Cli {
    pub(super) fn subscribe(&self, subscribe: Subscribe) -> Result<()> {
        let Subscribe { types, handler: Some(handler), filter, agent, list: false } = subscribe else {
            let all = workflows::subscriptions(&self.cx)?;
            return self.console.list(&all, |it| it, row, &tr!("event_commands.no_subscriptions"));
        };
        let filter = filter.map(|typed| self.json_argument("--filter", &typed)).transpose()?;
        let made =
            workflows::subscribe(&self.cx, NewSubscription { types: typed_patterns(&types)?, filter, handler, agent })?;
        self.console.result(|| &made, || [made.id.clone()])?;
        if !self.console.json {
            self.console.note(&tr!("event_commands.subscribed", agent = made.agent));
        }
        Ok(())
    }

    pub(super) fn unsubscribe(&self, part: &str) -> Result<()> {
        let mut fitting = workflows::subscriptions(&self.cx)?;
        fitting.retain(|subscription| !part.is_empty() && subscription.id.contains(part));
        let ended = workflows::unsubscribe(&self.cx, if let [only] = fitting.as_slice() { &only.id } else { part })?;
        self.console.result(|| &ended, || [tr!("event_commands.unsubscribed", id = ended.id)])
    }
}

fn row(subscription: &Subscription) -> Vec<String> {
    let Subscription { id, types, filter, handler, agent } = subscription.clone();
    vec![id, types.join(","), agent, handler.display().to_string(), filter.as_ref().map(glimpse).unwrap_or_default()]
}
