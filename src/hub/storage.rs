//! Opening the hub's folder, its settings and whichever database they name.

use std::path::PathBuf;
use std::sync::Arc;

use super::error::ApiError;
use super::file_folder::FileFolder;
use super::file_store::FileStore;
use super::folder::{Expected, Folder};
use super::policy::community;
use super::settings::Settings;
use super::store::Store;
use super::store::postgres::{Address, FilePieces, PostgresStore};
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

    pub async fn postgres(folder: &Folder, address: Address, settings: &Settings) -> Result<Self, HubError> {
        let store = PostgresStore::open(&address, settings.database_connections.get() as usize).await;
        let store = Arc::new(store.map_err(|error| HubError::postgres(&address, error))?);
        let files = Box::new(FilePieces(store.clone()));
        let storage = Self { store: store.clone(), files, place: Place::Postgres(Box::new(address), store) };
        storage.refuse_a_fresh_start_by_accident(folder).await?;
        Ok(storage)
    }

    /// On an empty database everyone's key would be refused, while their hub lies unused elsewhere.
    async fn refuse_a_fresh_start_by_accident(&self, folder: &Folder) -> Result<(), HubError> {
        let Place::Postgres(address, _) = &self.place else { return Ok(()) };
        // Before the database, since a hub that starts beside this one fills that first.
        let mark = folder.postgres_mark();
        let exists = self.store.read(|database| Ok(community::exists(database)?)).await;
        if exists.map_err(|error| self.failure(error))? {
            return Ok(());
        }
        let place = address.to_string();
        match mark {
            Some(mark) => Err(HubError::PostgresEmptied { place, mark }),
            None if folder.has_sqlite_file() => Err(HubError::NotMigrated { place }),
            None if folder.expected() == Expected::Existing => Err(HubError::NoHubThere { place }),
            None => Ok(()),
        }
    }

    pub fn failure(&self, error: ApiError) -> HubError {
        match &self.place {
            Place::Sqlite(path) => HubError::storage(path, error),
            Place::Postgres(address, _) => HubError::postgres(address, error.cause()),
        }
    }
}
