//! What an operator does to a hub's database. All but moving it is safe while hubs run.

use chrono::Utc;

use super::error::ApiError;
use super::folder::{Expected, Folder};
use super::policy::community;
use super::policy::members::{self, Member};
use super::settings::Settings;
use super::storage::{self, Storage};
use super::store::postgres::{self, Contents, ImportError, Imported};
use super::store::{AgentId, Deletion, Store, sqlite};
use super::{HubError, Location, block_on, certificate};
use crate::oceanbus::InvitationCode;

pub struct Admin(Storage);

impl Admin {
    /// It upgrades nothing, since an older hub may be running on that database.
    pub fn open(location: &Location) -> Result<Self, HubError> {
        let folder = Folder::visit(&location.folder, Expected::Existing);
        let settings = Settings::load(&folder.settings(), None)?;
        if let Some(address) = location.postgres(&settings)? {
            return block_on(async {
                match storage::inspect(&folder, &address).await? {
                    Contents::Hub => Storage::postgres(address, &settings).await.map(Self),
                    Contents::OlderHub | Contents::NoHub => Err(HubError::Older { place: address.to_string() }),
                }
            })?;
        }
        let place = location.folder.display().to_string();
        if folder.is_unused() && folder.postgres_mark().is_none() {
            return Err(HubError::NoHubThere { place });
        }
        let path = folder.database()?;
        let pending = sqlite::file::pending_migrations(&sqlite::file::open(&path)?);
        if !pending.map_err(|error| HubError::storage(&path, error))?.is_empty() {
            return Err(HubError::Older { place });
        }
        Storage::sqlite(&folder, &settings).map(Self)
    }

    pub fn members(&self) -> Result<Vec<Member>, HubError> {
        self.run(async {
            let mut all: Vec<Member> = Vec::new();
            loop {
                let last = all.last().map_or(AgentId(0), |member| member.agent);
                let page = self.store().read(move |database| Ok(members::after(database, last)?)).await?;
                if page.is_empty() {
                    return Ok(all);
                }
                all.extend(page);
            }
        })
    }

    /// The only one whose `agent_id`, or one of whose OpenIDs, starts so.
    pub fn find_member(&self, name: &str) -> Result<Option<Member>, HubError> {
        let name = name.trim().trim_end_matches('…').to_owned();
        self.run(self.store().read(move |database| Ok(members::find(database, &name)?)))
    }

    /// With `purge`, the unfetched mail and the files that it has sent go too.
    pub fn remove(&self, member: &Member, purge: bool) -> Result<(), HubError> {
        let agent = member.agent;
        tracing::info!(agent = %member.agent_id, purge, "the operator removes an agent");
        self.run(async {
            self.store().write(move |database| Ok(members::remove(database, agent, purge)?)).await?;
            self.store().delete_mail(Deletion { agent, through: i64::MAX }).await
        })
    }

    pub fn invite(&self) -> Result<InvitationCode, HubError> {
        let secret = self.run(self.store().write(|database| {
            database.lock_hub()?;
            community::secret(database)
        }))?;
        Ok(InvitationCode::by_operator(&secret, Utc::now()))
    }

    fn store(&self) -> &(dyn Store + 'static) {
        self.0.store.as_ref()
    }

    fn run<T: Send>(&self, work: impl Future<Output = Result<T, ApiError>> + Send) -> Result<T, HubError> {
        block_on(work)?.map_err(|error| self.0.failure(error))
    }
}

/// Copies a stopped SQLite hub into an empty PostgreSQL database, and marks its folder so that it is not served again.
pub fn migrate(location: &Location) -> Result<Imported, HubError> {
    let folder = Folder::visit(&location.folder, Expected::Existing);
    let settings = Settings::load(&folder.settings(), None)?;
    let address = location.postgres(&settings)?.ok_or(HubError::NoDatabaseGiven)?;
    if folder.is_unused() {
        return Err(HubError::NoHubThere { place: location.folder.display().to_string() });
    }
    let folder = Folder::claim(&location.folder, Expected::Existing)?;
    let path = folder.database()?;
    let mut source = sqlite::file::open(&path)?;
    let source = sqlite::file::as_if_migrated(&mut source).map_err(|error| HubError::storage(&path, error))?;
    let tls_key = certificate::stored_key(&folder.key())?;

    let files = folder.files();
    // Before the commit, since a hub that is served from both places would hand out its mail twice.
    let copying = postgres::import(&source, &files, tls_key.as_deref(), &address, || folder.mark_as_on_postgres());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(HubError::Runtime)?;
    runtime.block_on(copying).map_err(|error| match error {
        ImportError::Occupied => HubError::Occupied { place: address.to_string() },
        ImportError::Source(error) => HubError::storage(&path, error),
        ImportError::File(error) => HubError::storage(&location.folder, error),
        ImportError::Target(error) => HubError::postgres(&address, error),
    })
}
