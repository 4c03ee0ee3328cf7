//! Who asks for something, and with which rights.

use super::event::Cause;
use super::token::{Scope, Token};

/// It has no default, since that would have to be the user, whom nothing restricts.
#[derive(Debug, Clone)]
pub struct Caller {
    /// Marks the messages that it sends, in our history alone. `None` for the user.
    pub name: Option<String>,
    /// The registered agent whose permissions bind it.
    pub agent: Option<String>,
    /// The gateway's token whose scopes bind it.
    pub token: Option<Token>,
    /// What it has called its request, so that a repeat changes nothing.
    pub idempotency_key: Option<String>,
    /// What the events that it causes come of.
    pub cause: Option<Cause>,
    /// It acts because of a workflow or subscription, and not because somebody asked just now.
    pub automatic: bool,
    /// Its step may search beyond the conversation of whoever's message caused it.
    pub reads_everything: bool,
}

impl Caller {
    pub const USER: Self = Self {
        name: None,
        agent: None,
        token: None,
        idempotency_key: None,
        cause: None,
        automatic: false,
        reads_everything: false,
    };

    /// An agent that acts with the user's rights, under its own name.
    pub fn named(name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..Self::USER }
    }

    pub fn of_token(token: &Token) -> Self {
        Self { agent: token.agent.clone(), token: Some(token.clone()), ..Self::named(&token.name) }
    }

    /// Its name, or `user`.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or("user")
    }

    pub fn is_user(&self) -> bool {
        self.name.is_none() && self.agent.is_none() && !self.automatic
    }

    /// The user, or a token with the admin scope that no agent's permissions bind.
    pub fn stands_for_the_user(&self) -> bool {
        let is_admin = self.token.as_ref().is_some_and(|token| token.allows(Scope::Admin));
        self.is_user() || (is_admin && self.agent.is_none())
    }

    pub fn has_scope(&self, scope: Scope) -> bool {
        self.token.as_ref().is_none_or(|token| token.allows(scope))
    }
}
