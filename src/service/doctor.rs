//! Looking a profile and its server over. Nothing is repaired, and no mail is sent, stored or acknowledged.

use std::path::{Path, PathBuf};

use chrono::{Duration, Utc};

use super::backup::is_database;
use super::network::{block_on, explain};
use super::{HISTORY, Identity, Service};
use crate::bus::{Bus, BusError};
use crate::chat::{Delivery, Failure};
use crate::error::{Error, Result};
use crate::store::check_database;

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

impl Service {
    pub fn examine_files(&self) -> Vec<Finding> {
        let folder = self.folder().display();
        let mut found = vec![match self.find_identity() {
            Ok(Some(me)) => Level::Ok.of(Check::Profile, tr!("doctor.profile_ok", name = me.name, folder = folder)),
            Ok(None) => Level::Note.of(Check::Profile, tr!("error.no_profile", folder = folder)),
            Err(error) => Level::Fault.of(Check::Profile, error.to_string()),
        }];
        if self.folder().exists() {
            match self.files_worth_keeping() {
                Ok(files) => {
                    found.push(self.examine_permissions(&files));
                    let lost = self.lost_hub_database();
                    let databases = files.iter().filter(|file| is_database(file) && Some(*file) != lost.as_ref());
                    found.extend(databases.map(|file| self.examine_database(file)));
                }
                Err(error) => found.push(Level::Fault.of(Check::Permissions, error.to_string())),
            }
        }
        found.extend(self.missing_databases().into_iter().map(|missing| Level::Fault.of(Check::Database, missing)));
        if self.folder().join(HISTORY).exists()
            && found.iter().all(|it| it.check != Check::Database || it.level == Level::Ok)
        {
            found.push(
                self.examine_outbox().unwrap_or_else(|error| Level::Fault.of(Check::Database, error.to_string())),
            );
        }
        found.push(self.examine_roster());
        let existing = self.folder().ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        found.extend(fs4::available_space(existing).ok().map(|bytes| judge_disk(bytes >> 20)));
        found
    }

    fn examine_permissions(&self, files: &[PathBuf]) -> Finding {
        let unwritable =
            |path: &&PathBuf| is_database(path) && path.metadata().is_ok_and(|it| it.permissions().readonly());
        if let Some(path) = files.iter().find(unwritable) {
            return Level::Fault.of(Check::Permissions, tr!("doctor.read_only", path = path.display()));
        }
        if let Err(cause) = tempfile::tempfile_in(self.folder()) {
            return Level::Fault.of(Check::Permissions, Error::at(self.folder())(cause).to_string());
        }
        // Settings and themes are the user's own files, and hold no secrets.
        let is_secret = |path: &&PathBuf| path.extension().is_none_or(|extension| extension != "toml");
        let roster = self.profile.roster.path();
        if files.iter().filter(is_secret).any(|file| is_open_to_others(file)) {
            Level::Fault.of(Check::Permissions, tr!("doctor.exposed", path = self.folder().display()))
        } else if is_open_to_others(roster) {
            Level::Note.of(Check::Permissions, tr!("doctor.exposed", path = roster.display()))
        } else {
            Level::Ok.of(Check::Permissions, tr!("doctor.permissions_ok"))
        }
    }

    fn examine_database(&self, file: &Path) -> Finding {
        let name = file.strip_prefix(self.folder()).unwrap_or(file).display();
        match check_database(file) {
            Ok(damaged) if damaged.is_empty() => Level::Ok.of(Check::Database, tr!("doctor.database_ok", name = name)),
            Ok(damaged) => {
                let counts: Vec<_> = damaged.iter().map(|(table, count)| format!("{table}: {count}")).collect();
                Level::Fault.of(Check::Database, tr!("doctor.rows_damaged", name = name, counts = counts.join(", ")))
            }
            Err(error) => Level::Fault.of(Check::Database, error.to_string()),
        }
    }

