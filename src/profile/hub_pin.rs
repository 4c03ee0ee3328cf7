//! The pin: which key this profile takes to be its hub's.
//!
//! It has a file of its own, which every handshake reads, so a running client follows what another process accepts.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::context::{Context, Detached};
use super::identity::Setup;
use crate::error::{Error, Result};
use crate::oceanbus::{Bus, Fingerprint, HubUrl, Trust, block_on, explain};
use crate::private_file;

const LOCK: &str = "hub-pin";

#[derive(Serialize, Deserialize)]
struct Pin {
    hub: HubUrl,
    fingerprint: Fingerprint,
    /// Whether an authority vouched for the key, and so may vouch for the next. `None` until the hub has shown it.
    public: Option<bool>,
}

/// Holds a hub to the pin, and makes the first key that it shows the pin.
struct Pinned {
    cx: Detached,
    hub: HubUrl,
}

impl Trust for Pinned {
    fn judge(&self, shown: Fingerprint, is_public: &dyn Fn() -> bool) -> Result<()> {
        let cx = self.cx.clone().attach();
        if cx.read_pin(&self.hub)?.is_some_and(|pin| pin.fingerprint == shown && pin.public.is_some()) {
            return Ok(());
        }
        let _only_one = cx.lock(LOCK)?;
        if let Some(pin) = cx.read_pin(&self.hub)?
            && pin.fingerprint != shown
        {
            let is_renewal = pin.public == Some(true) && is_public();
            if !is_renewal {
                let is_registered = cx.is_registered_on(&self.hub)?;
                let words = if is_registered { key!("tls.changed") } else { key!("tls.not_the_expected") };
                return Err(Error::failed(phrase!(words, expected = pin.fingerprint, shown = shown)));
            }
        }
        cx.write_pin(&Pin { hub: self.hub.clone(), fingerprint: shown, public: Some(is_public()) })
    }
}

/// Notes the key and takes any, so it is only for a request that carries nothing.
#[derive(Default)]
struct Observer(OnceLock<Fingerprint>);

impl Trust for Observer {
    fn judge(&self, shown: Fingerprint, _is_public: &dyn Fn() -> bool) -> Result<()> {
        self.0.get_or_init(|| shown);
        Ok(())
    }
}

impl Context {
    /// A client for `hub` that has no API key yet.
    pub(super) fn bus_to(&self, hub: &HubUrl) -> Result<Bus> {
        Bus::new(hub, self.settings().timeout(), Arc::new(Pinned { cx: self.detach(), hub: hub.clone() }))
    }

    /// The client for a profile that is being made, which holds the hub to the fingerprint that came with `setup`.
    pub fn first_bus(&self, setup: &Setup) -> Result<Bus> {
        let hub = &setup.hub;
        if hub.is_pinned() {
            let _only_one = self.lock(LOCK)?;
            // An attempt that did not get as far as registering binds the next to nothing.
            let earlier = if self.is_registered_on(hub)? { self.read_pin(hub)? } else { None };
            match (earlier, setup.pin) {
                (Some(earlier), Some(given)) => check_agreement(earlier.fingerprint, given)?,
                (Some(_), None) => {}
                (None, Some(given)) => self.write_pin(&Pin { hub: hub.clone(), fingerprint: given, public: None })?,
                (None, None) => self.remove_pin()?,
            }
        }
        self.bus_to(hub)
    }

    /// The pin, or the fingerprint of the hub that this profile hosts.
    pub fn hub_fingerprint(&self) -> Result<Option<Fingerprint>> {
        let identity = self.identity()?;
        if identity.hosting.is_some() { self.hosted_fingerprint() } else { self.pin_for(&identity.hub) }
    }

    pub fn pin_for(&self, hub: &HubUrl) -> Result<Option<Fingerprint>> {
        Ok(self.read_pin(hub)?.map(|pin| pin.fingerprint))
    }

