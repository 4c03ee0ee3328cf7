//! Editing and deleting a message.

use ratatui::text::Line;

use super::selection::{self, as_stored};
use crate::messaging;
use crate::messaging::Deletion;
use crate::messaging::model::Message;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;

pub fn edit(app: &mut App, message: Option<Message>) {
    let Some(message) = message else { return };
    if message.is_revisable() {
        app.start_editing(message);
    } else {
        app.notify(tr!("revise.went_bare"), true);
    }
}

/// The new words stay in the compose box until they are stored.
pub fn save_edit(app: &mut App) {
    let (Some(message), Some(open)) = (app.editing().cloned(), &app.chats.open) else { return };
    let text = open.compose.text();
    app.work_first(
        move |cx| messaging::edit(cx, as_stored(cx, &message)?.position, &text),
        |app, edited| match edited {
            Ok(_) => {
                app.notices.retain(|notice| !notice.is_error);
                app.stop_editing();
            }
            Err(error) => app.show_error(&error),
        },
    );
}

pub fn delete(app: &mut App) {
    let Some(message) = selection::message(app).cloned() else { return };
    let deleting = |deletion: Deletion| {
        let message = message.clone();
        move |app: &mut App| {
            app.work(move |cx| messaging::delete(cx, as_stored(cx, &message)?.position, deletion), |_, _| ());
        }
    };
    let is_ours = message.is_revisable();
    let warning = tr!(if is_ours { key!("delete.warning") } else { key!("delete.warning_for_me") });
    let shown = message.clone();
    let mut dialog = Choice::new(tr!("delete.title"), move |width, theme| {
        let excerpt = selection::excerpt(&shown, width, theme);
        [excerpt, vec![Line::default()], wrapped(&warning, width, theme.muted)].concat()
    });
    // No letters: a word typed in the wrong pane must not be able to answer.
    if is_ours {
        dialog = dialog.button(tr!("delete.for_everyone"), None, deleting(Deletion::ForEveryone));
    }
    let dialog = dialog.button(tr!("delete.for_me"), None, deleting(Deletion::ForMe));
    app.open(dialog.or_by_default(tr!("dialog.cancel_button")));
}
