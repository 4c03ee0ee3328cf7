//! What a command or a gateway client was last shown, so that a later confirmation binds to that and nothing else.
//! A dialog needs none of this: it holds the version that it shows.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::bidding::Bid;
use super::drafting;
use super::drafting::MandateDraft;
use super::rules::{DealAction, DealRecord, Listing, MandateInput, Side};
use crate::api::{Caller, TokenId};
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

/// The steps whose meaning the other side can change after it was shown. An order's terms cannot change.
const CHANGEABLE: [DealAction; 3] = [DealAction::Accept, DealAction::Offer, DealAction::Paid];

#[derive(Debug, Clone, Copy)]
pub enum Viewer {
    CommandLine,
    Gateway(TokenId),
    /// Any other agent, by a hash of its name. What it looks at, the user has not seen.
    Agent(i64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    /// In a command's list, which prints only the price and which scripts poll. It can stop a step, but clears none.
    Summarised,
    /// In the gateway's list, which has the terms but not the payment code.
    Listed,
    /// All of the deal, for a program. That may only be polling, so what the user read or was asked still binds.
    Fetched,
    /// All of the deal, for a person.
    Read,
}

/// Where one viewer's sight of one step of one deal is kept.
struct Subject {
    summarised: String,
    seen: String,
    /// What the user read, or was asked about.
    asked: String,
}

impl Subject {
    fn of(viewer: Viewer, deal: &DealRecord, action: DealAction) -> Self {
        let viewer = match viewer {
            Viewer::CommandLine => "user".to_owned(),
            Viewer::Gateway(id) => format!("token:{id}"),
            Viewer::Agent(name) => format!("agent:{name}"),
        };
        // Each move of ours starts afresh: it answers what had been shown until then.
        let moves = deal.moves().iter().filter(|it| it.by == Side::Me && it.why.is_none()).count();
        let seen = format!("deal:{}:{moves}:{action}:{viewer}", deal.key.0);
        Self { summarised: format!("{seen}:summarised"), asked: format!("{seen}:asked"), seen }
    }

