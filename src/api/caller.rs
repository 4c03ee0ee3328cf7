//! Who asks for something, and with which rights.

use super::event::Cause;
use super::rights::Narrowing;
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
    /// The id of the workflow whose step this is.
    pub workflow: Option<String>,
    /// What it was started with. It holds beside whatever the user has narrowed the agent to.
    pub narrowing: Narrowing,
    /// The words of the request that the user has approved, while that is carried out.
    pub approved: Option<String>,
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
        workflow: None,
        narrowing: Narrowing::NONE,
        approved: None,
    };
    /// Begins the name under which a workflow holds its rights.
    pub const WORKFLOW: &str = "workflow:";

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

    /// The name under which it holds its rights and is audited. A workflow's title is its author's choice, and must not
    /// borrow another agent's rights.
    pub fn holder(&self) -> Option<String> {
        let workflow = || self.workflow.as_ref().map(|id| format!("{}{id}", Self::WORKFLOW));
        self.agent.clone().or_else(workflow).or_else(|| self.name.clone())
    }

    pub fn is_user(&self) -> bool {
        self.name.is_none() && self.agent.is_none() && self.workflow.is_none()
    }

    /// The user, or a token with the admin scope. Neither is ever asked to ask.
    pub fn is_admin(&self) -> bool {
        self.is_user() || self.token.as_ref().is_some_and(|token| token.allows(Scope::Admin))
    }

    /// The user, or a token with the admin scope that no agent's permissions bind.
    pub fn stands_for_the_user(&self) -> bool {
        self.is_admin() && self.agent.is_none()
    }

    pub fn has_scope(&self, scope: Scope) -> bool {
        self.token.as_ref().is_none_or(|token| token.allows(scope))
    }
}
