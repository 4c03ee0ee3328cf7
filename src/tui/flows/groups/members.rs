//! A group's member list, which follows what the admins change meanwhile.

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::text::Line;

use super::{act, allows, change, name_of};
use crate::groups;
use crate::messaging::model::{Group, Role, Seat};
use crate::oceanbus::OpenId;
use crate::profile::Person;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, take_bottom, wrapped};
use crate::tui::dialog::{Choice, Dialog, Flow, Hint, Row, draw_rows, hint, steps_of};
use crate::tui::keymap::Key;

const WIDTH: u16 = 62;
/// What can be done with the whole group, beneath the list.
const GROUP_KEYS: [(char, Action); 4] =
    [('n', Action::AddMembers), ('i', Action::InviteIntoGroup), ('r', Action::RenameGroup), ('l', Action::LeaveGroup)];

struct Member {
    seat: Seat,
    person: Person,
    name: String,
}

struct MemberList {
    group: Arc<Group>,
    members: Vec<Member>,
    /// It stays with a member who has gone, so that a key meant for them reaches nobody else.
    chosen: Option<OpenId>,
}

pub fn show(app: &mut App, group: Arc<Group>) {
    let mut list = MemberList { group, members: Vec::new(), chosen: None };
    list.refresh(app);
    list.chosen = list.members.first().map(|member| member.seat.address.clone());
    app.open(list);
}

impl MemberList {
    fn chosen_index(&self) -> Option<usize> {
        self.members.iter().position(|member| Some(&member.seat.address) == self.chosen.as_ref())
    }

    /// The chosen member, unless that is the user.
    fn other(&self) -> Option<&Member> {
        self.members.get(self.chosen_index()?).filter(|member| member.seat.address != self.group.own_address)
    }

    fn may_remove(&self, member: &Member) -> bool {
        self.group.is_user_admin() && member.seat.role != Role::Creator
    }

    fn may_name_admins(&self) -> bool {
        self.group.own_seat().is_some_and(|seat| seat.role == Role::Creator)
    }

    fn row(&self, member: &Member) -> Row {
        let detail = if member.seat.address == self.group.own_address {
            tr!("group.you")
        } else if member.person.contact.is_none() {
            tr!("members.not_a_contact", address = member.seat.address.short())
        } else {
            String::new()
        };
        let aside = if member.seat.is_admin() { tr!("group.admin") } else { String::new() };
        Row { label: member.name.clone(), detail, aside }
    }

    fn save(&self, app: &mut App, member: &Member) {
        let group = self.group.clone();
        let address = member.seat.address.clone();
        app.work_first(
            move |cx| groups::save_member(cx, &group, &address),
            |app, saved| match saved {
                Ok(person) => {
                    app.reload_chats_first(move |app| app.show_toast(tr!("contact.added", name = person.name())))
                }
                Err(error) => app.show_error(&error),
            },
        );
    }

    /// One admin may be senior to another, which only the group's records tell.
    fn remove(&self, app: &mut App, member: &Member) {
        let group = self.group.clone();
        let address = member.seat.address.clone();
        let name = member.name.clone();
        app.read(
            move |cx| Ok((groups::may_remove(cx, &group, &address)?, group, address)),
            move |app, (may_remove, group, address)| {
                if may_remove {
                    confirm_removal(app, &group, address, &name);
                } else {
                    app.notify(tr!("group.senior_admin", name = name), true);
                }
            },
        );
    }

    /// An admin can remove others, so one stray letter must not make one.
    fn toggle_admin(&self, app: &mut App, member: &Member) {
        let is_admin = !member.seat.is_admin();
        let question = if is_admin { key!("members.promote_question") } else { key!("members.demote_question") };
        let words = tr!(question, who = member.name);
        let dialog = Choice::new(tr!("members.admins_title"), move |width, theme| wrapped(&words, width, theme.text));
        let id = self.group.id.clone();
        let address = member.seat.address.clone();
        let done = tr!(if is_admin { key!("members.promoted") } else { key!("members.demoted") }, who = member.name);
        let set = move |app: &mut App| change(app, done, move |cx| groups::set_admin(cx, &id, &[address], is_admin));
        let label = tr!(if is_admin { key!("members.promote") } else { key!("members.demote") });
        app.open(dialog.button(label, None, set).or_by_default(tr!("dialog.cancel_button")));
    }

