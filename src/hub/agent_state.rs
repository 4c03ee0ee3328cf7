//! What the hub knows about an agent in memory only. Losing it at a restart loses no mail.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, Semaphore};

use super::copies::Copies;
use super::lock;
use super::settings::Settings;
use super::store::{AgentId, News};

pub struct AgentState {
    /// Wakes this agent's waiting syncs, and nobody else's.
    pub mail_arrived: Notify,
    pub requests: Arc<Semaphore>,
    pub waits: Semaphore,
    pub transfers: Arc<Semaphore>,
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
            copies: Copies::default(),
        };
        lock(&self.0).entry(agent).or_insert_with(|| Arc::new(first_call())).clone()
    }

    /// Of this hub or another. An agent that has never called here has nothing waiting here.
    pub fn hear(&self, news: News) {
        let agent_states = lock(&self.0);
        match news {
            News::Mail(agent) => {
                if let Some(agent_state) = agent_states.get(&agent) {
                    agent_state.mail_arrived.notify_waiters();
                }
            }
            News::Sync { agent, copy } => {
                if let Some(agent_state) = agent_states.get(&agent) {
                    agent_state.copies.begin_sync(&copy);
                }
            }
            News::Gap => {
                for agent_state in agent_states.values() {
                    agent_state.mail_arrived.notify_waiters();
                }
            }
        }
    }
}
