//! The conditions of a deal's offers, and the hard ones among them, which only the user can give up.

use super::{Deal, Side};
use crate::market::wire::distinct;

impl Deal {
    /// Those of our own listing, and of our mandate.
    pub fn hard_conditions(&self) -> Vec<String> {
        let listed = self.listed_conditions.iter().filter(|_| self.is_on_my_listing());
        distinct(listed.chain(&self.mandated_conditions).cloned())
    }

    /// Our hard conditions that are not among these.
    pub fn missing_from(&self, conditions: &[String]) -> Vec<String> {
        self.hard_conditions().into_iter().filter(|hard| !conditions.contains(hard)).collect()
    }

    /// Whether their waiting offer leaves out a hard condition of ours.
    pub fn lacks_hard_conditions(&self) -> bool {
        self.is_my_turn() && !self.missing_from(self.conditions()).is_empty()
    }

    /// Whether their waiting offer adds a condition to our last one, or drops one. Hard ones are settled already.
    pub fn has_new_conditions(&self) -> bool {
        let mine = self.last_offer(Side::Me).map_or(&[][..], |offer| offer.conditions);
        self.is_my_turn() && !is_same(&self.with_hard(self.conditions()), &self.with_hard(mine))
    }

    /// These, and our hard conditions.
    pub fn with_hard(&self, conditions: &[String]) -> Vec<String> {
        [conditions, &self.missing_from(conditions)].concat()
    }

    /// What our next offer starts from, where the user sees the listing's conditions before it goes.
    pub fn standing_conditions(&self) -> Vec<String> {
        self.with_hard(self.last_offer(Side::Me).map_or(&self.listed_conditions, |offer| offer.conditions))
    }

    /// Whether an acceptance or an order stands for these conditions. It may leave others unsaid, but silence on a
    /// hard one may only mean that its sender never saw it.
    pub(super) fn repeats(&self, said: &[String], offered: &[String]) -> bool {
        is_within(said, offered) && !self.missing_from(said).iter().any(|hard| offered.contains(hard))
    }

    /// How many of their offers have left out a hard condition that our offer before it had named.
    pub(super) fn refusals_of_hard_conditions(&self) -> usize {
        let offers = self.offers();
        let is_whole = |conditions| self.missing_from(conditions).is_empty();
        let pairs = offers.windows(2).filter(|pair| pair[0].by == Side::Me && pair[1].by == Side::Peer);
        pairs.filter(|pair| is_whole(pair[0].conditions) && !is_whole(pair[1].conditions)).count()
    }
}

pub(super) fn is_within(some: &[String], all: &[String]) -> bool {
    some.iter().all(|condition| all.contains(condition))
}

pub(super) fn is_same(first: &[String], second: &[String]) -> bool {
    is_within(first, second) && is_within(second, first)
}
