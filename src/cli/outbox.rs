//! `outbox`: the messages that are queued or have failed.

use super::Cli;
use crate::client::Labels;
use crate::error::Result;
use crate::messaging::model::Message;
use crate::messaging::ops::{OutboxDiscard, OutboxList, OutboxRetry, StoredMessage};
use crate::ops::Limit;
use crate::{messaging, text};

#[derive(clap::Subcommand)]
pub enum OutboxAction {
    Retry { id: String },
    Discard { id: String },
}

impl Cli {
    pub(super) fn outbox(&self, action: Option<OutboxAction>) -> Result<()> {
        self.cx.identity()?;
        let name = |message: &Message| self.party_name(message);
        match action {
            None => {
                let unsent = self.perform(OutboxList { offset: None, limit: Some(Limit::All) })?;
                let row = |StoredMessage { message, .. }: &StoredMessage| {
                    let text = text::cut(&message.summary(), 40).into_owned();
                    vec![
                        message.id.short().to_owned(),
                        name(message),
                        text,
                        Labels::delivery(&message.delivery).unwrap_or_default(),
                    ]
                };
                self.console.list(&unsent.items, |stored| stored.view.clone(), row, &tr!("cli.outbox_empty"))?;
                self.explain_holds(unsent.items.iter().map(|stored| &stored.message))
            }
            Some(OutboxAction::Retry { id }) => {
                let message = self.perform(OutboxRetry { id })?.message;
                let sent = tr!("cli.sent", name = name(&message));
                self.deliver(message, |message| messaging::view_in(&self.cx, message), sent)
            }
            Some(OutboxAction::Discard { id }) => {
                self.answer(OutboxDiscard { id }, |stored| vec![tr!("cli.discarded", text = stored.message.summary())])
            }
        }
    }
}
