//! Bringing the list of chats up to date.

use crate::client::{self, Bookmark, ChatChanges};
use crate::profile::Person;
use crate::tui::app::App;
use crate::tui::flows::contact_page;
use crate::tui::flows::recovery::Recovery;

impl App {
    pub fn reload_chats(&mut self) {
        if let Some(again) = &mut self.chats.reloading {
            *again = true;
            return;
        }
        self.chats.reloading = Some(false);
        let since = self.chats.bookmark.clone();
        self.work(
            move |cx| Ok((client::chats_since(cx, since.as_ref()), cx.contact_index(), Recovery::of(cx))),
            |app, (changes, index, recovery)| {
                app.recovery = recovery;
                app.chats.index = index;
                contact_page::refresh(app);
                match changes {
                    Ok(changes) => app.apply_chat_changes(changes),
                    Err(error) => app.show_error(&error),
                }
                if app.chats.reloading.take() == Some(true) {
                    app.reload_chats();
                }
            },
        );
    }

    /// Reloads the list after a change of ours, before `then` and before the next key.
    pub fn reload_chats_first(&mut self, then: impl FnOnce(&mut App) + Send + 'static) {
        let since = self.chats.bookmark.clone();
        self.work_first(
            move |cx| Ok((client::chats_since(cx, since.as_ref())?, cx.contact_index())),
            |app, loaded| {
                if let Ok((changes, index)) = loaded {
                    app.chats.index = index;
                    app.apply_chat_changes(changes);
                }
                then(app);
            },
        );
    }

    /// For the rows in view, and the contact whose page shows.
    pub(super) fn load_previews(&mut self, height: u16) {
        let selected = self.contacts.selected().and_then(|contact| self.chats.list.find(Person::of(contact)));
        let selected = selected.map(|chat| chat.party.chat_key());
        let wanting = self.chats.list.wanting_previews(height, selected);
        if !wanting.is_empty() {
            self.read(|cx| client::with_previews(cx, wanting), |app, chats| app.chats.list.set_previews(chats));
        }
    }

    fn apply_chat_changes(&mut self, (changes, bookmark): (ChatChanges, Bookmark)) {
        let is_start = self.chats.bookmark.replace(bookmark).is_none();
        let list = &mut self.chats.list;
        let row = list.selected_row();
        let whole = match changes {
            ChatChanges::All(chats) => Some(chats),
            ChatChanges::Some { listed, mut unlisted } => {
                for chat in &listed {
                    self.reviews.follow_chat(list.get(&chat.party.chat_key()), chat);
                }
                list.update(listed);
                unlisted.retain(|key| list.get(key).is_some());
                let staying = list.chats().filter(|chat| !unlisted.iter().any(|key| chat.is(key)));
                (!unlisted.is_empty()).then(|| staying.cloned().collect())
            }
        };
        if let Some(chats) = whole {
            self.reviews.set_requests(chats.iter());
            list.replace(chats);
            // These show names from the roster, which another program changes without an event.
            if !is_start {
                self.reviews.reload_soon(self.now.instant);
                self.market.note_change();
            }
        }
        self.drop_settled_prompt();
        self.refresh_dialogs();
        self.refresh_contacts();
        self.track_open_chat(row, is_start);
    }
}
