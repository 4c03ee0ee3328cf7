//! The command line. It alone also starts the other front ends and the hub.
//!
//! Results go to standard output and everything else to standard error. `docs/reference/command-line.md` is the promise.

mod agent;
mod appending;
mod approvals;
mod arguments;
mod availability;
mod backup;
mod certificate;
mod console;
mod consumer;
mod contacts;
mod context;
mod directory;
mod doctor;
mod duplicates;
mod editing;
mod event_reports;
mod event_schemas;
mod events;
mod exchange;
mod files;
mod groups;
mod hosting;
mod hub;
mod invitations;
mod long_json;
mod market;
mod marks;
mod mcp;
mod meetings;
mod message_actions;
mod message_lines;
mod messages;
mod modules;
mod names;
mod outbox;
mod parsing;
mod passphrase;
mod permission;
mod profile;
mod progress;
mod protocols;
mod readers;
mod reading;
mod recall;
mod reference;
mod rights;
mod screen;
mod send_key;
mod serve;
mod sources;
mod subscriptions;
mod surroundings;
mod threads;
mod tokens;
mod verify;
mod waiting;
mod when;
mod who;
mod workflow_reports;
mod workflow_results;
mod workflows;
mod wrong_usage;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::{Command, Globals};
use console::Console;
pub use parsing::translated as commands;

use crate::api::event::Event;
use crate::error::{Error, ErrorCode, Result};
use crate::i18n::Language;
use crate::messaging::Mark;
use crate::oceanbus::OpenId;
use crate::ops::{self, Operation, Right};
use crate::profile::Context;
use crate::{client, logging, messaging, suspend, tui};

/// What every command works with.
struct Cli {
    cx: Context,
    console: Console,
    /// What was last said about lost contacts, so that a command that runs on says it once.
    losses_told: RefCell<Option<String>>,
    /// The same, for the addresses whose key has changed.
    changed_keys_told: RefCell<Vec<OpenId>>,
}

/// Gives a panic its JSON error. The panic's own report has been printed by then.
struct PanicReport(Console);

impl Drop for PanicReport {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.report_as_json(&serde_json::json!({ "error": "internal", "message": tr!("cli.internal") }));
        }
    }
}

pub fn run() -> ExitCode {
    let arguments = match parsing::parse() {
        Ok(arguments) => arguments,
        Err(exit_code) => return exit_code,
    };
    let console = Console::new(&arguments.globals);
    let _panics = PanicReport(console);
    let outcome = open(&arguments.globals).and_then(|cx| {
        start_log(cx.folder(), arguments.command.as_ref());
        let cx = cx.acting_as(permission::whoever_asks()?);
        let context = Cli { cx, console, losses_told: RefCell::default(), changed_keys_told: RefCell::default() };
        let name = if arguments.command.is_some() { arguments.name.as_str() } else { "screen" };
        if !matches!(arguments.command, None | Some(Command::Demo)) {
            suspend::handle_ctrl_z()?;
        }
        let outcome = match arguments.command {
            // Its findings are the warnings that other commands add. It must run where the history will not open.
            Some(Command::Doctor) if context.cx.caller.is_user() => return context.doctor(),
            Some(command) => context.run_if_permitted(command, name),
            // The screen answers approvals.
            None => Right::Admin.require(&context.cx, name).and_then(|()| context.open_screen()),
        };
        if outcome.as_ref().is_err_and(|error| {
            matches!(error.code, ErrorCode::Failed | ErrorCode::Unavailable | ErrorCode::Storage(_))
        }) {
            // Without the error's words, which may quote a message.
            tracing::error!("command failed: {name}");
        }
        if context.cx.has_opened_history() {
            context.forget_old_words();
        }
        outcome
    });
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    console.report(&error);
    ExitCode::from(match error.code {
        ErrorCode::Failed
        | ErrorCode::NoProfile
        | ErrorCode::NeedsYes
        | ErrorCode::Forbidden
        | ErrorCode::MissingScope(_)
        | ErrorCode::Unavailable
        | ErrorCode::Storage(_) => 1,
        ErrorCode::Usage | ErrorCode::Field(_) | ErrorCode::Input(_) => 2,
        ErrorCode::NoMatch(_) => 3,
        ErrorCode::Queued => 75,
        ErrorCode::NeedsApproval(_) => 77,
    })
}

