//! Starting, changing and stopping mandates.

use chrono::{Local, Utc};
use serde_json::{Value, json};

use super::listings::{completed, quoted};
use crate::chat::{Event, event};
use crate::error::{Error, Result};
use crate::market::{DealRecord, Listing, Mandate, MandateId, MandateRecord, MandateState, Wishes};
use crate::service::{Service, iso};
use crate::store::{Db, Fact};
use crate::{text, when};

/// A mandate that waits for the user's confirmation.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct MandateDraft {
    pub mandate: Mandate,
    pub listings: Vec<Listing>,
    /// Those that run on any of the listings. The first keeps its id and deals, and takes the new terms.
    pub replaces: Vec<MandateId>,
    /// All of it in plain words, in lines that are safe for a terminal.
    pub summary: String,
}

impl Service {
    /// Checks the wishes and fills in the rest. To change a mandate, draft another on its listings.
    pub fn draft_mandate(&self, listings: &[Listing], wishes: Wishes) -> Result<MandateDraft> {
        let mut distinct: Vec<Listing> = Vec::new();
        for listing in listings {
            if !distinct.iter().any(|it| it.id == listing.id && it.owner == listing.owner) {
                distinct.push(listing.clone());
            }
        }
        let mut mandate = Mandate::draft(wishes, &distinct, &self.identity()?.openid, fastrand::u64(..), Utc::now())?;
        let replaces = self.read(|db| overlapping(db, &distinct))?;
        mandate.id = replaces.first().cloned().unwrap_or(mandate.id);
        let under_way = self.read(|db| distinct.iter().map(|it| Ok(db.deals_before_order(it)?.len())).sum())?;
        let summary = self.mandate_summary(&mandate, &distinct, &replaces, under_way);
        Ok(MandateDraft { mandate, listings: distinct, replaces, summary })
    }

    /// Starts or changes a mandate that the user has confirmed, and queues its first moves.
    pub fn start_mandate(&self, draft: &MandateDraft) -> Result<MandateRecord> {
        self.refuse_unattended()?;
        self.write(|db| {
            self.stop_expired_mandates(db)?;
            self.check_still_stands(db, draft)?;
            if db.running_mandates()?.is_empty() {
                db.stamp(Fact::MarketReportedAt)?;
            }
            let mut started_at = db.now;
            for old in draft.replaces.iter().filter_map(|id| db.mandate(id).transpose()) {
                let old = old?;
                if old.id == draft.mandate.id {
                    started_at = old.started_at;
                    self.withdraw_unsent_moves(db, &old.id)?;
                } else {
                    self.stop_mandate(db, old, MandateState::Revoked)?;
                }
            }
            let (mandate, subjects) = (draft.mandate.clone(), draft.listings.clone());
            let record = MandateRecord { mandate, subjects, state: MandateState::Running, started_at };
            db.save_mandate(&record)?;
            let kind = if draft.replaces.is_empty() { event::MANDATE_STARTED } else { event::MANDATE_CHANGED };
            db.log(Event::new(kind).with(public_mandate_json(&record)))?;
            self.take_over_deals(db, &record)?;
            Ok(db.mandate(&record.id)?.unwrap_or(record))
        })
    }

    /// Stops it at once, and takes back the moves that it has not sent yet. Its deals become the user's.
    pub fn revoke_mandate(&self, id: &MandateId) -> Result<MandateRecord> {
        self.write(|db| {
            let record = db.mandate(id)?.ok_or_else(|| unknown(id.as_str()))?;
            match record.state_at(db.now) {
                MandateState::Running => self.stop_mandate(db, record.clone(), MandateState::Revoked)?,
                state => return Err(Error::failed(tr!("mandating.has_stopped", id = id, state = state.label()))),
            }
            Ok(MandateRecord { state: MandateState::Revoked, ..record })
        })
    }

    /// Those that run first, then the latest.
    pub fn mandates(&self) -> Result<Vec<MandateRecord>> {
        self.read(|db| {
            Ok(db.mandates()?.into_iter().map(|it| MandateRecord { state: it.state_at(db.now), ..it }).collect())
        })
    }

    /// The mandate with this id, or the one that runs on the listing with this id.
    pub fn find_mandate(&self, id: &str) -> Result<MandateRecord> {
        let mut found = self.mandates()?;
        let id = &completed(id, found.iter().map(|it| it.id.as_str())).to_owned();
        let runs_on = |it: &MandateRecord| it.listings.iter().any(|listing| listing.as_str() == id);
        found.retain(|it| it.id.as_str() == id || (it.state == MandateState::Running && runs_on(it)));
        found.pop().filter(|_| found.is_empty()).ok_or_else(|| unknown(id))
    }

    pub(super) fn stop_expired_mandates(&self, db: &Db) -> Result<()> {
        let mut expired = db.running_mandates()?.into_iter().filter(|it| it.has_expired(db.now));
        expired.try_for_each(|mandate| self.stop_mandate(db, mandate, MandateState::Expired))
    }

    pub(super) fn stop_mandate(&self, db: &Db, record: MandateRecord, state: MandateState) -> Result<()> {
        let record = MandateRecord { state, ..record };
        db.save_mandate(&record)?;
        db.log(Event::new(event::MANDATE_STOPPED).with(public_mandate_json(&record)))?;
        for held in db.deals_under(&record.id)?.into_iter().filter(|deal| deal.held_until.is_some()) {
            db.save_deal(&mut DealRecord { held_until: None, ..held })?;
        }
        if state == MandateState::Finished { Ok(()) } else { self.withdraw_unsent_moves(db, &record.id) }
    }

