//! Answering a stranger who has put the user in a group.

use ratatui::text::Line;

use super::{LONGEST_LIST_OF_NAMES, change, leave, name_of};
use crate::error::Result;
use crate::messaging::model::Group;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;
use crate::tui::review::{Kind, Review};
use crate::{groups, text};

pub fn reviews(cx: &Context) -> Result<Vec<Review>> {
    let review = |group: Group| Review::new(Kind::Group, group.id.0.clone(), move |app| open(app, &group));
    Ok(groups::requests(cx)?.into_iter().map(review).collect())
}

pub fn open(app: &mut App, group: &Group) {
    let name = name_of(group);
    let headline = match &group.added_by {
        Some(adder) => {
            tr!("group_request.from", who = group.name_of(app.roster(), adder), address = adder.short(), name = name)
        }
        None => tr!("group_request.from_unknown", name = name),
    };
    let names: Vec<_> = group.others().iter().map(|address| group.name_of(app.roster(), address)).collect();
    let names = names.join(&tr!("attention.between_names"));
    let members = tr!("group_request.members", names = text::cut(&names, LONGEST_LIST_OF_NAMES));
    let dialog = Choice::new(tr!("group_request.title"), move |width, theme| {
        [wrapped(&headline, width, theme.strong), vec![Line::default()], wrapped(&members, width, theme.muted)].concat()
    });
    let [accepted, ignored, left] = [(); 3].map(|()| group.clone());
    let dialog = dialog
        .button(tr!("requests.accept"), Some('a'), move |app| accept(app, accepted))
        .button(tr!("requests.ignore"), Some('i'), move |app| ignore(app, ignored))
        .button(tr!("members.leave"), Some('l'), move |app| leave(app, &left));
    app.open(dialog);
}

fn accept(app: &mut App, group: Group) {
    let done = tr!("group_request.accepted", name = name_of(&group));
    app.work_first(
        move |cx| groups::accept(cx, &group.id),
        |app, accepted| match accepted {
            Ok(group) => app.reload_chats_first(|app| {
                app.show_toast(done);
                // Whoever answers in the middle of a line comes back to that line.
                if app.draft_is_empty() {
                    app.switch_to_chat(group);
                }
            }),
            Err(error) => app.show_error(&error),
        },
    );
}

fn ignore(app: &mut App, group: Group) {
    let done = tr!("group_request.ignored", name = name_of(&group));
    change(app, done, move |cx| groups::ignore(cx, &group.id));
}
