//! `mute`, `unmute`, `pin` and `unpin`.

use serde::Serialize;

use super::Cli;
use crate::api::PeerMark;
use crate::client::ops::ConversationsUpdate;
use crate::error::Result;
use crate::messaging::Mark;
use crate::oceanbus::OpenId;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Marked<'a> {
    open_ids: &'a [OpenId],
    #[serde(flatten)]
    mark: PeerMark,
}

impl Cli {
    pub(super) fn set_mark(&self, who: &str, mark: Mark, is_on: bool) -> Result<()> {
        self.cx.identity()?;
        let person = self.known_person(who)?;
        let change = mark.change(is_on);
        self.perform(ConversationsUpdate { who: person.who(), muted: change.muted, pinned: change.pinned })?;
        self.console.result(
            || Marked { open_ids: &person.addresses, mark: change },
            || [mark.confirmation(is_on, &(&person).into())],
        )
    }
}
