//! Who may register: someone who solved a fresh challenge, from an address that has registrations left, and with an
//! invitation where the hub asks for one.
//!
//! A challenge carries its own age and an HMAC of it, so handing one out stores nothing and a flood of requests
//! cannot push out anyone else's. Only solved ones are remembered, until they expire.

use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use hmac::{Hmac, Mac};
use sha2::Sha256;

use super::agents::{self, Registered};
use super::community::Secret;
use super::invitations;
use super::rate_limit::{self, Rate};
use crate::hub::error::ApiError;
use crate::hub::random;
use crate::hub::settings::Settings;
use crate::hub::store::Database;
use crate::oceanbus::proof_of_work;

/// In ticks, which are microseconds.
const CHALLENGE_TTL: i64 = 5 * 60 * 1_000_000;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// The HMAC is cut to half, since the client hashes the whole challenge for every guess.
const TAG_BYTES: usize = 16;

pub struct Application {
    pub client: IpAddr,
    pub proof: Option<Proof>,
    pub invitation: Option<String>,
}

pub struct Proof {
    pub nonce: String,
    pub solution: String,
}

/// Without a good proof, the error holds a new challenge. Other refusals come first, so that no work is wasted.
pub fn register(
    database: &dyn Database,
    application: &Application,
    secret: &Secret,
    settings: &Settings,
) -> Result<Registered, ApiError> {
    let challenges = Challenges { secret, difficulty: settings.difficulty.get(), now: database.ticks() };
    let solved = application.proof.as_ref().filter(|proof| challenges.accept(proof));
    if solved.is_some() {
        database.lock_hub()?;
    }
    let rate = Rate { setting: "registrations_per_day", count: settings.registrations_per_day.get(), period: DAY };
    // The database holds no client's address.
    let network = mac(secret, &format!("network {}", network(application.client))).finalize().into_bytes();
    let token = rate_limit::check(database, format!("register {network:x}"), rate)?;
    let invitation = invitations::check(database, application.invitation.as_deref(), secret)?;
    let used_as = solved.map(|proof| format!("challenge {}", proof.nonce));
    let used_as = match used_as {
        Some(name) if database.bucket(&name)?.is_none() => name,
        _ => return Err(ApiError::ProofRequired { nonce: challenges.issue()?, difficulty: challenges.difficulty }),
    };
    let registered = agents::register(database, settings.max_agents.get())?;
    if let Some(invitation) = invitation {
        invitation.record(database, registered.agent)?;
    }
    database.save_bucket(&used_as, challenges.now + 2 * CHALLENGE_TTL)?;
    token.spend(database)?;
    Ok(registered)
}

struct Challenges<'a> {
    secret: &'a Secret,
    difficulty: u32,
    now: i64,
}

impl Challenges<'_> {
    /// `<tick>-<random>-<tag>`
    fn issue(&self) -> Result<String, ApiError> {
        let payload = format!("{:x}-{}", self.now, random::hex::<2>()?);
        let tag = mac(self.secret, &payload).finalize().into_bytes();
        Ok(format!("{payload}-{tag:.digits$x}", digits = 2 * TAG_BYTES))
    }

    /// Whether the proof's challenge is ours, fresh and solved.
    fn accept(&self, Proof { nonce, solution }: &Proof) -> bool {
        let is_fresh = self.issued_at(nonce).is_some_and(|tick| self.now.abs_diff(tick) < CHALLENGE_TTL as u64);
        is_fresh && proof_of_work::holds(nonce, solution, self.difficulty)
    }

    fn issued_at(&self, nonce: &str) -> Option<i64> {
        let (payload, tag) = nonce.rsplit_once('-')?;
        mac(self.secret, payload).verify_truncated_left(&parse_tag(tag)?).ok()?;
        i64::from_str_radix(payload.split_once('-')?.0, 16).ok()
    }
}

fn mac(secret: &Secret, payload: &str) -> Hmac<Sha256> {
    Hmac::<Sha256>::new(secret.into()).chain_update(payload)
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

    const CHALLENGES: Challenges = Challenges { secret: &[1; 64], difficulty: 0, now: 1 << 40 };

    fn proof(nonce: &str) -> Proof {
        Proof { nonce: nonce.into(), solution: "0".into() }
    }

    #[test]
    fn a_challenge_counts_only_as_this_hub_wrote_it() {
        let nonce = CHALLENGES.issue().unwrap();
        let (payload, tag) = nonce.rsplit_once('-').unwrap();
        let of_another_hub = Challenges { secret: &[2; 64], ..CHALLENGES }.issue().unwrap();
        let altered = [format!("0{nonce}"), format!("{payload}-{tag:.2}"), format!("{payload}-0{tag}")];
        for refused in altered.into_iter().chain([format!("{payload}-+{tag}"), of_another_hub]) {
            assert!(!CHALLENGES.accept(&proof(&refused)), "{refused}");
        }
        assert!(CHALLENGES.accept(&proof(&nonce)));
    }

    #[test]
    fn a_challenge_lasts_five_minutes() {
        let proof = proof(&CHALLENGES.issue().unwrap());
        for (seconds, accepted) in [(299, true), (300, false), (-300, false)] {
            let later = Challenges { now: CHALLENGES.now + seconds * 1_000_000, ..CHALLENGES };
            assert_eq!(later.accept(&proof), accepted);
        }
    }
}
