//! Who this profile is on its server: registering, and renewing the key.
//!
//! The identity has a file of its own, so that a damaged database never costs the address.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::database::StateKey;
use crate::error::{Error, ErrorCode, Result};
use crate::oceanbus::{
    Bus, BusError, Fingerprint, HubUrl, InvitationCode, Obstacle, OpenId, Registration, api, block_on, explain,
    proof_of_work,
};
use crate::private_file;

/// Each bit doubles the work, and this many take minutes.
const HARDEST_PUZZLE: u32 = 32;
/// A new key may take 15 s to start working.
const LONGEST_WAIT_FOR_A_KEY: Duration = Duration::from_secs(30);

/// Has no `Debug`, so that the key cannot reach a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub hub: HubUrl,
    /// Empty between registering and fetching the address.
    pub openid: OpenId,
    /// Where this profile's own hub listens, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hosting: Option<SocketAddr>,
    pub agent_id: String,
    pub api_key: String,
    /// A renewed key that has not been seen to work yet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    next_key: Option<String>,
    /// A restored copy, which stays offline until the user says that it replaces the profile that it was made of.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub standby: bool,
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

impl Identity {
    pub fn new(setup: &Setup, openid: OpenId, agent_id: String, api_key: String) -> Self {
        let Setup { name, hub, hosting, .. } = setup.clone();
        Self {
            name,
            hub,
            openid,
            hosting,
            agent_id,
            api_key,
            next_key: None,
            standby: false,
            unknown: Default::default(),
        }
    }

    /// The address to give to others. For a hub hosted for the network, that is this machine's address on it.
    pub fn hub_for_others(&self) -> HubUrl {
        let on_the_network = |listen: SocketAddr| {
            let interfaces = if_addrs::get_if_addrs().ok()?;
            let usable = interfaces.iter().filter(|it| !it.is_loopback() && !it.is_link_local() && it.ip().is_ipv4());
            // Bridges for containers come after the real interfaces.
            let address = usable.min_by_key(|it| (!it.is_oper_up(), it.index))?.ip();
            HubUrl::parse(&SocketAddr::new(address, listen.port()).to_string()).ok()
        };
        self.hosting.filter(|listen| listen.ip().is_unspecified()).and_then(on_the_network).unwrap_or(self.hub.clone())
    }
}

#[derive(Debug, Clone)]
pub struct Setup {
    pub name: String,
    pub hub: HubUrl,
    pub hosting: Option<SocketAddr>,
    /// The key that a pinned hub must show. Without one, the first that it shows is taken.
    pub pin: Option<Fingerprint>,
    pub invitation: Option<InvitationCode>,
}

impl Context {
    /// Takes in what the server's replies have said besides their data.
    pub fn note_announcements(&self, bus: &Bus) -> Result<()> {
        if let Some(has) = bus.take_news_of_extensions() {
            for (key, is_there) in [(StateKey::ServerHasCards, has.cards), (StateKey::ServerHasFiles, has.files)] {
                let value = if is_there { 1 } else { -1 };
                if self.read(|db| db.state(key))? != value {
                    self.write(|db| db.set_state(key, value))?;
                }
            }
        }
        if let Some(text) = bus.take_deprecation() {
            self.write(|db| db.warn(tr!("warning.deprecated", text = text)))?;
        }
        Ok(())
    }

    /// Whether this is a restored copy that stays offline.
    pub fn is_standby(&self) -> bool {
        let says_so = |identity: Result<Option<std::sync::Arc<Identity>>>| {
            identity.is_ok_and(|identity| identity.is_some_and(|identity| identity.standby))
        };
        // Another process may have activated it since this thread read the file.
        says_so(self.find_identity()) && says_so(self.reload_identity())
    }

    pub fn identity(&self) -> Result<Arc<Identity>> {
        let missing = || phrase!("error.no_profile", folder = self.folder().display());
        self.find_identity()?.ok_or_else(|| Error::new(ErrorCode::NoProfile, missing()))
    }

