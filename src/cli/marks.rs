//! `mute`, `unmute`, `pin` and `unpin`.

use serde::Serialize;

use super::Cli;
use crate::api::PeerMark;
use crate::client::ops::ConversationsUpdate;
use crate::error::Result;
use crate::messaging::Mark;
use crate::messaging::model::GroupId;
use crate::oceanbus::OpenId;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Marked<'a> {
    open_ids: &'a [OpenId],
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a GroupId>,
    #[serde(flatten)]
    mark: PeerMark,
}

impl Cli {
    pub(super) fn set_mark(&self, who: &str, mark: Mark, is_on: bool) -> Result<()> {
        self.cx.identity()?;
        let party = self.known_party(who)?;
        let change = mark.change(is_on);
        self.perform(ConversationsUpdate { who: party.who(), muted: change.muted, pinned: change.pinned })?;
        self.console.result(
            || Marked { open_ids: party.addresses(), group: party.group().map(|group| &group.id), mark: change },
            || [mark.confirmation(is_on, &party)],
        )
    }
}