/// Finds the profile, and sets the language that the flags, its settings or the system ask for.
fn open(globals: &Globals) -> Result<Context> {
    let chosen = |flag: &Option<PathBuf>, variable| flag.clone().or_else(|| environment(variable).map(PathBuf::from));
    let own_folder = || Some(directories::ProjectDirs::from("", "", "ocean-chat")?.data_dir().to_owned());
    let shared_roster = || Some(directories::BaseDirs::new()?.home_dir().join(".oceanbus").join("roster.json"));
    let folder = chosen(&globals.data_dir, "OCEAN_CHAT_DIR").or_else(own_folder);
    let roster = chosen(&globals.roster, "OCEANBUS_ROSTER").or_else(shared_roster);
    let cx = folder.zip(roster).map(|(folder, roster)| client::open(folder, roster, progress::show_migration));
    let language = globals.lang.or(cx.as_ref().and_then(|cx| cx.settings().language));
    language.unwrap_or_else(Language::of_system).activate();
    cx.ok_or_else(|| Error::failed(phrase!("cli.no_home")))
}

fn start_log(data_folder: &Path, command: Option<&Command>) {
    let name = if matches!(command, Some(Command::Hub(_))) { logging::HUB_FILE } else { logging::CLIENT_FILE };
    let path = data_folder.join(name);
    logging::log_panics(path.clone());
    // The demo logs to its own folder. Only a panic is worth keeping after that is gone.
    if !matches!(command, Some(Command::Demo)) {
        logging::init(path);
    }
}

/// A variable that is set and not empty.
fn environment(variable: &str) -> Option<String> {
    std::env::var(variable).ok().filter(|value| !value.is_empty())
}

impl Cli {
    fn run(&self, command: Command) -> Result<()> {
        for it in &tui::settings_mistakes(self.cx.settings()) {
            self.console.warn(it);
        }
        // A restore may bring the keys.
        if !matches!(command, Command::Restore(_) | Command::Demo) {
            self.give_the_profile_keys();
        }
        let outcome = match command {
            Command::Setup(setup) => self.setup(setup),
            Command::Whoami => self.whoami(),
            Command::SetName { name } => self.set_name(name.join(" ")),
            Command::Openid => self.openid(),
            Command::RenewKey => self.renew_key(),
            Command::Certificate(certificate) => self.certificate(&certificate),
            Command::Add(add) => self.add(add),
            Command::Contacts(wanted) => self.contacts(wanted),
            Command::Duplicates { action } => self.duplicates(action),
            Command::Merge { keep, drop } => self.merge(&keep, &drop),
            Command::Undo => self.undo(),
            Command::Editing(editing) => self.edit(editing),
            Command::RestoreRoster(restore) => self.restore_roster(&restore),
            Command::Invite => self.invite(),
            Command::Join(join) => self.join(join),
            Command::Requests { action } => self.requests(action),
            Command::Pending { action } => self.pending(action),
            Command::Import(import) => self.import(&import),
            Command::Export(export) => self.export(&export),
            Command::Send(send) => self.send(&send),
            Command::Save(save) => self.save(&save),
            Command::MessageAction(action) => self.act_on_message(action),
            Command::Disappear { who, duration } => self.disappear(&who, &duration.join(" ")),
            Command::Check(check) => self.check(&check),
            Command::Listen(reading) => self.listen(&reading),
            Command::Ack(ack) => self.ack(ack),
            Command::Readers { action } => self.readers(action),
            Command::History(history) => self.history(&history),
            Command::Recall(recall) => self.recall(&recall),
            Command::Outbox { action } => self.outbox(action),
            Command::Thread { action } => self.thread(action),
            Command::Group { action } => self.group(action),
            Command::Availability(availability) => self.availability(availability),
            Command::Date(date) => self.date(&date),
            Command::Meet(meet) => self.meet(&meet),
            Command::Meetings { action } => self.meetings(action),
            Command::Poll { action } => self.poll(action),
            Command::Market { action } => self.market(action),
            Command::Verify(verify) => self.verify(&verify),
            Command::Block { who } => self.set_blocked(&who, true),
            Command::Unblock { who } => self.set_blocked(&who, false),
            Command::Mute { who } => self.set_mark(&who, Mark::Muted, true),
            Command::Unmute { who } => self.set_mark(&who, Mark::Muted, false),
            Command::Pin { who } => self.set_mark(&who, Mark::Pinned, true),
            Command::Unpin { who } => self.set_mark(&who, Mark::Pinned, false),
            Command::Publish(publish) => self.publish(publish),
            Command::Discover { words } => self.discover(&words.join(" ")),
            Command::Unpublish => self.unpublish(),
            Command::When(when) => self.when(&when),
            Command::Doctor => self.doctor(),
            Command::Backup(backup) => self.backup(&backup),
            Command::Restore(restore) => self.restore(&restore),
            Command::Activate => self.activate(),
            Command::Skill => self.console.write(include_str!("../../assets/SKILL.md")),
            Command::Completions { shell } => self.completions(shell),
            Command::Gateway { action } => self.gateway(action),
            Command::Serve(serve) => self.serve(&serve),
            Command::Mcp(mcp) => self.mcp(&mcp),
            Command::Workflow { action } => self.workflow(action),
            Command::Events { action } => self.events(action),
            Command::Agent { action } => self.agent(action),
            Command::Approvals { action } => self.approvals(action),
            Command::Context { action } => self.shared_context(action),
            Command::Protocol { action } => self.protocol(action),
            Command::Hub(hub) => self.hub(&hub),
            Command::Demo => self.demo(),
        };
        self.remove_deleted_files();
        if let Some(trouble) = self.cx.roster_trouble() {
            let already_said = outcome.as_ref().is_err_and(|error| error.starts_with(&trouble));
            self.console.warn_if((!already_said).then_some(trouble.to_string()));
            self.console.warn_if(self.cx.can_restore_roster().then(|| tr!("cli.offer_restore")));
        }
        self.console.warn_if(self.cx.take_missing_database_warning());
        self.warn_of_lost_contacts();
        outcome
    }