    /// `None` until setup has finished.
    pub fn find_identity(&self) -> Result<Option<Arc<Identity>>> {
        let known = self.thread.identity.borrow().clone();
        if known.is_some() { Ok(known) } else { self.reload_identity() }
    }

    /// For a thread that runs on, since another thread or process may have renamed the user.
    pub fn refresh_own_name(&self) {
        // A file that cannot be read changes nothing here, and is reported by whatever reloads it.
        if let (Ok(Some(stored)), Some(known)) = (self.stored_identity(), self.thread.identity.borrow_mut().as_mut())
            && stored.name != known.name
        {
            Arc::make_mut(known).name = stored.name;
        }
    }

    pub fn reload_identity(&self) -> Result<Option<Arc<Identity>>> {
        let identity = self.stored_identity()?.filter(|identity| !identity.openid.as_str().is_empty()).map(Arc::new);
        self.thread.identity.replace(identity.clone());
        Ok(identity)
    }

    /// Registers over the network, unless this profile already has. `progress` follows the proof of work, 0 to 1.
    pub fn set_up(&self, setup: &Setup, progress: &dyn Fn(f64)) -> Result<Arc<Identity>> {
        let name = super::people::checked_name(&setup.name)?;
        // Servers allow few registrations, so neither a second process nor a retry may spend another.
        let _only_one = self.lock("identity")?;
        if let Some(identity) = self.reload_identity()? {
            return Ok(identity);
        }
        // Mail can wait from now on. Writing this first also finds a full disk before a registration is spent.
        self.write(|db| db.stamp(StateKey::LastSyncAt))?;
        let failed = |error| explain(&setup.hub, &error);
        let bus = self.first_bus(setup)?;
        block_on(async {
            let (agent_id, api_key) = match self.stored_identity()?.filter(|begun| begun.hub == setup.hub) {
                Some(begun) => (begun.agent_id, begun.api_key),
                None => register(&bus, setup, progress).await?,
            };
            let mut identity = Identity::new(&Setup { name, ..setup.clone() }, OpenId::new(""), agent_id, api_key);
            self.save_identity(&identity)?;
            identity.openid = first_use(&bus.with_key(&identity.api_key)).await.map_err(failed)?;
            self.save_identity(&identity)
        })?;
        self.note_announcements(&bus)?;
        self.identity()
    }

    /// Replaces the key over the network. The old one is revoked only once the new one is saved and works;
    /// if that last step fails, the reason comes back as a warning.
    pub fn renew_key(&self) -> Result<Option<String>> {
        let _only_one = self.lock("identity")?;
        self.reload_identity()?;
        let mut identity = Identity::clone(&*self.identity()?);
        let bus = self.bus()?;
        let hub = identity.hub.clone();
        let failed = |error| explain(&hub, &error);
        block_on(async {
            let new_key = match identity.next_key.clone() {
                Some(begun) => begun,
                None => bus.new_key().await.map_err(failed)?,
            };
            identity.next_key = Some(new_key.clone());
            self.save_identity(&identity)?;
            let renewed = bus.with_key(&new_key);
            let tried = first_use(&renewed).await;
            if matches!(tried, Ok(_) | Err(BusError::KeyRefused)) {
                identity.next_key = None;
            }
            let old_key = tried.map(|_| std::mem::replace(&mut identity.api_key, new_key));
            self.save_identity(&identity)?;
            let revoked = renewed.revoke_key(api::key_id(&old_key.map_err(failed)?).unwrap_or_default()).await;
            self.note_announcements(&bus)?;
            Ok(revoked.err().map(|cause| tr!("warning.old_key_not_revoked", cause = cause)))
        })
    }

