//! The counters of the exchange between two addresses. No key depends on them, so losing them costs only a repair.

use serde::{Deserialize, Serialize};

use super::{Budget, Ranges};
use crate::messaging::encryption::sealing::{IdentityKey, Period};
use crate::messaging::encryption::wire::Letter;
use crate::messaging::model::Position;

const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// The waits between questions that get no answer. After the last, only new mail starts them again.
const WAITS: [i64; 11] =
    [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 4 * HOUR, 16 * HOUR, 2 * DAY, 4 * DAY, 8 * DAY, 16 * DAY, 32 * DAY];
/// A missing receipt usually means that the recipient is away, so it is asked for later than missing mail.
const FIRST_WAIT_FOR_A_RECEIPT: usize = 3;
/// No clock gives a later stamp. Following one would leave ours no room to rise.
const LATEST_CLOCK: i64 = 1 << 50;
/// A receipt for this many messages is a small share of the traffic, however often it is sent.
const FULL_BATCH: u32 = 10;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Channel {
    /// Which of our addresses it belongs to. Empty until a letter has gone either way.
    pub via: String,

    /// Of our latest letter, and of our latest message.
    pub stamp: i64,
    pub last: i64,
    /// Our messages that they have.
    pub confirmed: Ranges,
    /// The period of our card that they should hold, and the stamp of the letter that took it to them.
    pub card_sent: Period,
    pub card_stamp: i64,

    /// The highest stamp of their letters, and the number of their latest message.
    pub seen: i64,
    pub their_last: i64,
    /// Their messages that we have.
    pub have: Ranges,
    /// Where history shows that something from them would not open. It may yet be sent again.
    pub unreadable: Vec<Position>,
    /// How many of their messages wait for earlier ones.
    pub early: u32,

    pub owed: Owed,
    /// Raised with each new reason to write, so that a letter that was already on its way does not settle it.
    pub generation: u32,
    /// We have asked for a letter, and none has come since.
    pub is_asking: bool,
    pub waits: usize,
    pub ask_again_at: Option<i64>,
}

/// Why a letter has to go, even if the user writes nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Owed {
    /// How many messages await their receipt.
    pub receipts: u32,
    /// They have asked for a letter, or we lack messages of theirs.
    pub answer: bool,
    pub ask: bool,
    /// They lack messages of ours.
    pub repairs: bool,
    /// They may not be able to open anything of ours, so this goes unsealed.
    pub card: bool,
}

/// Which budget a letter without a new message comes out of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    Receipt,
    Repair,
}

/// What to note once the server has taken a letter.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sent {
    pub stamp: i64,
    pub identity: Option<IdentityKey>,
    pub generation: u32,
    pub is_sealed: bool,
    pub asks: bool,
    pub card: Option<Period>,
    pub message: Option<SentMessage>,
    /// The numbers of the messages that it repeats, and whether others are left.
    pub repairs: Vec<i64>,
    pub leaves_repairs: bool,
    pub fragments: u32,
}

/// A new message. Its number is the letter's stamp.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SentMessage {
    pub previous: i64,
    pub was_clear: bool,
}

impl Channel {
    pub fn owe(&mut self, add: impl FnOnce(&mut Owed)) {
        add(&mut self.owed);
        self.generation = self.generation.wrapping_add(1);
    }

    pub fn purpose(&self) -> Option<Purpose> {
        let Owed { receipts, answer, ask, repairs, card } = self.owed;
        if answer || repairs || card || (ask && self.lacks_mail()) {
            Some(Purpose::Repair)
        } else {
            (receipts > 0 || ask).then_some(Purpose::Receipt)
        }
    }

    pub fn lacks_mail(&self) -> bool {
        !self.unreadable.is_empty() || self.has_gap()
    }

    pub fn has_gap(&self) -> bool {
        self.have.whole_through() < self.their_last
    }

    /// The budget for this purpose to one address. A full batch of receipts needs none.
    pub fn budget(&self, purpose: Purpose) -> Option<Budget> {
        match purpose {
            Purpose::Receipt => (self.owed.receipts < FULL_BATCH).then_some(Budget::RECEIPTS_TO_EACH),
            Purpose::Repair => Some(Budget::REPAIRS_TO_EACH),
        }
    }

    /// Whether our stamps were once ahead of the clock, and a restore has forgotten that. The last one may only be on
    /// its way to being noted.
    pub fn has_forgotten_stamps(&self, letter: &Letter, now: i64) -> bool {
        (now.max(self.stamp) + MINUTE..LATEST_CLOCK).contains(&letter.seen)
    }

    /// Takes in a letter that is later than all before it, after its messages. `current` is our card's period.
    pub fn take_in(&mut self, letter: &Letter, current: Period, now: i64) {
        let reveals_more = letter.last > self.their_last;
        self.seen = letter.stamp;
        self.their_last = letter.last;
        if self.has_forgotten_stamps(letter, now) {
            self.stamp = letter.seen;
        }
        if letter.have != self.confirmed || !letter.messages.is_empty() {
            self.confirmed = letter.have.clone();
            self.start_asking_afresh();
        }
        // Before they have seen the letter with our card, their lack of it means nothing.
        if letter.held == current || letter.seen >= self.card_stamp || letter.ask {
            self.card_sent = letter.held;
        }
        // Two receipts that each show an old gap would otherwise answer each other for ever.
        let was_asking = std::mem::take(&mut self.is_asking);
        if letter.ask || (self.has_gap() && (reveals_more || was_asking)) {
            self.owe(|owed| owed.answer = true);
        }
    }

    pub fn note_sent(&mut self, sent: &Sent) {
        self.stamp = self.stamp.max(sent.stamp);
        self.is_asking |= sent.asks;
        if sent.message.is_some() {
            self.last = sent.stamp;
            if self.waits >= WAITS.len() {
                self.start_asking_afresh();
            }
        }
        if let Some(period) = sent.card {
            self.card_sent = period;
            self.card_stamp = sent.stamp;
        }
        if sent.generation == self.generation {
            let card = self.owed.card && sent.is_sealed;
            self.owed = Owed { repairs: sent.leaves_repairs, card, ..Owed::default() };
        }
    }

    /// A letter may have arrived that will never be noted as sent, and its number must not be used again.
    pub fn skip_a_stamp(&mut self, now: i64) {
        self.stamp = now.max(self.stamp + 1);
    }

    pub fn start_asking_afresh(&mut self) {
        self.waits = 0;
        self.ask_again_at = None;
    }

    /// Sets when to ask for what is outstanding, which may include their card.
    pub fn schedule(&mut self, lacks_card: bool, now: i64) {
        let is_urgent = lacks_card || self.lacks_mail();
        if !is_urgent && self.confirmed.whole_through() >= self.last {
            return self.start_asking_afresh();
        }
        let step = if is_urgent { self.waits } else { self.waits + FIRST_WAIT_FOR_A_RECEIPT };
        let latest = WAITS.get(step.min(WAITS.len() - 1)).filter(|_| self.waits < WAITS.len()).map(|wait| now + wait);
        self.ask_again_at = latest.map(|latest| self.ask_again_at.map_or(latest, |planned| planned.min(latest)));
    }

    pub fn ask_if_due(&mut self, now: i64) {
        if self.ask_again_at.take_if(|at| *at <= now).is_some() {
            self.waits += 1;
            self.owe(|owed| owed.ask = true);
        }
    }
}
