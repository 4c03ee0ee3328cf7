//! Narrowing a search to a person, a thread or some days. Each is chosen from a list that narrows as you type.

use chrono::{DateTime, Local, NaiveDate, NaiveTime};

use crate::language::when::DateRange;
use crate::messaging::Party;
use crate::messaging::model::TopicKey;
use crate::search::Query;
use crate::threads::rules::Thread;
use crate::time::Time;
use crate::tui::app::App;
use crate::tui::dialog::{Pick, Picker};
use crate::tui::flows::people;
use crate::{text, threads};

const MAX_THREADS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Filter {
    Person,
    Thread,
    Date,
}

pub const FILTERS: [Filter; 3] = [Filter::Person, Filter::Thread, Filter::Date];

#[derive(Default)]
pub struct Filters {
    person: Option<Party>,
    /// With its subject.
    thread: Option<(TopicKey, String)>,
    /// With what the user called them.
    days: Option<(DateRange, String)>,
}

impl Filter {
    pub fn name(self) -> String {
        tr!(match self {
            Self::Person => key!("search.person"),
            Self::Thread => key!("search.thread"),
            Self::Date => key!("search.date"),
        })
    }

    /// What it says while it is not set.
    pub fn anything(self) -> String {
        tr!(match self {
            Self::Person => key!("search.anyone"),
            Self::Thread => key!("search.any_thread"),
            Self::Date => key!("search.any_time"),
        })
    }

    pub fn ask(self, filters: &Filters, app: &mut App) {
        match self {
            Self::Person => ask_person(app),
            Self::Thread => ask_thread(app, filters.person.clone()),
            Self::Date => {
                let picker = Picker::new(app, tr!("search.date_title"), tr!("search.date_placeholder"), days);
                app.open(picker.max_rows(7));
            }
        }
    }

    fn offer_to_clear(self) -> Pick {
        Pick::new(self.anything(), move |app| change(app, |filters| filters.clear(self)))
    }
}

impl Filters {
    pub fn value(&self, filter: Filter) -> Option<String> {
        match filter {
            Filter::Person => self.person.as_ref().map(Party::name),
            Filter::Thread => self.thread.as_ref().map(|(_, subject)| subject.clone()),
            Filter::Date => self.days.as_ref().map(|(_, name)| name.clone()),
        }
    }

    pub fn person(&self) -> Option<&Party> {
        self.person.as_ref()
    }

    pub fn any(&self) -> bool {
        self.person.is_some() || self.thread.is_some() || self.days.is_some()
    }

    pub fn clear(&mut self, filter: Filter) {
        match filter {
            Filter::Person => self.person = None,
            Filter::Thread => self.thread = None,
            Filter::Date => self.days = None,
        }
    }

    pub fn narrow(&self, query: &mut Query) {
        query.only_person = self.person.is_some();
        query.with = self.person.clone().or(query.with.take());
        query.thread = self.thread.as_ref().map(|(key, _)| *key);
        let DateRange { first, last } = self.days.as_ref().map(|(days, _)| *days).unwrap_or_default();
        query.from = first.and_then(start_of);
        query.to = last.and_then(|last| start_of(last.succ_opt()?));
    }
}

/// Where the clocks jump over midnight, the day starts an hour later.
fn start_of(day: NaiveDate) -> Option<Time> {
    let at = |hour| day.and_time(NaiveTime::from_hms_opt(hour, 0, 0)?).and_local_timezone(Local).earliest();
    at(0).or_else(|| at(1)).as_ref().map(DateTime::to_utc)
}

fn change(app: &mut App, edit: impl FnOnce(&mut Filters)) {
    if let Some(search) = app.search_mut() {
        search.refilter(edit);
    }
}

fn ask_person(app: &mut App) {
    let then: people::OnPick = std::rc::Rc::new(|app, person| narrow_to(app, person.into()));
    let search = move |app: &App, query: &str| {
        let anyone = query.is_empty().then(|| Filter::Person.offer_to_clear());
        let people = people::picks(app, query, &then).into_iter().map(|(_, pick)| pick);
        anyone.into_iter().chain(group_picks(app, query)).chain(people).collect()
    };
    app.open(Picker::new(app, tr!("search.person_title"), tr!("people.placeholder"), search));
}

fn group_picks(app: &App, query: &str) -> Vec<Pick> {
    let query = text::fold(query);
    let groups = app.chats.list.chats().map(|chat| &chat.party).filter(|party| party.group().is_some());
    let fitting = groups.filter(|group| text::fold(&group.name()).contains(&query)).cloned();
    fitting.map(|group| Pick::new(group.name(), move |app| narrow_to(app, group))).collect()
}

/// A thread has one conversation, so it cannot outlast a change of that.
fn narrow_to(app: &mut App, party: Party) {
    change(app, |filters| (filters.person, filters.thread) = (Some(party), None));
}

fn ask_thread(app: &mut App, person: Option<Party>) {
    app.work_first(
        move |cx| {
            let threads = person.map_or_else(|| threads::list(cx), |person| threads::list_with(cx, &person))?;
            let named = threads.into_iter().map(|it| Ok((cx.party_of(&it.conversation)?.name(), it)));
            let mut named = named.collect::<crate::error::Result<Vec<_>>>()?;
            named.sort_by_key(|(_, thread)| -thread.last_message);
            Ok(named)
        },
        |app, threads| match threads {
            Ok(threads) => {
                let search = move |_: &App, query: &str| thread_picks(&threads, query);
                app.open(Picker::new(app, tr!("search.thread_title"), tr!("thread.subject"), search));
            }
            Err(error) => app.show_error(&error),
        },
    );
}

fn thread_picks(threads: &[(String, Thread)], query: &str) -> Vec<Pick> {
    let query = text::fold(query);
    let fits =
        |(name, thread): &&(String, Thread)| [thread.title(), name].iter().any(|it| text::fold(it).contains(&query));
    let picks = threads.iter().filter(fits).take(MAX_THREADS).map(|(name, thread)| {
        let chosen = (thread.key, text::cut(thread.title(), 80).into_owned());
        let state = tr!(if thread.is_active() { key!("thread.active") } else { key!("thread.resolved") });
        let label = format!("# {}", chosen.1);
        Pick::new(label, move |app| change(app, |filters| filters.thread = Some(chosen)))
            .detail(name.clone())
            .aside(state)
    });
    query.is_empty().then(|| Filter::Thread.offer_to_clear()).into_iter().chain(picks).collect()
}

/// What was typed with how it was read, or else the usual stretches.
fn days(app: &App, typed: &str) -> Vec<Pick> {
    let today = app.now.local.date_naive();
    let pick = |phrase: &str| {
        let days = DateRange::read(phrase, today)?;
        let name = phrase.to_owned();
        let pick = Pick::new(name.clone(), move |app| change(app, |filters| filters.days = Some((days, name))));
        Some(pick.aside(days.shown(today)))
    };
    if let Some(read) = pick(typed) {
        return vec![read];
    }
    let usual = tr!("search.usual_days");
    let typed = text::fold(typed);
    let fitting = usual.split('|').filter(|phrase| text::fold(phrase).contains(&typed)).filter_map(pick);
    typed.is_empty().then(|| Filter::Date.offer_to_clear()).into_iter().chain(fitting).collect()
}
