//! `mute`, `unmute`, `pin` and `unpin`.

use serde_json::json;

use super::Cli;
use crate::error::Result;
use crate::messaging;
use crate::messaging::Mark;

impl Cli {
    pub(super) fn set_mark(&self, who: &str, mark: Mark, is_on: bool) -> Result<()> {
        self.cx.identity()?;
        let person = self.known_person(who)?;
        messaging::set_mark(&self.cx, &person, mark, is_on)?;
        self.console.result(
            || json!({ "openIds": person.addresses, mark.name(): is_on }),
            || [mark.confirmation(is_on, &person)],
        )
    }
}
