//! Who may register: someone who solved a fresh challenge, from an address that has registrations left.
//!
//! A challenge carries its own age and an HMAC of it, so handing one out costs no memory and a flood of requests
//! cannot push out anyone else's. Only solved ones are remembered, until they expire.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use hmac::{Hmac, Mac};
use sha2::Sha256;

use super::error::ApiError;
use super::random;
use super::rate_limit::{Rate, TokenBucket};
use super::settings::Settings;
use crate::oceanbus::proof_of_work;

const CHALLENGE_TTL: Duration = Duration::from_secs(5 * 60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// The HMAC is cut to half, since the client hashes the whole challenge for every guess.
const TAG_BYTES: usize = 16;

pub struct Proof {
    pub nonce: String,
    pub solution: String,
}

pub struct Registrar {
    difficulty: u32,
    rate: Rate,
    /// Lives in memory only, so a restart ends every open challenge.
    key: [u8; 64],
    started: Instant,
    /// Solved challenges, with the time at which each expires.
    used: HashMap<String, Instant>,
    buckets: HashMap<IpAddr, TokenBucket>,
}

impl Registrar {
    pub fn new(settings: &Settings, now: Instant) -> Result<Self, ApiError> {
        Ok(Self {
            difficulty: settings.difficulty.get(),
            rate: Rate { setting: "registrations_per_day", count: settings.registrations_per_day.get(), period: DAY },
            key: random::bytes()?,
            started: now,
            used: HashMap::new(),
            buckets: HashMap::new(),
        })
    }

    /// Without a good proof, the error holds a new challenge. The rate comes first, so that no work is wasted.
    pub fn admit(&mut self, client: IpAddr, proof: Option<Proof>, now: Instant) -> Result<(), ApiError> {
        let network = network(client);
        let bucket = self.buckets.get(&network).copied().unwrap_or_default();
        let bucket = bucket.spend(self.rate, now)?;
        let expires = proof.as_ref().and_then(|proof| self.valid_until(proof, now));
        let (Some(proof), Some(expires)) = (proof, expires) else {
            return Err(ApiError::ProofRequired { nonce: self.new_challenge(now)?, difficulty: self.difficulty });
        };
        self.used.retain(|_, expires| *expires > now);
        self.used.insert(proof.nonce, expires);
        self.buckets.retain(|_, bucket| !bucket.is_full(now));
        self.buckets.insert(network, bucket);
        Ok(())
    }

    /// `<seconds since the start>-<random>-<tag>`
    fn new_challenge(&self, now: Instant) -> Result<String, ApiError> {
        let issued = (now - self.started).as_secs();
        let payload = format!("{issued}-{}", random::hex::<8>()?);
        let tag = self.mac(&payload).finalize().into_bytes();
        Ok(format!("{payload}-{tag:.digits$x}", digits = 2 * TAG_BYTES))
    }

    /// When the proof's challenge expires. `None` unless it is ours, fresh, unused and solved.
    fn valid_until(&self, Proof { nonce, solution }: &Proof, now: Instant) -> Option<Instant> {
        let (payload, tag) = nonce.rsplit_once('-')?;
        self.mac(payload).verify_truncated_left(&parse_tag(tag)?).ok()?;
        let (issued, _) = payload.split_once('-')?;
        let issued = Duration::from_secs(issued.parse().ok()?);
        let expires = self.started + issued + CHALLENGE_TTL;
        let is_fresh = now < expires && !self.used.contains_key(nonce);
        let is_solved = proof_of_work::holds(nonce, solution, self.difficulty);
        (is_fresh && is_solved).then_some(expires)
    }

    fn mac(&self, payload: &str) -> Hmac<Sha256> {
        Hmac::<Sha256>::new(&self.key.into()).chain_update(payload)
    }
}

/// Takes one spelling only, or a used challenge could come back in capitals.
fn parse_tag(hex: &str) -> Option<[u8; TAG_BYTES]> {
    let tag = u128::from_str_radix(hex, 16).ok()?;
    (format!("{tag:032x}") == hex).then_some(tag.to_be_bytes())
}

/// One IPv6 subscriber has a whole /64.
fn network(client: IpAddr) -> IpAddr {
    match client.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_challenge_counts_only_as_this_hub_wrote_it() {
        let client = Ipv6Addr::LOCALHOST.into();
        let now = Instant::now();
        let new_registrar = || Registrar { difficulty: 0, ..Registrar::new(&Settings::default(), now).unwrap() };
        let mut registrar = new_registrar();
        let nonce = registrar.new_challenge(now).unwrap();
        let (payload, tag) = nonce.rsplit_once('-').unwrap();
        let mut admits = |nonce: &str| {
            let proof = Proof { nonce: nonce.into(), solution: "0".into() };
            registrar.admit(client, Some(proof), now).is_ok()
        };
        assert!(!admits(&new_registrar().new_challenge(now).unwrap()));
        assert!(!admits(&format!("9{nonce}")));
        assert!(!admits(&format!("{payload}-{tag:.2}")));
        assert!(!admits(&format!("{payload}-0{tag}")));
        assert!(!admits(&format!("{payload}-+{tag}")));
        assert!(admits(&nonce));
        assert!(!admits(&nonce));
    }

    #[test]
    fn a_challenge_lasts_five_minutes() {
        let client = Ipv6Addr::LOCALHOST.into();
        let start = Instant::now();
        let mut registrar = Registrar { difficulty: 0, ..Registrar::new(&Settings::default(), start).unwrap() };
        for (seconds, admitted) in [(299, true), (300, false)] {
            let Err(ApiError::ProofRequired { nonce, .. }) = registrar.admit(client, None, start) else { panic!() };
            let proof = Some(Proof { nonce, solution: "0".into() });
            assert_eq!(registrar.admit(client, proof, start + Duration::from_secs(seconds)).is_ok(), admitted);
        }
    }
}
