//! A meeting that is moved becomes a *series*: the first agreement, and each attempt at another time. Which of them holds
//! the time follows from the set of their outcomes, so it is the same on every side in whatever order those came.

use serde::{Deserialize, Serialize};

/// What the rest of its series has done to one member.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Another time was agreed in its place.
    Moved,
    Cancelled,
}

/// One member, as far as it bears on the others.
pub struct Standing<Rank> {
    /// 0 for the first, and one more than that of the member which it would replace.
    pub generation: u32,
    /// Once it is agreed: what decides between two of one generation. The higher holds the time.
    pub agreement: Option<Rank>,
    /// A cancel that names any member ends them all, since it may have crossed a move.
    pub is_cancelled: bool,
}

/// Each member's fate, in the order given.
pub fn fates<Rank: Ord>(members: &[Standing<Rank>]) -> Vec<Option<Fate>> {
    let is_cancelled = members.iter().any(|member| member.is_cancelled);
    let agreed = members.iter().filter(|member| member.agreement.is_some());
    let holder = agreed.map(|member| (member.generation, &member.agreement)).max();
    let fate = |member: &Standing<Rank>| {
        if holder.is_some_and(|holder| (member.generation, &member.agreement) < holder) {
            return Some(Fate::Moved);
        }
        is_cancelled.then_some(Fate::Cancelled)
    };
    members.iter().map(fate).collect()
}
