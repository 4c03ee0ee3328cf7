//! The gateway's tokens, each with the hash of its secret.

use crate::api::{Scope, Token, TokenId};
use crate::error::Result;
use crate::profile::database::Db;
use crate::profile::database::columns::{Json, time};

impl Db<'_> {
    pub(in crate::agents) fn add_token(
        &self,
        name: &str,
        scopes: &[Scope],
        agent: Option<&str>,
        hash: &[u8],
    ) -> Result<TokenId> {
        let sql = "INSERT INTO tokens (name, scopes, agent, hash, created_at) VALUES (?, ?, ?, ?, ?)";
        self.insert(sql, (name, Json(scopes), agent, hash, self.now.timestamp_millis())).map(TokenId)
    }

    pub(in crate::agents) fn tokens(&self) -> Result<Vec<(Token, Vec<u8>)>> {
        self.all("SELECT id, name, scopes, created_at, hash, agent FROM tokens ORDER BY id", [], |row| {
            let id = TokenId(row.get(0)?);
            let Json(scopes) = row.get(2)?;
            Ok((
                Token { id, name: row.get(1)?, scopes, agent: row.get(5)?, created_at: time(row.get(3)?) },
                row.get(4)?,
            ))
        })
    }

    pub(in crate::agents) fn has_token(&self, id: TokenId) -> Result<bool> {
        Ok(self.value::<i64>("SELECT id FROM tokens WHERE id = ?", [id.0])?.is_some())
    }

    pub(in crate::agents) fn remove_token(&self, id: TokenId) -> Result<()> {
        self.run("DELETE FROM tokens WHERE id = ?", [id.0])?;
        Ok(())
    }
}
