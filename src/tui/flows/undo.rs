//! Taking back a change to contacts.

use crate::tui::app::App;

/// Takes back the change with this key, or without one the latest.
pub fn take_back(app: &mut App, change: Option<i64>) {
    app.save_drafts();
    let addresses = |app: &App| app.person().map(|person| person.addresses);
    let before = addresses(app);
    app.work_first(
        move |cx| cx.undo_change(change),
        move |app, undone| match undone {
            Ok(undone) => app.reload_chats_first(move |app| {
                if addresses(app) != before {
                    app.restore_drafts();
                }
                app.show_toast(undone.to_string());
            }),
            Err(error) => app.show_error(&error),
        },
    );
}