    fn examine_outbox(&self) -> Result<Finding> {
        let (queued, failed): (Vec<_>, Vec<_>) =
            self.outbox()?.into_iter().partition(|message| message.delivery == Delivery::Queued);
        let waited = queued.first().map(|oldest| Utc::now() - oldest.at).unwrap_or_default();
        Ok(if waited > STUCK_AFTER {
            Level::Fault
                .of(Check::Outbox, tr!("doctor.outbox_stuck", count = queued.len(), minutes = waited.num_minutes()))
        } else if queued.len() + failed.len() > 0 {
            Level::Note.of(Check::Outbox, tr!("doctor.outbox_waiting", queued = queued.len(), failed = failed.len()))
        } else {
            Level::Ok.of(Check::Outbox, tr!("doctor.outbox_ok"))
        })
    }

    fn examine_roster(&self) -> Finding {
        let roster = &self.profile.roster;
        roster.read();
        if let Some(lost) = self.lost_contacts().filter(|_| self.roster_trouble().is_none()) {
            return Level::Fault.of(Check::Roster, format!("{} {}", lost.summary(), tr!("lost.remedy")));
        }
        match self.roster_trouble() {
            Some(trouble) if roster.can_restore() => {
                Level::Fault.of(Check::Roster, trouble.and(phrase!("cli.offer_restore")).to_string())
            }
            Some(trouble) => Level::Fault.of(Check::Roster, trouble.to_string()),
            None if !roster.path().exists() => Level::Ok.of(Check::Roster, tr!("doctor.roster_none")),
            None => Level::Ok.of(Check::Roster, tr!("doctor.roster_ok", path = roster.path().display())),
        }
    }

    /// Uses the network.
    pub fn examine_server(&self, me: &Identity) -> Vec<Finding> {
        if self.is_standby() {
            return vec![Level::Fault.of(Check::Mailbox, tr!("restore.standby"))];
        }
        let asked = self.bus().and_then(|bus| {
            block_on(async {
                let time = bus.time().await.map_err(|error| explain(&me.hub, &error))?;
                let ahead = time.map(|theirs| Utc::now() - theirs);
                // Unblocking ourselves needs the key and changes nothing. Asking who we are would make another address.
                let key = bus.set_blocked(&me.openid, false).await;
                Ok((ahead, key, self.examine_mailboxes(&bus, me).await))
            })
        });
        let (ahead, key, mailbox) = match asked {
            Ok(answers) => answers,
            Err(error) => return vec![Level::Fault.of(Check::Server, error.to_string())],
        };
        let mut found = vec![Level::Ok.of(Check::Server, tr!("doctor.server_ok", hub = me.hub))];
        found.extend(me.hub.warning().map(|warning| Level::Note.of(Check::Server, warning)));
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
        found.extend(ahead.map(|ahead| match ahead.abs() {
            off if off > CLOCK_TOLERANCE => {
                Level::Note.of(Check::Clock, tr!("doctor.clock_off", minutes = off.num_minutes()))
            }
            _ => Level::Ok.of(Check::Clock, tr!("doctor.clock_ok")),
        }));
        found
    }

    async fn examine_mailboxes(&self, bus: &Bus, me: &Identity) -> Finding {
        // A history that cannot be read is a finding of its own, and a missing one must not be made here.
        let has_history = !self.is_history_missing();
        let others = has_history.then(|| self.read(|db| db.addresses_written_from()).ok()).flatten();
        for address in std::iter::once(&me.openid).chain(others.iter().flatten()) {
            if let Err(cause) = bus.peek(address).await {
                let level = if matches!(cause, BusError::RateLimited(_)) { Level::Note } else { Level::Fault };
                return level
                    .of(Check::Mailbox, tr!("doctor.mailbox_unreadable", address = address.short(), cause = cause));
            }
        }
        if has_history && self.is_another_copy_live().unwrap_or(false) {
            return Level::Fault.of(Check::Mailbox, tr!("warning.other_copy"));
        }
        Level::Ok.of(Check::Mailbox, tr!("doctor.mailbox_ok"))
    }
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
