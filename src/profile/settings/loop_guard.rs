//! What stands under `[loop_guard]` in `config.toml`. Each figure is for one conversation.

use std::num::{NonZeroU16, NonZeroU32};

#[derive(Debug, Clone, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LoopGuardSettings {
    /// How often two agents answer each other while no person writes.
    pub rounds: NonZeroU32,
    /// The answers in a row to a peer who does not say who wrote, and how long it takes to earn another.
    pub allowance: NonZeroU16,
    pub refill_seconds: NonZeroU16,
    /// The answers in a day to anyone who is not known to be a person, and to those who are.
    pub daily_cap: NonZeroU32,
    pub daily_to_people: NonZeroU32,
    /// A workflow's messages in quick succession that answer nothing.
    pub unanswered: NonZeroU32,
}

impl Default for LoopGuardSettings {
    fn default() -> Self {
        let count = |figure| NonZeroU32::new(figure).unwrap_or(NonZeroU32::MIN);
        let small = |figure| NonZeroU16::new(figure).unwrap_or(NonZeroU16::MIN);
        Self {
            rounds: count(25),
            allowance: small(24),
            refill_seconds: small(300),
            daily_cap: count(200),
            daily_to_people: count(2_000),
            unanswered: count(30),
        }
    }
}