    /// What the hub in this data folder showed when it last started.
    pub fn hosted_fingerprint(&self) -> Result<Option<Fingerprint>> {
        let path = self.folder().join("hub").join(Fingerprint::FILE);
        let Some(bytes) = private_file::read_if_there(&path).map_err(Error::at(&path))? else { return Ok(None) };
        let fingerprint = Fingerprint::parse(&String::from_utf8_lossy(&bytes));
        fingerprint.map(Some).map_err(|_| Error::failed(phrase!("tls.fingerprint_damaged", path = path.display())))
    }

    /// The key that a pinned hub shows now. Uses the network, and neither reads nor changes the pin.
    pub fn shown_fingerprint(&self, hub: &HubUrl) -> Result<Fingerprint> {
        let observer = Arc::new(Observer::default());
        let bus = Bus::new(hub, self.settings().timeout(), observer.clone())?;
        block_on(async { bus.time().await.map_err(|error| explain(hub, &error)) })?;
        observer.0.get().copied().ok_or_else(|| Error::failed(phrase!("tls.no_pin_needed", hub = hub)))
    }

    /// Makes `fingerprint` the pin in place of any other, if it is what the hub shows. Uses the network.
    pub fn accept_fingerprint(&self, hub: &HubUrl, fingerprint: Fingerprint) -> Result<()> {
        self.check_shown(hub, fingerprint)?;
        let _only_one = self.lock(LOCK)?;
        self.write_pin(&Pin { hub: hub.clone(), fingerprint, public: None })
    }

    /// Refuses an invitation's fingerprint unless it is the hub's. It never replaces a pin, and becomes the pin of a
    /// profile that has none only after the hub has shown it, which uses the network.
    pub fn check_invited_fingerprint(&self, invited: Fingerprint) -> Result<()> {
        if let Some(known) = self.hub_fingerprint()? {
            return check_agreement(known, invited);
        }
        let hub = &self.identity()?.hub;
        if !hub.is_pinned() {
            return Ok(());
        }
        self.check_shown(hub, invited)?;
        let _only_one = self.lock(LOCK)?;
        match self.pin_for(hub)? {
            Some(known) => check_agreement(known, invited),
            None => self.write_pin(&Pin { hub: hub.clone(), fingerprint: invited, public: None }),
        }
    }

    fn check_shown(&self, hub: &HubUrl, expected: Fingerprint) -> Result<()> {
        let shown = self.shown_fingerprint(hub)?;
        if shown != expected {
            return Err(Error::failed(phrase!("tls.not_the_expected", expected = expected, shown = shown)));
        }
        Ok(())
    }

    fn is_registered_on(&self, hub: &HubUrl) -> Result<bool> {
        Ok(self.registered_hub()?.as_ref() == Some(hub))
    }

    fn pin_path(&self) -> PathBuf {
        self.folder().join("hub-pin.json")
    }

    /// A damaged file is an error, since taking it for a missing one would trust whoever answers next.
    fn read_pin(&self, hub: &HubUrl) -> Result<Option<Pin>> {
        if !hub.is_pinned() {
            return Ok(None);
        }
        let path = self.pin_path();
        let Some(bytes) = private_file::read_if_there(&path).map_err(Error::at(&path))? else { return Ok(None) };
        let pin = crate::text::decode(&bytes).ok().and_then(|text| serde_json::from_str::<Pin>(&text).ok());
        let pin = pin.ok_or_else(|| Error::failed(phrase!("tls.pin_damaged", path = path.display())))?;
        // Restoring another profile over this one may leave the pin of another hub behind.
        Ok(Some(pin).filter(|pin| pin.hub == *hub))
    }

    fn write_pin(&self, pin: &Pin) -> Result<()> {
        let path = self.pin_path();
        private_file::replace(&path, &serde_json::to_vec_pretty(pin)?).map_err(Error::at(&path))?;
        tracing::info!(fingerprint = %pin.fingerprint, "pinned the hub's key");
        Ok(())
    }

    fn remove_pin(&self) -> Result<()> {
        let path = self.pin_path();
        match std::fs::remove_file(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(Error::at(&path)),
        }
    }
}

fn check_agreement(pinned: Fingerprint, given: Fingerprint) -> Result<()> {
    if pinned != given {
        return Err(Error::failed(phrase!("tls.disagrees", pinned = pinned, given = given)));
    }
    Ok(())
}
