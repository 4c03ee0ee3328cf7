//! Who a command acts as, and the right that each command needs. No arm has a wildcard that would let a new one through.

use super::agent::AgentAction;
use super::approvals::ApprovalsAction;
use super::arguments::Command;
use super::context::ContextAction;
use super::duplicates::DuplicatesAction;
use super::editing::Editing;
use super::event_schemas::SchemaAction;
use super::events::EventsAction;
use super::groups::GroupAction;
use super::invitations::RequestAction;
use super::meetings::{MeetingsAction, PollAction};
use super::message_actions::MessageAction;
use super::names::PendingAction;
use super::outbox::OutboxAction;
use super::protocols::ProtocolAction;
use super::readers::ReadersAction;
use super::threads::ThreadAction;
use super::tokens::GatewayAction;
use super::workflows::WorkflowAction;
use super::{Cli, environment};
use crate::agents::agent_name;
use crate::api::event::Cause;
use crate::api::{Caller, Grant, Scope, check_name};
use crate::error::{Error, Result};
use crate::ops::Right;
use crate::profile::Permission;
use crate::workflows::rules::reads_everything;

const AGENT: &str = "OCEAN_CHAT_AGENT";
const STEP: &str = "OCEAN_CHAT_STEP_ID";
const CAUSE: &str = "OCEAN_CHAT_CAUSE";
const OPTIONS: &str = "OCEAN_CHAT_OPTIONS";

/// A command that names an agent acts as that agent. One that the engine started is also bound by its permissions.
pub(super) fn whoever_asks() -> Result<Caller> {
    let is_bound = environment(STEP).is_some();
    let Some(typed) = environment(AGENT).or(is_bound.then(String::new)) else { return Ok(Caller::USER) };
    let name = if is_bound && check_name(&typed).is_ok() { Ok(typed) } else { agent_name(&typed) };
    let name = name.map_err(|error| Error::usage(format!("{AGENT}: {error}")))?;
    if !is_bound {
        return Ok(Caller::named(&name));
    }
    let unreadable = || Error::usage(phrase!("agent_commands.bad_cause", variable = CAUSE));
    let cause = environment(CAUSE).map(|text| Cause::parse(&text).ok_or_else(unreadable)).transpose()?;
    // Options that cannot be read grant nothing.
    let options = environment(OPTIONS).and_then(|text| serde_json::from_str(&text).ok());
    let reads_everything = options.as_ref().is_some_and(reads_everything);
    Ok(Caller { agent: Some(name.clone()), cause, automatic: true, reads_everything, ..Caller::named(&name) })
}

impl Cli {
    /// Runs the command if its caller has the right, and audits what an agent changes.
    pub(super) fn run_if_permitted(&self, command: Command, name: &str) -> Result<()> {
        let Some(right) = right_for(&command) else { return self.run(command) };
        right.require(&self.cx, name)?;
        // It would start the engine inside one of its own steps.
        if matches!(command, Command::Serve(_)) && self.cx.caller.automatic {
            self.cx.require(Permission::Manage(name))?;
        }
        // A message audits itself, and a repeat under its key changes nothing.
        if right.scope() == Scope::Read || matches!(command, Command::Send(_)) {
            return self.run(command);
        }
        self.cx.audited(name, || self.run(command), |()| String::new())
    }
}

