//! Looking a profile and its server over. Nothing is repaired, and no mail is sent, stored or acknowledged.

use std::path::{Path, PathBuf};

use chrono::{Duration, Utc};

use super::backup;
use super::backup::is_database;
use crate::error::{Error, Result};
use crate::messaging::model::{Delivery, Direction};
use crate::messaging::{encryption, protocol};
use crate::oceanbus::{Bus, BusError, Failure, block_on, explain};
use crate::profile::database::check_database;
use crate::profile::database::damage::WordColumn;
use crate::profile::{Context, HISTORY, Identity};
use crate::threads::rules::ThreadStatus;
use crate::{contacts, messaging};

pub(super) const WORD_COLUMNS: &[WordColumn] = &[
    ("messages", "direction", |word| word.parse::<Direction>().is_ok()),
    ("messages", "kind", |word| protocol::kind_named(word).is_some()),
    ("threads", "status", |word| word.parse::<ThreadStatus>().is_ok()),
];
const CLOCK_TOLERANCE: Duration = Duration::minutes(2);
const STUCK_AFTER: Duration = Duration::minutes(10);
const FULL_DISK_MB: u64 = 10;
const LOW_DISK_MB: u64 = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Ok,
    /// Worth knowing, but mail moves and is safe.
    Note,
    Fault,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    Profile,
    Permissions,
    Database,
    Outbox,
    Roster,
    Settings,
    Disk,
    Server,
    Key,
    Mailbox,
    Clock,
    Locale,
    Size,
    Colours,
    Tmux,
    Ssh,
    Log,
}

impl Check {
    pub fn label(self) -> String {
        tr!(match self {
            Self::Profile => key!("doctor.check.profile"),
            Self::Permissions => key!("doctor.check.permissions"),
            Self::Database => key!("doctor.check.database"),
            Self::Outbox => key!("doctor.check.outbox"),
            Self::Roster => key!("doctor.check.roster"),
            Self::Settings => key!("doctor.check.settings"),
            Self::Disk => key!("doctor.check.disk"),
            Self::Server => key!("doctor.check.server"),
            Self::Key => key!("doctor.check.key"),
            Self::Mailbox => key!("doctor.check.mailbox"),
            Self::Clock => key!("doctor.check.clock"),
            Self::Locale => key!("doctor.check.locale"),
            Self::Size => key!("doctor.check.size"),
            Self::Colours => key!("doctor.check.colours"),
            Self::Tmux => key!("doctor.check.tmux"),
            Self::Ssh => key!("doctor.check.ssh"),
            Self::Log => key!("doctor.check.log"),
        })
    }
}

#[derive(Debug, Clone, serde::Serialize)]
pub struct Finding {
    pub check: Check,
    pub level: Level,
    /// Unless all is well, it ends with what to do.
    pub message: String,
}

impl Level {
    pub fn of(self, check: Check, message: String) -> Finding {
        Finding { check, level: self, message }
    }
}

pub fn examine_files(cx: &Context) -> Vec<Finding> {
    let folder = cx.folder().display();
    let mut found = vec![match cx.find_identity() {
        Ok(Some(me)) => Level::Ok.of(Check::Profile, tr!("doctor.profile_ok", name = me.name, folder = folder)),
        Ok(None) => Level::Note.of(Check::Profile, tr!("error.no_profile", folder = folder)),
        Err(error) => Level::Fault.of(Check::Profile, error.to_string()),
    }];
    if let Err(error) = encryption::check_keys(cx) {
        found.push(Level::Fault.of(Check::Profile, error.to_string()));
    }
    if cx.folder().exists() {
        match backup::files_worth_keeping(cx) {
            Ok(files) => {
                found.push(examine_permissions(cx, &files));
                let lost = cx.lost_hub_database();
                let databases = files.iter().filter(|file| is_database(file) && Some(*file) != lost.as_ref());
                found.extend(databases.map(|file| examine_database(cx, file)));
            }
            Err(error) => found.push(Level::Fault.of(Check::Permissions, error.to_string())),
        }
    }
    found.extend(cx.missing_databases().into_iter().map(|missing| Level::Fault.of(Check::Database, missing)));
    if cx.folder().join(HISTORY).exists() && found.iter().all(|it| it.check != Check::Database || it.level == Level::Ok)
    {
        found.push(examine_outbox(cx).unwrap_or_else(|error| Level::Fault.of(Check::Database, error.to_string())));
    }
    found.push(examine_roster(cx));
    let existing = cx.folder().ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    match fs4::available_space(existing) {
        Ok(bytes) => found.push(judge_disk(bytes >> 20)),
        Err(error) => tracing::warn!(%error, "the free disk space is not known"),
    }
    found
}

