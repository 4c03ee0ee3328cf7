//! What each author is called in the pane, and in which colour.

use std::collections::HashMap;

use ratatui::style::Style;
use ratatui::text::Span;

use crate::messaging::Party;
use crate::messaging::model::{Author, Group};
use crate::oceanbus::OpenId;
use crate::profile::roster::Roster;
use crate::text;
use crate::tui::canvas::span;
use crate::tui::theme::{AUTHOR_STYLES, Theme};

const WIDEST_NAME: usize = 12;
/// How much of an address tells two members of one name apart.
const ADDRESS_CELLS: usize = 4;

pub struct Names {
    me: Span<'static>,
    /// The other person, or in a group an author who has no seat.
    peer: Span<'static>,
    members: HashMap<OpenId, Span<'static>>,
    /// Of the widest, whoever has written lately, so that the text beside them stays where it is.
    width: usize,
}

impl Names {
    pub fn new(party: &Party, roster: &Roster, theme: &Theme) -> Self {
        let me = span(tr!("common.me"), theme.me);
        let (peer, members) = match party {
            Party::Person(person) => (span(text::cut(&person.name(), WIDEST_NAME), theme.peer), HashMap::new()),
            Party::Group(group) => (span("?", theme.muted), members(group, roster, theme)),
        };
        let width = members.values().chain([&me, &peer]).map(|name| text::width(&name.content)).max().unwrap_or(0);
        Self { me, peer, members, width }
    }

    pub fn of(&self, author: &Author) -> Span<'static> {
        match author {
            Author::User => &self.me,
            Author::Peer(address) => self.members.get(address).unwrap_or(&self.peer),
        }
        .clone()
    }

    /// The other person, where there is only one.
    pub fn peer(&self) -> String {
        self.peer.content.to_string()
    }

    pub fn padded(&self, author: &Author) -> Span<'static> {
        let name = self.of(author);
        Span::styled(text::pad(&name.content, self.width), name.style)
    }
}

fn members(group: &Group, roster: &Roster, theme: &Theme) -> HashMap<OpenId, Span<'static>> {
    let mut styles: Vec<(&OpenId, Style)> = Vec::new();
    let mut taken = Vec::new();
    for address in group.seats.iter().map(|seat| &seat.address) {
        if styles.iter().any(|(known, _)| *known == address) {
            continue;
        }
        // The address chooses, unless an earlier member has that colour and another is free.
        let wanted = usize::from(blake3::hash(address.as_str().as_bytes()).as_bytes()[0]) % AUTHOR_STYLES;
        let free = (wanted..wanted + AUTHOR_STYLES).map(|it| it % AUTHOR_STYLES).find(|it| !taken.contains(it));
        taken.extend(free);
        styles.push((address, theme.authors[free.unwrap_or(wanted)]));
    }
    styles.retain(|(address, _)| **address != group.own_address);

    // A tilde marks a name that is only a claim, so that nobody can pass for a contact.
    let name = |address: &OpenId| {
        let mark = if roster.owner(address).is_some() { "" } else { "~" };
        text::cut(&format!("{mark}{}", group.name_of(roster, address)), WIDEST_NAME).into_owned()
    };
    let names: Vec<String> = styles.iter().map(|(address, _)| name(address)).collect();
    let mut members = HashMap::new();
    for ((address, style), name) in styles.into_iter().zip(&names) {
        let mut shown = name.clone();
        if names.iter().filter(|other| *other == name).count() > 1 {
            let start: String = address.as_str().chars().take(ADDRESS_CELLS).collect();
            shown = format!("{}·{start}", text::cut(name, WIDEST_NAME - ADDRESS_CELLS - 1));
        }
        members.insert(address.clone(), span(shown, style));
    }
    members
}
