//! `mute`, `unmute`, `pin` and `unpin`.

use serde_json::json;

use super::Context;
use crate::error::Result;
use crate::service::Mark;

impl Context {
    pub(super) fn set_mark(&self, who: &str, mark: Mark, is_on: bool) -> Result<()> {
        self.service.identity()?;
        let person = self.known_person(who)?;
        self.service.set_mark(&person, mark, is_on)?;
        self.console.result(
            || json!({ "openIds": person.addresses, mark.name(): is_on }),
            || [mark.confirmation(is_on, &person)],
        )
    }
}
