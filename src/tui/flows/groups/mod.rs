//! Making a group, changing it and leaving it.

mod checklist;
pub mod members;
pub mod requests;

use std::sync::Arc;

use checklist::{Checklist, Ticked};

use super::invitations;
use crate::error::Result;
use crate::messaging::Party;
use crate::messaging::model::Group;
use crate::profile::{Context, Person};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form};
use crate::{contacts, groups, text};

const LONGEST_LIST_OF_NAMES: usize = 180;

/// Runs an action on a group.
pub fn act(app: &mut App, action: Action, group: Arc<Group>) {
    match action {
        Action::AddMembers => add_members(app, &group),
        Action::RenameGroup => rename(app, &group),
        Action::InviteIntoGroup => invite(app, &group),
        Action::LeaveGroup => leave(app, &group),
        _ => members::show(app, group),
    }
}

pub fn allows(action: Action, group: &Group) -> bool {
    match action {
        Action::AddMembers | Action::RenameGroup | Action::InviteIntoGroup => group.is_user_admin(),
        Action::LeaveGroup => !group.has_left(),
        _ => true,
    }
}

fn name_of(group: &Group) -> String {
    text::inert_line(&group.name).into_owned()
}

pub fn create(app: &mut App) {
    let done = |app: &mut App, Ticked { people, tag }| ask_for_name(app, people, tag, &[]);
    app.open(Checklist::new(app, tr!("action.new_group"), None, done));
}

/// The name starts as the tag that they were chosen by. `left_out` says who cannot be in it, and why.
pub fn ask_for_name(app: &mut App, people: Vec<Person>, tag: Option<String>, left_out: &[String]) {
    let names: Vec<_> = people.iter().map(|person| person.name()).collect();
    let names = names.join(&tr!("attention.between_names"));
    let with = tr!("new_group.with", names = text::cut(&names, LONGEST_LIST_OF_NAMES));
    let introduction = [&[with], left_out].concat().join("\n\n");
    let fields = Fields::default().required(tr!("new_group.name"), &tag.unwrap_or_default(), String::new()).selected();
    let form = Form::new(tr!("action.new_group"), fields, tr!("new_group.make"), move |app, fields| {
        let [name] = fields.values();
        let people = people.clone();
        app.background_first(
            move |cx| groups::create(cx, &name, &people),
            |app, made| match made {
                Ok(group) => {
                    app.dialogs.clear();
                    app.reload_chats_first(|app| app.open_chat(group));
                }
                Err(error) => app.fail_form(&error),
            },
        );
    });
    app.open(form.introduced(introduction));
}

fn add_members(app: &mut App, group: &Group) {
    let id = group.id.clone();
    let add = move |app: &mut App, ticked: Ticked| {
        let id = id.clone();
        app.background_first(
            move |cx| groups::add(cx, &id, &ticked.people),
            |app, added| match added {
                Ok(_) => {
                    app.dialogs.pop();
                    app.reload_chats_first(|_| ());
                }
                Err(error) => {
                    let reason = error.to_string();
                    let dialog = Choice::new(tr!("members.not_added"), move |width, theme| {
                        wrapped(&reason, width, theme.danger)
                    });
                    app.open(dialog.or(tr!("dialog.close_button")));
                }
            },
        );
    };
    app.open(Checklist::new(app, tr!("members.add_title", name = name_of(group)), Some(group.clone()), add));
}

fn rename(app: &mut App, group: &Group) {
    let id = group.id.clone();
    let fields = Fields::default().required(tr!("new_group.name"), &group.name, String::new()).selected();
    app.open(Form::new(tr!("action.rename_group"), fields, tr!("people.save"), move |app, fields| {
        let [name] = fields.values();
        let id = id.clone();
        app.submit(move |cx| groups::rename(cx, &id, &name), |app, _| app.reload_chats_first(|_| ()));
    }));
}

fn invite(app: &mut App, group: &Group) {
    let id = group.id.clone();
    app.work_first(
        move |cx| contacts::invite_into(cx, Some(groups::ticket(cx, &id)?)),
        |app, invite| match invite {
            Ok(invite) => invitations::show(app, invite, key!("members.invitation")),
            Err(error) => app.show_error(&error),
        },
    );
}

fn leave(app: &mut App, group: &Group) {
    let words = tr!("members.leave_question", name = name_of(group));
    let dialog = Choice::new(tr!("action.leave_group"), move |width, theme| wrapped(&words, width, theme.text));
    let id = group.id.clone();
    let done = tr!("group.has_left", name = name_of(group));
    let leave = move |app: &mut App| {
        app.dialogs.clear();
        change(app, done, move |cx| groups::leave(cx, &id));
    };
    app.open(dialog.button(tr!("members.leave"), None, leave).or_by_default(tr!("dialog.cancel_button")));
}

/// The next key meets the group as `work` has left it.
fn change<T: Send + 'static>(app: &mut App, done: String, work: impl FnOnce(&Context) -> Result<T> + Send + 'static) {
    app.work_first(work, |app, changed| match changed {
        Ok(_) => app.reload_chats_first(|app| {
            app.show_toast(done);
            if app.party().as_ref().and_then(Party::group).is_some_and(|group| group.has_left()) {
                app.focus_on(app.focus);
            }
        }),
        Err(error) => app.show_error(&error),
    });
}
