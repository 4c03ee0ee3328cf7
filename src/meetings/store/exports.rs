//! What calendar programs have been told of each meeting.

use crate::error::Result;
use crate::formats::ics;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;

impl Db<'_> {
    pub(in crate::meetings) fn exported_events(&self) -> Result<Vec<ics::Booking>> {
        let read = |row: &rusqlite::Row| Ok(salvage(row, 0).map(|Json(event)| event));
        Ok(self.all("SELECT event FROM exported_meetings", [], read)?.into_iter().flatten().collect())
    }

    pub(in crate::meetings) fn save_exported_event(&self, event: &ics::Booking) -> Result<()> {
        self.run("REPLACE INTO exported_meetings VALUES (?, ?)", (&event.identity, Json(event)))?;
        Ok(())
    }
}
