//! Whether the other side has really moved. Only ground that they have never given before counts,
//! so neither a cent at a time nor going back and forth earns anything.

use super::History;
use crate::market::rules::{Mandate, Role, Side, Term, Terms};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Movement {
    /// There is nothing to compare it with yet.
    FirstOffer,
    None,
    Moved {
        cents: i64,
        on_other_terms: bool,
    },
}

pub struct Progress {
    /// Of their latest offer.
    pub movement: Movement,
    /// How many of their offers in this deal have not moved: the latest in a row, and in all since one did.
    pub stalls: usize,
    pub pauses: usize,
}

pub fn latest(mandate: &Mandate, history: &History) -> Progress {
    let mut progress = Progress { movement: Movement::FirstOffer, stalls: 0, pauses: 0 };
    let mut has_moved = false;
    let mut mine = mandate.opening;
    let mut earlier = Vec::new();
    for (at, (by, terms)) in history.offers.iter().enumerate() {
        // Of several in a row, we answer the last.
        let is_replaced = history.offers.get(at + 1).is_some_and(|(next, _)| *next == Side::Peer);
        if *by == Side::Me {
            mine = *terms;
        } else if !is_replaced {
            progress.movement = measure(mandate.role, &mandate.priority, &mine, &earlier, terms);
            // The offer that opens a deal is no stall, even if an earlier deal ended on it.
            let is_a_stall = progress.movement == Movement::None && at > history.earlier;
            progress.stalls = if is_a_stall { progress.stalls + 1 } else { 0 };
            progress.pauses += usize::from(is_a_stall && has_moved);
            has_moved |= matches!(progress.movement, Movement::Moved { .. });
            earlier.push(*terms);
        }
    }
    progress
}

/// Judges `new` for the side in `role`, which asks for `asked` and was offered `earlier`.
pub fn measure(role: Role, priority: &[Term], asked: &Terms, earlier: &[Terms], new: &Terms) -> Movement {
    let Some(previous) = earlier.last() else { return Movement::FirstOffer };
    let cents = earlier.iter().map(|it| role.gain(new.price, it.price)).min().unwrap_or(0);
    let days = earlier.iter().map(|it| role.gain(new.days, it.days)).min().unwrap_or(0);
    let has_advanced = |term: Term| match term {
        Term::Price => cents >= (asked.price.cents().cast_signed() / 200).max(2),
        Term::Days => days > 0 && (1..=days * 5).contains(&role.gain(asked.days, previous.days)),
        Term::Delivery if previous.delivery == asked.delivery => false,
        Term::Delivery => earlier.iter().all(|it| it.delivery != new.delivery) || is_first_match(asked, earlier, new),
        Term::Payment => new.payment == asked.payment && earlier.iter().all(|it| it.payment != new.payment),
    };
    let has_retreated = |term: Term| {
        let is_worse = match term {
            Term::Price => earlier.iter().any(|it| role.gain(new.price, it.price) < 0),
            Term::Days => earlier.iter().any(|it| role.gain(new.days, it.days) < 0),
            Term::Delivery | Term::Payment => is_met(role, term, asked, previous),
        };
        is_worse && !is_met(role, term, asked, new)
    };
    // A gain does not make up for a loss on something that matters more.
    let gains: Vec<_> = priority.iter().take_while(|it| !has_retreated(**it)).filter(|it| has_advanced(**it)).collect();
    if gains.is_empty() {
        return Movement::None;
    }
    Movement::Moved { cents: cents.max(0), on_other_terms: gains.iter().any(|it| **it != Term::Price) }
}

/// Whether they come back to a way of delivery that they had left, now that we ask for it. It counts once.
fn is_first_match(asked: &Terms, earlier: &[Terms], new: &Terms) -> bool {
    let changes = earlier.windows(2).filter(|pair| pair[0].delivery != pair[1].delivery).count();
    new.delivery == asked.delivery && changes == 1
}

/// Whether `offered` is at least as good as `asked` on one term.
pub fn is_met(role: Role, term: Term, asked: &Terms, offered: &Terms) -> bool {
    match term {
        Term::Price => role.gain(offered.price, asked.price) >= 0,
        Term::Days => role.gain(offered.days, asked.days) >= 0,
        Term::Delivery => offered.delivery == asked.delivery,
        Term::Payment => offered.payment == asked.payment,
    }
}