fn examine_permissions(cx: &Context, files: &[PathBuf]) -> Finding {
    let unwritable = |path: &&PathBuf| is_database(path) && path.metadata().is_ok_and(|it| it.permissions().readonly());
    if let Some(path) = files.iter().find(unwritable) {
        return Level::Fault.of(Check::Permissions, tr!("doctor.read_only", path = path.display()));
    }
    if let Err(cause) = tempfile::tempfile_in(cx.folder()) {
        return Level::Fault.of(Check::Permissions, Error::at(cx.folder())(cause).to_string());
    }
    // Settings and themes are the user's own files, and hold no secrets.
    let is_secret = |path: &&PathBuf| path.extension().is_none_or(|extension| extension != "toml");
    let roster = cx.roster_file().path();
    if files.iter().filter(is_secret).any(|file| is_open_to_others(file)) {
        Level::Fault.of(Check::Permissions, tr!("doctor.exposed", path = cx.folder().display()))
    } else if is_open_to_others(roster) {
        Level::Note.of(Check::Permissions, tr!("doctor.exposed", path = roster.display()))
    } else {
        Level::Ok.of(Check::Permissions, tr!("doctor.permissions_ok"))
    }
}

fn examine_database(cx: &Context, file: &Path) -> Finding {
    let name = file.strip_prefix(cx.folder()).unwrap_or(file).display();
    match check_database(file, WORD_COLUMNS) {
        Ok(damaged) if damaged.is_empty() => Level::Ok.of(Check::Database, tr!("doctor.database_ok", name = name)),
        Ok(damaged) => {
            let counts: Vec<_> = damaged.iter().map(|(table, count)| format!("{table}: {count}")).collect();
            Level::Fault.of(Check::Database, tr!("doctor.rows_damaged", name = name, counts = counts.join(", ")))
        }
        Err(error) => Level::Fault.of(Check::Database, error.to_string()),
    }
}

fn examine_outbox(cx: &Context) -> Result<Finding> {
    let (queued, failed): (Vec<_>, Vec<_>) =
        messaging::outbox(cx)?.into_iter().partition(|message| message.delivery == Delivery::Queued);
    let waited = queued.first().map(|oldest| Utc::now() - oldest.at).unwrap_or_default();
    Ok(if waited > STUCK_AFTER {
        Level::Fault.of(Check::Outbox, tr!("doctor.outbox_stuck", count = queued.len(), minutes = waited.num_minutes()))
    } else if queued.len() + failed.len() > 0 {
        Level::Note.of(Check::Outbox, tr!("doctor.outbox_waiting", queued = queued.len(), failed = failed.len()))
    } else {
        Level::Ok.of(Check::Outbox, tr!("doctor.outbox_ok"))
    })
}

fn examine_roster(cx: &Context) -> Finding {
    let roster = &cx.roster_file();
    roster.read();
    if let Some(lost) = contacts::lost(cx)
        && cx.roster_trouble().is_none()
    {
        return Level::Fault.of(Check::Roster, format!("{} {}", lost.summary(), tr!("lost.remedy")));
    }
    match cx.roster_trouble() {
        Some(trouble) if roster.can_restore() => {
            Level::Fault.of(Check::Roster, trouble.and(phrase!("cli.offer_restore")).to_string())
        }
        Some(trouble) => Level::Fault.of(Check::Roster, trouble.to_string()),
        None if !roster.path().exists() => Level::Ok.of(Check::Roster, tr!("doctor.roster_none")),
        None => Level::Ok.of(Check::Roster, tr!("doctor.roster_ok", path = roster.path().display())),
    }
}