/// `None` for one that does not use the profile.
fn right_for(command: &Command) -> Option<Right> {
    use Command as C;
    Some(match command {
        C::Skill | C::Completions { .. } | C::When(_) | C::Demo => return None,
        C::Gateway { action: GatewayAction::Generate { .. } } => return None,

        C::Setup(_) | C::Whoami | C::Openid | C::Invite | C::Mcp(_) => Right::Basic,
        C::Contacts(_) | C::Check(_) | C::Listen(_) | C::Ack(_) | C::Save(_) => Right::Read,
        C::Doctor | C::Serve(_) => Right::ReadAll,
        C::Send(_) | C::Date(_) | C::Mute { .. } | C::Unmute { .. } | C::Pin { .. } | C::Unpin { .. } => Right::Write,
        C::Discover { .. } | C::Add(_) => Right::WriteAll,
        C::Merge { .. } | C::Block { .. } | C::Unblock { .. } => Right::Ask(Grant::Contacts),
        C::Join(_) => Right::Ask(Grant::Strangers),
        C::Publish(_) | C::Unpublish => Right::Ask(Grant::Publish),
        C::SetName { .. } | C::RenewKey | C::Undo | C::RestoreRoster(_) | C::Import(_) | C::Export(_) => Right::Admin,
        C::Disappear { .. } | C::Backup(_) | C::Restore(_) | C::Activate | C::Gateway { .. } | C::Hub(_) => {
            Right::Admin
        }

        C::Certificate(certificate) => either(certificate.accept.is_some(), Right::Admin, Right::Basic),
        C::Verify(verify) => either(verify.decision().is_some(), Right::Admin, Right::Read),
        C::History(history) => either(history.export.is_some(), Right::Admin, Right::Read),
        C::Meet(meet) => either(meet.dry_run, Right::Read, Right::Write),
        C::Recall(recall) => recall.action.as_ref().map_or(Right::Read, |action| action.right()),
        C::Availability(availability) => availability.right(),
        C::Market { action } => action.right(),
        C::Duplicates { action } => match action {
            None | Some(DuplicatesAction::Merge { dry_run: true }) => Right::ReadAll,
            Some(DuplicatesAction::Dismiss { .. }) => Right::Write,
            Some(DuplicatesAction::Merge { dry_run: false }) => Right::Ask(Grant::Contacts),
        },
        C::Editing(editing) => match editing {
            Editing::Show { .. } => Right::Read,
            Editing::Tag(_) | Editing::Note { .. } => Right::Write,
            Editing::Remove { .. } | Editing::Rename { .. } | Editing::Alias(_) => Right::Ask(Grant::Contacts),
        },
        C::Requests { action } => match action {
            None => Right::Read,
            Some(RequestAction::Accept { .. } | RequestAction::Ignore { .. }) => Right::Write,
            Some(RequestAction::Block { .. }) => Right::Ask(Grant::Contacts),
            Some(RequestAction::Link { .. }) => Right::Admin,
        },
        C::Pending { action } => match action {
            None | Some(PendingAction::Scan { dry_run: true, .. }) => Right::ReadAll,
            Some(PendingAction::Approve { .. } | PendingAction::Reject { .. } | PendingAction::Scan { .. }) => {
                Right::WriteAll
            }
            Some(PendingAction::Alias { .. }) => Right::Ask(Grant::Contacts),
        },
        C::MessageAction(action) => either(matches!(action, MessageAction::Receipts { .. }), Right::Read, Right::Write),
        C::Outbox { action } => match action {
            None => Right::Read,
            Some(OutboxAction::Retry { .. }) => Right::Write,
            Some(OutboxAction::Discard { .. }) => Right::Admin,
        },
        C::Thread { action } => {
            either(matches!(action, ThreadAction::List | ThreadAction::Show(_)), Right::Read, Right::Write)
        }
        C::Group { action } => either(
            matches!(action, GroupAction::List | GroupAction::Show { .. }),
            Right::Read,
            Right::Ask(Grant::Groups),
        ),
        C::Meetings { action } => {
            either(matches!(action, None | Some(MeetingsAction::Show { .. })), Right::Read, Right::Admin)
        }
        C::Poll { action } => {
            either(matches!(action, PollAction::List | PollAction::Show { .. }), Right::Read, Right::Write)
        }
        C::Context { action } => {
            either(matches!(action, ContextAction::Get { .. } | ContextAction::List), Right::ReadBus, Right::WriteBus)
        }
        C::Approvals { action } => match action {
            None | Some(ApprovalsAction::Show { .. }) => Right::Basic,
            Some(ApprovalsAction::Approve { .. } | ApprovalsAction::Dismiss { .. }) => Right::Admin,
        },
        C::Agent { action } => match action {
            AgentAction::List | AgentAction::Query { .. } => Right::Basic,
            AgentAction::Register(_) => Right::WriteBus,
            AgentAction::Remove { .. } | AgentAction::Rights(_) => Right::Admin,
        },
        C::Readers { action } => {
            either(matches!(action, Some(ReadersAction::Remove { .. })), Right::Admin, Right::ReadAll)
        }
        C::Protocol { action } => either(matches!(action, ProtocolAction::List), Right::Basic, Right::WriteAll),
        C::Workflow { action } => workflow_right(action),
        C::Events { action } => events_right(action),
    })
}

fn workflow_right(action: &WorkflowAction) -> Right {
    use WorkflowAction as A;
    match action {
        A::Examples { .. } => Right::Basic,
        A::Validate { .. } | A::List | A::Test(_) | A::History { .. } | A::Inspect { .. } => Right::ReadBus,
        A::Add { .. } | A::Enable { .. } | A::Disable { .. } | A::Remove { .. } => Right::Ask(Grant::Workflows),
        A::Run { .. } | A::Replay { .. } | A::Retry { .. } => Right::Ask(Grant::Workflows),
    }
}

fn events_right(action: &EventsAction) -> Right {
    use EventsAction as A;
    match action {
        A::Tail { .. } | A::Query(_) | A::Show { .. } | A::Audit { .. } | A::Modules { .. } => Right::Basic,
        A::Schema(SchemaAction::Set { .. } | SchemaAction::Remove { .. }) => Right::Admin,
        A::Schema(_) => Right::Basic,
        A::Status | A::Metrics => Right::ReadBus,
        A::Subscribe(subscribe) if subscribe.list => Right::ReadBus,
        A::Publish(_) | A::Subscribe(_) | A::Unsubscribe { .. } => Right::WriteBus,
    }
}

fn either(condition: bool, then: Right, otherwise: Right) -> Right {
    if condition { then } else { otherwise }
}