    /// The next command, or a running client, finishes what this leaves.
    fn forget_old_words(&self) {
        if let Err(error) = client::forget_old_words(&self.cx) {
            tracing::warn!(%error, "old words are still to be cleared away");
        }
    }

    /// For a profile from before there were any. Whatever needs them later reports a failure.
    fn give_the_profile_keys(&self) {
        if self.cx.identity_path().exists()
            && let Err(error) = messaging::encryption::ensure_keys(&self.cx)
        {
            tracing::warn!(%error, "the profile's keys could not be made");
        }
    }

    fn perform<O: Operation>(&self, operation: O) -> Result<O::Output> {
        ops::perform(&self.cx, operation)
    }

    /// Prints the operation's output as it is for `--json`, and otherwise as `lines`.
    fn answer<O: Operation>(&self, operation: O, lines: impl FnOnce(&O::Output) -> Vec<String>) -> Result<()> {
        let output = self.perform(operation)?;
        self.console.result(|| &output, || lines(&output))
    }

    /// Runs a command's use of the server: with this profile's own hub up, and the warnings that come of it shown.
    fn with_server<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _hub = self.prepare_server()?;
        let mut position = messaging::last_event(&self.cx)?;
        let outcome = work();
        if let Err(error) = self.show_warnings_after(&mut position) {
            tracing::warn!(%error, "cannot read the warnings");
        }
        outcome
    }

    /// Keeps this profile's own hub up while the result lives.
    fn prepare_server(&self) -> Result<Option<hosting::Hosting>> {
        let identity = self.cx.identity()?;
        Ok(hosting::Hosting::start(&self.cx, &identity, |error| self.console.warn(&error.to_string())))
    }

    fn show_warnings_after(&self, position: &mut i64) -> Result<()> {
        for event in client::warnings_after(&self.cx, position)? {
            if let Event::Warned(warning) | Event::EnvelopeUnopened(warning) = &event {
                self.console.warn(&warning.text);
            }
            if let Some(summary) = event.notice() {
                self.console.note(&summary.line);
            }
        }
        self.console.warn_if(self.cx.take_missing_database_warning());
        self.warn_of_lost_contacts();
        self.warn_of_changed_keys()
    }
}
