//! The user's own address and name.

use ratatui::text::Line;

use super::sending::copy;
use crate::messaging;
use crate::tui::app::App;
use crate::tui::canvas::{span, wrapped};
use crate::tui::dialog::{Choice, Fields, Form};

/// An address fits on one row of a wide window, and in equal parts otherwise.
const ADDRESS_LENGTH: u16 = 80;

pub fn show(app: &mut App) {
    app.read(
        |cx| Ok(cx.identity()?.hub_for_others()),
        |app, hub| {
            let identity = app.identity.clone();
            let address = identity.openid.to_string();
            let dialog = Choice::new(tr!("profile.title"), move |width, theme| {
                let per_row = ADDRESS_LENGTH.div_ceil(ADDRESS_LENGTH.div_ceil(width.max(1)));
                let letters: Vec<char> = identity.openid.as_str().chars().collect();
                let rows = letters.chunks(per_row.into()).map(|row| span(String::from_iter(row), theme.accent).into());
                let hosting = identity.hosting.map(|listen| {
                    tr!(if listen.ip().is_loopback() {
                        key!("profile.hosting_here")
                    } else {
                        key!("profile.hosting_network")
                    })
                });
                [
                    wrapped(&tr!("profile.introduction", name = identity.name), width, theme.text),
                    vec![Line::default()],
                    rows.collect(),
                    vec![Line::default()],
                    wrapped(&format!("{}  {hub}", tr!("profile.hub")), width, theme.muted),
                    hosting.iter().flat_map(|words| wrapped(words, width, theme.warning)).collect(),
                ]
                .concat()
            });
            let dialog =
                dialog.wide(ADDRESS_LENGTH).button(tr!("profile.copy"), Some('c'), move |app| copy(app, &address));
            let dialog = dialog.button(tr!("invite.title"), Some('i'), super::invitations::invite);
            app.open(dialog.or(tr!("dialog.close_button")));
        },
    );
}

pub fn change_name(app: &mut App) {
    let fields = Fields::default().required(tr!("profile.name"), &app.identity.name, String::new()).selected();
    let form = Form::new(tr!("action.change_name"), fields, tr!("people.save"), |app, fields| {
        let [name] = fields.values();
        app.submit(
            move |cx| messaging::set_own_name(cx, &name).and_then(|_| cx.identity()),
            |app, identity| {
                app.show_toast(tr!("own_name.done", name = identity.name));
                app.identity = identity;
            },
        );
    });
    app.open(form.introduced(tr!("own_name.introduction")));
}
