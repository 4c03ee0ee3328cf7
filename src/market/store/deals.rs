//! Deals, and their steps among the messages.

use std::collections::{BTreeSet, HashSet};

use rusqlite::Params;

use crate::error::Result;
use crate::market::protocol::{deal_key_of, stored_form};
use crate::market::rules::{DealId, DealKey, DealNote, DealRecord, DealState, Listing, MandateId};
use crate::messaging::model::{ConversationId, Message, Position};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::time::Time;

const SELECT: &str = "
    SELECT d.key, d.course, (SELECT mandate FROM mandates WHERE id = d.mandate),
           EXISTS (SELECT 1 FROM messages JOIN outbox ON message = position WHERE protocol = 'deal' AND object = d.key),
           EXISTS (SELECT 1 FROM messages INDEXED BY unread_messages WHERE unread AND conversation = d.conversation AND kind = 'text')
    FROM deals d";
const BEFORE_ORDER: &str = "state IN ('negotiating', 'needs_you', 'agreed')";
/// Someone who is blocked asks for nothing.
const NEEDS_USER: &str = "needs_user AND NOT EXISTS (
    SELECT 1 FROM conversations c JOIN peers ON openid = address WHERE c.key = d.conversation AND blocked)";

impl Db<'_> {
    pub(super) fn deals_where(&self, condition: &str, params: impl Params) -> Result<Vec<DealRecord>> {
        self.all(&format!("{SELECT} WHERE {condition}"), params, |row| {
            let record = DealRecord {
                key: DealKey(row.get(0)?),
                has_unsent: row.get(3)?,
                has_unread_text: row.get(4)?,
                ..row.get::<_, Json<_>>(1)?.0
            };
            Ok(record.under(row.get::<_, Option<Json<_>>>(2)?.map(|it| it.0)))
        })
    }

    /// Stores the deal, and gives a new one its key.
    pub(in crate::market) fn save_deal(&self, deal: &mut DealRecord) -> Result<()> {
        // Not REPLACE, whose deleting would pass the triggers by.
        let sql = "INSERT INTO deals VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
                   ON CONFLICT DO UPDATE SET conversation = ?3, mandate = ?6, state = ?7, needs_user = ?8,
                       opened_at = ?9, lapses_at = ?10, last_message = ?11, course = ?12
                   RETURNING key";
        let row = (
            deal.key.0,
            deal.id.as_str(),
            self.ensure_conversation(&ConversationId::with(&deal.peer))?,
            deal.listing.id.as_str(),
            &deal.listing.owner,
            deal.mandate_id().map(MandateId::as_str),
            deal.state().to_string(),
            deal.need().is_some(),
            deal.opened_at.timestamp_millis(),
            deal.lapses_here_at().map(|at| at.timestamp_millis()),
            deal.version,
            Json(&*deal),
        );
        deal.key = DealKey(self.value(sql, row)?.unwrap_or_default());
        Ok(())
    }

    pub(in crate::market) fn remove_deal(&self, key: DealKey) -> Result<()> {
        self.run("DELETE FROM deals WHERE key = ?", [key.0])?;
        Ok(())
    }

    pub(in crate::market) fn save_deal_note(&self, message: Position, note: &DealNote) -> Result<()> {
        self.save_note(message, &stored_form(note)?)
    }

    /// Everyone who has or had a deal with the user.
    pub fn deal_partners(&self) -> Result<HashSet<OpenId>> {
        let sql = "SELECT address FROM conversations WHERE key IN (SELECT conversation FROM deals)";
        Ok(self.all(sql, [], |row| row.get(0))?.into_iter().collect())
    }

    pub fn is_deal_partner(&self, address: &OpenId) -> Result<bool> {
        let sql = "SELECT 1 FROM conversations c JOIN deals ON conversation = c.key WHERE address = ?";
        Ok(self.value::<bool>(sql, [address])?.is_some())
    }

    pub(in crate::market) fn deal(&self, key: DealKey) -> Result<Option<DealRecord>> {
        Ok(self.deals_where("key = ?", [key.0])?.pop())
    }

    pub(in crate::market) fn deal_with_id(&self, id: &DealId) -> Result<Option<DealRecord>> {
        Ok(self.deals_where("deal_id = ?", [id.as_str()])?.pop())
    }

    /// Those that have not ended, the latest activity first.
    pub(in crate::market) fn open_deals(&self) -> Result<Vec<DealRecord>> {
        let condition = "state NOT IN ('failed', 'rejected', 'cancelled', 'completed') ORDER BY last_message DESC";
        self.deals_where(condition, [])
    }

    /// The latest activity first.
    pub(in crate::market) fn deals_needing_user(&self) -> Result<Vec<DealRecord>> {
        self.deals_where(&format!("{NEEDS_USER} ORDER BY last_message DESC"), [])
    }

    pub(in crate::market) fn count_deals_needing_user(&self) -> Result<u32> {
        Ok(self.value(&format!("SELECT count(*) FROM deals d WHERE {NEEDS_USER}"), [])?.unwrap_or(0))
    }

    /// Oldest first.
    pub(in crate::market) fn deals_before_order(&self, listing: &Listing) -> Result<Vec<DealRecord>> {
        let condition = format!("listing_id = ? AND owner = ? AND {BEFORE_ORDER} ORDER BY key");
        self.deals_where(&condition, (listing.id.as_str(), &listing.owner))
    }

    /// Oldest first.
    pub(in crate::market) fn deals_under(&self, mandate: &MandateId) -> Result<Vec<DealRecord>> {
        self.deals_where("mandate = ? ORDER BY key", [mandate.as_str()])
    }

    /// One address's deals on a listing under a mandate.
    pub(in crate::market) fn deals_under_with(
        &self,
        mandate: &MandateId,
        listing: &Listing,
        peer: &OpenId,
    ) -> Result<Vec<DealRecord>> {
        let params = (
            self.conversation_key(&ConversationId::with(peer))?,
            mandate.as_str(),
            listing.id.as_str(),
            &listing.owner,
        );
        // A plus keeps SQLite from that column's index, where it would pass over every other buyer.
        self.deals_where("conversation = ? AND +mandate = ? AND +listing_id = ? AND owner = ?", params)
    }

    /// Each person's latest deal on the listing, where that has failed. The newest first.
    pub(in crate::market) fn last_failed_deals(&self, listing: &Listing, most: u32) -> Result<Vec<DealRecord>> {
        let condition = "listing_id = ?1 AND owner = ?2 AND state = 'failed' AND NOT EXISTS (
                SELECT 1 FROM deals INDEXED BY deals_by_peer
                WHERE conversation = d.conversation AND key > d.key AND listing_id = ?1 AND owner = ?2)
            ORDER BY key DESC LIMIT ?3";
        self.deals_where(condition, (listing.id.as_str(), &listing.owner, most))
    }

    pub(in crate::market) fn deals_lapsing_after(&self, time: Time) -> Result<Vec<DealRecord>> {
        self.deals_where("lapses_at > ?", [time.timestamp_millis()])
    }

    pub(in crate::market) fn deals_lapsed_by(&self, time: Time) -> Result<Vec<DealRecord>> {
        self.deals_where("lapses_at <= ?", [time.timestamp_millis()])
    }

    /// How many of the listing's deals are in a state that `counts`.
    pub(in crate::market) fn count_deals_on(
        &self,
        listing: &Listing,
        counts: impl Fn(DealState) -> bool,
    ) -> Result<u32> {
        let sql = "SELECT state, count FROM deal_counts WHERE listing_id = ? AND owner = ?";
        let states: Vec<(String, u32)> = self.all(sql, (listing.id.as_str(), &listing.owner), |row| row.try_into())?;
        Ok(states.iter().filter(|(state, _)| state.parse().is_ok_and(&counts)).map(|(_, count)| count).sum())
    }

    /// Those opened within `span` of now. One that lies further ahead was opened under a wrong clock.
    pub(in crate::market) fn count_deals_with(&self, peer: &OpenId, span: chrono::Duration) -> Result<u32> {
        let sql = "SELECT count(*) FROM deals WHERE conversation = ?1 AND opened_at > ?2 - ?3 AND opened_at < ?2 + ?3";
        let params =
            (self.conversation_key(&ConversationId::with(peer))?, self.now.timestamp_millis(), span.num_milliseconds());
        Ok(self.value(sql, params)?.unwrap_or(0))
    }

    pub(in crate::market) fn has_deals_or_mandates(&self) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM deals) OR EXISTS (SELECT 1 FROM mandates)";
        Ok(self.value(sql, [])?.unwrap_or(false))
    }

    /// Oldest first, with those that changed nothing.
    pub(in crate::market) fn deal_messages(&self, key: DealKey) -> Result<Vec<Message>> {
        self.messages_where("m.protocol = 'deal' AND m.object = ? ORDER BY m.position", [key.0])
    }

    pub fn deals_of<'a>(&self, messages: impl Iterator<Item = &'a Message>) -> Result<Vec<DealRecord>> {
        let keys: BTreeSet<_> = messages.filter_map(deal_key_of).collect();
        keys.into_iter().filter_map(|key| self.deal(key).transpose()).collect()
    }
}
