//! One place to jump to any person, group or thread, or run any action by name.

use std::sync::{Arc, OnceLock};

use strum::IntoEnumIterator;

use super::threads::Subjects;
use super::{contacts, people, threads};
use crate::i18n::Language;
use crate::oceanbus::OpenId;
use crate::text;
use crate::text::search::Fit;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::dialog::{Pick, Picker};

const PEOPLE_BEFORE_TYPING: usize = 5;
/// More would delay the palette's first frame, so the older ones are read while the user starts to type.
const THREADS_AT_ONCE: usize = 1_000;

fn fit(words: &str, query: &str) -> Option<Fit> {
    let folded = text::fold(words);
    let whole = text::fold(query);
    if folded == whole {
        Some(Fit::Exact)
    } else if folded.starts_with(&whole) {
        Some(Fit::Start)
    } else {
        query.split_whitespace().all(|word| folded.contains(&text::fold(word))).then_some(Fit::Inside)
    }
}

pub fn open(app: &mut App) {
    app.read(
        |cx| Ok(Subjects::latest(cx, THREADS_AT_ONCE)),
        |app, latest| {
            let all = Arc::new(OnceLock::new());
            if latest.count() == THREADS_AT_ONCE {
                let slot = all.clone();
                app.in_background(move |cx| Ok(slot.set(Subjects::latest(cx, usize::MAX)).is_ok()), |_, _| ());
            }
            let search = move |app: &App, query: &str| search(app, all.get().unwrap_or(&latest), query);
            app.open(Picker::new(app, tr!("palette.title"), tr!("palette.placeholder"), search));
        },
    );
}

fn search(app: &App, subjects: &Subjects, query: &str) -> Vec<Pick> {
    if let Some(pick) = super::invitations::pick(query) {
        return vec![pick];
    }
    if let Some(address) = OpenId::parse_pasted(query)
        && query.split_whitespace().count() <= 3
    {
        let pick = Pick::new(tr!("palette.add_address"), move |app| contacts::add(app, "", address.as_str()));
        return vec![pick];
    }
    // A command may be typed as in other chat clients, with a slash.
    let (query, only_actions) = query.strip_prefix(['/', '／', '>']).map_or((query, false), |rest| (rest, true));
    let open_chat: people::OnPartyPick = std::rc::Rc::new(|app, party| app.open_chat(party));
    let mut found: Vec<(Fit, Pick)> =
        if only_actions { Vec::new() } else { people::party_picks(app, query, |_| true, &open_chat) };
    if query.is_empty() {
        found.truncate(PEOPLE_BEFORE_TYPING);
    }
    found.extend(actions(app, query));
    if !query.is_empty() && !only_actions {
        for (thread, party) in subjects.matching(query) {
            // Others choose subjects, so a thread elsewhere never comes before a person or an action.
            let is_here = app.visible_chat().is_some_and(|open| open.chat.party.overlaps(party));
            found.push((if is_here { Fit::Inside } else { Fit::Near }, threads::pick(thread, party)));
        }
    }
    let add = (found.is_empty() && !only_actions).then(|| people::offer_to_add(query));
    // Whoever types the name of something, such as a group called "Sunday hike", means that.
    if !only_actions && found.iter().all(|(fit, _)| *fit > Fit::Start) {
        found.extend(super::meetings::pick(app, query).map(|pick| (Fit::PartOfSound, pick)));
    }
    found.sort_by_key(|(fit, _)| *fit);
    found.into_iter().map(|(_, pick)| pick).chain(add).collect()
}

/// An action answers to its name in either language, since switching input method to type one is a chore.
fn actions(app: &App, query: &str) -> impl Iterator<Item = (Fit, Pick)> {
    Action::iter().filter(|action| action.is_in_palette() && app.can(*action)).filter_map(move |action| {
        let synonym = match action {
            Action::ProposeMeeting => Some(key!("offer.palette_poll")),
            Action::ShowContacts => Some(key!("view.contacts")),
            Action::ShowAgents => Some(key!("view.agents")),
            _ => None,
        };
        let keys = [action.catalogue_key()].into_iter().chain(synonym);
        let described = keys.flat_map(|key| [Language::En, Language::Zh].map(|language| key.text(language)));
        let own_name = <&str>::from(action).replace('_', " ");
        let names = described.chain([own_name.as_str()]);
        let fit = names.filter_map(|name| fit(name, query)).min()?;
        let key = app.keymap.key(app.place(), action).map(|key| key.to_string()).unwrap_or_default();
        Some((fit, Pick::new(action.description(), move |app| app.perform(action)).aside(key)))
    })
}
