//! The one table of what an agent may do, whichever way it came in.

use crate::api::{Grant, Scope};
use crate::error::{ErrorCode, Result};
use crate::profile::{Context, Standing};

/// What an operation or a command needs. The user has every right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Right {
    /// It tells of nobody, or goes by the caller's own permissions.
    Basic,
    /// It reads conversations and contacts, through the look-ups that leave out whom the caller cannot see.
    Read,
    /// The same for a change. A message may still be held for the user, for whom it is to or by the loop guard.
    Write,
    /// As `Read` and `Write`, about everybody at once. A narrowed agent is refused.
    ReadAll,
    WriteAll,
    /// As `ReadAll` and `WriteAll`, for events, workflows and the shared context, which need no permission for messages.
    ReadBus,
    WriteBus,
    /// As `Write`, and it calls [`Context::ask`] before it changes anything.
    Ask(Grant),
    /// The user's alone, and an admin token's.
    Admin,
}

impl Right {
    /// What a token needs.
    pub fn scope(self) -> Scope {
        match self {
            Self::Basic | Self::Read | Self::ReadAll | Self::ReadBus => Scope::Read,
            Self::Write | Self::WriteAll | Self::WriteBus | Self::Ask(_) => Scope::Write,
            Self::Admin => Scope::Admin,
        }
    }

    /// Refuses, and audits, the operation or command called `name` to a caller who lacks this right.
    pub fn require(self, cx: &Context, name: &str) -> Result<()> {
        self.require_standing(cx, name).map(drop)
    }

    /// The same, for work that goes on to ask what else the caller may do.
    pub fn require_standing(self, cx: &Context, name: &str) -> Result<Standing> {
        let caller = &cx.caller;
        if caller.stands_for_the_user() {
            return cx.standing();
        }
        if !caller.has_scope(self.scope()) {
            let scope = self.scope().name();
            let refusal = cx.refuse(name, scope, tr!("method.missing_scope", method = name, scope = scope));
            return Err(refusal.with_code(ErrorCode::MissingScope(scope)));
        }
        let standing = cx.standing()?;
        if standing.is_new {
            cx.note_agent_seen();
        }
        match self.objection(cx, &standing) {
            Some(key) => {
                let (action, subject) = if self == Self::Admin { ("manage", name) } else { (name, "") };
                Err(cx.refuse(action, subject, tr!(key, agent = caller.label(), subject = name)))
            }
            None => Ok(standing),
        }
    }

    fn objection(self, cx: &Context, standing: &Standing) -> Option<crate::i18n::Key> {
        let is_read_only = standing.narrowings.iter().any(|it| it.read_only);
        let is_narrowed = standing.narrowings.iter().any(|it| it.only.is_some());
        let is_about_the_bus = matches!(self, Self::ReadBus | Self::WriteBus | Self::Ask(Grant::Workflows));
        let is_about_everybody = is_about_the_bus || matches!(self, Self::ReadAll | Self::WriteAll | Self::Admin);
        let reads = self.scope() == Scope::Read;

        if standing.is_revoked {
            Some(key!("rights.revoked"))
        } else if self == Self::Admin && !cx.caller.is_admin() {
            Some(key!("rights.no_manage"))
        } else if is_read_only && !reads {
            Some(key!("rights.read_only"))
        } else if is_narrowed && is_about_everybody {
            Some(key!("rights.narrowed"))
        } else if is_about_the_bus || matches!(self, Self::Basic | Self::Admin) {
            None
        } else if reads {
            (!standing.may_read_messages()).then_some(key!("rights.no_reading"))
        } else {
            (!standing.may_send_messages()).then_some(key!("rights.no_sending"))
        }
    }
}