    fn group_hints(&self) -> Vec<Hint> {
        let allowed = GROUP_KEYS.iter().filter(|(_, action)| allows(*action, &self.group));
        allowed.map(|(letter, action)| (letter.to_string(), action.hint())).collect()
    }
}

fn confirm_removal(app: &mut App, group: &Group, address: OpenId, name: &str) {
    let words = tr!("members.remove_question", who = name, name = name_of(group));
    let dialog = Choice::new(tr!("members.remove_title"), move |width, theme| wrapped(&words, width, theme.text));
    let id = group.id.clone();
    let done = tr!("people.removed", name = name);
    let remove = move |app: &mut App| change(app, done, move |cx| groups::remove(cx, &id, &[address]));
    app.open(dialog.button(tr!("people.remove"), None, remove).or_by_default(tr!("dialog.cancel_button")));
}

impl Dialog for MemberList {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        let key = Key::from(event);
        if let Some(steps) = steps_of(key) {
            self.scroll(steps);
            return Flow::Stay;
        }
        match (key.code, self.other()) {
            (KeyCode::Esc, _) => return Flow::Close,
            _ if !key.modifiers.is_empty() => {}
            (KeyCode::Home, _) => self.scroll(isize::MIN),
            (KeyCode::End, _) => self.scroll(isize::MAX),
            (KeyCode::Char('j'), _) => self.scroll(1),
            (KeyCode::Char('k'), _) => self.scroll(-1),
            (KeyCode::Enter, Some(member)) => {
                app.open_chat(&member.person);
                return Flow::Close;
            }
            (KeyCode::Char('a'), Some(member)) if member.person.contact.is_none() => self.save(app, member),
            (KeyCode::Char('x') | KeyCode::Delete, Some(member)) if self.may_remove(member) => self.remove(app, member),
            (KeyCode::Char('m'), Some(member)) if self.may_name_admins() => self.toggle_admin(app, member),
            (code, _) => {
                let found = GROUP_KEYS.iter().find(|(letter, _)| code == KeyCode::Char(*letter));
                if let Some((_, action)) = found.filter(|(_, action)| allows(*action, &self.group)) {
                    act(app, *action, self.group.clone());
                }
            }
        }
        Flow::Stay
    }

    fn refresh(&mut self, app: &App) {
        if let Some(group) = app.chats.list.group(&self.group.id) {
            self.group = group.clone();
        }
        let member = |seat: &Seat| {
            let is_user = seat.address == self.group.own_address;
            let name =
                if is_user { app.identity.name.clone() } else { self.group.name_of(app.roster(), &seat.address) };
            Member { seat: seat.clone(), person: Person::at(app.roster(), &seat.address), name }
        };
        self.members = self.group.members().map(member).collect();
    }

    fn click(&mut self, part: usize, _: &mut App) -> Flow {
        self.chosen = self.members.get(part).map(|member| member.seat.address.clone());
        Flow::Stay
    }

    fn scroll(&mut self, rows: isize) {
        let index = self.chosen_index().map_or(0, |index| index.saturating_add_signed(rows));
        self.chosen = self.members.get(index).or(self.members.last()).map(|member| member.seat.address.clone());
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        let width = canvas.dialog_width(WIDTH);
        let title = format!("{} · {}", name_of(&self.group), tr!("group.size", count = self.members.len()));
        let keys = self.group_hints();
        let footer = if keys.is_empty() { Vec::new() } else { vec![Line::default(), canvas.theme.hints(&keys, width)] };
        let mut area = canvas.overlay(&title, width, cells(self.members.len() + footer.len()));
        canvas.lines(take_bottom(&mut area, cells(footer.len())), &footer);
        let rows: Vec<_> = self.members.iter().map(|member| self.row(member)).collect();
        draw_rows(canvas, area, &rows, self.chosen_index());
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = Vec::new();
        if let Some(member) = self.other() {
            hints.push(hint("Enter", key!("members.write")));
            if member.person.contact.is_none() {
                hints.push(hint("a", key!("members.save")));
            }
            if self.may_remove(member) {
                hints.push(hint("x", key!("members.remove")));
            }
            if self.may_name_admins() {
                hints.push(hint("m", key!("group.admin")));
            }
        }
        hints.extend([hint("↑↓", key!("dialog.choose")), hint("Esc", key!("dialog.close"))]);
        hints
    }
}