    pub fn bus(&self) -> Result<Bus> {
        if self.is_standby() {
            return Err(Error::unavailable(phrase!("restore.standby")));
        }
        let identity = self.identity()?;
        Ok(self.bus_to(&identity.hub)?.with_key(&identity.api_key))
    }

    /// The server that has given this profile a key, even if setup was cut off after that.
    pub fn registered_hub(&self) -> Result<Option<HubUrl>> {
        Ok(self.stored_identity()?.map(|identity| identity.hub))
    }

    /// The file has changed, and is read again when it is next needed.
    pub fn forget_identity(&self) {
        self.thread.identity.take();
    }

    pub fn identity_path(&self) -> PathBuf {
        self.folder().join("identity.json")
    }

    fn stored_identity(&self) -> Result<Option<Identity>> {
        let path = self.identity_path();
        let Some(bytes) = private_file::read_if_there(&path).map_err(Error::at(&path))? else { return Ok(None) };
        // The parser's own message may quote the key.
        serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).map_err(|cause| {
            Error::failed(phrase!("error.identity_damaged", path = path.display(), line = cause.line()))
        })
    }

    pub fn rename_identity(&self, name: &str) -> Result<()> {
        let _only_one = self.lock("identity")?;
        self.reload_identity()?;
        self.save_identity(&Identity { name: name.to_owned(), ..(*self.identity()?).clone() })
    }

    pub fn save_identity(&self, identity: &Identity) -> Result<()> {
        let path = self.identity_path();
        private_file::replace(&path, &serde_json::to_vec_pretty(identity)?).map_err(Error::at(&path))?;
        self.forget_identity();
        self.signal().ring();
        Ok(())
    }
}

/// Returns the agent's id and key. A lost reply is not retried, because it may have registered us.
async fn register(bus: &Bus, setup: &Setup, progress: &dyn Fn(f64)) -> Result<(String, String)> {
    let hub = &setup.hub;
    let failed = |error| match error {
        BusError::RateLimited(_) => explain(hub, &error).and(phrase!("error.registration_limit")),
        // No key has been offered yet, so this is a server that does not let us register.
        BusError::KeyRefused => Error::failed(phrase!("error.registration_refused", hub = hub)),
        BusError::Unreachable(Obstacle::Untrusted(_)) => explain(hub, &error),
        _ => explain(hub, &error).and(phrase!("error.check_hub_address")),
    };
    let mut answer = bus.register(None, setup.invitation).await.map_err(failed)?;
    // A challenge may expire while it is being solved, and the server then sets another.
    for _ in 0..3 {
        let Registration::Challenge { nonce, difficulty } = &answer else { break };
        if *difficulty > HARDEST_PUZZLE {
            return Err(Error::failed(phrase!("error.puzzle_too_hard", bits = difficulty, most = HARDEST_PUZZLE)));
        }
        let solution = proof_of_work::solve(nonce, *difficulty, progress);
        answer = bus.register(Some((nonce, &solution)), setup.invitation).await.map_err(failed)?;
    }
    match answer {
        Registration::Done { agent_id, api_key } => Ok((agent_id, api_key)),
        Registration::NotInvited if setup.invitation.is_some() => {
            Err(Error::failed(phrase!("hub.invitation_refused", hub = hub)))
        }
        Registration::NotInvited => Err(Error::failed(phrase!("hub.invitation_required", hub = hub))),
        Registration::Challenge { .. } => Err(Error::failed(phrase!("error.puzzle_refused", hub = hub))),
    }
}

/// Fetches an address with a key that is new, and so may not work yet.
async fn first_use(bus: &Bus) -> std::result::Result<OpenId, BusError> {
    let started = Instant::now();
    loop {
        match bus.new_open_id().await {
            Err(BusError::KeyRefused | BusError::Unknown(_)) if started.elapsed() < LONGEST_WAIT_FOR_A_KEY => {
                tokio::time::sleep(Duration::from_millis(500)).await;
            }
            result => return result,
        }
    }
}
