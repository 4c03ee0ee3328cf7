//! `edit`, `delete`, `react`, `forward`, `receipts` and `disappear`.

use super::Cli;
use crate::client::Labels;
use crate::client::message_ops::{MessagesDelete, MessagesEdit, MessagesForward, MessagesReact, MessagesReceipts};
use crate::client::ops::ConversationsSetTimer;
use crate::error::Result;
use crate::i18n::Key;
use crate::messaging::model::Author;
use crate::messaging::ops::StoredMessage;
use crate::{messaging, text};

#[derive(clap::Subcommand)]
pub enum MessageAction {
    Edit {
        #[arg(value_name = "ID")]
        message: String,
        #[arg(required = true)]
        text: Vec<String>,
    },
    Delete {
        #[arg(value_name = "ID")]
        message: String,
        #[arg(long)]
        for_me: bool,
    },
    React {
        #[arg(value_name = "ID")]
        message: String,
        emoji: String,
        #[arg(long)]
        remove: bool,
    },
    Forward {
        #[arg(value_name = "ID")]
        message: String,
        #[arg(value_name = "WHO")]
        party: String,
    },
    Receipts {
        #[arg(value_name = "ID")]
        message: String,
    },
}

impl Cli {
    pub(super) fn act_on_message(&self, action: MessageAction) -> Result<()> {
        self.cx.identity()?;
        match action {
            MessageAction::Edit { message: id, text } => {
                let text = self.console.text(&text)?;
                let edited = self.keeping(&text, || self.perform(MessagesEdit { id, text: text.clone() }))?;
                self.report_update(key!("messages.edited"), &edited)?;
                self.deliver_updates()
            }
            MessageAction::Delete { message: id, for_me } => {
                let deleted = self.perform(MessagesDelete { id, for_me: Some(for_me) })?;
                if for_me {
                    return self.report_update(key!("messages.deleted_for_me"), &deleted);
                }
                self.report_update(key!("messages.deleted"), &deleted)?;
                self.deliver_updates()?;
                self.withdraw_files();
                Ok(())
            }
            MessageAction::React { message: id, emoji, remove } => {
                let reacted = self.perform(MessagesReact { id, emoji, remove: Some(remove) })?;
                let done = if remove { key!("messages.unreacted") } else { key!("messages.reacted") };
                self.report_update(done, &reacted)?;
                self.deliver_updates()
            }
            MessageAction::Forward { message: id, party } => self.forward(id, &party),
            MessageAction::Receipts { message: id } => self.receipts(id),
        }
    }

    fn report_update(&self, done: Key, stored: &StoredMessage) -> Result<()> {
        self.console.result(|| stored, || [tr!(done, id = stored.message.id.short())])
    }

    /// Tries to get out what a change has queued, and turns its fate into the exit code.
    pub(super) fn deliver_updates(&self) -> Result<()> {
        self.with_server(|| messaging::deliver_updates(&self.cx))
    }

    fn forward(&self, id: String, who: &str) -> Result<()> {
        let original = messaging::find_message(&self.cx, &id)?;
        let party = self.party(who)?;
        if let Some(person) = party.person() {
            self.preview_first_message(person, &original.summary())?;
        }
        self.fetch_any_file(&original)?;
        let copy = self.perform(MessagesForward { id, who: party.who() })?.message;
        self.deliver(copy, |copy| messaging::view_in(&self.cx, copy), tr!("messages.forwarded", name = party.name()))
    }

    fn receipts(&self, id: String) -> Result<()> {
        let receipts = self.perform(MessagesReceipts { id })?;
        let mut labels = Labels::new(&self.cx);
        let mut rows = Vec::new();
        for recipient in &receipts.recipients {
            let name = labels.name(&receipts.message.message, &Author::Peer(recipient.openid.clone()))?;
            rows.push(vec![name, recipient.progress.in_words()]);
        }
        if rows.is_empty() && !self.console.json {
            self.console.note(&tr!("messages.no_recipients"));
        }
        self.console.result(|| &receipts.recipients, || text::columns(rows.into_iter()))
    }

    pub(super) fn disappear(&self, who: &str, duration: &str) -> Result<()> {
        self.cx.identity()?;
        let seconds = messaging::parse_lifetime(duration)?;
        let who = self.party(who)?.who();
        let notice = self.perform(ConversationsSetTimer { who, seconds })?.message;
        let done = notice.summary();
        self.deliver(notice, |notice| messaging::view_in(&self.cx, notice), done)
    }
}
