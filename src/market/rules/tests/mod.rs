mod conditions;
mod deals;
mod hagglers;
mod haggling;
mod mandates;
mod simulation;

use super::*;
use crate::market::wire::DealMessage;
use crate::oceanbus::OpenId;

fn now() -> Instant {
    "2026-05-01T12:00:00Z".parse().unwrap()
}

fn price(units: i64) -> Price {
    Price::nearest(units * 100)
}

fn terms(units: i64) -> Terms {
    Terms { price: price(units), days: 3, delivery: Delivery::Mail, payment: Payment::Before }
}

fn listing(units: i64) -> Listing {
    Listing {
        id: ListingId::new(1),
        kind: ListingKind::Offer,
        title: "Kindle".into(),
        description: String::new(),
        price: price(units),
        range: None,
        conditions: Vec::new(),
        currency: Currency::default(),
        delivery: vec![Delivery::Mail, Delivery::Online],
        region: None,
        quantity: Some(1),
        owner: address(Role::Seller),
    }
}

fn address(role: Role) -> OpenId {
    OpenId::new(role.to_string())
}

fn deal(role: Role, listing: &Listing) -> Deal {
    Deal::new(DealId::new(1), listing, address(role.other()))
}

fn up_to(limit: i64) -> MandateInput {
    let limits = Limits { price: Some(price(limit)), ..Limits::default() };
    MandateInput { limits, deadline: Some(now() + chrono::TimeDelta::days(1)), ..MandateInput::default() }
}

fn mandate(role: Role, listing: &Listing, input: MandateInput, random: u64) -> Mandate {
    Mandate::draft(input, std::slice::from_ref(listing), &address(role), random, now()).unwrap()
}

fn seed() -> u64 {
    std::env::var("OCEAN_CHAT_SEED").map_or(1, |seed| seed.parse().unwrap())
}

/// The decision in a first deal with a stranger.
fn decide_anew(mandate: &Mandate, listing: &Listing, deal: &Deal) -> Decision {
    decide(mandate, listing, deal, &Counterparty::default(), now())
}

/// Takes the step that the client has decided on, if there is one.
fn follow(deal: &mut Deal, decision: Decision) -> Option<Step> {
    let step = decision.step(deal)?;
    deal.apply(Side::Me, step.clone(), now()).unwrap();
    deal.explain(decision.why);
    Some(step)
}

/// Takes a step of our own, and gives what is sent.
fn send(deal: &mut Deal, step: Step) -> String {
    deal.apply(Side::Me, step.clone(), now()).unwrap();
    deal.message(step).write()
}

fn deliver(deal: &mut Deal, content: &str) -> Result<Applied, Refusal> {
    let Some(DealMessage::Move(message)) = DealMessage::in_content(content) else { panic!("{content}") };
    deal.receive(Side::Peer, &message, now())
}
