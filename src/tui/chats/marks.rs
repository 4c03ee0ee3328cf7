//! Muting, pinning, and going to what is unread.

use crate::messaging;
use crate::messaging::Mark;
use crate::tui::app::App;

impl App {
    pub fn set_mark(&mut self, mark: Mark, is_on: bool) {
        let Some(party) = self.party() else { return };
        let confirmation = mark.confirmation(is_on, &party);
        self.work_first(
            move |cx| messaging::set_mark(cx, &party, mark, is_on),
            |app, done| match done {
                Ok(()) => app.reload_chats_first(|app| app.show_toast(confirmation)),
                Err(error) => app.show_error(&error),
            },
        );
    }

    /// Opens the next conversation with unread messages at the first of them, in its thread if it has one.
    pub fn jump_to_unread(&mut self) {
        let Some(chat) = self.chats.list.next_unread() else { return self.show_toast(tr!("attention.all_read")) };
        let party = chat.party.clone();
        let last = chat.last_message;
        self.read(
            |cx| Ok((messaging::first_unread(cx, &party)?, party)),
            move |app, (first, party)| {
                app.open_chat(&party);
                let Some(first) = first else { return };
                app.show_tab(first.topic);
                if let Some(open) = &mut app.chats.open {
                    open.start_at(first.position, last);
                }
            },
        );
    }
}
