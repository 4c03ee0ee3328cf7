//! Doing only what has changed gives what doing it all would.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;

use super::Monkey;
use crate::tui::canvas::Canvas;
use crate::tui::chats;
use crate::tui::effect::Input;
use crate::tui::terminal::TerminalEvent;
use crate::tui::typing::Echo;
use crate::{client, contacts};

impl Monkey {
    pub fn check_list_against_a_fresh_one(&mut self) {
        self.feed(Input::Done(Box::new(|app| app.reload_chats())));
        let kept: Vec<_> = self.app.chats.list.chats().collect();
        let fresh = client::with_previews(&self.cx, client::chats(&self.cx).unwrap()).unwrap();
        assert_eq!(kept.len(), fresh.len());
        for (kept, mut fresh) in kept.into_iter().zip(fresh) {
            // Only what has been in view has a preview.
            fresh.preview.take_if(|_| kept.preview.is_none());
            fresh.last_id = None;
            assert_eq!(format!("{kept:?}"), format!("{fresh:?}"));
        }
        let requests = contacts::requests(&self.cx).unwrap();
        let mut waiting: Vec<_> = requests.iter().map(|request| request.address.to_string()).collect();
        let mut listed: Vec<_> = self.app.reviews.request_addresses().map(str::to_owned).collect();
        waiting.sort();
        listed.sort();
        assert_eq!(listed, waiting);
    }

    /// Types two keys, if the draft has the focus. Returns whether the second was one to be drawn alone.
    pub fn check_echo_against_a_whole_frame(&mut self) -> bool {
        let key = |code: KeyCode| Input::Terminal(TerminalEvent::Key(code.into()));
        if self.app.is_covered() || self.app.place() != super::Place::Compose {
            return false;
        }
        self.feed(key(KeyCode::Char('a')));
        let (mut patched, _) = self.frame();
        let code =
            self.random.choice([KeyCode::Char('宽'), KeyCode::Char(' '), KeyCode::Char('@'), KeyCode::Backspace]);
        let echo = self.app.type_in_passing(code.unwrap().into(), self.now);
        let Echo::Within(area) = echo else {
            self.feed(Input::Tick);
            return false;
        };
        let mut part = Buffer::empty(area);
        let drawn = Canvas::paint(&mut part, &self.app.theme, |canvas| chats::draw_draft(canvas, &self.app, area));
        patched.merge(&part);
        self.feed(Input::Tick);
        assert_eq!((patched, drawn.caret), self.frame());
        true
    }
}
