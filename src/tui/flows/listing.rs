//! Publishing, editing and removing the user's own entry in the directory.

use crate::directory::Listing;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form};
use crate::{directory, market};

pub fn edit(app: &mut App) {
    app.work_first(directory::listing, |app, listing| {
        let first = || Listing { name: app.identity.name.clone(), ..Listing::default() };
        let listing = app.directory.unpublished.clone().or(listing.ok().flatten()).unwrap_or_else(first);
        open_form(app, &listing);
    });
}

fn open_form(app: &mut App, listing: &Listing) {
    let fields = Fields::default()
        .required(tr!("profile.name"), &listing.name, tr!("yellow_pages.name_hint"))
        .optional(tr!("contact.tags"), &listing.tags.join(", "), tr!("yellow_pages.tags_hint"))
        .optional(tr!("yellow_pages.description"), &listing.description, tr!("yellow_pages.description_hint"));
    let form = Form::new(tr!("yellow_pages.mine"), fields, tr!("hint.publish"), |app, fields| {
        let [name, tags, description] = fields.values();
        app.submit(move |_| Listing::typed(&name, &tags, &description), publish);
    });
    app.open(form.introduced(tr!("yellow_pages.is_public")));
}

/// The answer may take half a minute, so the form closes. After a failure it opens with the same text.
fn publish(app: &mut App, listing: Listing) {
    app.directory.is_changing = true;
    app.in_background(
        move |cx| Ok((directory::publish(cx, &listing), listing)),
        |app, (published, listing)| {
            app.directory.is_changing = false;
            match published {
                Ok(_) => after_changing(app, tr!("yellow_pages.published", name = listing.name), Some(listing)),
                Err(error) => {
                    app.directory.unpublished = Some(listing);
                    app.show_error(&error);
                }
            }
        },
    );
}

pub fn remove(app: &mut App) {
    let unpublish = |app: &mut App| {
        app.directory.is_changing = true;
        app.in_background(
            |cx| Ok(directory::unpublish(cx).and_then(|_| market::own_listings(cx))),
            |app, removed| {
                app.directory.is_changing = false;
                match removed {
                    Ok(own) if own.iter().any(|own| !own.is_sold_out) => {
                        after_changing(app, tr!("listings.stay"), None)
                    }
                    Ok(_) => after_changing(app, tr!("yellow_pages.unpublished"), None),
                    Err(error) => app.show_error(&error),
                }
            },
        );
    };
    let words = tr!("yellow_pages.unpublish_question");
    let dialog = Choice::new(tr!("yellow_pages.mine"), move |width, theme| wrapped(&words, width, theme.text));
    app.open(dialog.button(tr!("yellow_pages.unpublish"), None, unpublish).or_by_default(tr!("dialog.cancel_button")));
}

fn after_changing(app: &mut App, said: String, listing: Option<Listing>) {
    app.directory.listing = listing;
    app.directory.unpublished = None;
    app.show_toast(said);
    app.fetch_directory();
}
