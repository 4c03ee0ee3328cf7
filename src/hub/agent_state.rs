//! What the hub knows about an agent in memory only. Losing it at a restart loses no mail.

use std::collections::HashMap;
use std::sync::atomic::AtomicI64;
use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, Semaphore};

use super::copies::Copies;
use super::lock;
use super::rate_limit::TokenBucket;
use super::settings::Settings;
use super::store::agents::AgentId;

pub struct AgentState {
    /// Wakes this agent's waiting syncs, and nobody else's.
    pub mail_arrived: Notify,
    pub requests: Arc<Semaphore>,
    pub waits: Semaphore,
    pub transfers: Arc<Semaphore>,
    pub sends: Mutex<TokenBucket>,
    /// The newest message that the agent is known to have. Its deletion may still be to come.
    pub acknowledged: AtomicI64,
    pub copies: Copies,
}

/// The agents that have called since the hub started.
#[derive(Default)]
pub struct AgentStates(Mutex<HashMap<AgentId, Arc<AgentState>>>);

impl AgentStates {
    pub fn of(&self, agent: AgentId, settings: &Settings) -> Arc<AgentState> {
        let first_call = || AgentState {
            mail_arrived: Notify::new(),
            requests: Arc::new(Semaphore::new(settings.requests_per_agent.get() as usize)),
            waits: Semaphore::new(settings.waits_per_agent.get() as usize),
            transfers: Arc::new(Semaphore::new(settings.transfers_per_agent.get() as usize)),
            sends: Mutex::default(),
            acknowledged: AtomicI64::default(),
            copies: Copies::default(),
        };
        lock(&self.0).entry(agent).or_insert_with(|| Arc::new(first_call())).clone()
    }

    pub fn wake(&self, agent: AgentId) {
        if let Some(agent_state) = lock(&self.0).get(&agent) {
            agent_state.mail_arrived.notify_waiters();
        }
    }
}
