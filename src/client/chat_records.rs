//! What the list of chats says of each conversation, as it is stored.

use std::collections::{HashMap, HashSet};

use crate::error::Result;
use crate::messaging::model::{Conversation, ConversationId, Peer};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;

#[derive(Default)]
pub struct Records {
    pub conversations: HashMap<ConversationId, Conversation>,
    pub peers: HashMap<OpenId, Peer>,
    pub active_threads: HashMap<ConversationId, u32>,
    pub deal_partners: HashSet<OpenId>,
}

impl Records {
    /// For every conversation, in a few queries.
    pub fn read(db: &Db) -> Result<Self> {
        Ok(Self {
            conversations: db.conversations()?.into_iter().map(|it| (it.id.clone(), it)).collect(),
            peers: db.peers()?,
            active_threads: db.active_thread_counts()?,
            deal_partners: db.deal_partners()?,
        })
    }

    /// For these alone.
    pub fn about(db: &Db, conversations: Vec<ConversationId>) -> Result<Self> {
        let mut records = Self::default();
        for id in conversations {
            if let Some(address) = id.peer() {
                records.peers.extend(db.peer(address)?.map(|peer| (address.clone(), peer)));
                records.deal_partners.extend(db.is_deal_partner(address)?.then(|| address.clone()));
            }
            records.active_threads.insert(id.clone(), db.active_thread_count(&id)?);
            records.conversations.extend(db.conversation(&id)?.map(|conversation| (id, conversation)));
        }
        Ok(records)
    }
}
