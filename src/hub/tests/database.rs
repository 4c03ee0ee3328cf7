//! A site's database, for the tests that reach behind the hub.

use std::fs;

use tokio_postgres::{NoTls, SimpleQueryMessage};

use super::*;

pub enum TestDatabase {
    Sqlite { folder: PathBuf },
    Postgres { server: String, name: String },
}

impl TestDatabase {
    pub fn new(folder: &Path) -> Self {
        let Ok(server) = std::env::var("OCEAN_CHAT_TEST_POSTGRES") else { return Self::sqlite(folder) };
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        count_rows(&server, &format!("CREATE DATABASE {name}"));
        Self::Postgres { server, name }
    }

    pub fn sqlite(folder: &Path) -> Self {
        Self::Sqlite { folder: folder.to_owned() }
    }

    pub fn url(&self) -> Option<String> {
        let Self::Postgres { server, name } = self else { return None };
        let mut url = url::Url::parse(server).unwrap();
        url.set_path(name);
        Some(url.into())
    }

    pub fn edit(&self, sql: &str) {
        match self {
            Self::Sqlite { folder } => {
                rusqlite::Connection::open(folder.join("hub.db")).unwrap().execute_batch(sql).unwrap()
            }
            Self::Postgres { .. } => _ = self.rows_in_postgres(sql),
        }
    }

    pub fn back_up(&self) {
        match self {
            Self::Sqlite { folder } => _ = fs::copy(folder.join("hub.db"), folder.join("backup")).unwrap(),
            Self::Postgres { server, name } => {
                _ = count_rows(server, &format!("CREATE DATABASE {name}_2 TEMPLATE {name}"))
            }
        }
    }

    pub fn restore(&self) {
        match self {
            Self::Sqlite { folder } => fs::rename(folder.join("backup"), folder.join("hub.db")).unwrap(),
            Self::Postgres { server, name } => {
                count_rows(server, &format!("DROP DATABASE {name} (FORCE)"));
                count_rows(server, &format!("ALTER DATABASE {name}_2 RENAME TO {name}"));
            }
        }
    }

    pub fn has_file(&self, id: &str) -> bool {
        match self {
            Self::Sqlite { folder } => folder.join("files").join(id).metadata().is_ok_and(|file| file.len() > 0),
            Self::Postgres { .. } => {
                self.rows_in_postgres(&format!("SELECT 1 FROM file_pieces WHERE file = '{id}'")) > 0
            }
        }
    }

    pub fn lose_file(&self, id: &str) {
        match self {
            Self::Sqlite { folder } => fs::remove_file(folder.join("files").join(id)).unwrap(),
            Self::Postgres { .. } => self.edit(&format!("DELETE FROM file_pieces WHERE file = '{id}'")),
        }
    }

    fn rows_in_postgres(&self, sql: &str) -> usize {
        count_rows(&self.url().unwrap(), &format!("SET search_path = ocean_chat; {sql}"))
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        if let Self::Postgres { server, name } = self {
            count_rows(server, &format!("DROP DATABASE {name} (FORCE)"));
        }
    }
}

fn count_rows(url: &str, sql: &str) -> usize {
    let running = block_on(async {
        let (client, connection) = tokio_postgres::connect(url, NoTls).await.unwrap();
        tokio::spawn(connection);
        client.simple_query(sql).await.unwrap()
    });
    running.unwrap().iter().filter(|message| matches!(message, SimpleQueryMessage::Row(_))).count()
}
