//! Choosing a tag: to filter by, to give to the marked contacts, or to take from them.

use std::sync::Arc;

use super::bulk;
use crate::contacts::{Filter, TagCount};
use crate::profile::roster::Contact;
use crate::text::search::{Fit, Index, Subject};
use crate::tui::app::App;
use crate::tui::dialog::{Pick, Picker};
use crate::{contacts, text};

const MAX_ROWS: usize = 300;

struct Tags {
    all: Vec<TagCount>,
    index: Index,
}

impl Tags {
    fn new(all: Vec<TagCount>) -> Self {
        let subjects = all.iter().map(|tag| Subject { name: &tag.name, aliases: &[], tags: &[], notes: Vec::new() });
        Self { index: Index::new(subjects), all }
    }

    fn of_everyone(app: &App) -> Self {
        Self::new(app.contacts.list.loaded().map(|loaded| loaded.tags.clone()).unwrap_or_default())
    }

    /// The rows for the tags that fit, also by their pinyin.
    fn picks(&self, query: &str, then: impl Fn(&mut App, String) + Clone + 'static) -> Vec<Pick> {
        let found: Vec<&TagCount> = if query.is_empty() {
            self.all.iter().collect()
        } else {
            let fitting = self.index.search(query).into_iter().filter(|(fit, _)| *fit < Fit::Near);
            fitting.map(|(_, position)| &self.all[position]).collect()
        };
        let pick = |tag: &TagCount| {
            let name = tag.name.clone();
            let then = then.clone();
            Pick::new(tag.name.clone(), move |app| then(app, name)).aside(tag.count.to_string())
        };
        found.into_iter().take(MAX_ROWS).map(pick).collect()
    }

    /// A tag that is in use keeps its spelling.
    fn known(&self, typed: &str) -> Option<&String> {
        let folded = text::fold(typed);
        self.all.iter().map(|tag| &tag.name).find(|name| text::fold(name) == folded)
    }
}

pub fn filter(app: &mut App) {
    let tags = Tags::of_everyone(app);
    let show = |app: &mut App, tag| app.contacts.set_filter(Filter { tag, ..app.contacts.list.filter.clone() });
    let search = move |_: &App, query: &str| {
        let any = query.is_empty().then(|| Pick::new(tr!("contacts.any_tag"), move |app| show(app, None)));
        any.into_iter().chain(tags.picks(query, move |app, tag| show(app, Some(tag)))).collect()
    };
    app.open(Picker::new(app, tr!("action.filter_by_tag"), tr!("contacts.tag_placeholder"), search));
}

/// Enter gives exactly what was typed, and the tags that resemble it stand beneath.
pub fn add(app: &mut App) {
    let tags = Tags::of_everyone(app);
    let people: Arc<[Arc<Contact>]> = bulk::targets(app).into();
    let title = tr!("contacts.tag_title", who = bulk::who(&people));
    let give = move |app: &mut App, tags: Vec<String>| {
        let listed = tags.join(", ");
        let done = move |who| tr!("contacts.tagged", who = who, tags = listed);
        bulk::change(app, people.to_vec(), move |cx, ids| contacts::tag_all(cx, ids, &tags), done);
    };
    let search = move |_: &App, query: &str| {
        let give_one = give.clone();
        let mut picks = tags.picks(query, move |app, tag| give_one(app, vec![tag]));
        let typed = contacts::typed_list(query);
        if !typed.is_empty() && tags.known(query).is_none() {
            let is_new = typed.iter().any(|tag| tags.known(tag).is_none());
            let typed: Vec<_> = typed.iter().map(|tag| tags.known(tag).unwrap_or(tag).clone()).collect();
            let give = give.clone();
            let pick = Pick::new(typed.join(", "), move |app| give(app, typed));
            picks.insert(0, pick.aside(if is_new { tr!("contacts.new_tag") } else { String::new() }));
        }
        picks
    };
    app.open(Picker::new(app, title, tr!("contacts.new_tag_placeholder"), search));
}

pub fn remove(app: &mut App) {
    let people: Arc<[Arc<Contact>]> = bulk::targets(app).into();
    let tags = Tags::new(contacts::count_tags(people.iter()));
    let title = tr!("contacts.untag_title", who = bulk::who(&people));
    let take = move |app: &mut App, tag: String| {
        let name = tag.clone();
        let done = move |who| tr!("contacts.untagged", who = who, tag = name);
        bulk::change(app, people.to_vec(), move |cx, ids| contacts::untag_all(cx, ids, &tag), done);
    };
    let search = move |_: &App, query: &str| tags.picks(query, take.clone());
    app.open(Picker::new(app, title, tr!("contacts.tag_placeholder"), search));
}
