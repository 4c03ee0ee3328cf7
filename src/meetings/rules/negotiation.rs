//! One meeting negotiation: its offers, where it stands, and what the user may do in it.

use serde::{Deserialize, Serialize};

use super::{Fate, Moment, Move, Standing};
use crate::meetings::wire::{MeetingId, MeetingMove, MoveType};
use crate::messaging::model::Position;
use crate::oceanbus::OpenId;
use crate::time::Time;

pub const MAX_ROUNDS: usize = 3;

/// The position of the proposal in history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MeetingKey(pub Position);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(rename = "MeetingState")]
pub enum State {
    OurTurn,
    TheirTurn,
    Agreed,
    Rejected,
    Withdrawn,
    Expired,
    Cancelled,
    Moved,
}

impl From<Fate> for State {
    fn from(fate: Fate) -> Self {
        match fate {
            Fate::Moved => Self::Moved,
            Fate::Cancelled => Self::Cancelled,
        }
    }
}

impl State {
    pub fn is_open(self) -> bool {
        matches!(self, Self::OurTurn | Self::TheirTurn)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Meeting {
    pub key: MeetingKey,
    pub id: MeetingId,
    /// The address with which it began. Our moves go there.
    pub peer: OpenId,
    proposal: Move,
    pub(super) counters: Vec<Move>,
    /// The accept, reject or withdraw that decided it, or a fourth offer.
    pub ending: Option<Move>,
    /// The loser of two moves that crossed, or the reject of a fourth offer. Both sides have then had their say.
    pub(super) crossed: Option<Move>,
    /// At most one of each side.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) cancels: Vec<Move>,
    /// The meeting that this one would move, or has moved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<MovedFrom>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) fate: Option<Fate>,
    pub last_message: Position,
    /// The moves in order, those that changed nothing included. The store fills this in, with the latest 50.
    #[serde(skip)]
    pub moves: Vec<Move>,
    /// One of our moves is still in the outbox.
    #[serde(skip)]
    pub has_unsent: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MovedFrom {
    pub id: MeetingId,
    pub time: Moment,
    /// The negotiation with which their series began, and its identity.
    first: MeetingKey,
    identity: String,
    generation: u32,
}

impl Meeting {
    pub(super) fn begin(peer: OpenId, proposal: Move, replaced: Option<&Self>) -> Self {
        // It must come out the same when the moves are replayed, and differ from every other in this profile.
        let scattered = (proposal.position as u32).wrapping_mul(0x9e_3779);
        Self {
            key: MeetingKey(proposal.position),
            id: proposal.said.id.clone().unwrap_or_else(|| MeetingId::new(proposal.at.date_naive(), scattered)),
            peer,
            last_message: proposal.position,
            proposal,
            counters: Vec::new(),
            ending: None,
            crossed: None,
            cancels: Vec::new(),
            moved_from: replaced.and_then(Self::as_moved),
            fate: None,
            moves: Vec::new(),
            has_unsent: false,
        }
    }

    fn as_moved(&self) -> Option<MovedFrom> {
        let generation = self.standing().generation.saturating_add(1);
        Some(MovedFrom {
            id: self.id.clone(),
            time: self.time()?,
            first: self.series(),
            identity: self.identity(),
            generation,
        })
    }

    /// The negotiation with which its series began: itself, unless it is a move.
    pub fn series(&self) -> MeetingKey {
        self.moved_from.as_ref().map_or(self.key, |from| from.first)
    }

    /// Names its series for good.
    pub fn identity(&self) -> String {
        self.moved_from.as_ref().map_or_else(|| format!("{} {}", self.peer, self.id.0), |from| from.identity.clone())
    }

    /// Of two moves that crossed and were both accepted, the one that was accepted later holds the time.
    pub(super) fn standing(&self) -> Standing<(Time, String)> {
        Standing {
            generation: self.moved_from.as_ref().map_or(0, |from| from.generation),
            agreement: self.acceptance().map(|accept| (accept.at, self.id.0.clone())),
            is_cancelled: !self.cancels.is_empty(),
        }
    }

    /// The move that agreed it, whatever has become of it since.
    pub fn acceptance(&self) -> Option<&Move> {
        self.ending.as_ref().filter(|ending| ending.said.kind == MoveType::Accept)
    }

    /// The first cancel that named it. One that named another of its series cancels it as well.
    pub fn cancel(&self) -> Option<&Move> {
        self.cancels.first()
    }

    /// The offers, first to last.
    pub fn rounds(&self) -> impl DoubleEndedIterator<Item = &Move> {
        std::iter::once(&self.proposal).chain(&self.counters)
    }

    /// The rounds, and a counter that a withdraw overtook.
    pub fn offers_made(&self) -> impl Iterator<Item = &Move> {
        self.rounds().chain(self.crossed.iter().filter(|step| step.said.kind.is_offer()))
    }

    /// The offers that the other side has made.
    pub fn their_offers(&self) -> impl DoubleEndedIterator<Item = &Move> {
        self.rounds().filter(|offer| !offer.is_ours())
    }

    /// The move with which the other side took back its offer.
    pub fn their_withdrawal(&self) -> Option<&Move> {
        self.ending.as_ref().filter(|ending| ending.said.kind == MoveType::Withdraw && !ending.is_ours())
    }

    /// The moves that a look at where it stands tells of.
    pub fn latest_moves(&self) -> impl Iterator<Item = &Move> {
        std::iter::once(self.offer()).chain(&self.ending).chain(&self.cancels)
    }

    pub fn round(&self) -> usize {
        1 + self.counters.len()
    }

    /// The latest offer: the open one, or the one that was agreed.
    pub fn offer(&self) -> &Move {
        self.counters.last().unwrap_or(&self.proposal)
    }

    pub fn time(&self) -> Option<Moment> {
        self.offer().time
    }

    /// The time in the other side's zone, if an offer or accept of theirs has shown that.
    pub fn their_time(&self) -> Option<Moment> {
        let time = self.time()?;
        let theirs = self.rounds().chain(self.acceptance()).filter(|it| !it.is_ours() && !it.is_our_reading);
        let offset = theirs.rev().find_map(|step| step.time).map(|theirs| *theirs.offset());
        Some(offset.map_or(time, |offset| time.with_timezone(&offset)))
    }

    /// A counter without one keeps it.
    pub fn title(&self) -> Option<&str> {
        self.rounds().rev().find_map(|offer| offer.said.title.as_deref())
    }

    pub fn place(&self) -> Option<&str> {
        self.offer().said.location.as_deref()
    }

    /// Expiry is never stored, because a move that was made in time may still be on its way.
    pub fn state(&self, now: Time) -> State {
        match self.ending.as_ref().map(|ending| ending.said.kind) {
            Some(MoveType::Accept) => self.fate.map_or(State::Agreed, State::from),
            Some(MoveType::Withdraw) => State::Withdrawn,
            Some(_) => State::Rejected,
            None if self.offer().has_passed(now) => State::Expired,
            None if self.fate == Some(Fate::Cancelled) => State::Cancelled,
            None if self.fate == Some(Fate::Moved) => State::Withdrawn,
            None if self.offer().is_ours() => State::TheirTurn,
            None => State::OurTurn,
        }
    }

    /// The rest of its series has ended it, while it was agreed or open.
    pub fn is_overtaken(&self) -> bool {
        self.fate.is_some() && (self.ending.is_none() || self.acceptance().is_some())
    }

    /// Whether the user may make this move now.
    pub fn allows(&self, kind: MoveType, now: Time) -> bool {
        match (self.state(now), kind) {
            (State::OurTurn, MoveType::Accept) => self.time().is_some(),
            (State::OurTurn, MoveType::Counter) => self.round() < MAX_ROUNDS,
            (State::OurTurn, MoveType::Reject) | (State::TheirTurn, MoveType::Withdraw) => true,
            (State::Agreed, MoveType::Cancel) => self.offer().end().is_some_and(|end| end > now),
            _ => false,
        }
    }

    /// Our next move, addressed to this negotiation. Any but a counter repeats the offer's time and place.
    pub fn answer(&self, kind: MoveType, now: Time) -> MeetingMove {
        let id = (!self.has_private_id()).then(|| self.id.clone());
        let step = MeetingMove { id, made_at: Some(now), ..MeetingMove::bare(kind) };
        if kind == MoveType::Counter {
            return MeetingMove { round: Some(self.round() + 1), ..step };
        }
        let (offer, round) = self.fourth_offer().map_or((self.offer(), self.round()), |it| (it, MAX_ROUNDS + 1));
        let time = offer.time.map(|time| time.to_rfc3339());
        MeetingMove { round: Some(round), time, location: offer.said.location.clone(), ..step }
    }

    /// We proposed without an id, as `send --protocol` can, so the other side has made up another.
    pub(super) fn has_private_id(&self) -> bool {
        self.proposal.is_ours() && self.proposal.said.id.is_none()
    }

    pub(super) fn fourth_offer(&self) -> Option<&Move> {
        self.ending.as_ref().filter(|ending| ending.said.kind == MoveType::Counter)
    }
}