    /// 0 if it was never shown in full.
    fn last_shown(&self, db: &Db) -> Result<i64> {
        match db.state(StateKey::Shown(&self.asked))? {
            0 => db.state(StateKey::Shown(&self.seen)),
            asked => Ok(asked),
        }
    }
}

/// Notes that these deals have been shown as they are. It only reads if that is no news.
pub fn note_deals_shown(cx: &Context, viewer: Viewer, deals: &[DealRecord], showing: Showing) -> Result<()> {
    let mut news = Vec::new();
    for (deal, action) in deals.iter().flat_map(|deal| CHANGEABLE.map(|action| (deal, action))) {
        let is_left_out = action == DealAction::Paid && matches!(showing, Showing::Summarised | Showing::Listed);
        if is_left_out {
            continue;
        }
        let Some(terms) = at_stake(deal, action) else { continue };
        let subject = Subject::of(viewer, deal, action);
        let place = match showing {
            Showing::Summarised => subject.summarised,
            Showing::Listed | Showing::Fetched => subject.seen,
            Showing::Read => subject.asked,
        };
        if cx.read(|db| db.state(StateKey::Shown(&place)))? != terms {
            news.push((place, terms));
        }
    }
    if news.is_empty() {
        return Ok(());
    }
    cx.write(|db| {
        for (subject, terms) in &news {
            db.set_state(StateKey::Shown(subject), *terms)?;
        }
        Ok(())
    })
}

/// Notes that a command has printed what this step confirms.
pub fn note_asked(cx: &Context, deal: &DealRecord, action: DealAction) -> Result<()> {
    let Some(terms) = at_stake(deal, action) else { return Ok(()) };
    let subject = Subject::of(Viewer::of(&cx.caller), deal, action);
    cx.write(|db| db.set_state(StateKey::Shown(&subject.asked), terms))
}

/// Whether the step means something else than when it was last shown. If it never was, the viewer is taken to know
/// the price from its messages, and nothing else may be to their loss.
pub fn has_changed_since_shown(cx: &Context, viewer: Viewer, deal: &DealRecord, action: DealAction) -> Result<bool> {
    let must_be_shown = action == DealAction::Accept
        && (deal.goes_back_on_their_word(&deal.listing)
            || deal.has_new_conditions()
            || deal.lacks_hard_conditions()
            || deal.terms().is_some_and(|terms| deal.concedes_more_than_a_price(&terms, &deal.listing)));
    differs_from_shown(cx, viewer, deal, action, must_be_shown)
}

/// As [`has_changed_since_shown`], for the terms of theirs that an offer takes up by leaving them out.
pub fn takes_up_unshown_terms(cx: &Context, viewer: Viewer, deal: &DealRecord, bid: &Bid) -> Result<bool> {
    let Some(taken_up) = bid.terms_taken_up(deal) else { return Ok(false) };
    let must_be_shown = deal.concedes_more_than_a_price(&taken_up, &deal.listing);
    differs_from_shown(cx, viewer, deal, DealAction::Offer, must_be_shown)
}

fn differs_from_shown(
    cx: &Context,
    viewer: Viewer,
    deal: &DealRecord,
    action: DealAction,
    must_be_shown: bool,
) -> Result<bool> {
    let Some(terms) = at_stake(deal, action) else { return Ok(false) };
    let subject = Subject::of(viewer, deal, action);
    let shown = cx.read(|db| subject.last_shown(db))?;
    if shown != 0 {
        return Ok(shown != terms);
    }
    let summarised = cx.read(|db| db.state(StateKey::Shown(&subject.summarised)))?;
    Ok(must_be_shown || (summarised != 0 && summarised != terms))
}

/// Drafts a mandate for a command that may be run again with `--yes`, and then gives the same opening.
/// Also returns whether its listings, or the mandates that it replaces, have changed since the last run.
pub fn draft_mandate_to_show(cx: &Context, listings: &[Listing], input: MandateInput) -> Result<(MandateDraft, bool)> {
    let [seed_subject, listings_subject] = draft_subjects(listings);
    let seed = match cx.read(|db| db.state(StateKey::Shown(&seed_subject)))? {
        0 => fastrand::i64(1..),
        seed => seed,
    };
    let input = drafting::fill_in_from_running(cx, listings, input)?;
    let draft = drafting::draft_mandate_from(cx, listings, input, seed.unsigned_abs())?;
    let about = |it: &Listing| json!([it.kind, it.title, it.prices(), it.currency, it.delivery, it.conditions]);
    let content = fingerprint(&json!([draft.listings.iter().map(about).collect::<Value>(), draft.replaces]));
    let shown = cx.write(|db| {
        let shown = db.state(StateKey::Shown(&listings_subject))?;
        db.set_state(StateKey::Shown(&seed_subject), seed)?;
        db.set_state(StateKey::Shown(&listings_subject), content)?;
        Ok(shown)
    })?;
    Ok((draft, shown != 0 && shown != content))
}

/// Once a mandate has started, the next one on its listings gets an id and a secret of its own.
pub fn forget_shown_draft(db: &Db, listings: &[Listing]) -> Result<()> {
    for subject in &draft_subjects(listings) {
        db.forget_state(StateKey::Shown(subject))?;
    }
    Ok(())
}

fn draft_subjects(listings: &[Listing]) -> [String; 2] {
    let ids: BTreeSet<_> = listings.iter().map(|it| format!("{}@{}", it.id, it.owner)).collect();
    ["seed", "listings"].map(|part| format!("mandate:{}:{part}", fingerprint(&json!(ids))))
}

/// A fingerprint of whatever the other side has put into this step, if it can be taken and there is any.
fn at_stake(deal: &DealRecord, action: DealAction) -> Option<i64> {
    let theirs = if deal.is_my_turn() { deal.standing() } else { None };
    let content = match action {
        DealAction::Accept => theirs.map(|offer| json!([offer.terms, offer.conditions]))?,
        // Our first offer takes up their terms for whatever it leaves out.
        DealAction::Offer if deal.last_offer(Side::Me).is_none() => {
            theirs.map(|offer| json!([offer.terms.days, offer.terms.delivery, offer.terms.payment]))?
        }
        DealAction::Paid if !deal.is_payment_due_to_me() => json!(deal.code_to_pay()?),
        _ => return None,
    };
    Some(fingerprint(&content))
}

/// Never 0, which is what a state key reads as until it is set.
fn fingerprint(content: &Value) -> i64 {
    let digest = Sha256::digest(content.to_string());
    digest.iter().take(7).fold(1, |number, byte| number << 8 | i64::from(*byte))
}

impl Viewer {
    pub fn of(caller: &Caller) -> Self {
        match (&caller.token, caller.holder()) {
            (Some(token), _) => Self::Gateway(token.id),
            (None, Some(agent)) => Self::Agent(fingerprint(&agent.into())),
            (None, None) => Self::CommandLine,
        }
    }
}
