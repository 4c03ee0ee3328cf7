//! What the hub knows about an agent in memory only. Losing it at a restart loses no mail.

use std::collections::HashMap;
use std::sync::atomic::AtomicI64;
use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, Semaphore};

use super::copies::Copies;
use super::lock;
use super::rate::Allowance;
use super::settings::Settings;
use super::store::agents::AgentId;

pub struct Presence {
    /// Wakes this agent's waiting syncs, and nobody else's.
    pub mail_arrived: Notify,
    pub requests: Arc<Semaphore>,
    pub waits: Semaphore,
    pub sends: Mutex<Allowance>,
    /// The newest message that the agent is known to have. Its deletion may still be to come.
    pub acknowledged: AtomicI64,
    pub copies: Copies,
}

/// The agents that have called since the hub started.
#[derive(Default)]
pub struct Presences(Mutex<HashMap<AgentId, Arc<Presence>>>);

impl Presences {
    pub fn of(&self, agent: AgentId, settings: &Settings) -> Arc<Presence> {
        let first_call = || Presence {
            mail_arrived: Notify::new(),
            requests: Arc::new(Semaphore::new(settings.requests_per_agent.get() as usize)),
            waits: Semaphore::new(settings.waits_per_agent.get() as usize),
            sends: Mutex::default(),
            acknowledged: AtomicI64::default(),
            copies: Copies::default(),
        };
        lock(&self.0).entry(agent).or_insert_with(|| Arc::new(first_call())).clone()
    }

    pub fn wake(&self, agent: AgentId) {
        if let Some(presence) = lock(&self.0).get(&agent) {
            presence.mail_arrived.notify_waiters();
        }
    }
}
