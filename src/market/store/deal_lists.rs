//! Lists of deals. They are chosen and counted in the indexes, so that only the deals that are shown are read.

use crate::error::Result;
use crate::market::rules::{DealRecord, DealState};
use crate::profile::database::columns::Json;
use crate::profile::database::{Db, limit};

/// The default lets every deal through.
#[derive(Default)]
pub struct DealFilter<'a> {
    pub addresses: Option<Vec<String>>,
    pub state: Option<DealState>,
    pub id_part: Option<&'a str>,
}

type FilterParams<'a> = (Option<Json<&'a [String]>>, Option<String>, Option<&'a str>);

impl DealFilter<'_> {
    /// What follows `SELECT`, with the parameters of [`Self::params`].
    fn source(&self) -> String {
        let address = match self.addresses {
            Some(_) => {
                "conversation IN (SELECT key FROM conversations WHERE address IN (SELECT value FROM json_each(?1)))"
            }
            None => "?1 IS NULL",
        };
        let state = if self.state.is_some() { "state = ?2" } else { "?2 IS NULL" };
        let id = match self.id_part {
            Some(_) => "key IN (SELECT key FROM deals WHERE instr(deal_id, ?3))",
            None => "?3 IS NULL",
        };
        format!("FROM deals WHERE {address} AND {state} AND {id}")
    }

    fn params(&self) -> FilterParams<'_> {
        (self.addresses.as_deref().map(Json), self.state.map(|state| state.to_string()), self.id_part)
    }
}

impl Db<'_> {
    pub(in crate::market) fn count_deals(&self, filter: &DealFilter) -> Result<usize> {
        let sql = format!("SELECT count(*) {}", filter.source());
        Ok(self.value::<u32>(&sql, filter.params())?.unwrap_or(0) as usize)
    }

    /// The latest activity first.
    pub(in crate::market) fn deals(&self, filter: &DealFilter, skipped: usize, most: usize) -> Result<Vec<DealRecord>> {
        let keys = format!("SELECT key {} ORDER BY last_message DESC LIMIT ?4 OFFSET ?5", filter.source());
        let (addresses, state, id_part) = filter.params();
        let params = (addresses, state, id_part, limit(most), limit(skipped));
        self.deals_where(&format!("key IN ({keys}) ORDER BY last_message DESC"), params)
    }
}
