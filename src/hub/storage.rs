//! Opening the hub's folder, its settings and whichever database they name.

use std::path::PathBuf;
use std::sync::Arc;

use super::error::ApiError;
use super::file_folder::FileFolder;
use super::file_store::FileStore;
use super::folder::{Expected, Folder};
use super::settings::Settings;
use super::store::Store;
use super::store::postgres::{Address, Contents, FilePieces, PostgresStore};
use super::store::sqlite::SqliteStore;
use super::{HubError, Location};

pub struct Storage {
    pub store: Arc<dyn Store>,
    pub files: Box<dyn FileStore>,
    pub place: Place,
}

pub enum Place {
    Sqlite(PathBuf),
    Postgres(Box<Address>, Arc<PostgresStore>),
}

impl Location {
    /// The PostgreSQL database that is given, or else the one in the settings.
    pub(super) fn postgres(&self, settings: &Settings) -> Result<Option<Address>, HubError> {
        let url = self.database.as_ref().or(settings.database.as_ref());
        url.map(|url| Address::parse(&url.0, &self.folder)).transpose().map_err(HubError::DatabaseUrl)
    }
}

impl Storage {
    pub fn sqlite(folder: &Folder, settings: &Settings) -> Result<Self, HubError> {
        let path = folder.database()?;
        let store = Arc::new(SqliteStore::open(&path, settings.max_database_bytes())?);
        Ok(Self { store, files: Box::new(FileFolder::new(folder.files())), place: Place::Sqlite(path) })
    }

    pub async fn postgres(address: Address, settings: &Settings) -> Result<Self, HubError> {
        let store = PostgresStore::open(&address, settings.database_connections.get() as usize).await;
        let store = Arc::new(store.map_err(|error| HubError::postgres(&address, error))?);
        let files = Box::new(FilePieces(store.clone()));
        Ok(Self { store: store.clone(), files, place: Place::Postgres(Box::new(address), store) })
    }

    pub fn failure(&self, error: ApiError) -> HubError {
        match &self.place {
            Place::Sqlite(path) => HubError::storage(path, error),
            Place::Postgres(address, _) => HubError::postgres(address, error),
        }
    }
}

/// Refuses an empty database where a hub is expected, since everyone's key would be refused there. It creates nothing,
/// which would be in the way of a restore.
pub async fn inspect(folder: &Folder, address: &Address) -> Result<Contents, HubError> {
    // Before the database, since a hub that starts beside this one fills that first.
    let mark = folder.postgres_mark();
    let contents = PostgresStore::inspect(address).await.map_err(|error| HubError::postgres(address, error))?;
    let place = address.to_string();
    match mark {
        _ if contents != Contents::NoHub => Ok(contents),
        Some(mark) => Err(HubError::PostgresEmptied { place, mark }),
        None if folder.has_sqlite_file() => Err(HubError::NotMigrated { place }),
        None if folder.expected() == Expected::Existing => Err(HubError::NoHubThere { place }),
        None => Ok(contents),
    }
}
