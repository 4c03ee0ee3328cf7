//! Bringing the monkey to what keys alone seldom come to: a selected message of its own, in a group that it runs.

use super::Monkey;
use crate::error::Result;
use crate::files::{self, Source};
use crate::groups;
use crate::messaging::Party;
use crate::threads::Outgoing;
use crate::tui::action::Action::{self, *};
use crate::tui::effect::Input;
use crate::tui::keymap::Place;

pub const ACTIONS: [Action; 11] = [
    Reply,
    React,
    EditMessage,
    DeleteMessage,
    Forward,
    MessageDetails,
    SaveFile,
    Attach,
    ShowMembers,
    AddMembers,
    LeaveGroup,
];

impl Monkey {
    fn new_group_with_a_file(&mut self) -> Result<Party> {
        let member = self.cx.person_at(&self.stranger.identity()?.openid);
        let group = groups::create(&self.cx, "Crew", &[member])?.into();
        let note = Source::Bytes { name: "note.txt".into(), bytes: "mine".into() };
        let caption = self.text();
        files::attach(&self.cx, &group, note, Outgoing { text: &caption, ..Outgoing::default() })?;
        files::exchange_mail(&self.cx, &|_, _| ())?;
        Ok(group)
    }

    /// Returns whether the action applied, which what the monkey has done before may prevent.
    pub fn act_in_a_new_group(&mut self, action: Action) -> bool {
        let Ok(group) = self.new_group_with_a_file() else { return false };
        println!("{action:?} in a new group");
        self.app.size = ratatui::layout::Rect::new(0, 0, 80, 24);
        self.app.dialogs.clear();
        self.feed(Input::Done(Box::new(|app| app.reload_chats_first(|app| app.open_chat(group)))));
        self.feed(Input::Done(Box::new(|app| app.focus_on(Place::Messages))));
        let applies = self.app.can(action);
        if applies {
            self.feed(Input::Done(Box::new(move |app| app.perform(action))));
        }
        applies
    }
}
