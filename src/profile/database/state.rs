//! Single numbers that the profile remembers.

use super::Db;
use super::pauses::Pause;
use crate::error::Result;
use crate::oceanbus::OpenId;

#[derive(Debug, Clone, Copy)]
pub enum StateKey<'a> {
    /// The last `seq_id` stored from the mailbox of this agent's main address, and of another address.
    Cursor {
        agent_id: &'a str,
    },
    AddressCursor(&'a str),
    /// When the newest message stored from this address's mailbox was sent, by the server's clock.
    NewestMailAt(&'a str),
    /// When the server last took a message from this address, which is not the main one.
    WrittenFromAt(&'a str),
    /// When the server last refused to show this address's mail.
    MailboxRefusedAt(&'a str),
    /// Set once the server has announced that it counts a profile's live copies, and when it last counted two.
    ServerCountsCopies,
    OtherCopySeenAt,
    /// 1 if the server keeps cards, -1 if it does not, and 0 until one of its replies has shown which.
    ServerHasCards,
    /// The same for files.
    ServerHasFiles,
    /// When our card for an address and an identity was last published.
    CardPublishedAt(&'a str),
    /// The hint of the identity that this profile last used.
    OwnIdentity,
    /// When an identity was last pinned from the hub, and the last such time since which the mailbox has been read.
    PinnedFromHubAt,
    DrainedAt,
    /// The longest content that is still worth trying on the server, and when it last refused a longer one.
    ContentLimit,
    ContentLimitAt,
    /// When this budget for what the client sends unasked is full again.
    Budget(&'a str),
    /// How many sends the answers to one member about one ended seat have taken.
    AnswersSent(&'a str),
    /// The event up to which this named reader has read.
    Reader(&'a str),
    /// A hash of the name of whoever first read under this one.
    ReaderOwner(&'a str),
    /// Set once the server has said that this address is not ours to write from.
    ForeignAddress(&'a str),
    /// When we made the request to the directory that has this id.
    DirectoryRequest(&'a str),
    /// When the directory last answered about our entry, and when a heartbeat was last tried.
    HeartbeatAt,
    HeartbeatTriedAt,
    /// Raised by each change to the user's market listings, and the last such change that the directory has.
    ListingsVersion,
    ListingsVersionListed,
    /// How many searches of the market in a row have found nothing.
    FailedSearches,
    /// When the last summary of the mandates was given, how many there have been, and the rhythm that the user chose.
    MarketReportedAt,
    MarketReports,
    ReportMinutes,
    LastSyncAt,
    /// When the user last changed their name.
    NamedAt,
    /// When this database last came out of a backup.
    RestoredAt,
    /// No mail that was sent after this time is among the history that was copied from another client.
    ImportedUntil,
    /// How many milliseconds our clock was then ahead of the server's, if at all.
    AheadOfServer,
    PausedUntil(Pause),
    PauseLength(Pause),
    /// When `lastContactAt` last reached the roster file, and the last message that it took in.
    RosterTouchedAt,
    RosterTouchedThrough,
    PrunedAt,
    WipedAt,
    /// The key of the last old words from before that.
    WipedThrough,
    /// The same for a wiping that is under way, and how far it has come in the history and in the index.
    WipingThrough,
    HistoryWiped,
    IndexWiped,
    /// When stray files were last looked for, and when someone was last told that we lack one.
    FilesSweptAt,
    FileRefusedAt,
    /// The event up to which workflows have been started. It is set only while one is enabled.
    EnginePosition,
    /// Raised by each engine that takes over, and by each change to the workflows.
    EngineTerm,
    WorkflowsVersion,
    /// The last message whose names have been counted.
    NamesCountedThrough,
    /// When an agent made a contact with this address.
    SavedByAgent(&'a str),
    /// Which terms of this deal or meeting were last shown, so that a confirmation binds to those alone.
    Shown(&'a str),
}

impl StateKey<'_> {
    fn name(self) -> String {
        match self {
            Self::Cursor { agent_id } => format!("cursor:{agent_id}"),
            Self::AddressCursor(address) => format!("address_cursor:{address}"),
            Self::NewestMailAt(address) => format!("newest_mail_at:{address}"),
            Self::WrittenFromAt(address) => format!("written_from:{address}"),
            Self::MailboxRefusedAt(address) => format!("mailbox_refused:{address}"),
            Self::ServerCountsCopies => "server_counts_copies".into(),
            Self::OtherCopySeenAt => "other_copy_seen_at".into(),
            Self::ServerHasFiles => "server_has_files".into(),
            Self::ServerHasCards => "server_has_cards".into(),
            Self::CardPublishedAt(name) => format!("card_published_at:{name}"),
            Self::PinnedFromHubAt => "pinned_from_hub_at".into(),
            Self::OwnIdentity => "own_identity".into(),
            Self::DrainedAt => "drained_at".into(),
            Self::ContentLimit => "content_limit".into(),
            Self::ContentLimitAt => "content_limit_at".into(),
            Self::Budget(name) => format!("budget:{name}"),
            Self::AnswersSent(name) => format!("answers_sent:{name}"),
            Self::Reader(name) => format!("reader:{name}"),
            Self::ReaderOwner(name) => format!("owner_of_reader:{name}"),
            Self::ForeignAddress(address) => format!("foreign:{address}"),
            Self::DirectoryRequest(id) => format!("directory_request:{id}"),
            Self::HeartbeatAt => "heartbeat_at".into(),
            Self::HeartbeatTriedAt => "heartbeat_tried_at".into(),
            Self::ListingsVersion => "listings_version".into(),
            Self::ListingsVersionListed => "listings_version_listed".into(),
            Self::FailedSearches => "failed_searches".into(),
            Self::MarketReportedAt => "market_reported_at".into(),
            Self::MarketReports => "market_reports".into(),
            Self::ReportMinutes => "report_minutes".into(),
            Self::AheadOfServer => "ahead_of_server".into(),
            Self::RestoredAt => "restored_at".into(),
            Self::NamedAt => "named_at".into(),
            Self::LastSyncAt => "last_sync_at".into(),
            Self::PausedUntil(pause) => format!("no_{}_before", <&str>::from(pause)),
            Self::PauseLength(pause) => format!("pause_length:{}", <&str>::from(pause)),
            Self::RosterTouchedAt => "roster_touched_at".into(),
            Self::RosterTouchedThrough => "roster_touched_through".into(),
            Self::EnginePosition => "engine_position".into(),
            Self::EngineTerm => "engine_term".into(),
            Self::WorkflowsVersion => "workflows_version".into(),
            Self::ImportedUntil => "imported_until".into(),
            Self::FilesSweptAt => "files_swept_at".into(),
            Self::FileRefusedAt => "file_refused_at".into(),
            Self::WipedAt => "wiped_at".into(),
            Self::WipedThrough => "wiped_through".into(),
            Self::WipingThrough => "wiping_through".into(),
            Self::HistoryWiped => "history_wiped".into(),
            Self::IndexWiped => "index_wiped".into(),
            Self::PrunedAt => "pruned_at".into(),
            Self::NamesCountedThrough => "names_counted_through".into(),
            Self::SavedByAgent(address) => format!("saved_by_agent:{address}"),
            Self::Shown(subject) => format!("shown:{subject}"),
        }
    }
}

impl Db<'_> {
    /// 0 until it is set.
    pub fn state(&self, key: StateKey) -> Result<i64> {
        Ok(self.find_state(key)?.unwrap_or(0))
    }

    pub fn find_state(&self, key: StateKey) -> Result<Option<i64>> {
        self.value("SELECT value FROM facts WHERE name = ?", [key.name()])
    }

    pub fn set_state(&self, key: StateKey, value: i64) -> Result<()> {
        self.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", (key.name(), value))?;
        Ok(())
    }

    /// Adds one, and returns the new value.
    pub fn raise(&self, key: StateKey) -> Result<i64> {
        let value = self.state(key)? + 1;
        self.set_state(key, value)?;
        Ok(value)
    }

    pub fn forget_state(&self, key: StateKey) -> Result<()> {
        self.run("DELETE FROM facts WHERE name = ?", [key.name()])?;
        Ok(())
    }

    /// Those with a [`StateKey::WrittenFromAt`], the latest first.
    pub fn addresses_written_from(&self) -> Result<Vec<OpenId>> {
        let sql = "SELECT substr(name, length('written_from:') + 1) FROM facts
                   WHERE name GLOB 'written_from:*' ORDER BY value DESC";
        self.all(sql, [], |row| row.get(0))
    }

    /// Forgets every [`StateKey::CardPublishedAt`].
    pub fn forget_published_cards(&self) -> Result<()> {
        self.run("DELETE FROM facts WHERE name GLOB 'card_published_at:*'", [])?;
        Ok(())
    }

    /// How long ago the time under `key` was; negative while it lies ahead.
    pub fn since(&self, key: StateKey) -> Result<chrono::Duration> {
        Ok(self.now - super::columns::time(self.state(key)?))
    }

    pub fn stamp(&self, key: StateKey) -> Result<()> {
        self.set_state(key, self.now.timestamp_millis())
    }
}