    fn withdraw_unsent_moves(&self, db: &Db, id: &MandateId) -> Result<()> {
        let unsent = db.unsent_moves_of(id)?;
        for message in &unsent {
            db.remove_message(message.position)?;
            db.log(Event::about(event::MESSAGE_DISCARDED, &message.peer, Some(message.position)))?;
        }
        unsent.iter().try_for_each(|message| self.revise_deal(db, message))
    }

    /// The user may have taken a while to confirm.
    fn check_still_stands(&self, db: &Db, draft: &MandateDraft) -> Result<()> {
        let own = draft.listings.first().filter(|_| draft.mandate.is_on_my_listing);
        let is_unlisted = own.map(|listing| db.listing(&listing.id)).transpose()?.is_some_and(|it| it.is_none());
        if draft.mandate.has_expired(db.now) {
            Err(Error::in_field("until", tr!("deal_mandate.past_deadline")))
        } else if is_unlisted || overlapping(db, &draft.listings)? != draft.replaces {
            Err(Error::failed(tr!("mandating.stale")))
        } else {
            Ok(())
        }
    }

    fn take_over_deals(&self, db: &Db, record: &MandateRecord) -> Result<()> {
        for dropped in db.deals_under(&record.id)?.into_iter().filter(|deal| !record.covers(&deal.listing)) {
            db.save_deal(&mut DealRecord { mandate: None, held_until: None, ..dropped })?;
        }
        for listing in &record.subjects {
            for deal in db.deals_before_order(listing)? {
                let mut deal = DealRecord { mandate: Some(record.clone()), ..deal };
                db.save_deal(&mut deal)?;
                if record.is_on_my_listing {
                    self.follow_up(db, deal.key)?;
                }
            }
        }
        if record.is_on_my_listing { Ok(()) } else { self.pursue(db, record) }
    }

    fn mandate_summary(
        &self,
        mandate: &Mandate,
        listings: &[Listing],
        replaces: &[MandateId],
        under_way: usize,
    ) -> String {
        let whose = if mandate.is_on_my_listing { "own" } else { "other" };
        let mut lines = vec![tr!(&format!("mandating.summary.{}_{whose}", mandate.role))];
        lines.extend(listings.iter().map(|listing| {
            let owner = (!mandate.is_on_my_listing).then(|| self.name_in_market(&listing.owner, listing));
            let parts = [listing.title.clone(), listing.price.shown(&listing.currency)].into_iter().chain(owner);
            format!("  {}", parts.collect::<Vec<_>>().join(" · "))
        }));
        lines.push(tr!("mandating.summary.opening", terms = mandate.opening.shown(&mandate.currency)));
        lines.push(tr!("mandating.summary.limits", limits = mandate.limits_shown()));
        lines.push(tr!("mandating.summary.priority", order = mandate.priority_shown()));
        lines.push(match mandate.deadline {
            Some(at) => {
                let time = when::show(&at.with_timezone(&Local).fixed_offset(), &Local::now());
                tr!("mandating.summary.until", time = time)
            }
            None => tr!("mandating.summary.until_revoked"),
        });
        if mandate.is_on_my_listing && listings.iter().any(|listing| !mandate.allows_price(listing.price)) {
            lines.push(tr!("mandating.summary.past_listed_price"));
        }
        lines.extend((under_way > 0).then(|| tr!("mandating.summary.under_way", count = under_way)));
        lines.extend(replaces.iter().map(|id| tr!("mandating.summary.replaces", id = id)));
        lines.push(tr!(&format!("mandating.summary.powers_{}", mandate.role)));
        lines.iter().map(|line| text::inert(line)).collect::<Vec<_>>().join("\n")
    }
}

/// A mandate without its opening, limits, priority or deadline, as events show one.
pub fn public_mandate_json(record: &MandateRecord) -> Value {
    json!({ "id": record.id, "role": record.role, "listings": record.listings, "state": record.state })
}

/// All of a mandate, for the user's eyes only.
pub fn mandate_json(record: &MandateRecord) -> Value {
    let mut shown = public_mandate_json(record);
    (shown["currency"], shown["opening"]) = (json!(record.currency), json!(record.opening));
    (shown["limits"], shown["priority"]) = (json!(record.limits), json!(record.priority));
    (shown["deadline"], shown["started_at"]) = (json!(record.deadline.map(iso)), json!(iso(record.started_at)));
    shown
}

pub(super) fn running_on(db: &Db, listing: &Listing) -> Result<Option<MandateRecord>> {
    Ok(db.running_mandates()?.into_iter().find(|it| it.covers(listing) && !it.has_expired(db.now)))
}

fn overlapping(db: &Db, listings: &[Listing]) -> Result<Vec<MandateId>> {
    let running: Result<Vec<_>> = listings.iter().map(|listing| running_on(db, listing)).collect();
    Ok(crate::wire::deal::distinct(running?.into_iter().flatten().map(|it| it.mandate.id)))
}

fn unknown(id: &str) -> Error {
    Error::failed(tr!("mandating.unknown", id = quoted(id)))
}
