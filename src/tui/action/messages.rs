//! When the actions on one message apply.

use super::Action;
use crate::messaging::model::{Author, Delivery, Kind};
use crate::tui::app::App;
use crate::tui::flows::{files, selection};
use crate::tui::pictures;

impl App {
    pub(super) fn selection_allows(&self, action: Action) -> bool {
        use Action::*;
        let Some(message) = selection::message(self) else { return false };
        let is_text = message.kind == Kind::TEXT && !message.is_deleted;
        let can_write = self.can(Send);
        match action {
            MessageDetails => true,
            CopyMessage | FindContext => !message.is_deleted,
            QuoteMessage | ThreadFromMessage => can_write && !message.is_deleted,
            Reply | React => can_write && is_text,
            EditMessage => can_write && is_text && message.author == Author::User,
            DeleteMessage => is_text && matches!(message.delivery, Delivery::Sent | Delivery::Received),
            Forward => is_text && (message.header.file.is_none() || files::allows(SaveFile, message)),
            FetchFile | CancelTransfer | SaveFile | OpenFile => files::allows(action, message),
            ViewPicture => pictures::is_viewable(message),
            GoToAnswered => selection::answered(self).is_some(),
            _ => false,
        }
    }
}
