//! `history --around ID`: a message of ours or of another channel, among those before and after it.

use chrono::Local;

use super::Cli;
use super::message_lines::Listing;
use crate::client::ops::ConversationsHistory;
use crate::error::Result;
use crate::ops::Limit;
use crate::search::ops::{NearbyPassage, RecallAround};
use crate::search::rules::PassageId;
use crate::{messaging, text};

impl Cli {
    pub(super) fn history_around(&self, who: Option<&str>, id: &str, most: usize) -> Result<()> {
        let limit = Some(Limit::Most(most.try_into().unwrap_or(u32::MAX)));
        let who = match who {
            Some(who) => self.known_party(who)?.who(),
            None if PassageId::read(id).is_some() => {
                let found = self.perform(RecallAround { id: id.to_owned(), limit })?;
                return self.console.result(|| &found.messages, || found.messages.iter().map(passage_lines));
            }
            None => self.cx.party_of(&messaging::find_message(&self.cx, id)?.conversation)?.who(),
        };
        let page = self.perform(ConversationsHistory { who, before: None, around: Some(id.to_owned()), limit })?;
        let lines = self.message_lines(page.messages.iter().map(|stored| &stored.message), Listing::OneConversation)?;
        self.console.result(|| &page.messages, || lines)
    }
}

/// As a message's: only the first line starts at the margin.
fn passage_lines(passage: &NearbyPassage) -> String {
    let at = passage.time.map(|at| at.with_timezone(&Local).format("%Y-%m-%d %H:%M ").to_string());
    let words = text::inert(&passage.text).replace('\n', "\n    ");
    format!("{}{} {}: {words}", at.unwrap_or_default(), passage.id, passage.source)
}
