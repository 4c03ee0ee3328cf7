//! The words around a message where history is plain text: who wrote it, what it answers, and how others have reacted.
//!
//! All of them are one line, and safe for a terminal.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::Result;
use crate::messaging::model::{Author, Delivery, Group, GroupId, Kind, Message};
use crate::profile::Context;
use crate::text;

const QUOTED_CELLS: usize = 60;

/// Reads each group once, however many of its messages it labels.
pub struct Labels<'a> {
    cx: &'a Context,
    groups: HashMap<GroupId, Arc<Group>>,
}

impl<'a> Labels<'a> {
    pub fn new(cx: &'a Context) -> Self {
        Self { cx, groups: HashMap::new() }
    }

    pub fn group(&mut self, message: &Message) -> Result<Option<Arc<Group>>> {
        let Some(id) = message.conversation.group() else { return Ok(None) };
        if !self.groups.contains_key(id) {
            let group = self.cx.read(|db| db.stored_group(id))?;
            self.groups.insert(id.clone(), Arc::new(group));
        }
        Ok(self.groups.get(id).cloned())
    }

    pub fn author(&mut self, message: &Message) -> Result<String> {
        let name = self.name(message, &message.author)?;
        Ok(match &message.agent {
            Some(agent) => format!("{name} ({})", tr!("agent.via", name = text::inert_line(agent))),
            None => name,
        })
    }

    /// Someone in the message's conversation.
    pub fn name(&mut self, message: &Message, who: &Author) -> Result<String> {
        let Author::Peer(address) = who else { return Ok(tr!("common.me")) };
        if let Some(group) = self.group(message)? {
            return Ok(group.label_of(&self.cx.roster(), address));
        }
        let person = self.cx.person_at(address);
        Ok(match person.contact {
            Some(_) => person.name(),
            None => tr!("cli.stranger", address = text::inert_line(address.as_str())),
        })
    }

    /// Such as "edited" and "forwarded".
    pub fn marks(message: &Message) -> Vec<String> {
        let marks = [
            (message.header.is_forwarded, key!("messages.mark.forwarded")),
            (message.is_edited(), key!("messages.mark.edited")),
            (message.is_deleted, key!("messages.mark.deleted")),
            (message.mentions_user && !message.is_deleted, key!("messages.mark.mention")),
        ];
        marks.into_iter().filter(|(applies, _)| *applies).map(|(_, key)| tr!(key)).collect()
    }

    pub fn delivery(delivery: &Delivery) -> Option<String> {
        match delivery {
            Delivery::Queued => Some(tr!("message.queued")),
            Delivery::Failed(failure) => Some(tr!("message.failed", reason = failure)),
            Delivery::Sent | Delivery::Received => None,
        }
    }

    /// It is shown apart from anybody's words, so that none can pass for it.
    pub fn is_notice(message: &Message) -> bool {
        [Kind::TIMER, Kind::GROUP_CHANGE].contains(&message.kind)
    }

    /// What the message says, apart from its file. Unlike the rest, this is as its author wrote it.
    pub fn words(message: &Message) -> String {
        if message.is_deleted || message.header.file.is_some() { message.text.clone() } else { message.summary() }
    }

    /// A line each for what it answers, its file and every emoji on it.
    pub fn notes(&mut self, message: &Message) -> Result<Vec<String>> {
        let mut notes = Vec::from_iter(self.answered(message)?.map(|answered| format!("↳ {answered}")));
        notes.extend(self.file(message)?);
        notes.extend(self.reactions(message)?);
        Ok(notes)
    }

    /// For a reply: the author and the start of what it answers.
    fn answered(&mut self, message: &Message) -> Result<Option<String>> {
        if message.header.reply_to.is_none() {
            return Ok(None);
        }
        let Some(answered) = self.cx.read(|db| db.replied_to(message))? else {
            return Ok(Some(tr!("messages.answers_missing")));
        };
        let start: String = answered.summary().chars().take(QUOTED_CELLS * 4).collect();
        Ok(Some(format!("{}: {}", self.author(&answered)?, text::cut(&text::inert_line(&start), QUOTED_CELLS))))
    }

    fn file(&self, message: &Message) -> Result<Option<String>> {
        let Some(file) = &message.header.file else { return Ok(None) };
        Ok(Some(tr!("messages.file", name = file.name(), status = crate::files::status_in_words(self.cx, message)?)))
    }

    /// Each emoji, with those who have given it.
    fn reactions(&mut self, message: &Message) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for reaction in &message.reactions {
            let names = reaction.by.iter().map(|who| self.name(message, who)).collect::<Result<Vec<_>>>()?;
            lines.push(format!("{} {}", text::inert_line(&reaction.emoji), names.join(", ")));
        }
        Ok(lines)
    }
}
