//! Who may register: someone who solved a fresh challenge, from an address that has registrations left.
//!
//! A challenge carries its own age and seal, so handing one out costs no memory and a flood of requests cannot push
//! out anyone else's. Only solved ones are remembered, until they expire.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

use super::failure::Failure;
use super::random;
use super::rate::{Allowance, Rate};
use super::settings::Settings;
use crate::wire::proof_of_work;

const CHALLENGE_LIFE: Duration = Duration::from_secs(5 * 60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Proof {
    pub nonce: String,
    pub solution: String,
}

pub struct Gate {
    difficulty: u32,
    rate: Rate,
    secret: String,
    opened: Instant,
    /// Solved challenges, with the time at which each expires.
    used: HashMap<String, Instant>,
    allowances: HashMap<IpAddr, Allowance>,
}

impl Gate {
    pub fn new(settings: &Settings, now: Instant) -> Result<Self, Failure> {
        Ok(Self {
            difficulty: settings.difficulty.get(),
            rate: Rate { setting: "registrations_per_day", count: settings.registrations_per_day.get(), period: DAY },
            secret: random::hex::<32>()?,
            opened: now,
            used: HashMap::new(),
            allowances: HashMap::new(),
        })
    }

    /// Without a good proof, the failure holds a new challenge. The rate comes first, so that no work is wasted.
    pub fn admit(&mut self, client: IpAddr, proof: Option<Proof>, now: Instant) -> Result<(), Failure> {
        let network = network(client);
        let allowance = self.allowances.get(&network).copied().unwrap_or_default().spend(self.rate, now)?;
        let Some((expires, proof)) = proof.and_then(|proof| Some((self.good_until(&proof, now)?, proof))) else {
            let stamp = format!("{}-{}", (now - self.opened).as_secs(), random::hex::<8>()?);
            let nonce = format!("{stamp}-{}", self.seal(&stamp));
            return Err(Failure::ProofRequired { nonce, difficulty: self.difficulty });
        };
        self.used.retain(|_, expires| *expires > now);
        self.used.insert(proof.nonce, expires);
        self.allowances.retain(|_, allowance| !allowance.is_whole(now));
        self.allowances.insert(network, allowance);
        Ok(())
    }

    fn good_until(&self, Proof { nonce, solution }: &Proof, now: Instant) -> Option<Instant> {
        let (stamp, _) = nonce.rsplit_once('-').filter(|(stamp, seal)| self.seal(stamp) == *seal)?;
        let issued = Duration::from_secs(stamp.split_once('-')?.0.parse().ok()?);
        let expires = self.opened + issued + CHALLENGE_LIFE;
        let fresh = now < expires && !self.used.contains_key(nonce);
        (fresh && proof_of_work::holds(nonce, solution, self.difficulty)).then_some(expires)
    }

    /// Hashed twice, so that a seal cannot be extended to a longer stamp.
    fn seal(&self, stamp: &str) -> String {
        let inner = Sha256::new_with_prefix(&self.secret).chain_update(stamp).finalize();
        format!("{:.32x}", Sha256::new_with_prefix(&self.secret).chain_update(inner).finalize())
    }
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
    fn a_challenge_lasts_five_minutes() {
        let client = Ipv6Addr::LOCALHOST.into();
        let start = Instant::now();
        let mut gate = Gate { difficulty: 0, ..Gate::new(&Settings::default(), start).unwrap() };
        for (seconds, admitted) in [(299, true), (300, false)] {
            let Err(Failure::ProofRequired { nonce, .. }) = gate.admit(client, None, start) else { panic!() };
            let proof = Some(Proof { nonce, solution: "0".into() });
            assert_eq!(gate.admit(client, proof, start + Duration::from_secs(seconds)).is_ok(), admitted);
        }
    }
}
