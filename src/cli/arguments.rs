//! The commands and their flags. Their help is in `assets/locales/help.yml`, so there are no doc comments here.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::backup::{Backup, Restore};
use super::{contacts, directory, invitations, messages, outbox, profile, threads, verify};
use crate::i18n::Language;

#[derive(Parser)]
#[command(name = "ocean-chat", version)]
pub struct Arguments {
    #[command(flatten)]
    pub globals: Globals,
    #[command(subcommand)]
    pub command: Option<Command>,
    // The command and its subcommands, such as `gateway token`.
    #[arg(skip)]
    pub name: String,
}

#[derive(Args, Default)]
pub struct Globals {
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    #[arg(long, global = true, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    #[arg(long, global = true, ignore_case = true)]
    pub lang: Option<Language>,
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(long, short, global = true)]
    pub yes: bool,
}

// Building every command's flags would take a third of the time of a quick one.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    Setup(profile::Setup),
    Whoami,
    SetName {
        #[arg(required = true)]
        name: Vec<String>,
    },
    Openid,
    RenewKey,
    Certificate(super::certificate::Certificate),
    Add(contacts::Add),
    Contacts(contacts::Contacts),
    Duplicates {
        #[command(subcommand)]
        action: Option<super::duplicates::DuplicatesAction>,
    },
    Merge {
        keep: String,
        drop: String,
    },
    Undo,
    #[command(flatten)]
    Editing(super::editing::Editing),
    RestoreRoster(contacts::RestoreRoster),
    Invite,
    Join(invitations::Join),
    Requests {
        #[command(subcommand)]
        action: Option<invitations::RequestAction>,
    },
    Pending {
        #[command(subcommand)]
        action: Option<super::names::PendingAction>,
    },
    Import(super::exchange::Import),
    Export(super::exchange::Export),
    Send(messages::Send),
    Save(super::files::Save),
    #[command(flatten)]
    MessageAction(super::message_actions::MessageAction),
    Disappear {
        #[arg(id = "party", value_name = "WHO")]
        who: String,
        #[arg(required = true)]
        duration: Vec<String>,
    },
    Check(super::reading::Check),
    Listen(super::reading::Reading),
    Ack(super::readers::Ack),
    Readers {
        #[command(subcommand)]
        action: Option<super::readers::ReadersAction>,
    },
    History(messages::History),
    Recall(super::recall::Recall),
    Outbox {
        #[command(subcommand)]
        action: Option<outbox::OutboxAction>,
    },
    Thread {
        #[command(subcommand)]
        action: threads::ThreadAction,
    },
    Group {
        #[command(subcommand)]
        action: super::groups::GroupAction,
    },
    Availability(super::availability::Availability),
    Date(super::meetings::Date),
    Meet(super::meetings::Meet),
    Meetings {
        #[command(subcommand)]
        action: Option<super::meetings::MeetingsAction>,
    },
    Poll {
        #[command(subcommand)]
        action: super::meetings::PollAction,
    },
    Market {
        #[command(subcommand)]
        action: super::market::MarketAction,
    },
    Verify(verify::Verify),
    Block {
        who: String,
    },
    Unblock {
        who: String,
    },
    Mute {
        #[arg(id = "party", value_name = "WHO")]
        who: String,
    },
    Unmute {
        #[arg(id = "party", value_name = "WHO")]
        who: String,
    },
    Pin {
        #[arg(id = "party", value_name = "WHO")]
        who: String,
    },
    Unpin {
        #[arg(id = "party", value_name = "WHO")]
        who: String,
    },
    Publish(directory::Publish),
    Discover {
        words: Vec<String>,
    },
    Unpublish,
    When(super::when::When),
    Doctor,
    Backup(Backup),
    Restore(Restore),
    Activate,
    Skill,
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    Gateway {
        #[command(subcommand)]
        action: super::tokens::GatewayAction,
    },
    Serve(super::serve::Serve),
    Mcp(super::mcp::Mcp),
    Workflow {
        #[command(subcommand)]
        action: super::workflows::WorkflowAction,
    },
    Events {
        #[command(subcommand)]
        action: super::events::EventsAction,
    },
    Agent {
        #[command(subcommand)]
        action: super::agent::AgentAction,
    },
    Approvals {
        #[command(subcommand)]
        action: Option<super::approvals::ApprovalsAction>,
    },
    Context {
        #[command(subcommand)]
        action: super::context::ContextAction,
    },
    Protocol {
        #[command(subcommand)]
        action: super::protocols::ProtocolAction,
    },
    Hub(super::hub::Arguments),
    Demo,
}
