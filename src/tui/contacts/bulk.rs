//! Removing, exporting, merging and making a group of the marked contacts, or of the selected one.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use crate::contacts;
use crate::error::Result;
use crate::profile::duplicates::Duplicate;
use crate::profile::roster::{Contact, ContactId};
use crate::profile::{Context, Person};
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::{Choice, Fields, Form};
use crate::tui::flows;

const NAMES_LISTED: usize = 8;

pub fn targets(app: &App) -> Vec<Arc<Contact>> {
    app.contacts.list.targets().cloned().collect()
}

fn ids(people: &[Arc<Contact>]) -> Vec<ContactId> {
    people.iter().map(|contact| contact.id.clone()).collect()
}

/// One person's name, or how many they are.
pub fn who(people: &[Arc<Contact>]) -> String {
    match people {
        [one] => Person::of(one).name(),
        _ => tr!("contacts.count", count = people.len()),
    }
}

/// The first few names, and how many more there are.
pub fn names(people: &[Arc<Contact>]) -> String {
    let first: Vec<_> = people.iter().take(NAMES_LISTED).map(|contact| Person::of(contact).name()).collect();
    let names = first.join(&tr!("attention.between_names"));
    match people.len() - first.len() {
        0 => names,
        more => tr!("contacts.and_more", names = names, more = more),
    }
}

/// Says what was done to how many, once the list shows it.
fn announce(app: &mut App, changed: usize, done: String) {
    // Without a change, undo would take an earlier one back.
    let offer = tr!("undo.offer", key = app.key_name(Action::Undo));
    let words = if changed == 0 { tr!("contacts.unchanged") } else { format!("{done} · {offer}") };
    app.reload_chats_first(|app| app.show_toast(words));
}

/// Makes one change of the roster before the next key. `done` words it for those whom it changed.
pub fn change(
    app: &mut App,
    people: Vec<Arc<Contact>>,
    work: impl FnOnce(&Context, &[ContactId]) -> Result<usize> + Send + 'static,
    done: impl FnOnce(String) -> String + Send + 'static,
) {
    let ids = ids(&people);
    app.work_first(
        move |cx| work(cx, &ids),
        move |app, changed| match changed {
            Ok(count) if count == people.len() => announce(app, count, done(who(&people))),
            Ok(count) => announce(app, count, done(tr!("contacts.count", count = count))),
            Err(error) => app.show_error(&error),
        },
    );
}

pub fn remove(app: &mut App) {
    let people = targets(app);
    let question = match people.as_slice() {
        [_] => tr!("people.remove_question", name = who(&people)),
        _ => format!("{}\n\n{}", tr!("contacts.remove_question", count = people.len()), names(&people)),
    };
    let hidden = app.contacts.list.hidden_mark_count();
    let warning = (hidden > 0).then(|| format!("\n{}", tr!("contacts.hidden_too", count = hidden)));
    let dialog = Choice::new(tr!("people.remove"), move |width, theme| {
        let mut lines = wrapped(&question, width, theme.text);
        lines.extend(warning.iter().flat_map(|words| wrapped(words, width, theme.warning)));
        lines
    });
    let archive = |app: &mut App| change(app, people, contacts::remove_all, |who| tr!("people.removed", name = who));
    app.open(dialog.button(tr!("people.remove"), None, archive).or_by_default(tr!("dialog.cancel_button")));
}

pub fn export(app: &mut App) {
    let people = targets(app);
    let title = tr!("contacts.export_title", who = who(&people));
    let ids = ids(&people);
    let fields = Fields::default().required(tr!("import.file"), "", tr!("contacts.export_hint"));
    app.open(Form::new(title, fields, tr!("export.button"), move |app, fields| {
        let [typed] = fields.values();
        let ids = ids.clone();
        let write = move |cx: &Context, path: &Path, _| {
            let count = contacts::export_some(cx, &ids, path)?;
            Ok(tr!("export.done", count = count, path = path.display()))
        };
        flows::writing_out::submit(app, typed, |path| contacts::export_format(path).map(drop), write);
    }));
}

/// Two who are marked, or else the selected one with someone to pick.
pub fn merge(app: &mut App) {
    match <[_; 2]>::try_from(targets(app)) {
        Ok(pair) => flows::duplicates::ask(app, Duplicate::by_choice(pair)),
        Err(people) if people.len() > 2 => app.show_toast(tr!("contacts.merge_two")),
        Err(_) => flows::duplicates::merge_with(app),
    }
}

pub fn make_group(app: &mut App) {
    let blocked = app.chats.list.chats().filter(|chat| chat.blocked);
    let blocked: HashSet<_> = blocked.flat_map(|chat| chat.party.addresses()).collect();
    let (reachable, without_address): (Vec<_>, Vec<_>) =
        targets(app).into_iter().partition(|it| !it.open_ids.is_empty());
    let (blocked, members): (Vec<_>, Vec<_>) =
        reachable.into_iter().partition(|contact| contact.open_ids.iter().any(|address| blocked.contains(address)));
    let mut left_out = Vec::new();
    for (people, why) in [(without_address, key!("contacts.left_out")), (blocked, key!("contacts.left_out_blocked"))] {
        if !people.is_empty() {
            left_out.push(tr!(why, names = names(&people)));
        }
    }
    if members.is_empty() {
        let words = tr!("contacts.nobody_for_group", key = app.key_name(Action::InviteMarked));
        return app.notify(words, true);
    }
    let people = members.iter().map(Person::of).collect();
    flows::groups::ask_for_name(app, people, app.contacts.list.filter.tag.clone(), &left_out);
}