/// Uses the network.
pub fn examine_server(cx: &Context, me: &Identity) -> Vec<Finding> {
    if cx.is_standby() {
        return vec![Level::Fault.of(Check::Mailbox, tr!("restore.standby"))];
    }
    let asked = cx.bus().and_then(|bus| {
        block_on(async {
            let time = bus.time().await.map_err(|error| explain(&me.hub, &error))?;
            let ahead = time.map(|theirs| Utc::now() - theirs);
            // Unblocking ourselves needs the key and changes nothing. Asking who we are would make another address.
            let key = bus.set_blocked(&me.openid, false).await;
            Ok((ahead, key, examine_mailboxes(cx, &bus, me).await))
        })
    });
    let (ahead, key, mailbox) = match asked {
        Ok(answers) => answers,
        Err(error) => return vec![Level::Fault.of(Check::Server, error.to_string())],
    };
    let mut found = vec![Level::Ok.of(Check::Server, tr!("doctor.server_ok", hub = me.hub))];
    found.extend(examine_fingerprint(cx, me));
    let is_key_refused = key == Err(BusError::KeyRefused);
    found.push(match key {
        Err(error @ BusError::KeyRefused) => Level::Fault.of(Check::Key, error.to_string()),
        Err(error @ (BusError::RateLimited(_) | BusError::Refused(Failure::Refused { code: 404, .. }))) => {
            Level::Note.of(Check::Key, tr!("doctor.key_unknown", cause = error))
        }
        Ok(()) | Err(BusError::Refused(_)) => Level::Ok.of(Check::Key, tr!("doctor.key_ok")),
        Err(error) => Level::Fault.of(Check::Key, tr!("doctor.key_unknown", cause = error)),
    });
    if !is_key_refused {
        found.push(mailbox);
    }
    match ahead.map(|ahead| ahead.abs()) {
        Some(off) if off > CLOCK_TOLERANCE => {
            found.push(Level::Note.of(Check::Clock, tr!("doctor.clock_off", minutes = off.num_minutes())))
        }
        Some(_) => found.push(Level::Ok.of(Check::Clock, tr!("doctor.clock_ok"))),
        None => {}
    }
    found
}

/// A hub that shows another key than the pinned one has failed the check before this.
fn examine_fingerprint(cx: &Context, me: &Identity) -> Option<Finding> {
    let words = if me.hosting.is_some() { key!("tls.fingerprint") } else { key!("tls.doctor_pinned") };
    Some(match cx.hub_fingerprint().transpose()? {
        Ok(fingerprint) => Level::Ok.of(Check::Server, tr!(words, fingerprint = fingerprint)),
        Err(error) => Level::Fault.of(Check::Server, error.to_string()),
    })
}

async fn examine_mailboxes(cx: &Context, bus: &Bus, me: &Identity) -> Finding {
    // A history that cannot be read is a finding of its own, and a missing one must not be made here.
    let has_history = !cx.is_history_missing();
    let others = if has_history { cx.read(|db| db.addresses_written_from()).unwrap_or_default() } else { Vec::new() };
    for address in std::iter::once(&me.openid).chain(&others) {
        if let Err(cause) = bus.peek(address).await {
            let level = if matches!(cause, BusError::RateLimited(_)) { Level::Note } else { Level::Fault };
            return level
                .of(Check::Mailbox, tr!("doctor.mailbox_unreadable", address = address.short(), cause = cause));
        }
    }
    if has_history && messaging::is_another_copy_live(cx).unwrap_or(false) {
        return Level::Fault.of(Check::Mailbox, tr!("warning.other_copy"));
    }
    Level::Ok.of(Check::Mailbox, tr!("doctor.mailbox_ok"))
}

fn judge_disk(free_mb: u64) -> Finding {
    match free_mb {
        ..FULL_DISK_MB => Level::Fault.of(Check::Disk, tr!("doctor.disk_low", mb = free_mb)),
        FULL_DISK_MB..LOW_DISK_MB => Level::Note.of(Check::Disk, tr!("doctor.disk_low", mb = free_mb)),
        _ => Level::Ok.of(Check::Disk, tr!("doctor.disk_ok", gb = format!("{:.1}", free_mb as f64 / 1024.0))),
    }
}

#[cfg(unix)]
fn is_open_to_others(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o077 != 0)
}

#[cfg(not(unix))]
fn is_open_to_others(_path: &Path) -> bool {
    false
}
